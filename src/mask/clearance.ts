import type { Bounds } from '../core/shapes.js';
import { NO_BITS, readBits } from './bits.js';
import { BLOCK_SIZE, type Grid, type Layer } from './grid.js';

const CELL_SHIFT = 2;
export const CELL_SIZE: number = 1 << CELL_SHIFT;
/** Cells are measured a span of this many each way at a time, from a window of that span and the eight round it. */
const SPAN = 16;
const SPAN_SHIFT = 6;
const WINDOW = 3 * SPAN;
const UNKNOWN = 0;
const OCCUPIED = 1 << 31;
/** A cell in an empty window, which extends a span past it on every side. */
const WIDE_OPEN = (SPAN + 1) * 0x01010101;
/** A prime, so that no body in a fixed round of them is always passed over. */
const GUESSES_PER_MEASURE = 61;

/** The window has a rim of one cell, whose squares stay 0. */
const STRIDE = WINDOW + 2;
const pixelBits: Uint16Array = /* @__PURE__ */ new Uint16Array(STRIDE * STRIDE);
const squares: Int32Array = /* @__PURE__ */ new Int32Array(STRIDE * STRIDE);

/**
 * For each 4×4 cell and each quadrant, the largest square of cells that starts there and holds no `wanted` pixel.
 * A ray leaps over the square ahead of it, however near a wall is behind it. An actor senses nothing within all four.
 */
export class Clearance implements Layer {
  readonly columns: number;
  /**
   * Row by row. A free cell has a byte for the side of each quadrant's square; a quadrant has bit 0 set for left, and
   * bit 1 for up. Any other cell is negative, and has a bit for each wanted pixel, in reading order.
   * One that is not measured yet is 0, and there are none until the first is.
   */
  cells: Int32Array = new Int32Array(0);
  private guesses = 0;

  constructor(
    readonly grid: Grid,
    readonly wanted: Uint8Array,
  ) {
    this.columns = spansAlong(grid.width) * SPAN;
  }

  /** The side of the square to the right and down, in cells, for a pixel on the map. */
  squareAt(x: number, y: number): number {
    const cell = this.knownAt(x, y) || this.measure(x, y);
    return cell < 0 ? 0 : cell & 255;
  }

  /**
   * For a pixel on the map, 1 plus the rings of free cells around its own; 0 if that is not free, or is not known yet.
   * Only a place that keeps being asked about is worth measuring.
   */
  guessRingsAt(x: number, y: number): number {
    let cell = this.knownAt(x, y);
    if (cell === UNKNOWN) {
      this.guesses = (this.guesses + 1) % GUESSES_PER_MEASURE;
      if (this.guesses === 0) cell = this.measure(x, y);
    }
    return cell < 0 ? 0 : Math.min(cell & 255, (cell >> 8) & 255, (cell >> 16) & 255, cell >> 24);
  }

  invalidate({ left, top, right, bottom }: Bounds): void {
    const { cells, columns } = this;
    const first = Math.max(0, (left >> SPAN_SHIFT) - 1) * SPAN;
    const end = Math.min(columns, (spansAlong(right) + 1) * SPAN);
    const endRow = Math.min(cells.length / columns, (spansAlong(bottom) + 1) * SPAN);
    for (let row = Math.max(0, (top >> SPAN_SHIFT) - 1) * SPAN; row < endRow; row++) {
      for (let i = row * columns + first; i < row * columns + end; i++) cells[i] = UNKNOWN;
    }
  }

  /** Measuring again what is used costs less than copying it all. */
  fork(grid: Grid): Clearance {
    return new Clearance(grid, this.wanted);
  }

  /** Measures the span that holds a pixel of the map, and returns that pixel's cell. */
  measure(x: number, y: number): number {
    const { grid, columns } = this;
    if (this.cells.length === 0) this.cells = new Int32Array(columns * spansAlong(grid.height) * SPAN);
    const left = (x >> SPAN_SHIFT) * SPAN;
    const top = (y >> SPAN_SHIFT) * SPAN;
    const isEmpty = !this.readWindow((left - SPAN) * CELL_SIZE, (top - SPAN) * CELL_SIZE);
    const { cells } = this;
    squares.fill(0);
    for (let quadrant = 0; quadrant < 4 && !isEmpty; quadrant++) growSquares(quadrant);
    for (let row = 0; row < SPAN; row++) {
      let from = (row + SPAN + 1) * STRIDE + SPAN + 1;
      for (let to = (top + row) * columns + left, end = to + SPAN; to < end; to++, from++) {
        cells[to] = isEmpty ? WIDE_OPEN : pixelBits[from] ? pixelBits[from] | OCCUPIED : squares[from];
      }
    }
    return this.knownAt(x, y);
  }

  private knownAt(x: number, y: number): number {
    const index = (y >> CELL_SHIFT) * this.columns + (x >> CELL_SHIFT);
    return index < this.cells.length ? this.cells[index] : UNKNOWN;
  }

  /** Fills `pixelBits` from the window with this top left pixel. False if it has no wanted pixel. */
  private readWindow(left: number, top: number): boolean {
    let hasAny = false;
    pixelBits.fill(0);
    for (let blockY = 0; blockY < WINDOW * CELL_SIZE; blockY += BLOCK_SIZE) {
      for (let blockX = 0; blockX < WINDOW * CELL_SIZE; blockX += BLOCK_SIZE) {
        const rows = readBits(this.grid, left + blockX, top + blockY, this.wanted);
        if (rows === NO_BITS) continue;
        hasAny = true;
        for (let y = 0; y < BLOCK_SIZE; y += CELL_SIZE) {
          let at = (((blockY + y) >> CELL_SHIFT) + 1) * STRIDE + (blockX >> CELL_SHIFT) + 1;
          const even = rows[y] | (rows[y + 2] << 16);
          const odd = rows[y + 1] | (rows[y + 3] << 16);
          for (let x = 0; x < BLOCK_SIZE; x += CELL_SIZE) {
            const pairs = ((even >> x) & 0xf000f) | (((odd >> x) & 0xf000f) << 4);
            pixelBits[at++] = pairs | (pairs >> 8);
          }
        }
      }
    }
    return hasAny;
  }
}

function spansAlong(pixels: number): number {
  return ((pixels - 1) >> SPAN_SHIFT) + 1;
}

/** Works back from a corner of the window to the middle span: a free cell's square is one more than the least ahead. */
function growSquares(quadrant: number): void {
  const across = quadrant & 1 ? -1 : 1;
  const down = quadrant & 2 ? -STRIDE : STRIDE;
  const shift = 8 * quadrant;
  let first = (down > 0 ? WINDOW : 1) * STRIDE + (across > 0 ? WINDOW : 1);
  for (let row = 0; row < 2 * SPAN; row++, first -= down) {
    for (let i = first, count = 0, side = 0, diagonal = 0; count < 2 * SPAN; count++, i -= across) {
      const ahead = (squares[i + down] >> shift) & 255;
      side = pixelBits[i] ? 0 : Math.min(side, ahead, diagonal) + 1;
      squares[i] |= side << shift;
      diagonal = ahead;
    }
  }
}
