import { UNSET } from '../core/unset.js';
import type { Collider } from './collider.js';
import { FIT_SLACK, SWEEP_SLACK } from './tolerances.js';

/** Any gap beyond this many pixels is as good as another. */
const FAR = 64;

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

  /** Adds a segment, or with no length a disc, unless it is too far away. */
  add(
    collider: Collider,
    startX: number,
    startY: number,
    endX: number,
    endY: number,
    radius: number,
    owner: object | null,
  ): void {
    const spanX = endX - startX;
    const spanY = endY - startY;
    const length = Math.sqrt(spanX * spanX + spanY * spanY);
    const normalX = spanY / (length + Number.MIN_VALUE);
    const normalY = (startX - endX) / (length + Number.MIN_VALUE);
    const fromX = collider.x - startX - spanX / 2;
    const fromY = collider.y - startY - spanY / 2;
    const height = fromX * normalX + fromY * normalY;
    let support = collider.radius + radius;
    let lean = 0;
    let gap: number;
    if (collider.hasCore) {
      const { unitX, unitY, halfLength, halfBreadth } = collider;
      const lengthwise = normalX * unitX + normalY * unitY;
      const crosswise = normalY * unitX - normalX * unitY;
      support += halfLength * Math.abs(lengthwise) + halfBreadth * Math.abs(crosswise);
      lean = signOf(lengthwise) * crosswise * halfLength - signOf(crosswise) * lengthwise * halfBreadth;
      const gapX = Math.abs(fromX) - Math.abs(spanX) / 2 - collider.halfWidth;
      const gapY = Math.abs(fromY) - Math.abs(spanY) / 2 - collider.halfHeight;
      gap = larger(Math.abs(height) - support, larger(gapX, gapY) - radius);
    } else if (length > 0) {
      const beyond = larger(0, Math.abs(fromY * normalX - fromX * normalY) - length / 2);
      gap = Math.sqrt(height * height + beyond * beyond) - support;
    } else gap = Math.sqrt(fromX * fromX + fromY * fromY) - support;

    // It is written whether or not it is kept, which spares the processor two guesses.
    const { count, leastGap } = this;
    this.count += +(gap <= this.maxGap);
    this.nearest += (count - this.nearest) * +(gap < leastGap);
    this.leastGap = -larger(-gap, -leastGap);
    if (count === this.items.length) this.items.push(new Segment());
    const segment = this.items[count];
    segment.startX = startX;
    segment.startY = startY;
    segment.endX = endX;
    segment.endY = endY;
    segment.length = length;
    segment.radius = radius;
    segment.normalX = normalX;
    segment.normalY = normalY;
    segment.support = support;
    segment.lean = lean;
    segment.gap = gap;
    segment.owner = owner;
    segment.lip = -1;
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
  return (a + b + Math.abs(a - b)) / 2;
}

function signOf(value: number): number {
  return +(value > 0) - +(value < 0);
}
