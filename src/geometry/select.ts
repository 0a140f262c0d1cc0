import { UNSET } from '../core/unset.js';
import type { Collider } from './collider.js';
import type { Segments, SegmentTable } from './segments.js';
import * as tolerances from './tolerances.js';

const { SWEEP_SLACK, TOUCH } = tolerances;

/** A disc that a collider's centre stays in, so that what it could touch is gathered once. */
export class Range {
  x: number = UNSET;
  y: number = UNSET;
  radius: number = UNSET;
  /** The furthest that the centre gets from where it stands. */
  travel: number = UNSET;

  around({ x, y }: Collider, radius: number): this {
    this.x = x;
    this.y = y;
    this.radius = this.travel = radius;
    return this;
  }
}

/**
 * Fills `segments` with the rows of a list that the collider could come within `margin` of in the range. The list is its
 * length at `list[start]`, and then the rows. Nothing in the loop branches: how a wall lies is a coin toss to the processor.
 */
export function selectSegments(
  segments: Segments,
  collider: Collider,
  range: Range,
  margin: number,
  table: SegmentTable,
  list: Int32Array,
  start: number,
): void {
  const { x, y, hasCore, radius, halfWidth, halfHeight } = collider;
  const { rows } = table;
  const middle = list[start];
  if (segments.entries.length < 2 * middle) segments.entries = new Int32Array(4 * middle);
  const { entries } = segments;
  const aheadX = range.x - x;
  const aheadY = range.y - y;
  const spread = range.radius + margin + TOUCH;
  // A circle's gaps are measured as squared distances from its centre, which spares a square root.
  const nearGap = gapOf(collider, range.travel + margin + TOUCH);
  const touchingGap = gapOf(collider, margin + TOUCH);
  const overlapGap = gapOf(collider, margin - SWEEP_SLACK);
  let first = middle;
  let end = middle;
  let overlaps = 0;
  for (let i = start + middle; i > start; i--) {
    const row = list[i];
    const normalX = rows[row + 4];
    const normalY = rows[row + 5];
    const half = rows[row + 6] * 0.5;
    const fromX = x - rows[row];
    const fromY = y - rows[row + 1];
    const height = fromX * normalX + fromY * normalY;
    let support = radius;
    let gap: number;
    if (hasCore) {
      support = collider.support(normalX, normalY);
      const gapX = Math.abs(fromX + normalY * half) - Math.abs(normalY) * half - halfWidth;
      const gapY = Math.abs(fromY - normalX * half) - Math.abs(normalX) * half - halfHeight;
      gap = larger(larger(gapX, gapY), Math.abs(height) - support);
    } else {
      const beyond = larger(0, Math.abs(fromY * normalX - fromX * normalY - half) - half);
      gap = height * height + beyond * beyond;
    }
    const isTouching = +(gap < touchingGap);
    const isNear = +(gap < nearGap) & +(height + aheadX * normalX + aheadY * normalY - support < spread);
    overlaps |= +(gap < overlapGap) & +(height < support);
    // Those that touch are laid down leftwards from the middle, and the rest rightwards.
    entries[first - 1] = entries[end] = row;
    first -= isTouching;
    end += isNear & ~isTouching;
  }
  segments.table = table;
  segments.first = first;
  segments.middle = middle;
  segments.end = end;
  segments.originX = x;
  segments.originY = y;
  segments.mayOverlap = overlaps === 1;
}

function gapOf({ hasCore, halfWidth }: Collider, distance: number): number {
  return hasCore ? distance : (halfWidth + distance) * (halfWidth + distance);
}

function larger(a: number, b: number): number {
  return (a + b + Math.abs(a - b)) * 0.5;
}
