import { withCapacity } from '../core/arrays.js';
import type { Bounds } from '../core/shapes.js';
import { Collider } from '../geometry/collider.js';
import { SegmentTable } from '../geometry/segments.js';
import * as tolerances from '../geometry/tolerances.js';
import { NONE, surfaceUnder } from './fits.js';
import { findSegments } from './gather.js';
import type { Outline } from './outline.js';

const NOTCH_DEPTH = tolerances.NOTCH_DEPTH;
const SPARE = tolerances.SPARE;

/** No list is kept for a place off the map, or a distance that is too large. */
const UNLISTED = 0;
const OPEN_GROUND = 1;
const FIRST_LIST = 2;
/** In place of a list, for a cell on open ground with no segment near it. */
export const OPEN: number = OPEN_GROUND;

/** The distance that lists are kept for, by a quarter of the one that is needed. */
const DISTANCES = [4, 8, 12, 16, 24, 24, 32, 32, 48, 48, 48, 48, 64, 64, 64, 64];

const wallStrip: Collider = /* @__PURE__ */ new Collider();

/** The cells for one distance. */
interface Tier {
  readonly distance: number;
  readonly shift: number;
  readonly columns: number;
  /** By cell, where its list starts. */
  readonly starts: Int32Array;
}

/** For each square cell of a map, the segments within some distance of it. A list is made when it is first asked for. */
export class Cells {
  /** The segments that bodies have come near. */
  readonly table: SegmentTable = new SegmentTable();
  /** Lists of its rows, each list after its length. A cell inside a wall has an empty one. */
  lists: Int32Array = new Int32Array(64);
  private length = FIRST_LIST;
  /** How much of the lists belongs to cells that paint has staled. */
  private waste = 0;
  /** One more than each segment's row. Its slot is a quarter of its place in the outline's pool. */
  private rowsBySlot: Int32Array = new Int32Array(0);
  private readonly tiers: (Tier | null)[] = DISTANCES.map(() => null);

  constructor(private readonly outline: Outline) {}

  /** Where the list starts that holds all that a collider could touch within `radius` of a place. */
  listAt({ halfWidth, halfHeight }: Collider, x: number, y: number, radius: number): number {
    const extent =
      Math.max((halfWidth + halfHeight + Math.abs(halfWidth - halfHeight)) / 2, NOTCH_DEPTH) + radius + SPARE;
    const { width, height } = this.outline.grid;
    if (!(extent < 64 && x >= 0 && y >= 0 && x < width && y < height)) return UNLISTED;
    const tier = this.tiers[extent >> 2];
    const start = tier === null ? UNLISTED : tier.starts[(y >> tier.shift) * tier.columns + (x >> tier.shift)];
    return start === UNLISTED ? this.list(extent >> 2, x | 0, y | 0) : start;
  }

  /** Forgets the lists that may hold a segment from these bounds. False if it is better to start afresh. */
  invalidate({ left, top, right, bottom }: Bounds): boolean {
    let cellCount = 0;
    for (const tier of this.tiers) {
      if (tier === null) continue;
      const { shift, columns, starts, distance } = tier;
      const first = Math.max(0, left - distance - 1) >> shift;
      const last = Math.min(columns - 1, (right + distance) >> shift);
      const lastRow = Math.min(starts.length / columns - 1, (bottom + distance) >> shift);
      for (let row = Math.max(0, top - distance - 1) >> shift; row <= lastRow; row++) {
        for (let cell = row * columns + first; cell <= row * columns + last; cell++) {
          if (starts[cell] > OPEN_GROUND) this.waste += this.lists[starts[cell]] + 1;
          starts[cell] = UNLISTED;
        }
      }
      cellCount += starts.length;
    }
    return this.waste <= (cellCount / 8 + this.length) / 2;
  }

  private list(quarter: number, x: number, y: number): number {
    const { outline, length: start } = this;
    const { grid } = outline;
    const distance = DISTANCES[quarter];
    // Cells grow with the distance, so that the lists for large bodies take no more memory than those for small ones.
    const shift = Math.max(3, 31 - Math.clz32(distance - 1));
    const columns = ((grid.width - 1) >> shift) + 1;
    this.tiers[quarter] ??= this.tiers.find((tier) => tier?.distance === distance) ?? {
      distance,
      shift,
      columns,
      starts: new Int32Array(columns * (((grid.height - 1) >> shift) + 1)),
    };
    const { starts } = this.tiers[quarter];
    const cell = (y >> shift) * columns + (x >> shift);
    if (starts[cell] !== UNLISTED) return starts[cell];

    const left = ((x >> shift) << shift) - distance;
    const top = ((y >> shift) << shift) - distance;
    const size = (1 << shift) + 2 * distance;
    const found = findSegments(outline, { left, top, right: left + size, bottom: top + size }, true);
    starts[cell] = found[0] === 0 && !outline.blockers[grid.inside(x, y)] ? OPEN_GROUND : start;
    if (starts[cell] === OPEN_GROUND) return OPEN_GROUND;
    this.lists = withCapacity(this.lists, start + 1 + found[0]);
    for (let i = 1; i <= found[0]; i++) {
      if (isRepeat(outline.pool, found, i)) continue;
      const slot = found[i] >> 2;
      this.rowsBySlot = withCapacity(this.rowsBySlot, slot + 1);
      this.rowsBySlot[slot] ||= this.addRow(found[i]) + 1;
      this.lists[++this.length] = this.rowsBySlot[slot] - 1;
    }
    this.lists[start] = this.length++ - start;
    return start;
  }

  /** Tags the row with its wall's surface, unless another is near. That spares each contact a look at the pixels. */
  private addRow(at: number): number {
    const { grid, blockers, pool } = this.outline;
    const strip = wallStrip.setSegment(pool[at], pool[at + 1], pool[at + 2], pool[at + 3], NOTCH_DEPTH);
    const surface = surfaceUnder(grid, blockers, strip);
    const others = blockers.slice().fill(0, surface, surface + 1);
    return this.table.addFrom(pool, at, surfaceUnder(grid, others, strip) === NONE ? surface : NONE);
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
