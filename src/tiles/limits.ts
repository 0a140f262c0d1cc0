import { MaskmapError } from '../core/errors.js';

/** A map, tileset, template or tile-array file. */
export const MAX_FILE_BYTES = 64_000_000;
/** Cells in all of a map's layers together. Each takes four bytes once decompressed. */
const MAX_TILES = 33_554_432;
/** The corners of all of a map's shapes, counted for each object that uses them. */
export const MAX_POINTS = 2_000_000;
export const MAX_GROUP_DEPTH = 24;
/** How far from the origin anything in a Tiled map may lie, in pixels or in cells. */
export const MAX_COORDINATE = 16_777_216;
/** The pixels that a map's tiles and objects cover, counted as often as they overlap. */
const MAX_COVERED_PIXELS = 4_294_967_296;

export function checkTileCount(name: string, count: number): void {
  if (count <= MAX_TILES) return;
  const message = `${name} has ${count} cells or more. The limit is ${MAX_TILES} in all layers: split it into several maps.`;
  throw new MaskmapError('too-large', message);
}

/** Gives a function that adds up the pixels about to be drawn, and throws once they are too many. */
export function coverageMeter(name: string): (pixels: number) => void {
  let covered = 0;
  return (pixels) => {
    covered += pixels;
    if (covered <= MAX_COVERED_PIXELS) return;
    const problem = `its tiles and objects cover over ${MAX_COVERED_PIXELS} px, overlaps counted, which is the limit`;
    throw new MaskmapError('too-large', `${name}: ${problem}. Split it into several maps.`);
  };
}
