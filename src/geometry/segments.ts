import { UNSET } from '../core/unset.js';
import type { Collider } from './collider.js';
import { FIT_SLACK, SWEEP_SLACK } from './tolerances.js';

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
  /** See `Collider.lean`. */
  lean: number = UNSET;
  /** Whose it is; null for a wall. */
  owner: object | null = null;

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

/** The candidates of one move. The list reuses its segments, so none outlives the next gathering. */
export class Segments {
  readonly items: Segment[] = [];
  count = 0;

  add(collider: Collider, startX: number, startY: number, endX: number, endY: number): Segment {
    if (this.count === this.items.length) this.items.push(new Segment());
    const segment = this.items[this.count++];
    const length = Math.sqrt((endX - startX) * (endX - startX) + (endY - startY) * (endY - startY));
    const normalX = (endY - startY) / length;
    const normalY = (startX - endX) / length;
    segment.startX = startX;
    segment.startY = startY;
    segment.endX = endX;
    segment.endY = endY;
    segment.length = length;
    segment.radius = 0;
    segment.normalX = normalX;
    segment.normalY = normalY;
    segment.support = collider.support(normalX, normalY);
    segment.lean = collider.lean(normalX, normalY);
    segment.owner = null;
    return segment;
  }
}
