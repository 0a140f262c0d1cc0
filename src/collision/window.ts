import { lowestBit, readBits } from '../mask/bits.js';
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

/** Which pixels are walls. */
export interface WallPixels {
  readonly grid: Grid;
  readonly blockers: Uint8Array;
  /** For walls that are only some of the `blockers` pixels. */
  readonly holds?: (column: number, row: number) => boolean;
  /** No other walls, nor these after paint, have the same. */
  readonly stamp: number;
}

/** A chunk's pixels are in nine windows, so the last chunks read are kept: a word for each row, and whose they are. */
const KEPT_CHUNKS = 1024;
const keptWords: Int32Array = /* @__PURE__ */ new Int32Array(KEPT_CHUNKS * CHUNK_SIZE);
const keptStamps: Float64Array = /* @__PURE__ */ new Float64Array(KEPT_CHUNKS);
const keptNumbers: Int32Array = /* @__PURE__ */ new Int32Array(KEPT_CHUNKS);

/** Sets the bits of the walls in and around a chunk, row by row, lowest bit leftmost. */
export function readWindow(pixels: WallPixels, column: number, row: number, walls: Int32Array): void {
  walls.fill(0);
  for (let down = 0; down < WORDS_PER_ROW; down++) {
    for (let across = 0; across < WORDS_PER_ROW; across++) {
      const at = down * CHUNK_SIZE * WORDS_PER_ROW + across;
      addChunk(pixels, column + across - 1, row + down - 1, walls, at, WORDS_PER_ROW);
    }
  }
}

/** Adds the bits of a chunk's walls to every `stride`th word from `at` on. */
export function addChunk(
  pixels: WallPixels,
  column: number,
  row: number,
  words: Int32Array,
  at: number,
  stride: number,
): void {
  const first = readChunk(pixels, column, row);
  for (let y = 0; y < CHUNK_SIZE; y++) words[at + y * stride] |= keptWords[first + y];
}

/** Returns where in `keptWords` its rows are. */
function readChunk({ grid, blockers, holds, stamp }: WallPixels, column: number, row: number): number {
  const number = row * ((grid.width >> CHUNK_SHIFT) + 3) + column;
  const slot = (number + stamp * 389) & (KEPT_CHUNKS - 1);
  const first = slot * CHUNK_SIZE;
  if (keptStamps[slot] === stamp && keptNumbers[slot] === number) return first;
  keptStamps[slot] = stamp;
  keptNumbers[slot] = number;
  keptWords.fill(0, first, first + CHUNK_SIZE);
  const left = column * CHUNK_SIZE;
  const top = row * CHUNK_SIZE;
  for (let y = 0; y < CHUNK_SIZE; y += BLOCK_SIZE) {
    for (let x = 0; x < CHUNK_SIZE; x += BLOCK_SIZE) {
      const rows = readBits(grid, left + x, top + y, blockers);
      for (let i = 0; i < BLOCK_SIZE; i++) keptWords[first + y + i] |= rows[i] << x;
    }
  }
  for (let y = 0; holds && y < CHUNK_SIZE; y++) {
    for (let bits = keptWords[first + y]; bits !== 0; bits &= bits - 1)
      if (!holds(left + lowestBit(bits), top + y)) keptWords[first + y] ^= bits & -bits;
  }
  return first;
}
