import type { Collider } from '../geometry/collider.js';
import type { Segment, Segments } from '../geometry/segments.js';
import * as geometry from '../geometry/tolerances.js';
import * as tolerances from './tolerances.js';

const { FIT_SLACK } = geometry;
const { NOTCH_DEPTH } = tolerances;

/** Whether a collider overlaps a segment of an outline or, being small, lies wholly in a stair notch under it. */
export function isWithin(collider: Collider, segment: Segment): boolean {
  const height = segment.heightOf(collider);
  if (height >= segment.support) return false;
  if (height > FIT_SLACK - segment.support) return segment.isOverlappedBy(collider);
  const { startX, startY, endX, endY } = segment;
  const { x, y } = collider;
  if (Math.abs(2 * x - startX - endX) >= Math.abs(endX - startX) + 2 * (collider.halfWidth - FIT_SLACK)) return false;
  if (Math.abs(2 * y - startY - endY) >= Math.abs(endY - startY) + 2 * (collider.halfHeight - FIT_SLACK)) return false;
  // A notch is the part behind a chord of a pixel that the chord crosses.
  const cornerX = Math.floor(x) + (segment.normalX > 0 ? 1 : 0);
  const cornerY = Math.floor(y) + (segment.normalY > 0 ? 1 : 0);
  return segment.isSlanted && (cornerX - startX) * (endY - startY) > (cornerY - startY) * (endX - startX);
}

/** Whether it is small enough to lie under a chord that it does not touch. */
export function fitsInNotch({ halfWidth, halfHeight }: Collider): boolean {
  return halfWidth < NOTCH_DEPTH || halfHeight < NOTCH_DEPTH;
}

/** The segment of an outline that the collider is deepest within, or null. */
export function findOverlap(collider: Collider, { items, count, leastGap }: Segments): Segment | null {
  if (leastGap >= 0 && !fitsInNotch(collider)) return null;
  let deepest: Segment | null = null;
  for (let i = 0; i < count; i++) {
    const segment = items[i];
    if (!segment.isWall || !isWithin(collider, segment)) continue;
    if (!deepest || depthOf(collider, segment) > depthOf(collider, deepest)) deepest = segment;
  }
  return deepest;
}

export function depthOf(collider: Collider, segment: Segment): number {
  return segment.support - segment.heightOf(collider);
}
