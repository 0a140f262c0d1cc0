import type { Collider } from './collider.js';
import type { Segments } from './segments.js';
import { Separation, separate } from './separation.js';
import { SWEEP_SLACK } from './tolerances.js';

const separation: Separation = /* @__PURE__ */ new Separation();

/**
 * Fills an empty list with the outline of another body, which has no slack. If the two overlap already, it gets only a
 * line that keeps the collider from going deeper.
 */
export function addObstacle(segments: Segments, collider: Collider, obstacle: Collider): void {
  const { x, y, axisX, axisY, halfBreadth } = obstacle;
  const mayOverlap =
    Math.abs(collider.x - x) < collider.halfWidth + obstacle.halfWidth &&
    Math.abs(collider.y - y) < collider.halfHeight + obstacle.halfHeight;
  if (mayOverlap && separate(collider, obstacle, separation).distance < -SWEEP_SLACK) {
    const { normalX, normalY } = separation;
    // Centred on each other, they are as deep as they can be, and either way leads out.
    if (Math.abs((collider.x - x) * normalX + (collider.y - y) * normalY) < SWEEP_SLACK) return;
    const support = collider.support(normalX, normalY) + SWEEP_SLACK;
    const half = collider.halfWidth + collider.halfHeight + obstacle.halfWidth + obstacle.halfHeight;
    const startX = collider.x - normalX * support + normalY * half;
    const startY = collider.y - normalY * support - normalX * half;
    segments.add(startX, startY, startX - 2 * normalY * half, startY + 2 * normalX * half);
    return;
  }
  // Round the core from one end. An end with no breadth is a dot, and a circle is no more than that.
  segments.radius = obstacle.radius;
  for (let sign = 1; sign >= -1; sign -= 2) {
    const endX = x + sign * axisX;
    const endY = y + sign * axisY;
    const breadth = sign * halfBreadth;
    segments.add(endX, endY - breadth, endX, endY + breadth);
    if (obstacle.halfLength === 0) return;
    segments.add(endX, endY + breadth, x - sign * axisX, y - sign * axisY + breadth);
  }
}
