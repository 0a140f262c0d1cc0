import { colorDistance } from '../palette/color.js';
import { SURE, SWATCH } from './labels.js';
import { createMixer, type Mixer } from './mixer.js';
import { type Sheet, STEP_X, STEP_Y } from './sheet.js';

/** A mix this close needs no more evidence. */
export const CLOSE = 8;
/** A ray gives up after this many steps that get no further from its colour. A step on flat paint counts four. */
const PATIENCE = 12;
/** A ray whose colours wander by more than this factor has crossed something else, so what it meets does not count. */
const MAX_DETOUR = 1.15;
const LOSSY_HUE = 0.5;
const LOSSY_BLEED = 0.5;

/** The sure swatches around the pixel in hand. */
export interface Surroundings {
  seen: Int32Array;
  /** How much of the pixel each of `seen` makes up. */
  fractions: Float64Array;
  count: number;
  mix: Mixer;
  /** Whether sure pixels, or the image's edge, close in on it from two opposite sides. */
  isThin: boolean;
  /** Whether its eight neighbours were enough to explain it. */
  isSharp: boolean;
  /** Gathers sure pixels, nearest first, until they explain the colour. Returns how far off their mix is. */
  look(x: number, y: number, range: number): number;
}

const isPinched = (closed: number): boolean => (closed & (closed >> 1) & 0x55) > 0;

export function createSurroundings(sheet: Sheet, lossy: boolean): Surroundings {
  const { width, height } = sheet.raster;
  const mix = lossy ? createMixer(sheet.palette.swatches, LOSSY_HUE, LOSSY_BLEED) : createMixer(sheet.palette.swatches);
  const noise = lossy ? 30 : 10;
  // Only blur spreads a line far. In a lossy file, anything wider is a patch.
  const thinRange = lossy ? 6 : Infinity;
  const seen = new Int32Array(sheet.palette.swatches.length + 1);
  const fractions = new Float64Array(seen.length);
  const wasted = new Int32Array(8);
  const previous = new Int32Array(8);
  const travelled = new Float64Array(8);
  const farthest = new Float64Array(8);

  const see = (x: number, y: number, counts = true): boolean => {
    const label = sheet.labelAt(x, y);
    if (!(label & SURE)) return x < 0 || y < 0 || x >= width || y >= height;
    for (let i = 0; i < around.count; i++) if (seen[i] === (label & SWATCH)) return true;
    if (counts) seen[around.count++] = label & SWATCH;
    return true;
  };

  const look = (x: number, y: number, range: number): number => {
    const color = sheet.colorAt(x, y);
    // A bit for each of eight rays that has met something.
    let closed = 0;
    around.count = 0;
    for (let i = 0; i < 8; i++) if (see(x + STEP_X[i], y + STEP_Y[i])) closed |= 1 << i;
    const miss = mix(color, seen, around.count, fractions);
    around.isSharp = miss <= CLOSE;
    around.isThin = isPinched(closed);
    return around.isSharp || range < 2 || (closed === 255 && around.count === 1)
      ? miss
      : castRays(x, y, around.isThin ? 2 : range, closed, miss);
  };

  const castRays = (x: number, y: number, range: number, closed: number, miss: number): number => {
    const color = sheet.colorAt(x, y);
    for (let i = 0; i < 8; i++) {
      farthest[i] = wasted[i] = travelled[i] = 0;
      previous[i] = color;
    }
    for (let step = 2, open = closed ^ 255; miss > CLOSE && (open || step < 3) && step <= range; step++) {
      const before = around.count;
      for (let i = 0; i < 8; i++) {
        const atX = x + STEP_X[i] * step;
        const atY = y + STEP_Y[i] * step;
        // Within two pixels, everything counts, not only what the rays meet.
        for (let side = i < 4 ? -1 : 0; step === 2 && side <= (i < 4 ? 1 : 0); side++) {
          see(atX + STEP_Y[i] * side, atY + STEP_X[i] * side);
        }
        if (!(open & (1 << i))) continue;
        if (see(atX, atY, step < 3 || travelled[i] < colorDistance(color, previous[i]) * MAX_DETOUR + noise)) {
          // The image's edge makes a thing thin only from close by.
          if (step < 3 || sheet.labelAt(atX, atY) & SURE) closed |= 1 << i;
          open ^= 1 << i;
        } else {
          const there = sheet.colorAt(atX, atY);
          const distance = colorDistance(color, there);
          travelled[i] += colorDistance(previous[i], there);
          wasted[i] = distance > farthest[i] ? 0 : wasted[i] + (there === previous[i] ? (step === 2 ? 8 : 4) : 1);
          if (wasted[i] >= PATIENCE) open ^= 1 << i;
          farthest[i] = Math.max(farthest[i], distance);
          previous[i] = there;
        }
      }
      if (around.count > before) miss = mix(color, seen, around.count, fractions);
      if (isPinched(closed) && !around.isThin && step <= thinRange) {
        around.isThin = true;
        // Whatever lies far along a thin line is no part of it.
        range = Math.min(range, step * 2);
      }
    }
    return miss;
  };

  const around: Surroundings = { seen, fractions, count: 0, mix, isThin: false, isSharp: false, look };
  return around;
}
