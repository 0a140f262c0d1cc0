import { MaskmapError } from '../core/errors.js';
import { MAX_PIXELS } from '../core/limits.js';

/** A map, tileset, template or tile-array file. */
export const MAX_FILE_BYTES = 64_000_000;
export const MAX_GROUP_DEPTH = 24;
/** How far from the origin anything in a Tiled map may lie, in pixels or in cells. */
export const MAX_COORDINATE = 16_777_216;

/** The most of each thing in a whole map, what to call it, and what to do about too many. */
const TOTALS = {
  // Each takes four bytes once decompressed.
  cells: [33_554_432, 'cells in all layers', 'Split it into several maps'],
  corners: [2_000_000, 'corners of shapes, counted for each object that uses them', 'Simplify or split it'],
  images: [MAX_PIXELS, 'px of images', 'Use fewer or smaller ones'],
  cover: [4_294_967_296, 'px of tiles and objects, overlaps counted', 'Split it into several maps'],
} as const;

/** Adds to a total before the memory or the time is spent, and throws once it is over its limit. */
export type Meter = (where: string, amount: number) => void;

export function createMeter(total: keyof typeof TOTALS): Meter {
  const [limit, what, fix] = TOTALS[total];
  let sum = 0;
  return (where, amount) => {
    sum += amount;
    if (sum > limit)
      throw new MaskmapError('too-large', `${where}: the map has over ${limit} ${what}, which is the limit. ${fix}.`);
  };
}
