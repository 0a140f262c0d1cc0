import type { Collider } from './collider.js';
import type { Segments } from './segments.js';
import { Separation, separate } from './separation.js';
import { SWEEP_SLACK } from './tolerances.js';

/** The x and y of a core's four corners, and of the first again. */
const corners: Float64Array = /* @__PURE__ */ new Float64Array(10);
/** Two lists of the segments between them, and where each starts. */
const SIDES: Int32Array = /* @__PURE__ */ Int32Array.of(1, 0, 4, 0, 2, 4, 6);
const ONE_SIDE = 0;
const ALL_SIDES = 2;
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
    const half = collider.halfWidth + collider.halfHeight + obstacle.halfWidth + obstacle.halfHeight;
    corners[0] = collider.x - normalX * support + normalY * half;
    corners[1] = collider.y - normalY * support - normalX * half;
    corners[2] = corners[0] - 2 * normalY * half;
    corners[3] = corners[1] + 2 * normalX * half;
    segments.add(collider, corners, SIDES, ONE_SIDE, 0, owner);
    return;
  }
  // Round the core from one end. An end with no breadth is a disc, and a circle is no more than that.
  corners[0] = corners[2] = corners[8] = x + unitX * halfLength;
  corners[1] = corners[9] = y + unitY * halfLength - halfBreadth;
  corners[3] = y + unitY * halfLength + halfBreadth;
  corners[4] = corners[6] = x - unitX * halfLength;
  corners[5] = y - unitY * halfLength + halfBreadth;
  corners[7] = y - unitY * halfLength - halfBreadth;
  segments.add(collider, corners, SIDES, halfLength === 0 ? ONE_SIDE : ALL_SIDES, radius, owner);
}
