import { EXACT, MATCHED, SURE, SWATCH } from './labels.js';
import { createMixer } from './mixer.js';
import type { Sheet } from './sheet.js';
import type { Surroundings } from './surroundings.js';

/** A lossy line keeps from nine tenths of its own hue, on a vivid floor, down to about half, on white. */
const LINE_BLEEDS = [0.2, 0.9];
const LINE_HUE = 0.8;
/** Lossy formats keep brightness, so a line is likelier a swatch at full strength than a darker one at half. */
const DILUTION_COST = 20;

/** A thin line never reaches its full colour. This gives the swatch, beyond those seen, that best explains one. */
export function createLineGuesser(
  sheet: Sheet,
  around: Surroundings,
  lossy: boolean,
): (x: number, y: number) => number {
  const { swatches, surfaces } = sheet.palette;
  const { seen, fractions, mix } = around;
  const mixers = lossy ? LINE_BLEEDS.map((bleed) => createMixer(swatches, LINE_HUE, bleed)) : [mix];

  // A line is recognised in a square around the pixel: a larger one where there is noise to average out.
  const radius = lossy ? 4 : 2;
  const side = radius * 2 + 1;

  return (x, y) => {
    const { count } = around;
    // The line's colour is judged where it is strongest: at its peak or, as that is noisy when lossy, around it.
    const sums = [0, 0, 0, 0];
    let peak = 0;
    let peakLabel = 0;
    let most = 0;
    let total = 0;
    let weights = 0;
    for (let i = 0; i < side * side; i++) {
      const atX = x + (i % side) - radius;
      const atY = y + ((i / side) | 0) - radius;
      const label = sheet.labelAt(atX, atY);
      if (label & SURE) continue;
      const color = sheet.colorAt(atX, atY);
      const strength = mix(color, seen, count, fractions);
      const weight = strength * strength * strength;
      for (let channel = 0; channel < 4 && lossy; channel++) sums[channel] += ((color >> (channel * 8)) & 255) * weight;
      weights += weight;
      total += strength;
      if (strength < most) continue;
      most = strength;
      peak = color;
      peakLabel = label;
    }
    if (lossy) peak = sums.reduce((mean, sum, channel) => mean | ((sum / weights + 0.5) << (channel * 8)), 0);

    let best = 0;
    let least = Infinity;
    for (let swatch = 0; swatch < swatches.length; swatch++) {
      seen[count] = swatch;
      const isWall = surfaces[swatches[swatch].surface].blocks.length > 0;
      for (const mixer of mixers) {
        let cost = mixer(peak, seen, count + 1, fractions);
        // Resampling overshoots, which makes no other wall of a wall that is within its tolerance.
        if (isWall && (peakLabel & (MATCHED | SWATCH)) === (MATCHED | swatch)) cost = 0;
        if (lossy) cost += DILUTION_COST * (1 - fractions[count]);
        // Grey could be a faint black wall: it is, if there is a pixel's width of it and it is not exactly grey.
        const lineWidth = (fractions[count] * total) / most / side;
        if (lineWidth > 0.75 && isWall) cost -= 4;
        if ((peakLabel & SWATCH) === swatch) cost -= peakLabel & EXACT ? 8 : 2;
        if (cost >= least) continue;
        least = cost;
        best = swatch;
      }
    }
    return best;
  };
}
