import { withCapacity } from '../core/arrays.js';
import type { Bounds } from '../core/shapes.js';
import { BLOCK_SIZE, type Grid, type Layer, MIXED } from '../mask/grid.js';
import { traceOutline } from './contours.js';
import { CHUNK_SHIFT, CHUNK_SIZE, MARGIN, type WallPixels } from './window.js';

const UNTRACED = 0;
/** Where the pool holds a list of no segments. */
export const EMPTY = 1;
const FIRST_LIST = 2;

let lastStamp = 0;

interface ChunkRange {
  firstColumn: number;
  lastColumn: number;
  firstRow: number;
  lastRow: number;
}

/** The walls of one channel as segments (see `contours.ts`), traced chunk by chunk when first asked for. */
export class Outline implements Layer, WallPixels {
  stamp: number = ++lastStamp;
  /** One chunk more than the pixels need, when the map's far edge falls on a chunk's first line. */
  readonly columns: number;
  readonly rows: number;
  /** The lists of segments, each after its length. One small array keeps a crowd's moves in the processor's cache. */
  pool: Uint16Array = new Uint16Array(256);
  private poolLength = FIRST_LIST;
  /** How much of the pool belongs to chunks that paint has staled. */
  private waste = 0;
  /** By chunk, where its list starts. */
  private starts: Int32Array;
  /** The same for the bare pixel edges, in the few places where a body stands in a stair notch. */
  private readonly stairs: Map<number, number> = new Map();

  constructor(
    readonly grid: Grid,
    readonly blockers: Uint8Array,
    readonly holds?: WallPixels['holds'],
  ) {
    this.columns = (grid.width >> CHUNK_SHIFT) + 1;
    this.rows = (grid.height >> CHUNK_SHIFT) + 1;
    this.starts = new Int32Array(this.columns * this.rows);
  }

  /** Where in `pool` a chunk's list starts. Ask before reading `pool`, which tracing may replace. */
  listAt(column: number, row: number): number {
    const index = row * this.columns + column;
    if (this.starts[index] === UNTRACED) this.starts[index] = this.trace(column, row, true);
    return this.starts[index];
  }

  stairsAt(column: number, row: number): number {
    const index = row * this.columns + column;
    const start = this.stairs.get(index) ?? this.trace(column, row, false);
    this.stairs.set(index, start);
    return start;
  }

  /** The chunks that list what comes into a box of whole numbers. */
  chunksIn(left: number, top: number, right: number, bottom: number): ChunkRange {
    return {
      firstColumn: Math.max(0, left >> CHUNK_SHIFT),
      lastColumn: Math.min(this.columns - 1, right >> CHUNK_SHIFT),
      firstRow: Math.max(0, top >> CHUNK_SHIFT),
      lastRow: Math.min(this.rows - 1, bottom >> CHUNK_SHIFT),
    };
  }

  /** Returns the bounds of the chunks whose lists are gone, or null if all are. */
  invalidate({ left, top, right, bottom }: Bounds): Bounds | null {
    this.stamp = ++lastStamp;
    const chunks = this.chunksIn(left - MARGIN, top - MARGIN, right - 1 + MARGIN, bottom - 1 + MARGIN);
    for (let row = chunks.firstRow; row <= chunks.lastRow; row++) {
      for (let column = chunks.firstColumn; column <= chunks.lastColumn; column++) {
        const index = row * this.columns + column;
        this.waste += this.pool[this.starts[index]] + this.pool[this.stairs.get(index) ?? UNTRACED];
        this.starts[index] = UNTRACED;
        this.stairs.delete(index);
      }
    }
    if (this.waste < this.starts.length + this.poolLength / 2) {
      return {
        left: chunks.firstColumn * CHUNK_SIZE,
        top: chunks.firstRow * CHUNK_SIZE,
        right: (chunks.lastColumn + 1) * CHUNK_SIZE,
        bottom: (chunks.lastRow + 1) * CHUNK_SIZE,
      };
    }
    // Starting afresh costs no more than the edits that made the waste.
    this.starts.fill(UNTRACED);
    this.stairs.clear();
    this.poolLength = FIRST_LIST;
    this.waste = 0;
    return null;
  }

  fork(grid: Grid): Outline {
    const copy = new Outline(grid, this.blockers);
    copy.starts = this.starts.slice();
    copy.pool = this.pool.slice(0, this.poolLength);
    copy.poolLength = this.poolLength;
    copy.waste = this.waste;
    return copy;
  }

  private trace(column: number, row: number, isSmooth: boolean): number {
    const left = (column << CHUNK_SHIFT) - MARGIN;
    const top = (row << CHUNK_SHIFT) - MARGIN;
    if (this.isPlain(column << CHUNK_SHIFT, row << CHUNK_SHIFT)) return EMPTY;
    const segments = traceOutline(this, column, row, isSmooth);
    if (segments.length === 0) return EMPTY;
    const start = this.poolLength;
    this.poolLength += 1 + segments.length;
    this.pool = withCapacity(this.pool, this.poolLength);
    this.pool[start] = segments.length;
    for (let i = 0; i < segments.length; i++) this.pool[start + 1 + i] = segments[i] + (i & 1 ? top : left);
    return start;
  }

  /** Whether the blocks of a chunk and those around it show, without a look at their pixels, that it has no outline. */
  private isPlain(left: number, top: number): boolean {
    const { grid, blockers } = this;
    const blocks = this.holds ? 0 : blockers[grid.at(left, top)];
    for (let y = top - BLOCK_SIZE; y <= top + CHUNK_SIZE; y += BLOCK_SIZE) {
      for (let x = left - BLOCK_SIZE; x <= left + CHUNK_SIZE; x += BLOCK_SIZE) {
        const uniform = grid.uniformFrom(x, y);
        if (uniform === MIXED || blockers[uniform] !== blocks) return false;
      }
    }
    return true;
  }
}
