import { colorDistance, type Rgba } from '../palette/color.js';
import type { Swatch } from '../palette/compile.js';

// A pixel's label: the index of its nearest swatch, and flags.
export const SWATCH = 1023;
/** Within the swatch's tolerance. */
export const MATCHED = 1024;
export const EXACT = 2048;
/** Certainly painted in this swatch, and so evidence for its neighbours. */
export const SURE = 4096;
/** No blend of the sure pixels around it. */
export const ODD = 8192;
/** Odd, but looks like part of a line too thin to reach its full colour. */
export const FAINT = 16384;
/** Known to be part of a patch or of a speck. */
export const SETTLED = 32768;

const CACHE_BITS = 10;

/** The first colour rule: labels a pixel by its own colour alone. No colour of a lossy file is exact by design. */
export function createLabeller(swatches: readonly Swatch[], lossy?: boolean): (color: Rgba) => number {
  const match = (color: Rgba): number => {
    let label = 0;
    let least = Infinity;
    for (let i = 0; i < swatches.length; i++) {
      const distance = colorDistance(color, swatches[i].color);
      const isMatched = distance <= swatches[i].tolerance;
      // Any match beats a nearer colour whose tolerance is too tight.
      const rank = isMatched ? distance : distance + 1000;
      if (rank >= least) continue;
      least = rank;
      label = i | (isMatched ? MATCHED | SURE : 0) | (distance || lossy ? 0 : EXACT);
    }
    return label;
  };
  const colors = new Int32Array(1 << CACHE_BITS);
  const labels = new Uint16Array(1 << CACHE_BITS).fill(match(0));
  return (color) => {
    const entry = Math.imul(color, 0x9e3779b1) >>> (32 - CACHE_BITS);
    if (colors[entry] !== color) labels[entry] = match(color);
    colors[entry] = color;
    return labels[entry];
  };
}
