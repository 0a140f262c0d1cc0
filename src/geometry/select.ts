import { UNSET } from '../core/unset.js';
import type { Collider } from './collider.js';
import type { Segments, SegmentTable } from './segments.js';
import * as tolerances from './tolerances.js';

const NOTCH_DEPTH = tolerances.NOTCH_DEPTH;
const SWEEP_SLACK = tolerances.SWEEP_SLACK;
const TOUCH = tolerances.TOUCH;
/** See sweep.ts. */
const INDEX_BITS = 0x3fffffff;

/** A disc that a collider's centre stays in, so that what it could touch is gathered once. */
export class Range {
  x: number = UNSET;
  y: number = UNSET;
  radius: number = UNSET;
  /** The furthest that the centre gets from where it stands. */
  travel: number = UNSET;

  set(x: number, y: number, radius: number, travel: number): this {
    this.x = x;
    this.y = y;
    this.radius = radius;
    this.travel = travel;
    return this;
  }

  around(collider: Collider, radius: number): this {
    return this.set(collider.x, collider.y, radius, radius);
  }
}

/**
 * Fills `segments` with the rows of a list that the collider could touch in the range. The list is its length at
 * `lists[start]`, and then the rows. The loop never branches on a wall, since how that lies is a coin toss to the processor.
 */
export function selectSegments(
  segments: Segments,
  collider: Collider,
  range: Range,
  { table, lists }: { table: SegmentTable; lists: Int32Array },
  start: number,
): void {
  const { x, y, hasCore, axisX, axisY, halfBreadth, radius, halfWidth, halfHeight } = collider;
  const { rows } = table;
  const middle = lists[start];
  if (segments.entries.length < 2 * middle) segments.entries = new Int32Array(4 * middle);
  const { entries } = segments;
  // A small collider can lie in a notch under a chord that it does not touch.
  const margin = halfWidth < NOTCH_DEPTH || halfHeight < NOTCH_DEPTH ? NOTCH_DEPTH : 0;
  const aheadX = range.x - x;
  const aheadY = range.y - y;
  const spread = range.radius + margin + TOUCH;
  // A circle's gaps are measured as squared distances from its centre, which spares a square root.
  let overlapGap = margin - SWEEP_SLACK;
  let touchingGap = margin + TOUCH;
  let nearGap = touchingGap + range.travel;
  if (!hasCore) {
    overlapGap = (halfWidth + overlapGap) * (halfWidth + overlapGap);
    touchingGap = (halfWidth + touchingGap) * (halfWidth + touchingGap);
    nearGap = (halfWidth + nearGap) * (halfWidth + nearGap);
  }
  let first = middle;
  let end = middle;
  let overlaps = 0;
  let behind = 0;
  for (let i = start + middle; i > start; i--) {
    const row = lists[i & INDEX_BITS] & INDEX_BITS;
    const normalX = rows[row + 2];
    const normalY = rows[row + 3];
    const half = rows[row + 4];
    const fromX = x - rows[row];
    const fromY = y - rows[row + 1];
    const height = fromX * normalX + fromY * normalY;
    let support = radius;
    let gap: number;
    if (hasCore) {
      support += Math.abs(normalX * axisX + normalY * axisY) + Math.abs(normalY) * halfBreadth;
      const gapX = Math.abs(fromX) - Math.abs(normalY) * half - halfWidth;
      const gapY = Math.abs(fromY) - Math.abs(normalX) * half - halfHeight;
      const gapAcross = Math.abs(height) - support;
      // The largest of the three, with no branch.
      gap = (gapX + gapY + Math.abs(gapX - gapY)) / 2;
      gap = (gap + gapAcross + Math.abs(gap - gapAcross)) / 2;
    } else {
      const beyond = Math.abs(fromY * normalX - fromX * normalY) - half;
      gap = height * height + (beyond + Math.abs(beyond)) * beyond * 0.5;
    }
    const isTouching = +(gap < touchingGap);
    const isNear = +(gap < nearGap) & +(height + aheadX * normalX + aheadY * normalY - support < spread);
    overlaps |= +(gap < overlapGap);
    behind |= isTouching & +(height < 0);
    // Those that touch are laid down leftwards from the middle, and the rest rightwards.
    first = (first - isTouching) | 0;
    entries[(end + ((first - end) & -isTouching)) & INDEX_BITS] = row;
    end = (end + (isNear & ~isTouching)) | 0;
  }
  segments.table = table;
  segments.first = first;
  segments.middle = middle;
  segments.end = end;
  segments.originX = x;
  segments.originY = y;
  segments.mayOverlap = overlaps === 1;
  // A capsule's gaps are only bounds, and a small collider's are measured with a margin.
  segments.isResting = first < middle && behind === 0 && margin === 0 && (!hasCore || radius === 0);
}
