import FlatQueue from 'flatqueue';
import type { Bounds, Point } from '../../core/shapes.js';
import { NEAR, SLIVER } from '../tolerances.js';
import { BLOCKED, labelAt, type Obstacle } from './obstacle.js';

/** A trapezoid is its top and bottom, then its left and right at the top, and its left and right at the bottom. */
export const TRAPEZOID = 6;

export interface Cut {
  /** In order of their bottom sides, by y and then x. */
  trapezoids: Float64Array;
  /** Their numbers in order of their top sides. */
  byTop: Int32Array;
  /** By trapezoid, a bit for each layer of areas that covers it. */
  layers: Int32Array;
  /** Places on the areas' edges, where trapezoids lie side by side. */
  seams: Point[];
}

/** A straight piece of a grown outline. It may lie partly or wholly inside an obstacle. */
export class Line {
  readonly top: number;
  readonly bottom: number;
  /** At its top or, if it is horizontal, its left end. */
  readonly x: number;
  /** The x gained for each y or, if it is horizontal, in all. */
  readonly slope: number;
  /** Positive if only its right can be open, and negative if only its left. An area's edge has open space on both. */
  readonly facing: number;
  /** While the sweep is on it: the line to its right, the gap between them, and whether a horizontal has just cut that. */
  next: Line | null = null;
  gap: Gap | null = null;
  isCut = false;

  constructor(from: Point, to: Point, normal: Point, isWall: boolean) {
    const isHorizontal = from.y === to.y;
    this.top = Math.min(from.y, to.y);
    this.bottom = Math.max(from.y, to.y);
    this.x = isHorizontal ? Math.min(from.x, to.x) : from.y < to.y ? from.x : to.x;
    this.slope = isHorizontal ? Math.abs(to.x - from.x) : -normal.y / normal.x;
    this.facing = isWall ? Math.sign(normal.x) | 0 : 0;
  }

  xAt(y: number): number {
    return this.x + (y - this.top) * this.slope;
  }
}

/** A trapezoid that is still growing downwards. */
interface Gap {
  left: Line;
  right: Line;
  top: number;
  /** Its place in the order of top sides. */
  serial: number;
}

/**
 * Cuts the open space of a band into trapezoids, by sweeping down it with the lines kept in order from left to right.
 * A gap between two neighbours that no horizontal crosses is wholly open or wholly blocked, so one place in it decides.
 */
export function cutTrapezoids(lines: readonly Line[], bounds: Bounds, obstacles: readonly Obstacle[]): Cut {
  const { top, bottom } = bounds;
  const vertical = (x: number, facing: number): Line =>
    new Line({ x, y: top }, { x, y: bottom }, { x: facing, y: 0 }, true);
  // These two give every other line a neighbour on both sides.
  const active = [vertical(-Infinity, -1), vertical(Infinity, 1)];
  /** Each line is due where it starts, where it ends, and where it crosses its right neighbour. */
  const events = new FlatQueue<Line>();
  for (const line of [vertical(bounds.left, 1), vertical(bounds.right, -1), ...lines])
    events.push(line, Math.max(top, line.top));
  const trapezoids: number[] = [];
  const layers: number[] = [];
  const seams: Point[] = [];
  const byTop: number[] = [];
  let y = top;
  // What has happened at this height.
  let ended: Gap[] = [];
  let changed: Line[] = [];

  const indexAt = (x: number): number => {
    let low = 1;
    for (let high = active.length - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if (active[middle].xAt(y) <= x) low = middle + 1;
      else high = middle;
    }
    return low;
  };

  /** Ends the gap to the right of a line, which has a new neighbour or none. */
  const link = (line: Line, next: Line | null): void => {
    if (line.gap) ended.push(line.gap);
    line.gap = null;
    line.next = next;
    if (!next) return;
    changed.push(line);
    const crossing = crossingOf(line, next);
    if (crossing < Math.min(line.bottom, next.bottom)) events.push(line, crossing);
  };

  const advance = (line: Line): void => {
    const { next } = line;
    const hasEnded = line.bottom <= y + SLIVER;
    if (!next) {
      if (hasEnded) return;
      const index = indexAt(line.xAt(y));
      active.splice(index, 0, line);
      link(active[index - 1], line);
      link(line, active[index + 1]);
      events.push(line, line.bottom);
    } else if (hasEnded) {
      const index = active.indexOf(line);
      active.splice(index, 1);
      link(active[index - 1], next);
      link(line, null);
    } else if (crossingOf(line, next) <= y + SLIVER) {
      const index = active.indexOf(line);
      active[index] = next;
      active[index + 1] = line;
      for (let i = index - 1; i <= index + 1; i++) link(active[i], active[i + 1]);
    }
  };

  /** Across a horizontal line, a gap between the same two lines may turn from open to blocked. */
  const cutAlong = ({ x, slope }: Line): void => {
    for (let i = indexAt(x) - 1; active[i].xAt(y) < x + slope; i++) {
      link(active[i], active[i + 1]);
      active[i].isCut = true;
    }
  };

  const widthwise = ({ left, right }: Gap): number => left.xAt(y) + right.xAt(y);
  const leftToRight = (a: Gap, b: Gap): number => widthwise(a) - widthwise(b);
  const isInLine = (a: Line, b: Line): boolean =>
    a === b || (Math.abs(a.slope - b.slope) < 1e-13 && Math.abs(a.xAt(y) - b.xAt(y)) < 2e-11);

  const close = ({ left, right, top, serial }: Gap): void => {
    const middle = (top + y) / 2;
    const [from, to] = [left.xAt(middle), right.xAt(middle)];
    const label = to - from > NEAR ? labelAt(obstacles, (from + to) / 2, middle) : BLOCKED;
    if (label === BLOCKED) return;
    byTop[serial] = layers.push(label) - 1;
    trapezoids.push(top, y, left.xAt(top), right.xAt(top), left.xAt(y), right.xAt(y));
  };

  /** Opens the gaps that begin at this height and closes those that end, but for any that just go on from one to the other. */
  const settle = (): void => {
    const begun: Gap[] = [];
    for (const left of changed) {
      const right = left.next;
      if (left.gap || !right || left.facing < 0 || right.facing > 0) continue;
      left.gap = { left, right, top: y, serial: -1 };
      begun.push(left.gap);
      for (const side of [left, right]) if (side.facing === 0) seams.push({ x: side.xAt(y), y });
    }
    if (ended.length > 1) ended.sort(leftToRight);
    if (begun.length > 1) begun.sort(leftToRight);
    let done = 0;
    for (const gap of begun) {
      while (done < ended.length && leftToRight(ended[done], gap) < -NEAR) close(ended[done++]);
      const above = ended[done];
      if (above && !gap.left.isCut && isInLine(above.left, gap.left) && isInLine(above.right, gap.right)) {
        gap.top = above.top;
        gap.serial = above.serial;
        done++;
      } else gap.serial = byTop.push(-1) - 1;
    }
    while (done < ended.length) close(ended[done++]);
    for (const line of changed) line.isCut = false;
    ended = [];
    changed = [];
  };

  // The last trapezoids end exactly where the next band starts.
  for (; y < bottom - 2 * SLIVER; y = events.values[0]) {
    const horizontals: Line[] = [];
    while (events.values[0] <= y + SLIVER) {
      const line = events.pop() as Line;
      if (line.top === line.bottom) horizontals.push(line);
      else advance(line);
    }
    horizontals.forEach(cutAlong);
    settle();
  }
  y = bottom;
  for (const line of active) link(line, null);
  settle();
  return {
    trapezoids: new Float64Array(trapezoids),
    byTop: new Int32Array(byTop.filter((trapezoid) => trapezoid >= 0)),
    layers: new Int32Array(layers),
    seams,
  };
}

/** The height at which a line passes its right neighbour. Each pair changes places at most once, whatever rounding does. */
function crossingOf(left: Line, right: Line): number {
  const y = Math.max(left.top, right.top);
  return left.slope < right.slope ? Infinity : y + (right.xAt(y) - left.xAt(y)) / Math.abs(left.slope - right.slope);
}
