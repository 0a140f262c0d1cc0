import { UNSET } from '../core/unset.js';
import type { Collider } from './collider.js';
import { FIT_SLACK, SWEEP_SLACK } from './tolerances.js';

/** Any gap beyond this many pixels is as good as another. */
const FAR = 64;
/** Gives a disc a length too small to matter, and so a normal of 0 with no test for it. */
const TINY = 1e-200;

/** Something that one collider may hit: a one-sided segment grown by a radius, or with no length a disc. */
export class Segment {
  startX: number = UNSET;
  startY: number = UNSET;
  endX: number = UNSET;
  endY: number = UNSET;
  length: number = UNSET;
  radius: number = UNSET;
  /** Towards the open side. The segment runs along (-normalY, normalX). */
  normalX: number = UNSET;
  normalY: number = UNSET;
  /** How high above the segment the collider's centre is when they touch. */
  support: number = UNSET;
  /** How far along the segment from the centre's foot the collider would first touch its line. */
  lean: number = UNSET;
  /** The collider was at least this far from it when it was gathered. */
  gap: number = UNSET;
  /** Whose it is; null for the mask's. */
  owner: object | null = null;
  /** Negative, except for the top of a platform: how far above a collider's foot its ends catch that from the side. */
  lip: number = UNSET;

  get isWall(): boolean {
    return this.owner === null && this.lip < 0;
  }

  /** Whether it is neither horizontal nor vertical. In an outline, that makes it a chord over pixel stairs. */
  get isSlanted(): boolean {
    return this.normalX !== 0 && this.normalY !== 0;
  }

  copy(): Segment {
    return Object.assign(new Segment(), this);
  }

  heightOf({ x, y }: Collider): number {
    return (x - this.startX) * this.normalX + (y - this.startY) * this.normalY;
  }

  /** Whether the collider that it was added for overlaps it, as `fits` would judge. For a segment with no radius. */
  isOverlappedBy(collider: Collider): boolean {
    const depth = FIT_SLACK - SWEEP_SLACK;
    const height = this.heightOf(collider);
    if (Math.abs(height) >= this.support - depth) return false;
    const fromX = collider.x - this.startX;
    const fromY = collider.y - this.startY;
    // This place on the segment's line is inside the collider. If it is past an end, only that end can be inside too.
    const along = fromY * this.normalX - fromX * this.normalY + (this.lean * height) / this.support;
    if (along < 0) return collider.holds(-fromX, -fromY, depth);
    return along <= this.length || collider.holds(this.endX - collider.x, this.endY - collider.y, depth);
  }
}

/** The candidates for one collider. The list reuses its segments, so none outlives the next gathering. */
export class Segments {
  readonly items: Segment[] = [];
  count = 0;
  /** Where the collider stood when they were gathered. */
  originX: number = UNSET;
  originY: number = UNSET;
  /** The index of the segment with the least `gap`, and that gap. */
  nearest = 0;
  leastGap: number = UNSET;
  /** A segment with a larger gap is left out. */
  maxGap: number = UNSET;

  /** Empties the list, for a collider that will travel no further than `maxGap`. */
  begin({ x, y }: Collider, maxGap: number): void {
    this.count = this.nearest = 0;
    this.originX = x;
    this.originY = y;
    this.leastGap = FAR;
    this.maxGap = maxGap;
  }

  /**
   * Adds the segments of a list, but for those that are too far away. A list is its length at `entries[start]`, and then
   * where each segment's start and end are in `coordinates`.
   */
  add(
    collider: Collider,
    coordinates: Uint16Array | Float64Array,
    entries: Int32Array,
    start: number,
    radius: number,
    owner: object | null,
  ): void {
    const { x, y, hasCore, unitX, unitY, halfLength, halfBreadth, halfWidth, halfHeight } = collider;
    const { items, maxGap } = this;
    const radii = collider.radius + radius;
    const listed = entries[start];
    let { count, nearest, leastGap } = this;
    while (items.length < count + listed) items.push(new Segment());
    for (let i = 1; i <= listed; i++) {
      const at = entries[start + i];
      const startX = coordinates[at];
      const startY = coordinates[at + 1];
      const spanX = coordinates[at + 2] - startX;
      const spanY = coordinates[at + 3] - startY;
      const fromX = x - startX - spanX * 0.5;
      const fromY = y - startY - spanY * 0.5;
      const gapX = Math.abs(fromX) - Math.abs(spanX) * 0.5 - halfWidth;
      const gapY = Math.abs(fromY) - Math.abs(spanY) * 0.5 - halfHeight;
      const boxGap = larger(gapX, gapY) - radius;
      if (boxGap > maxGap) continue;
      const length = Math.sqrt(spanX * spanX + spanY * spanY + TINY);
      const normalX = spanY / length;
      const normalY = (0 - spanX) / length;
      const height = fromX * normalX + fromY * normalY;
      let support = radii;
      let lean = 0;
      let gap: number;
      if (hasCore) {
        const lengthwise = normalX * unitX + normalY * unitY;
        const crosswise = normalY * unitX - normalX * unitY;
        support += halfLength * Math.abs(lengthwise) + halfBreadth * Math.abs(crosswise);
        lean = signOf(lengthwise) * crosswise * halfLength - signOf(crosswise) * lengthwise * halfBreadth;
        gap = larger(Math.abs(height) - support, boxGap);
      } else {
        const along = Math.abs(fromY * normalX - fromX * normalY);
        const within = along - larger(0, along - length * 0.5);
        gap = Math.sqrt(Math.abs(fromX * fromX + fromY * fromY - within * (2 * along - within))) - support;
      }
      // It is written whether or not it is kept, which spares the processor a guess.
      const segment = items[count];
      segment.startX = startX;
      segment.startY = startY;
      segment.endX = coordinates[at + 2];
      segment.endY = coordinates[at + 3];
      segment.length = length;
      segment.radius = radius;
      segment.normalX = normalX;
      segment.normalY = normalY;
      segment.support = support;
      segment.lean = lean;
      segment.gap = gap;
      segment.owner = owner;
      segment.lip = -1;
      nearest += (count - nearest) & -(gap < leastGap);
      leastGap = -larger(-gap, -leastGap);
      count += +(gap <= maxGap);
    }
    this.count = count;
    this.nearest = nearest;
    this.leastGap = leastGap;
  }

  /** Drops the segments from `first` on that `isDropped` picks. */
  drop(first: number, isDropped: (segment: Segment) => boolean): void {
    const { items } = this;
    for (let i = this.count - 1; i >= first; i--) {
      const segment = items[i];
      if (!isDropped(segment)) continue;
      items[i] = items[--this.count];
      items[this.count] = segment;
      this.nearest = 0;
    }
  }
}

// These two have no branch: which way a wall lies is a coin toss to the processor.

function larger(a: number, b: number): number {
  return (a + b + Math.abs(a - b)) * 0.5;
}

function signOf(value: number): number {
  return +(value > 0) - +(value < 0);
}
