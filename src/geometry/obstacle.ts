import type { Collider } from './collider.js';
import type { Segments } from './segments.js';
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
    // Centred on each other, they are as deep as they can be, and either way leads out.
    if (Math.abs((collider.x - x) * normalX + (collider.y - y) * normalY) < SWEEP_SLACK) return;
    const support = collider.support(normalX, normalY) + SWEEP_SLACK;
    const [footX, footY] = [collider.x - normalX * support, collider.y - normalY * support];
    const half = collider.halfWidth + collider.halfHeight + obstacle.halfWidth + obstacle.halfHeight;
    const [runX, runY] = [-normalY * half, normalX * half];
    segments.add(collider, footX - runX, footY - runY, footX + runX, footY + runY, 0, owner);
    return;
  }
  // The two ends, and then the two long sides.
  const startX = x - unitX * halfLength;
  const startY = y - unitY * halfLength;
  const endX = x + unitX * halfLength;
  const endY = y + unitY * halfLength;
  segments.add(collider, endX, endY - halfBreadth, endX, endY + halfBreadth, radius, owner);
  if (halfLength === 0) return;
  segments.add(collider, startX, startY + halfBreadth, startX, startY - halfBreadth, radius, owner);
  segments.add(collider, startX, startY - halfBreadth, endX, endY - halfBreadth, radius, owner);
  segments.add(collider, endX, endY + halfBreadth, startX, startY + halfBreadth, radius, owner);
}
