import { withCapacity } from '../core/arrays.js';
import { UNSET } from '../core/unset.js';
import type { Collider } from './collider.js';
import { FIT_SLACK, SWEEP_SLACK } from './tolerances.js';

/**
 * One-sided segments, a row of numbers each: startX, startY, endX, endY, normalX, normalY and length. The normal points to
 * the open side, and the segment runs along (-normalY, normalX). With no length it is a dot, and has no normal.
 */
export class SegmentTable {
  rows: Float64Array = new Float64Array(0);
  length = 0;

  /** Returns where the new row starts. */
  add(startX: number, startY: number, endX: number, endY: number): number {
    const row = this.length;
    const length = Math.sqrt((endX - startX) * (endX - startX) + (endY - startY) * (endY - startY));
    this.length += 7;
    if (this.length > this.rows.length) this.rows = withCapacity(this.rows, this.length);
    const { rows } = this;
    rows[row] = startX;
    rows[row + 1] = startY;
    rows[row + 2] = endX;
    rows[row + 3] = endY;
    rows[row + 4] = (endY - startY) / (length || 1);
    rows[row + 5] = (startX - endX) / (length || 1);
    rows[row + 6] = length;
    return row;
  }

  addFrom(coordinates: Uint16Array, at: number): number {
    return this.add(coordinates[at], coordinates[at + 1], coordinates[at + 2], coordinates[at + 3]);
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
  /** Whose it is; null for the mask's. */
  owner: object | null = null;
  /** It is grown by this. */
  radius: number = UNSET;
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

  /** How far the collider reaches through the segment's line. */
  depthOf(collider: Collider): number {
    return collider.support(this.normalX, this.normalY) - this.heightOf(collider);
  }

  /** Whether the collider overlaps it, as `fits` would judge. For a segment with no radius. */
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
  /** The row that was last read. Its owner, radius and lip are those of the whole list. */
  readonly segment: Segment = new Segment();

  constructor() {
    this.reset();
  }

  get isEmpty(): boolean {
    return this.first === this.end;
  }

  clear(): void {
    this.first = this.middle = this.end = 0;
  }

  reset(owner: object | null = null): this {
    this.clear();
    this.own.length = 0;
    this.table = this.own;
    this.segment.owner = owner;
    this.segment.radius = 0;
    this.segment.lip = -1;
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
    segment.startX = rows[row];
    segment.startY = rows[row + 1];
    segment.endX = rows[row + 2];
    segment.endY = rows[row + 3];
    segment.normalX = rows[row + 4];
    segment.normalY = rows[row + 5];
    segment.length = rows[row + 6];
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
