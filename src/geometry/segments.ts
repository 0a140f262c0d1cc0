import { withCapacity } from '../core/arrays.js';
import { UNSET } from '../core/unset.js';
import type { Collider } from './collider.js';
import { FIT_SLACK, SWEEP_SLACK } from './tolerances.js';

/**
 * One-sided segments, eight numbers to a row: the middle's x and y, the normal's, half the length, the x and y from the middle
 * to the end, and a tag for the maker's own use, or -1. The normal points to the open side, and the segment runs along
 * (-normalY, normalX). With no length it is a dot, and its normal is 0.
 */
export class SegmentTable {
  rows: Float64Array = new Float64Array(0);
  length = 0;

  /** Returns where the new row starts. */
  add(startX: number, startY: number, endX: number, endY: number, tag = -1): number {
    const row = this.length;
    const toEndX = (endX - startX) / 2;
    const toEndY = (endY - startY) / 2;
    const half = Math.sqrt(toEndX * toEndX + toEndY * toEndY);
    this.length += 8;
    if (this.length > this.rows.length) this.rows = withCapacity(this.rows, this.length);
    const { rows } = this;
    rows[row] = startX + toEndX;
    rows[row + 1] = startY + toEndY;
    rows[row + 2] = toEndY / (half || 1);
    rows[row + 3] = (0 - toEndX) / (half || 1);
    rows[row + 4] = half;
    rows[row + 5] = toEndX;
    rows[row + 6] = toEndY;
    rows[row + 7] = tag;
    return row;
  }

  addFrom(coordinates: Uint16Array, at: number, tag?: number): number {
    return this.add(coordinates[at], coordinates[at + 1], coordinates[at + 2], coordinates[at + 3], tag);
  }
}

/** One row, read out. */
export class Segment {
  startX: number = UNSET;
  startY: number = UNSET;
  endX: number = UNSET;
  endY: number = UNSET;
  normalX: number = UNSET;
  normalY: number = UNSET;
  length: number = UNSET;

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

  /** How far the collider extends through the segment's line. */
  depthOf(collider: Collider): number {
    return collider.support(this.normalX, this.normalY) - this.heightOf(collider);
  }

  /** Whether the collider overlaps it, as `fits` would judge. */
  isOverlappedBy(collider: Collider): boolean {
    const { normalX, normalY } = this;
    const depth = FIT_SLACK - SWEEP_SLACK;
    const height = this.heightOf(collider);
    const support = collider.support(normalX, normalY);
    if (Math.abs(height) >= support - depth) return false;
    const fromX = collider.x - this.startX;
    const fromY = collider.y - this.startY;
    // This place on the segment's line is inside the collider. If it is past an end, only that end can be inside too.
    const along = fromY * normalX - fromX * normalY + (collider.lean(normalX, normalY) * height) / support;
    if (along < 0) return collider.holds(-fromX, -fromY, depth);
    return along <= this.length || collider.holds(this.endX - collider.x, this.endY - collider.y, depth);
  }
}

/** A list of rows that one collider may hit. They are in its own table, or in one that `selectSegments` chose from. */
export class Segments {
  readonly own: SegmentTable = new SegmentTable();
  table: SegmentTable = this.own;
  /** The rows are `entries` from `first` up to `end`. Those from `middle` on did not touch the collider at the origin. */
  entries: Int32Array = new Int32Array(16);
  first = 0;
  middle = 0;
  end = 0;
  originX: number = UNSET;
  originY: number = UNSET;
  /** False if the collider surely overlapped none there. */
  mayOverlap = false;
  /** True if it touched some there, and only from the front, which shows that it was not inside a wall. */
  isResting = false;
  /** The entry that a sweep last hit. */
  hit = 0;
  /** Whose they are; null for the mask's. */
  owner: object | null = null;
  /** They are grown by this. */
  radius: number = UNSET;
  /** Negative, except for the tops of platforms: how far above a collider's foot their ends catch it from the side. */
  lip: number = UNSET;
  private readonly segment: Segment = new Segment();

  constructor() {
    this.reset();
  }

  get isEmpty(): boolean {
    return this.first === this.end;
  }

  get isWall(): boolean {
    return this.owner === null && this.lip < 0;
  }

  clear(): void {
    this.first = this.middle = this.end = 0;
    this.isResting = false;
  }

  reset(owner: object | null = null): this {
    this.clear();
    this.own.length = 0;
    this.table = this.own;
    this.owner = owner;
    this.radius = 0;
    this.lip = -1;
    return this;
  }

  add(startX: number, startY: number, endX: number, endY: number): void {
    this.entries = withCapacity(this.entries, this.end + 1);
    this.entries[this.end++] = this.own.add(startX, startY, endX, endY);
    this.middle = this.end;
  }

  /** The segment of an entry, valid until another is read. */
  at(entry: number): Segment {
    const { segment } = this;
    const { rows } = this.table;
    const row = this.entries[entry];
    segment.startX = rows[row] - rows[row + 5];
    segment.startY = rows[row + 1] - rows[row + 6];
    segment.endX = rows[row] + rows[row + 5];
    segment.endY = rows[row + 1] + rows[row + 6];
    segment.normalX = rows[row + 2];
    segment.normalY = rows[row + 3];
    segment.length = 2 * rows[row + 4];
    return segment;
  }

  copyAll(): Segment[] {
    return Array.from({ length: this.end - this.first }, (_, i) => this.at(this.first + i).copy());
  }

  /** `index` counts from 0, as in `copyAll`. */
  drop(isDropped: (segment: Segment, index: number) => boolean): void {
    const { entries, first, end } = this;
    this.end = first;
    for (let i = first; i < end; i++) if (!isDropped(this.at(i), i - first)) entries[this.end++] = entries[i];
    this.middle = this.end;
  }
}
