import { UNSET } from '../../core/unset.js';

const NONE = -1;
/** The side of the finest cells, in map pixels. Each level's are four times the last one's. */
const FINEST_CELL = 8;
/** A cell's side is at least this many times the half size of what is filed in it. */
const CELL_PER_HALF = 3;
const BUCKETS_PER_SLOT = 4;
/** Cells of one row are neighbours in the table, and rows lie this far apart. */
const ROW_STRIDE = 0x9e3779b1 | 0;
/** Cells further out than this merge, so that their numbers stay whole. */
const LAST_CELL = 1 << 29;
const SHORT_LIST = 16;

/** The numbers that a slot has in `boxes`: the centre, then the half sizes. */
const BOX = 4;
/** And in `links`. */
const [NEXT, PREVIOUS, BUCKET, LEVEL, LINKS] = [0, 1, 2, 3, 4];

export interface Filed {
  readonly x: number;
  readonly y: number;
  /** Results come in this order, whatever the grid's history. */
  readonly rank: number;
}

/** A rectangle in map pixels, by its centre and half sizes. */
export class Area {
  x: number = UNSET;
  y: number = UNSET;
  halfWidth: number = UNSET;
  halfHeight: number = UNSET;
}

interface Level {
  count: number;
  cellsPerPixel: number;
  /** The largest half size that has been filed here. */
  reach: number;
}

/**
 * A loose hashed grid. Each item is in the one cell that holds its centre, on the level that suits its size,
 * so a move seldom refiles it, and one giant does not slow the queries among the small.
 */
export class SpatialGrid<Item extends Filed> {
  count = 0;
  /** What the last `find` found. The list is longer than that, and is reused. */
  readonly found: Item[] = [];
  private readonly items: (Item | undefined)[] = [];
  private readonly freeSlots: number[] = [];
  private readonly levels: Level[] = [];
  private boxes = new Float64Array(0);
  private links = new Int32Array(0);
  private heads = new Int32Array(0);

  /** Returns the item's slot. */
  add(item: Item, halfWidth: number, halfHeight: number): number {
    const slot = this.freeSlots.pop() ?? this.items.length;
    if (slot * BOX === this.boxes.length) this.grow();
    const half = Math.max(halfWidth, halfHeight);
    let level = 0;
    for (let side = FINEST_CELL; ; side *= 4, level++) {
      this.levels[level] ??= { count: 0, cellsPerPixel: 1 / side, reach: 0 };
      if (side >= half * CELL_PER_HALF) break;
    }
    this.levels[level].count++;
    this.levels[level].reach = Math.max(this.levels[level].reach, half);
    this.count++;
    this.items[slot] = item;
    this.boxes.set([item.x, item.y, halfWidth, halfHeight], slot * BOX);
    this.links[slot * LINKS + LEVEL] = level;
    this.link(slot, this.bucketOf(slot));
    return slot;
  }

  remove(slot: number): void {
    this.unlink(slot);
    this.levels[this.links[slot * LINKS + LEVEL]].count--;
    this.count--;
    this.items[slot] = undefined;
    this.freeSlots.push(slot);
  }

  /** Follows an item to where it now is. */
  update(slot: number, { x, y }: Item): void {
    this.boxes[slot * BOX] = x;
    this.boxes[slot * BOX + 1] = y;
    const bucket = this.bucketOf(slot);
    if (bucket === this.links[slot * LINKS + BUCKET]) return;
    this.unlink(slot);
    this.link(slot, bucket);
  }

  /** Puts in `found` the items whose boxes meet the area, but for the one in slot `except`. Returns how many. */
  find(area: Area, except: number = NONE): number {
    const { heads, links, levels, items, found } = this;
    const { x, y, halfWidth, halfHeight } = area;
    let count = 0;
    for (let level = 0; level < levels.length; level++) {
      const { count: filed, cellsPerPixel, reach } = levels[level];
      if (filed === 0) continue;
      const left = cellOf((x - halfWidth - reach) * cellsPerPixel);
      const right = cellOf((x + halfWidth + reach) * cellsPerPixel);
      const top = cellOf((y - halfHeight - reach) * cellsPerPixel);
      const bottom = cellOf((y + halfHeight + reach) * cellsPerPixel);
      if ((right - left + 1) * (bottom - top + 1) > heads.length) return this.scan(area, except);
      for (let row = top; row <= bottom; row++) {
        const first = Math.imul(row, ROW_STRIDE);
        for (let column = left; column <= right; column++) {
          let slot = heads[(first + column) & (heads.length - 1)];
          for (; slot !== NONE; slot = links[slot * LINKS + NEXT]) {
            if (slot !== except && this.meets(slot, area)) found[count++] = items[slot] as Item;
          }
        }
      }
    }
    return count > 1 ? this.order(count) : count;
  }

  /** For an area with more cells than the table has. */
  private scan(area: Area, except: number): number {
    let count = 0;
    for (const [slot, item] of this.items.entries()) {
      if (item && slot !== except && this.meets(slot, area)) this.found[count++] = item;
    }
    return this.order(count);
  }

  private meets(slot: number, area: Area): boolean {
    const { boxes } = this;
    const at = slot * BOX;
    const isNearX = Math.abs(boxes[at] - area.x) <= boxes[at + 2] + area.halfWidth;
    return (+isNearX & +(Math.abs(boxes[at + 1] - area.y) <= boxes[at + 3] + area.halfHeight)) === 1;
  }

  /** Sorts by rank, and drops the repeats that come of two cells sharing a bucket. */
  private order(count: number): number {
    const { found } = this;
    if (count > SHORT_LIST) {
      found.length = count;
      found.sort((a, b) => a.rank - b.rank);
    }
    for (let i = 1; i < count; i++) {
      const item = found[i];
      let at = i;
      for (; at > 0 && found[at - 1].rank > item.rank; at--) found[at] = found[at - 1];
      found[at] = item;
    }
    let kept = 0;
    for (let i = 0; i < count; i++) if (i === 0 || found[i] !== found[kept - 1]) found[kept++] = found[i];
    return kept;
  }

  private bucketOf(slot: number): number {
    const { cellsPerPixel } = this.levels[this.links[slot * LINKS + LEVEL]];
    const column = cellOf(this.boxes[slot * BOX] * cellsPerPixel);
    const row = cellOf(this.boxes[slot * BOX + 1] * cellsPerPixel);
    return (Math.imul(row, ROW_STRIDE) + column) & (this.heads.length - 1);
  }

  private link(slot: number, bucket: number): void {
    const { heads, links } = this;
    const next = heads[bucket];
    links[slot * LINKS + NEXT] = next;
    links[slot * LINKS + PREVIOUS] = NONE;
    links[slot * LINKS + BUCKET] = bucket;
    if (next !== NONE) links[next * LINKS + PREVIOUS] = slot;
    heads[bucket] = slot;
  }

  private unlink(slot: number): void {
    const { heads, links } = this;
    const next = links[slot * LINKS + NEXT];
    const previous = links[slot * LINKS + PREVIOUS];
    if (next !== NONE) links[next * LINKS + PREVIOUS] = previous;
    if (previous === NONE) heads[links[slot * LINKS + BUCKET]] = next;
    else links[previous * LINKS + NEXT] = next;
  }

  /** Called when every slot is taken. */
  private grow(): void {
    const { boxes, links, items } = this;
    const slots = Math.max(SHORT_LIST, 2 * items.length);
    this.boxes = new Float64Array(slots * BOX);
    this.boxes.set(boxes);
    this.links = new Int32Array(slots * LINKS);
    this.links.set(links);
    this.heads = new Int32Array(slots * BUCKETS_PER_SLOT).fill(NONE);
    for (const slot of items.keys()) this.link(slot, this.bucketOf(slot));
  }
}

/** Rounds down, by way of a positive number. */
function cellOf(position: number): number {
  return position > -LAST_CELL ? (position < LAST_CELL ? (position + LAST_CELL) | 0 : 2 * LAST_CELL - 1) : 0;
}
