import { withCapacity } from '../../core/arrays.js';
import type { Point } from '../../core/shapes.js';

const NONE = -1;
/** The side of the finest cells, in map pixels. Each level's are four times the last one's. */
const FINEST_CELL = 8;
/** A cell's side is at least this many times the half size of what is filed in it. */
const CELL_PER_HALF = 3;
const BUCKETS_PER_SLOT = 4;
/** The keys of one row's cells are neighbours, and rows lie this far apart. */
const ROW_STRIDE = 0x9e3779b1 | 0;
/** Cells further out than this merge, so that their numbers stay whole. */
const LAST_CELL = 1 << 29;
/** A list up to this long is sorted fastest by insertion. */
const SHORT_LIST = 16;

/** Each slot has four numbers in `boxes`, its centre and half sizes, and three in `links`. */
const BOX = 4;
const LINKS = 3;
const NEXT = 0;
const KEY = 1;
const LEVEL = 2;

export interface Filed extends Readonly<Point> {
  /** Results come in this order, whatever the grid's history. */
  readonly rank: number;
}

/** A rectangle in map pixels, by its centre. */
export interface Box extends Point {
  halfWidth: number;
  halfHeight: number;
}

/**
 * A loose hashed grid. Each item is in the one cell that holds its centre, on the level that suits its size,
 * so a move seldom refiles it, and one giant does not slow the queries among the small.
 */
export class SpatialGrid<Item extends Filed> {
  /** What the last `find` found. The list is longer than that, and is reused. */
  readonly found: Item[] = [];
  private readonly items: (Item | undefined)[] = [];
  private readonly freeSlots: number[] = [];
  private readonly levels: { count: number; cellsPerPixel: number; largestHalf: number }[] = [];
  private boxes = new Float64Array(0);
  private links = new Int32Array(0);
  private heads = new Int32Array(0);

  /** Returns the item's slot. */
  add(item: Item, { halfWidth, halfHeight }: Box): number {
    const { items, levels } = this;
    const slot = this.freeSlots.pop() ?? items.length;
    if (slot * BUCKETS_PER_SLOT === this.heads.length) this.grow(2 * slot || SHORT_LIST);
    const half = Math.max(halfWidth, halfHeight);
    let level = 0;
    for (let side = FINEST_CELL; ; side *= 4, level++) {
      levels[level] ??= { count: 0, cellsPerPixel: 1 / side, largestHalf: 0 };
      if (side >= half * CELL_PER_HALF) break;
    }
    levels[level].count++;
    levels[level].largestHalf = Math.max(levels[level].largestHalf, half);
    items[slot] = item;
    this.boxes.set([item.x, item.y, halfWidth, halfHeight], slot * BOX);
    this.links[slot * LINKS + LEVEL] = level;
    this.link(slot);
    return slot;
  }

  remove(slot: number): void {
    this.unlink(slot);
    this.levels[this.links[slot * LINKS + LEVEL]].count--;
    this.items[slot] = undefined;
    this.freeSlots.push(slot);
  }

  /** Follows an item to where it now is. */
  update(slot: number, { x, y }: Item): void {
    this.boxes[slot * BOX] = x;
    this.boxes[slot * BOX + 1] = y;
    if (this.keyOf(slot) === this.links[slot * LINKS + KEY]) return;
    this.unlink(slot);
    this.link(slot);
  }

  /** Puts in `found` the items whose boxes meet an area, but for the one in slot `except`. Returns how many. */
  find(area: Box, except: number = NONE): number {
    const { heads, links, levels, items, found } = this;
    const { x, y, halfWidth, halfHeight } = area;
    let count = 0;
    for (let level = 0; level < levels.length; level++) {
      const { count: filed, cellsPerPixel, largestHalf } = levels[level];
      if (filed === 0) continue;
      const left = cellOf((x - halfWidth - largestHalf) * cellsPerPixel);
      const right = cellOf((x + halfWidth + largestHalf) * cellsPerPixel);
      const top = cellOf((y - halfHeight - largestHalf) * cellsPerPixel);
      const bottom = cellOf((y + halfHeight + largestHalf) * cellsPerPixel);
      if ((right - left + 1) * (bottom - top + 1) > heads.length) return this.scan(area, except);
      for (let row = top; row <= bottom; row++) {
        for (let column = left; column <= right; column++) {
          const key = (Math.imul(row, ROW_STRIDE) + column) | 0;
          for (let slot = heads[key & (heads.length - 1)]; slot !== NONE; slot = links[slot * LINKS + NEXT]) {
            const isInCell = links[slot * LINKS + KEY] === key && links[slot * LINKS + LEVEL] === level;
            if (isInCell && slot !== except && this.meets(slot, area)) found[count++] = items[slot] as Item;
          }
        }
      }
    }
    return sortByRank(found, count);
  }

  /** For an area with more cells than the table has. */
  private scan(area: Box, except: number): number {
    const met = this.items.filter((item, slot) => item && slot !== except && this.meets(slot, area));
    return sortByRank(Object.assign(this.found, met), met.length);
  }

  private meets(slot: number, area: Box): boolean {
    const { boxes } = this;
    const at = slot * BOX;
    const isNearX = Math.abs(boxes[at] - area.x) <= boxes[at + 2] + area.halfWidth;
    return (+isNearX & +(Math.abs(boxes[at + 1] - area.y) <= boxes[at + 3] + area.halfHeight)) === 1;
  }

  private keyOf(slot: number): number {
    const { cellsPerPixel } = this.levels[this.links[slot * LINKS + LEVEL]];
    const column = cellOf(this.boxes[slot * BOX] * cellsPerPixel);
    return (Math.imul(cellOf(this.boxes[slot * BOX + 1] * cellsPerPixel), ROW_STRIDE) + column) | 0;
  }

  private link(slot: number): void {
    const { heads, links } = this;
    const key = this.keyOf(slot);
    links[slot * LINKS + KEY] = key;
    links[slot * LINKS + NEXT] = heads[key & (heads.length - 1)];
    heads[key & (heads.length - 1)] = slot;
  }

  private unlink(slot: number): void {
    const { heads, links } = this;
    const bucket = links[slot * LINKS + KEY] & (heads.length - 1);
    let previous = NONE;
    for (let at = heads[bucket]; at !== slot; at = links[at * LINKS + NEXT]) previous = at;
    if (previous === NONE) heads[bucket] = links[slot * LINKS + NEXT];
    else links[previous * LINKS + NEXT] = links[slot * LINKS + NEXT];
  }

  private grow(slots: number): void {
    this.boxes = withCapacity(this.boxes, slots * BOX);
    this.links = withCapacity(this.links, slots * LINKS);
    this.heads = new Int32Array(slots * BUCKETS_PER_SLOT).fill(NONE);
    for (const slot of this.items.keys()) this.link(slot);
  }
}

/** Sorts the first `count` of a list, and returns that number. */
function sortByRank(list: Filed[], count: number): number {
  if (count > SHORT_LIST) {
    list.length = count;
    list.sort(byRank);
  }
  for (let i = 1; i < count; i++) {
    const item = list[i];
    let at = i;
    for (; at > 0 && list[at - 1].rank > item.rank; at--) list[at] = list[at - 1];
    list[at] = item;
  }
  return count;
}

export function byRank(a: Filed, b: Filed): number {
  return a.rank - b.rank;
}

/** Rounds down, by way of a positive number. */
function cellOf(position: number): number {
  return position > -LAST_CELL ? (position < LAST_CELL ? (position + LAST_CELL) | 0 : 2 * LAST_CELL - 1) : 0;
}
