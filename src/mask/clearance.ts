import type { Bounds } from '../core/shapes.js';
import { NO_BITS, readBits } from './bits.js';
import { BLOCK_SIZE, type Grid, type Layer } from './grid.js';

const CELL_SHIFT = 2;
export const CELL_SIZE: number = 1 << CELL_SHIFT;
/** Cells are measured a square of this many at a time, and a square reaches to the end of the next span at most. */
const SPAN_SHIFT = 4;
const SPAN = 1 << SPAN_SHIFT;
const QUADRANTS = 4;
const SPAN_BYTES = SPAN * SPAN * QUADRANTS;
/** From a pixel to its span. */
const TO_SPAN = CELL_SHIFT + SPAN_SHIFT;
const WINDOW = 3 * SPAN;
const CELLS_PER_BLOCK = BLOCK_SIZE / CELL_SIZE;
const UNKNOWN = 0;
/** A prime, so that no body in a fixed round of them is always passed over. */
const GUESSES_PER_MEASURE = 61;

/** Beyond the window, the passes read a rim of one cell that counts as wanted. */
const STRIDE = WINDOW + 2;
const isFree: Uint8Array = /* @__PURE__ */ new Uint8Array(STRIDE * STRIDE);
const squares: Uint8Array = /* @__PURE__ */ new Uint8Array(STRIDE * STRIDE);

/**
 * For each 4×4 cell and each quadrant, the largest square of cells that starts there and holds no `wanted` pixel.
 * A ray leaps over the square ahead of it, however near a wall is behind it. An actor senses nothing within all four.
 */
export class Clearance implements Layer {
  /** In spans. */
  private readonly columns: number;
  private readonly rows: number;
  /** One more than `squareAt`, or `UNKNOWN`. Span by span, so that neighbours share cache lines. Empty until first used. */
  private cells: Uint8Array = new Uint8Array(0);
  private guesses = 0;

  constructor(
    readonly grid: Grid,
    readonly wanted: Uint8Array,
  ) {
    this.columns = ((grid.width - 1) >> TO_SPAN) + 1;
    this.rows = ((grid.height - 1) >> TO_SPAN) + 1;
  }

  /** The side of the square, in cells, for a pixel on the map. A quadrant has bit 0 set for left, and bit 1 for up. */
  squareAt(x: number, y: number, quadrant: number): number {
    const index = this.indexOf(x, y) + quadrant;
    const known = index < this.cells.length ? this.cells[index] : UNKNOWN;
    if (known !== UNKNOWN) return known - 1;
    this.measure(x, y);
    return this.cells[index] - 1;
  }

  /**
   * For a pixel on the map, 1 plus the rings of free cells around its own; 0 if that is not free, or is not known yet.
   * Only a place that keeps being asked about is worth measuring.
   */
  guessRingsAt(x: number, y: number): number {
    const index = this.indexOf(x, y);
    if (index >= this.cells.length || this.cells[index] === UNKNOWN) {
      this.guesses = (this.guesses + 1) % GUESSES_PER_MEASURE;
      if (this.guesses !== 0) return 0;
      this.measure(x, y);
    }
    const { cells } = this;
    return Math.min(cells[index], cells[index + 1], cells[index + 2], cells[index + 3]) - 1;
  }

  invalidate({ left, top, right, bottom }: Bounds): void {
    const firstColumn = Math.max(0, (left >> TO_SPAN) - 1);
    const endColumn = Math.min(this.columns, ((right - 1) >> TO_SPAN) + 2);
    const endRow = Math.min(this.rows, ((bottom - 1) >> TO_SPAN) + 2);
    for (let row = Math.max(0, (top >> TO_SPAN) - 1); row < endRow; row++) {
      const start = row * this.columns;
      this.cells.fill(UNKNOWN, (start + firstColumn) * SPAN_BYTES, (start + endColumn) * SPAN_BYTES);
    }
  }

  /** Measuring again what is used costs less than copying it all. */
  fork(grid: Grid): Clearance {
    return new Clearance(grid, this.wanted);
  }

  private indexOf(x: number, y: number): number {
    const span = (y >> TO_SPAN) * this.columns + (x >> TO_SPAN);
    const row = (span << SPAN_SHIFT) | ((y >> CELL_SHIFT) & (SPAN - 1));
    return ((row << SPAN_SHIFT) | ((x >> CELL_SHIFT) & (SPAN - 1))) << 2;
  }

  private measure(x: number, y: number): void {
    if (this.cells.length === 0) this.cells = new Uint8Array(this.columns * this.rows * SPAN_BYTES);
    const left = spanStart(x);
    const top = spanStart(y);
    let isEmpty = true;
    isFree.fill(255);
    for (let row = 0; row < WINDOW; row += CELLS_PER_BLOCK) {
      for (let column = 0; column < WINDOW; column += CELLS_PER_BLOCK) {
        const at = (row + 1) * STRIDE + column + 1;
        if (this.markBlock((left - SPAN + column) << CELL_SHIFT, (top - SPAN + row) << CELL_SHIFT, at)) isEmpty = false;
      }
    }
    const { cells } = this;
    const start = this.indexOf(left << CELL_SHIFT, top << CELL_SHIFT);
    if (isEmpty) cells.fill(SPAN + 2, start, start + SPAN_BYTES);
    for (let quadrant = 0; quadrant < QUADRANTS && !isEmpty; quadrant++) {
      growSquares(quadrant & 1 ? -1 : 1, quadrant & 2 ? -STRIDE : STRIDE);
      for (let row = 0, to = start + quadrant; row < SPAN; row++) {
        const from = (row + SPAN + 1) * STRIDE + SPAN + 1;
        for (let i = 0; i < SPAN; i++, to += QUADRANTS) cells[to] = squares[from + i] + 1;
      }
    }
  }

  /** Clears `isFree` for a block's cells that hold a wanted pixel. False if none does. */
  private markBlock(left: number, top: number, at: number): boolean {
    const rows = readBits(this.grid, left, top, this.wanted);
    if (rows === NO_BITS) return false;
    for (let y = 0; y < BLOCK_SIZE; y += CELL_SIZE, at += STRIDE) {
      const bits = rows[y] | rows[y + 1] | rows[y + 2] | rows[y + 3];
      for (let cell = 0; cell < CELLS_PER_BLOCK; cell++) {
        if ((bits >> (cell << CELL_SHIFT)) & ((1 << CELL_SIZE) - 1)) isFree[at + cell] = 0;
      }
    }
    return true;
  }
}

function spanStart(pixel: number): number {
  return (pixel >> CELL_SHIFT) & -SPAN;
}

/** Works back from a corner of the window to the middle span: a free cell's square is one more than the least ahead. */
function growSquares(across: number, down: number): void {
  let first = (down > 0 ? WINDOW : 1) * STRIDE + (across > 0 ? WINDOW : 1);
  for (let row = 0; row < 2 * SPAN; row++, first -= down) {
    for (let i = first, count = 0, side = 0; count < 2 * SPAN; count++, i -= across) {
      side = (Math.min(side, squares[i + down], squares[i + down + across]) + 1) & isFree[i];
      squares[i] = side;
    }
  }
}
