import type { Rgba } from '../palette/color.js';
import type { Swatch } from '../palette/compile.js';

const MAX_ROUNDS = 16;

/**
 * Finds the mix of the first `count` of `parts` (swatch indices) that is closest to a colour. Fills `fractions`, and
 * returns how far off the mix is.
 */
export type Mixer = (color: Rgba, parts: Int32Array, count: number, fractions: Float64Array) => number;

/**
 * Lossy formats keep brightness but smear hue: `hue` is how much hue counts, and `bleed` how far each part's hue is
 * expected to lean to the mean of all. `inLight` mixes intensities of light, as GIMP does, and not stored levels.
 */
export function createMixer(swatches: readonly Swatch[], hue = 1, bleed = 0, inLight = false): Mixer {
  // Four coordinates each: what the mix still lacks, and then for each swatch its own point and the hue that it lends.
  const points = new Float64Array(swatches.length * 8 + 8);
  const place = (at: number, color: Rgba, lent: number): void => {
    const opacity = (color >>> 24) / 255;
    const luma = 0.3 * (color & 255) + 0.59 * ((color >> 8) & 255) + 0.11 * ((color >> 16) & 255);
    for (let i = 0; i < 3; i++) {
      const level = (color >> (i * 8)) & 255;
      const tint = ((inLight ? (level * level) / 255 : level) - luma) * hue * opacity;
      points[at + i] = luma * opacity + tint * (1 - lent);
      points[at + 4 + i] = tint * lent;
    }
    points[at + 3] = color >>> 24;
  };
  for (const [i, { color }] of swatches.entries()) place(i * 8 + 8, color, bleed);
  const dot = (a: number, b: number): number =>
    points[a] * points[b] +
    points[a + 1] * points[b + 1] +
    points[a + 2] * points[b + 2] +
    points[a + 3] * points[b + 3];
  const gap = (a: number, b: number): number => dot(a, a) + dot(b, b) - 2 * dot(a, b);
  const spend = (at: number, amount: number): void => {
    for (let i = 0; i < 4; i++) points[i] -= points[at + i] * amount;
  };

  return (color, parts, count, fractions) => {
    if (count === 0) return Infinity;
    place(0, color, 0);
    for (let i = 0; i < count && bleed; i++) spend(parts[i] * 8 + 12, 1 / count);
    let nearest = 0;
    for (let i = 0; i < count; i++) {
      fractions[i] = 0;
      if (count > 2 && gap(parts[i] * 8 + 8, 0) < gap(parts[nearest] * 8 + 8, 0)) nearest = i;
    }
    fractions[nearest] = 1;
    spend(parts[nearest] * 8 + 8, 1);
    // Pairwise Frank-Wolfe: pour from the part that helps least into the one that helps most.
    for (let round = count > 2 ? MAX_ROUNDS : count - 1; round > 0; round--) {
      let from = 0;
      let to = 0;
      let least = Infinity;
      let most = -Infinity;
      for (let i = 0; i < count; i++) {
        const help = dot(parts[i] * 8 + 8, 0);
        if (help > most) {
          most = help;
          to = i;
        }
        if (help < least && fractions[i] > 0) {
          least = help;
          from = i;
        }
      }
      if (most - least < 1) break;
      const amount = Math.min(fractions[from], (most - least) / gap(parts[to] * 8 + 8, parts[from] * 8 + 8));
      fractions[from] -= amount;
      fractions[to] += amount;
      spend(parts[from] * 8 + 8, -amount);
      spend(parts[to] * 8 + 8, amount);
    }
    return Math.sqrt(dot(0, 0));
  };
}
