import { MaskmapError } from '../../core/errors.js';
import type { Surface } from '../../palette/surface.js';
import { createSurfaceTable } from '../../palette/table.js';
import { BLOCK_AREA, BLOCK_MASK, BLOCK_SHIFT, BLOCK_SIZE, Grid } from '../grid.js';
import { Mask } from '../mask.js';
import { HEADER_BITS, KEEP, TILE_SIZE } from './format.js';
import { Reader, type TileVisitor } from './reader.js';

// Constants of this module's own, which V8 folds.
const SHIFT = BLOCK_SHIFT;
const MASK = BLOCK_MASK;
const SIZE = BLOCK_SIZE;
const AREA = BLOCK_AREA;

/** What a whole mask's bytes open with. */
export type Identity = [width: number, height: number, scale: number, surfaces: Surface[]];

/** `decodeMask` for the Vite plugin, whose bytes are a whole mask and its own work: a page needs none of the checks. */
export function unpackMask(bytes: Uint8Array): Mask {
  const reader = new Reader(bytes, refuseDamaged);
  reader.bits(HEADER_BITS);
  return readWhole(reader, reader.json() as Identity);
}

export function readWhole<Name extends string>(reader: Reader, [width, height, scale, surfaces]: Identity): Mask<Name> {
  const palette = createSurfaceTable(surfaces);
  const grid = new Grid(width, height, palette.surfaces.length);
  return readTiles(reader, grid, surfaces.length) ? new Mask(grid.seal(), palette, scale) : reader.fail();
}

/** Fills a new grid with values below `limit`. False if any pixel is left as `KEEP`. */
export function readTiles(reader: Reader, grid: Grid, limit: number): boolean {
  const { width, height, columns, table } = grid;
  let isWhole = true;
  let tileX = 0;
  let tileY = 0;

  // Rectangles come in reading order, so a block takes its first pixel's value, and gets pixels of its own with a second.
  const fill: TileVisitor = (value, left, top, right, bottom) => {
    if (tileX + left >= width || tileY + top >= Math.min(height, tileY + bottom)) return;
    if (value === KEEP) isWhole = false;
    const endX = padded(tileX + right, width);
    const endY = padded(tileY + bottom, height);
    for (let y = tileY + top; y < endY; y = (y | MASK) + 1) {
      for (let x = tileX + left; x < endX; x = (x | MASK) + 1) {
        const block = (y >> SHIFT) * columns + (x >> SHIFT);
        if (((x | y) & MASK) === 0) table[block] = value * AREA;
        const entry = table[block];
        const first = entry < 0 ? grid.painted[~entry] : entry >> (2 * SHIFT);
        if (first === value) continue;
        const offset = entry < 0 ? ~entry : grid.claim(block);
        const { painted } = grid;
        if (entry >= 0) painted.fill(first, offset, offset + AREA);
        const count = Math.min(endX, (x | MASK) + 1) - x;
        let at = offset + (y & MASK) * SIZE + (x & MASK);
        for (let lines = Math.min(endY, (y | MASK) + 1) - y; lines > 0; lines--, at += SIZE) {
          for (let i = 0; i < count; i++) painted[at + i] = value;
        }
      }
    }
  };

  for (; tileY < height; tileY += TILE_SIZE) {
    for (tileX = 0; tileX < width; tileX += TILE_SIZE) {
      if (reader.bits(1)) reader.tile(limit, fill);
      else isWhole = false;
    }
  }
  return isWhole;
}

/** What runs to the map's edge runs on to the end of its block. */
function padded(end: number, size: number): number {
  return end < size ? end : ((size - 1) | MASK) + 1;
}

export function refuse(problem: string, code = 'invalid-encoding'): never {
  throw new MaskmapError(code, `The mask's bytes ${problem}.`);
}

export function refuseDamaged(): never {
  return refuse('are damaged or cut short');
}
