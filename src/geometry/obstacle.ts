import type { Collider } from './collider.js';
import type { Segment, Segments } from './segments.js';
import { Separation, separate } from './separation.js';
import { SWEEP_SLACK } from './tolerances.js';

const separation: Separation = /* @__PURE__ */ new Separation();

/**
 * Adds another body, which has no slack, to a collider's candidates. If they overlap already, it adds only a line
 * that keeps the collider from going deeper.
 */
export function addObstacle(segments: Segments, collider: Collider, obstacle: Collider, owner: object): void {
  const { x, y, unitX, unitY, halfLength, halfBreadth, radius } = obstacle;
  const mayOverlap =
    Math.abs(collider.x - x) < collider.halfWidth + obstacle.halfWidth &&
    Math.abs(collider.y - y) < collider.halfHeight + obstacle.halfHeight;
  if (mayOverlap && separate(collider, obstacle, separation).distance < -SWEEP_SLACK) {
    const { normalX, normalY } = separation;
    const support = collider.support(normalX, normalY) + SWEEP_SLACK;
    const [footX, footY] = [collider.x - normalX * support, collider.y - normalY * support];
    const half = collider.halfWidth + collider.halfHeight + obstacle.halfWidth + obstacle.halfHeight;
    const [runX, runY] = [-normalY * half, normalX * half];
    own(segments.add(collider, footX - runX, footY - runY, footX + runX, footY + runY), 0, owner);
    return;
  }
  const lengthX = unitX * halfLength;
  const lengthY = unitY * halfLength;
  if (radius > 0 || halfLength === 0) {
    own(segments.add(collider, x + lengthX, y + lengthY, x + lengthX, y + lengthY), radius, owner);
    if (halfLength === 0) return;
    own(segments.add(collider, x - lengthX, y - lengthY, x - lengthX, y - lengthY), radius, owner);
  } else {
    own(segments.add(collider, x + lengthX, y - halfBreadth, x + lengthX, y + halfBreadth), 0, owner);
    own(segments.add(collider, x - lengthX, y + halfBreadth, x - lengthX, y - halfBreadth), 0, owner);
  }
  own(
    segments.add(collider, x - lengthX, y - lengthY - halfBreadth, x + lengthX, y + lengthY - halfBreadth),
    radius,
    owner,
  );
  own(
    segments.add(collider, x + lengthX, y + lengthY + halfBreadth, x - lengthX, y - lengthY + halfBreadth),
    radius,
    owner,
  );
}

function own(segment: Segment, radius: number, owner: object): void {
  if (segment.length === 0) segment.normalX = segment.normalY = 0;
  segment.radius = radius;
  segment.support += radius;
  segment.owner = owner;
}
