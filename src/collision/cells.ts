import type { Bounds } from '../core/shapes.js';
import { SegmentLists } from './candidates.js';
import type { Outline } from './outline.js';

const UNLISTED = 0;
/** A cell with no segment in reach, on open ground. One inside a wall has an empty list like any other. */
export const OPEN = 1;
const FIRST_LIST = 2;

/** For each square cell of a map, the segments within some distance of it. A list is made when it is first asked for. */
export class Cells {
  readonly lists: SegmentLists = new SegmentLists();
  private readonly shift: number;
  private readonly columns: number;
  /** By cell, where its list starts. */
  private readonly starts: Int32Array;
  /** How much of the lists belongs to cells that paint has staled. */
  private waste = 0;

  constructor(
    private readonly outline: Outline,
    private readonly distance: number,
  ) {
    // Cells grow with the distance, so that the lists for large bodies take no more memory than those for small ones.
    this.shift = Math.max(3, 31 - Math.clz32(distance - 1));
    this.columns = ((outline.grid.width - 1) >> this.shift) + 1;
    this.starts = new Int32Array(this.columns * (((outline.grid.height - 1) >> this.shift) + 1));
    this.lists.length = FIRST_LIST;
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
        if (starts[cell] > OPEN) this.waste += this.lists.entries[starts[cell]] + 1;
        starts[cell] = UNLISTED;
      }
    }
    return this.waste < (starts.length / 8 + this.lists.length) / 2;
  }

  private list(cell: number, x: number, y: number): number {
    const { outline, lists, distance, shift } = this;
    const left = ((x >> shift) << shift) - distance;
    const top = ((y >> shift) << shift) - distance;
    const size = (1 << shift) + 2 * distance;
    let start = lists.list(outline, left, top, left + size, top + size, true);
    lists.dropRepeats(start, outline.pool);
    if (lists.entries[start] === 0 && !outline.blockers[outline.grid.inside(x, y)]) {
      lists.length = start;
      start = OPEN;
    }
    this.starts[cell] = start;
    return start;
  }
}
