import { distanceBetween, type Point } from '../../core/shapes.js';
import { Collider } from '../../geometry/collider.js';
import type { Steering, Walker, WalkState } from '../routes/walk-state.js';
import { separationOf } from './crowd.js';
import { sizeOf } from './shapes.js';
import { clusterOf, isStanding } from './standers.js';

/** A gathering is round where boxes round its bodies fill this much of a disc. A spiral goes on until it is fuller. */
const ROUND = 0.7;
const FULL = 0.85;
/** A spiral ends after this many seconds without headway. */
const LONGEST_SPIRAL = 0.75;

const shape: Collider = /* @__PURE__ */ new Collider(0);

/** Whether an actor is a chaser's target, or has come to rest nearer to it. */
export function isAhead(other: Walker, target: string, { precedence }: Steering): boolean {
  const state = other.walk?.state;
  if (other.id === target) return true;
  return state?.chase?.target === target && isStanding(other) && (state.steering?.precedence ?? Infinity) < precedence;
}

/** Whether it has run into those who stand round the end of its route. */
export function isAtGathering(actor: Walker, state: WalkState, steering: Steering, near: readonly Walker[]): boolean {
  const { chase, points, maps } = state;
  if (chase && near.some((other) => isAhead(other, chase.target, steering))) return true;
  if (maps.length > 1) return false;
  const there = { ...actor.body, ...points[0] };
  for (const other of clusterOf(actor, near, 2 * sizeOf(actor), there)) {
    if (separationOf(there, other).distance < 0) return true;
  }
  return false;
}

/** Those who all come one way would form a tail, so one who is too far out spirals in, once. Returns whether it will. */
export function beginSpiral(actor: Walker, state: WalkState, steering: Steering, near: readonly Walker[]): boolean {
  if (steering.hasSpiralled || state.points.length > 1 || fullness(actor, state.points[0]) >= ROUND) return false;
  const { headingX, headingY } = steering;
  const toRight = near.reduce((sum, { x, y }) => sum + headingX * (y - actor.y) - headingY * (x - actor.x), 0);
  steering.spiral = toRight > 0 ? -1 : 1;
  steering.hasSpiralled = true;
  steering.held = 0;
  return true;
}

export function reviewSpiral(actor: Walker, { points }: WalkState, steering: Steering): void {
  if (steering.held < LONGEST_SPIRAL && fullness(actor, points[0]) < FULL) return;
  steering.spiral = steering.held = 0;
}

/** How much of the disc between a place and the actor is filled by those who stand. */
function fullness(actor: Walker, place: Point): number {
  const radius = Math.max(0, distanceBetween(actor, place) - sizeOf(actor));
  let filled = 0;
  for (const other of actor.liveMap.crowd.solidsNear({ x: place.x, y: place.y, radius }) as Walker[]) {
    if (!isStanding(other) || distanceBetween(other, place) > radius) continue;
    shape.setShape(other.body, 1);
    filled += 4 * shape.halfWidth * shape.halfHeight;
  }
  return filled / (Math.PI * radius * radius) || +(radius === 0);
}
