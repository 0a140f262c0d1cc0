import { invalidArgument } from '../core/errors.js';
import { type Body, distanceBetween, lengthOf, type Point } from '../core/shapes.js';
import { Collider, readAxis } from '../geometry/collider.js';
import { Separation, separate } from '../geometry/separation.js';
import { checkMask, type Mask } from '../mask/mask.js';
import { colliderFits } from './fits.js';
import { Scene } from './scene.js';
import { SKIN } from './tolerances.js';
import { wallsOf } from './walls.js';

/** The ends move at most half the radius in a step, so that no wall gets past the core. The thinnest take this much. */
const MIN_STEP = 1 / 16;
/** Pushes allowed in one step. Between walls that are too close, they go to and fro for ever. */
const MAX_PUSHES = 24;

const scene: Scene = /* @__PURE__ */ new Scene();
const wall: Collider = /* @__PURE__ */ new Collider(0);

/** The method of a body that minds more than walls, and so turns itself. */
export const OWN_TURN: unique symbol = Symbol('turn');

/**
 * Swings a capsule round to a new `axis`, easing it off walls. Returns false, and changes nothing, if it cannot turn.
 * With `silent`, an actor fires no events.
 */
export function turn(mask: Mask, body: Body, axis: Point, options?: { silent?: boolean }): boolean {
  checkMask(mask);
  const own = (body as { [OWN_TURN]?: (mask: Mask, axis: Point, isSilent?: boolean) => boolean } | null)?.[OWN_TURN];
  if (own) return own.call(body, mask, axis, options?.silent);
  const { scale } = mask;
  const collider = new Collider().set(body, scale);
  const { x, y } = collider;
  const { radius, channel } = body;
  if (radius === undefined)
    throw invalidArgument('body.radius', radius, 'a circle or a capsule, since boxes do not turn');
  const to = readAxis('axis', axis, radius);
  scene.walls = wallsOf(mask, channel ?? 'ground');
  scene.scale = scale;
  scene.lip = -1;
  if (!swing(collider, radius / scale, { x: to.x / scale, y: to.y / scale })) return false;
  body.axis = to;
  if (collider.x !== x) body.x = collider.x * scale;
  if (collider.y !== y) body.y = collider.y * scale;
  return true;
}

function swing(collider: Collider, radius: number, to: Point): boolean {
  const fromLength = collider.radius > 0 ? collider.halfLength : 0;
  const toLength = lengthOf(to);
  if (!colliderFits(scene.walls, collider)) return false;
  if (scene.gatherAround(collider, Math.max(fromLength, toLength) + 1).isEmpty) {
    collider.setCapsule(radius, to.x, to.y);
    return true;
  }
  // Both ends are alike, so it takes the shorter way round to either.
  const end = toLength > 0 ? { x: to.x / toLength, y: to.y / toLength } : { x: collider.unitX, y: collider.unitY };
  const sign = collider.unitX * end.x + collider.unitY * end.y < 0 ? -1 : 1;
  const start = fromLength > 0 ? { x: sign * collider.unitX, y: sign * collider.unitY } : end;
  const arc = Math.SQRT2 * distanceBetween(end, start) * Math.max(fromLength, toLength);
  const steps = Math.ceil((arc + Math.abs(toLength - fromLength)) / Math.max(MIN_STEP, radius / 2));
  for (let step = 1; step <= steps; step++) {
    const between = (a: number, b: number): number => a + ((b - a) * step) / steps;
    const heading = { x: between(start.x, end.x), y: between(start.y, end.y) };
    const length = between(fromLength, toLength) / lengthOf(heading);
    collider.setCapsule(radius, heading.x * length, heading.y * length);
    if (!easeOff(collider)) return false;
  }
  return colliderFits(scene.walls, collider.setCapsule(radius, to.x, to.y));
}

/** Pushes the collider out of whatever it is deepest in, again and again. False if that does not free it. */
function easeOff(collider: Collider): boolean {
  const from = { x: collider.x, y: collider.y };
  const limit = Math.max(2 * MIN_STEP, collider.radius);
  const segments = scene.gatherAround(collider, limit).copyAll();
  for (let pushes = 0; pushes < MAX_PUSHES && distanceBetween(collider, from) <= limit; pushes++) {
    const overlaps = segments
      .filter((segment) => segment.isOverlappedBy(collider))
      .map(({ startX, startY, endX, endY }) =>
        separate(collider, wall.setSegment(startX, startY, endX, endY), new Separation()),
      );
    if (overlaps.length === 0) return true;
    const { distance, normalX, normalY } = overlaps.reduce((a, b) => (b.distance < a.distance ? b : a));
    // Flush with a horizontal or vertical wall, so that it can turn into a passage of its own width.
    const depth = collider.slack - distance + (normalX === 0 || normalY === 0 ? 0 : SKIN);
    collider.x += normalX * depth;
    collider.y += normalY * depth;
  }
  return false;
}
