import type { Collider } from '../geometry/collider.js';
import type { Segment, Segments } from '../geometry/segments.js';
import { FIT_SLACK } from '../geometry/tolerances.js';

/** Whether a collider overlaps a segment of an outline or, being small, lies wholly in a stair notch under it. */
export function isWithin(collider: Collider, segment: Segment): boolean {
  const height = segment.heightOf(collider);
  const support = collider.support(segment.normalX, segment.normalY);
  if (height >= support) return false;
  if (height > FIT_SLACK - support) return segment.isOverlappedBy(collider);
  const { startX, startY, endX, endY } = segment;
  const { x, y } = collider;
  if (Math.abs(2 * x - startX - endX) >= Math.abs(endX - startX) + 2 * (collider.halfWidth - FIT_SLACK)) return false;
  if (Math.abs(2 * y - startY - endY) >= Math.abs(endY - startY) + 2 * (collider.halfHeight - FIT_SLACK)) return false;
  // A notch is the part behind a chord of a pixel that the chord crosses.
  const cornerX = Math.floor(x) + (segment.normalX > 0 ? 1 : 0);
  const cornerY = Math.floor(y) + (segment.normalY > 0 ? 1 : 0);
  return segment.isSlanted && (cornerX - startX) * (endY - startY) > (cornerY - startY) * (endX - startX);
}

/** The segment of an outline that the collider is deepest within, where they were selected for it; or null. */
export function findOverlap(collider: Collider, segments: Segments): Segment | null {
  let deepest = -1;
  for (let i = segments.first, depth = 0; segments.mayOverlap && i < segments.middle; i++) {
    const segment = segments.at(i);
    if (!isWithin(collider, segment) || segment.depthOf(collider) <= depth) continue;
    deepest = i;
    depth = segment.depthOf(collider);
  }
  return deepest < 0 ? null : segments.at(deepest);
}
