import { withCapacity } from '../core/arrays.js';
import type { Bounds } from '../core/shapes.js';
import { SegmentTable } from '../geometry/segments.js';
import { findSegments } from './gather.js';
import type { Outline } from './outline.js';

const UNLISTED = 0;
/** A cell with no segment near it, on open ground. One inside a wall has an empty list like any other. */
export const OPEN = 1;
const FIRST_LIST = 2;

/** The segments of an outline that bodies have come near, with their normals and lengths. */
export class OutlineTable {
  readonly table: SegmentTable = new SegmentTable();
  /** By a segment's place in the outline's pool, one more than its row. */
  private rows: Int32Array = new Int32Array(0);

  constructor(readonly outline: Outline) {}

  rowOf(at: number): number {
    this.rows = withCapacity(this.rows, (at >> 2) + 1);
    this.rows[at >> 2] ||= this.table.addFrom(this.outline.pool, at) + 1;
    return this.rows[at >> 2] - 1;
  }
}

/** For each square cell of a map, the segments within some distance of it. A list is made when it is first asked for. */
export class Cells {
  /** Lists of rows of the table, each list after its length. */
  lists: Int32Array = new Int32Array(64);
  private length = FIRST_LIST;
  private readonly shift: number;
  private readonly columns: number;
  /** By cell, where its list starts. */
  private readonly starts: Int32Array;
  /** How much of the lists belongs to cells that paint has staled. */
  private waste = 0;

  constructor(
    private readonly source: OutlineTable,
    private readonly distance: number,
  ) {
    const { width, height } = source.outline.grid;
    // Cells grow with the distance, so that the lists for large bodies take no more memory than those for small ones.
    this.shift = Math.max(3, 31 - Math.clz32(distance - 1));
    this.columns = ((width - 1) >> this.shift) + 1;
    this.starts = new Int32Array(this.columns * (((height - 1) >> this.shift) + 1));
  }

  /** For a pixel on the map: `OPEN`, or where its cell's list starts. */
  listAt(x: number, y: number): number {
    const cell = (y >> this.shift) * this.columns + (x >> this.shift);
    const start = this.starts[cell];
    return start === UNLISTED ? this.list(cell, x, y) : start;
  }

  /** Forgets the lists that may hold a segment from these bounds. False if it is better to start afresh. */
  invalidate({ left, top, right, bottom }: Bounds): boolean {
    const { shift, columns, starts, distance } = this;
    const first = Math.max(0, left - distance - 1) >> shift;
    const last = Math.min(columns - 1, (right + distance) >> shift);
    const lastRow = Math.min(starts.length / columns - 1, (bottom + distance) >> shift);
    for (let row = Math.max(0, top - distance - 1) >> shift; row <= lastRow; row++) {
      for (let cell = row * columns + first; cell <= row * columns + last; cell++) {
        if (starts[cell] > OPEN) this.waste += this.lists[starts[cell]] + 1;
        starts[cell] = UNLISTED;
      }
    }
    return this.waste < (starts.length / 8 + this.length) / 2;
  }

  private list(cell: number, x: number, y: number): number {
    const { source, distance, shift, length: start } = this;
    const { outline } = source;
    const left = ((x >> shift) << shift) - distance;
    const top = ((y >> shift) << shift) - distance;
    const size = (1 << shift) + 2 * distance;
    const found = findSegments(outline, { left, top, right: left + size, bottom: top + size }, true);
    const isOpen = found[0] === 0 && !outline.blockers[outline.grid.inside(x, y)];
    this.starts[cell] = isOpen ? OPEN : start;
    if (isOpen) return OPEN;
    this.lists = withCapacity(this.lists, start + 1 + found[0]);
    for (let i = 1; i <= found[0]; i++) {
      if (!isRepeat(outline.pool, found, i)) this.lists[++this.length] = source.rowOf(found[i]);
    }
    this.lists[start] = this.length++ - start;
    return start;
  }
}

/** A chord is in every chunk that it touches. */
function isRepeat(pool: Uint16Array, found: Int32Array, index: number): boolean {
  const a = found[index];
  if (pool[a] === pool[a + 2] || pool[a + 1] === pool[a + 3]) return false;
  for (let i = 1; i < index; i++) {
    const b = found[i];
    if (
      pool[a] === pool[b] &&
      pool[a + 1] === pool[b + 1] &&
      pool[a + 2] === pool[b + 2] &&
      pool[a + 3] === pool[b + 3]
    )
      return true;
  }
  return false;
}
