import { NO_BITS, readBits } from '../mask/bits.js';
import { BLOCK_SIZE, type Grid } from '../mask/grid.js';

// The square of pixels that shapes one chunk's outline, a bit a pixel, so that tracing can test 32 of them at once.

export const CHUNK_SHIFT = 5;
export const CHUNK_SIZE: number = 1 << CHUNK_SHIFT;
/** How far from a chunk a pixel can be and still shape its outline: a chord, the tread above a ramp, and one more. */
export const MARGIN = 32;
export const WINDOW: number = CHUNK_SIZE + 2 * MARGIN;
/** The chunk and each margin are one word wide, so the chunk is the second word of its rows. */
export const WORDS_PER_ROW: number = WINDOW / 32;

export function createWindow(): Int32Array {
  return new Int32Array(WINDOW * WORDS_PER_ROW);
}

/** Sets the bits of the pixels that block, row by row, lowest bit leftmost. The corner is on a block's corner. */
export function readWindow(grid: Grid, blockers: Uint8Array, left: number, top: number, walls: Int32Array): void {
  walls.fill(0);
  for (let y = 0; y < WINDOW; y += BLOCK_SIZE) {
    for (let x = 0; x < WINDOW; x += BLOCK_SIZE) {
      const rows = readBits(grid, left + x, top + y, blockers);
      if (rows === NO_BITS) continue;
      for (let row = 0; row < BLOCK_SIZE; row++) {
        walls[(y + row) * WORDS_PER_ROW + (x >> 5)] |= rows[row] << (x & 31);
      }
    }
  }
}

/** Sets the bits of the flags that are not 0. */
export function packWindow(flags: Uint8Array, walls: Int32Array): void {
  walls.fill(0);
  for (let i = 0; i < flags.length; i++) if (flags[i]) walls[i >> 5] |= 1 << (i & 31);
}
