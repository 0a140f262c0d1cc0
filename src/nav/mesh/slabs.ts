import type { Point } from '../../core/shapes.js';
import { NEAR, SLIVER } from '../tolerances.js';
import { toLists } from './lists.js';
import { HORIZONTAL, type Offsets, OPEN_BOTH, OPEN_LEFT, OPEN_RIGHT, SIDE } from './offsets.js';

/** A cell is a trapezoid: top, bottom, then left and right at the top, and left and right at the bottom. */
export const CELL = 6;

const RECENT = 512;

export const BLOCKED = -1;
/** Says of a place that it is `BLOCKED`, or else gives a bit for each layer of areas that covers it. */
export type Labeller = (x: number, y: number) => number;

export function middleOf(cells: Float64Array, cell: number): Point {
  const i = cell * CELL;
  return { x: (cells[i + 2] + cells[i + 3] + cells[i + 4] + cells[i + 5]) / 4, y: (cells[i] + cells[i + 1]) / 2 };
}

/** The x of a cell's left (0) or right (1) side at a height. */
export function sideAt(cells: Float64Array, cell: number, side: number, y: number): number {
  const i = cell * CELL;
  return (
    cells[i + 2 + side] + ((cells[i + 4 + side] - cells[i + 2 + side]) * (y - cells[i])) / (cells[i + 1] - cells[i])
  );
}

/** Brings a place that is a rounding error outside a cell into it, or it would lie behind the corners along that side. */
export function clampInto(cells: Float64Array, cell: number, place: Point): Point {
  const i = cell * CELL;
  const isLevelWith = place.y >= cells[i] && place.y <= cells[i + 1];
  if (isLevelWith && place.x >= Math.max(cells[i + 2], cells[i + 4]) && place.x <= Math.min(cells[i + 3], cells[i + 5]))
    return place;
  const y = Math.max(cells[i], Math.min(cells[i + 1], place.y));
  const x = Math.max(sideAt(cells, cell, 0, y), Math.min(sideAt(cells, cell, 1, y), place.x));
  return x === place.x && y === place.y ? place : { x, y };
}

export interface Cells {
  /** In order of their bottom sides, by y and then x. */
  cells: Float64Array;
  /** The cells' numbers in order of their top sides. */
  byTop: Int32Array;
  /** By cell, its label. */
  layers: Int32Array;
  /** Pairs of cells that lie side by side, along an area's edge. */
  borders: number[];
}

/** A gap between two sides that is still growing downwards. */
interface Gap {
  left: number;
  right: number;
  top: number;
  serial: number;
  isCut: boolean;
  /** The last gap that was noted to its left. */
  beside: Gap | null;
}

/**
 * Cuts the open space of a band into trapezoids. Between two heights at which no line starts, ends or crosses another,
 * each gap between lines is wholly open or wholly blocked, so asking `label` at one place decides it.
 */
export function cutCells(offsets: Offsets, label: Labeller): Cells {
  return new SlabSweep(offsets, label).run();
}

class SlabSweep {
  private readonly sides: Float64Array;
  /** The sides that cross the current slab, from left to right, and their x where they were last sorted. */
  private readonly active: Int32Array;
  private readonly keys: Float64Array;
  private count = 0;
  private gaps: Gap[] = [];
  private serials = 0;
  private readonly cells: number[] = [];
  private readonly layers: number[] = [];
  private readonly borderSerials: number[] = [];
  private readonly cellSerials: number[] = [];

  constructor(
    private readonly offsets: Offsets,
    private readonly label: Labeller,
  ) {
    this.sides = new Float64Array(offsets.sides);
    this.active = new Int32Array(this.sides.length / SIDE);
    this.keys = new Float64Array(this.active.length);
  }

  run(): Cells {
    const { sides } = this;
    const { top, bottom, horizontals } = this.offsets;
    const events = this.listEvents();
    const waitingSides = rowsByFirstValue(sides, SIDE, events);
    const waitingHorizontals = rowsByFirstValue(horizontals, HORIZONTAL, events);
    let y = top;
    for (const event of events) {
      // The band's last slab ends exactly where the next band starts.
      const next = event > bottom - 2 * SLIVER ? bottom : event;
      if (next - y <= SLIVER) continue;
      // Off centre, since the very middle of a thin slab can be where one side ends and the next starts.
      const middle = y + (next - y) * Math.SQRT1_2;
      while (waitingHorizontals.length > 0 && horizontals[waitingHorizontals[waitingHorizontals.length - 1]] < middle)
        this.cutGaps(waitingHorizontals.pop() as number, y);
      const entering: number[] = [];
      while (waitingSides.length > 0 && sides[waitingSides[waitingSides.length - 1]] <= middle)
        entering.push(waitingSides.pop() as number);
      this.update(entering, y, middle);
      for (const crossing of this.findCrossings(y, next)) {
        if (crossing - y <= SLIVER || next - crossing <= SLIVER) continue;
        this.addSlab(y, crossing);
        y = crossing;
      }
      this.addSlab(y, next);
      y = next;
    }
    for (const gap of this.gaps) this.close(gap, bottom);

    const bySerial = new Int32Array(this.serials).fill(-1);
    for (let cell = 0; cell < this.cellSerials.length; cell++) bySerial[this.cellSerials[cell]] = cell;
    const borders = this.borderSerials
      .map((serial) => bySerial[serial])
      .filter((cell, i, all) => (cell | all[i ^ 1]) >= 0);
    return {
      cells: new Float64Array(this.cells),
      byTop: bySerial.filter((cell) => cell >= 0),
      layers: new Int32Array(this.layers),
      borders,
    };
  }

  private listEvents(): Float64Array {
    const { top, bottom, horizontals, sides } = this.offsets;
    const events = [bottom];
    // Most heights come again and again, and sorting them is dear.
    const recent = new Float64Array(RECENT).fill(bottom);
    const add = (table: number[], i: number): void => {
      const slot = (table[i] * 100_003) & (RECENT - 1);
      if (recent[slot] !== table[i]) events.push(table[i]);
      recent[slot] = table[i];
    };
    for (let i = 0; i < sides.length; i += SIDE) {
      if (sides[i] > top) add(sides, i);
      if (sides[i + 1] < bottom) add(sides, i + 1);
    }
    for (let i = 0; i < horizontals.length; i += HORIZONTAL) add(horizontals, i);
    return new Float64Array(events).sort();
  }

  private xAt(side: number, y: number): number {
    return this.sides[side + 2] + (y - this.sides[side]) * this.sides[side + 3];
  }

  /** Drops the sides that have ended, and merges in those that start. */
  private update(entering: number[], y: number, middle: number): void {
    const { active, sides } = this;
    let kept = 0;
    for (let i = 0; i < this.count; i++) if (sides[active[i] + 1] > middle) active[kept++] = active[i];
    const added = entering.filter((side) => sides[side + 1] > middle);
    if (added.length > 1) added.sort((a, b) => this.xAt(a, y) - this.xAt(b, y));
    this.count = kept + added.length;
    for (let from = kept - 1, to = this.count - 1, i = added.length - 1; i >= 0; i--) {
      const x = this.xAt(added[i], y);
      while (from >= 0 && this.xAt(active[from], y) > x) active[to--] = active[from--];
      active[to--] = added[i];
    }
  }

  /** The heights in a slab at which two sides change places, in order. Leaves the sides sorted at its bottom. */
  private findCrossings(top: number, bottom: number): number[] {
    const crossings: number[] = [];
    this.sortAt(bottom, (left, right) => {
      const y = top + (this.xAt(right, top) - this.xAt(left, top)) / (this.sides[left + 3] - this.sides[right + 3]);
      if (y > top && y < bottom) crossings.push(y);
    });
    return crossings.sort((a, b) => a - b);
  }

  /** An insertion sort, since the order changes little from one slab to the next. */
  private sortAt(y: number, onSwap?: (left: number, right: number) => void): void {
    const { active, keys, count } = this;
    for (let i = 0; i < count; i++) {
      const side = active[i];
      const x = this.xAt(side, y);
      let to = i;
      for (; to > 0 && keys[to - 1] > x; to--) {
        onSwap?.(active[to - 1], side);
        active[to] = active[to - 1];
        keys[to] = keys[to - 1];
      }
      active[to] = side;
      keys[to] = x;
    }
  }

  /** Across a horizontal line, a gap between the same two sides may turn from open to blocked. */
  private cutGaps(horizontal: number, y: number): void {
    const { gaps } = this;
    const { horizontals } = this.offsets;
    let low = 0;
    for (let high = gaps.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.xAt(gaps[middle].right, y) <= horizontals[horizontal + 1]) low = middle + 1;
      else high = middle;
    }
    for (; low < gaps.length && this.xAt(gaps[low].left, y) < horizontals[horizontal + 2]; low++)
      gaps[low].isCut = true;
  }

  private addSlab(top: number, bottom: number): void {
    this.sortAt((top + bottom) / 2);
    const { active, keys, sides, count, gaps: above } = this;
    const gaps: Gap[] = [];
    let next = 0;
    let beside: Gap | null = null;
    for (let i = 1; i < count; i++) {
      const left = active[i - 1];
      const right = active[i];
      if (sides[left + 4] !== OPEN_BOTH) beside = null;
      if (sides[left + 4] === OPEN_LEFT || sides[right + 4] === OPEN_RIGHT || keys[i] - keys[i - 1] <= NEAR) continue;
      if (next < above.length && above[next].left !== left) {
        const x = this.xAt(left, top) - NEAR;
        while (next < above.length && this.xAt(above[next].left, top) < x) this.close(above[next++], top);
      }
      let gap = next < above.length ? above[next] : null;
      if (gap && !gap.isCut && this.isInLine(gap.left, left, top) && this.isInLine(gap.right, right, top)) {
        gap.left = left;
        gap.right = right;
        next++;
      } else gap = { left, right, top, serial: this.serials++, isCut: false, beside: null };
      gaps.push(gap);
      if (beside && beside !== gap.beside) this.borderSerials.push(beside.serial, gap.serial);
      gap.beside = beside;
      beside = gap;
    }
    while (next < above.length) this.close(above[next++], top);
    this.gaps = gaps;
  }

  private isInLine(a: number, b: number, y: number): boolean {
    if (a === b) return true;
    return Math.abs(this.sides[a + 3] - this.sides[b + 3]) < 1e-13 && Math.abs(this.xAt(a, y) - this.xAt(b, y)) < 2e-11;
  }

  private close({ left, right, top, serial }: Gap, bottom: number): void {
    const middle = (top + bottom) / 2;
    const label = this.label((this.xAt(left, middle) + this.xAt(right, middle)) / 2, middle);
    if (label === BLOCKED) return;
    this.layers.push(label);
    this.cells.push(
      top,
      bottom,
      this.xAt(left, top),
      this.xAt(right, top),
      this.xAt(left, bottom),
      this.xAt(right, bottom),
    );
    this.cellSerials.push(serial);
  }
}

/** Where each row of a table starts, with the smallest first value last. The values in the band are among the `events`. */
function rowsByFirstValue(table: ArrayLike<number>, stride: number, events: Float64Array): number[] {
  const pairs: number[] = [];
  for (let row = 0; row < table.length; row += stride) {
    let rank = 0;
    for (let end = events.length; rank < end; ) {
      const middle = (rank + end) >> 1;
      if (events[middle] <= table[row]) rank = middle + 1;
      else end = middle;
    }
    pairs.push(events.length - rank, row);
  }
  return Array.from(toLists(pairs, events.length + 1).items);
}
