import { distanceBetween, type Point } from '../../core/shapes.js';
import type { Steering, Walker, WalkState } from '../routes/walk-state.js';
import { isInView } from './course.js';
import { areaAround, separationOf } from './crowd.js';
import { clusterOf, isStanding, standersAround } from './standers.js';

/** A gathering is round where boxes round its bodies fill this much of a disc. A spiral goes on until it is fuller. */
const ROUND = 0.7;
const FULL = 0.85;
/** A spiral ends after this many seconds without headway. */
const LONGEST_SPIRAL = 1;
/** How many of its sizes from a taken spawn a walker may land. */
const LANDING_RANGE = 12;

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
  const there = { ...actor.body, ...points[0] };
  for (const other of clusterOf(actor, maps.length > 1 ? [] : near, there)) {
    if (separationOf(there, other).distance < 0) return true;
  }
  return false;
}

/** Those who all come one way would form a tail, so one who is too far out spirals in, once. Returns whether it will. */
export function beginSpiral(
  actor: Walker,
  { points }: WalkState,
  steering: Steering,
  near: readonly Walker[],
): boolean {
  if (steering.spiral === 0 || points.length > 1 || fullness(actor, points[0]) >= ROUND) return false;
  const { headingX, headingY } = steering;
  const toRight = near.reduce((sum, { x, y }) => sum + headingX * (y - actor.y) - headingY * (x - actor.x), 0);
  steering.spiral = toRight > 0 ? -1 : 1;
  steering.held = 0;
  return true;
}

export function reviewSpiral(actor: Walker, { points }: WalkState, steering: Steering): void {
  if (steering.held >= LONGEST_SPIRAL || fullness(actor, points[0]) >= FULL) steering.spiral = steering.held = 0;
}

/** How much of the disc between a place and the actor is filled by those who stand. */
function fullness(actor: Walker, place: Point): number {
  const radius = distanceBetween(actor, place) - actor.size;
  let filled = 0;
  for (const other of standersAround(actor, place, radius)) {
    const { halfWidth, halfHeight } = areaAround(other);
    if (distanceBetween(other, place) <= radius) filled += 4 * halfWidth * halfHeight;
  }
  return radius > 0 ? filled / (Math.PI * radius * radius) : 1;
}

/** After a teleport, steps to the nearest free place in view if somebody stands on the spawn. */
export function landClear(actor: Walker): void {
  const { x, y, size, liveMap } = actor;
  if (liveMap.crowd.isVacant(actor, actor)) return;
  const places: Point[] = [];
  for (let row = -LANDING_RANGE; row <= LANDING_RANGE; row++) {
    for (let column = -LANDING_RANGE; column <= LANDING_RANGE; column++) {
      places.push({ x: x + column * size, y: y + row * size });
    }
  }
  const free = places
    .sort((a, b) => distanceBetween(a, actor) - distanceBetween(b, actor))
    .find((place) => liveMap.crowd.isVacant(actor, place) && isInView(actor, null, place));
  if (free) actor.mover.followTo(free.x, free.y);
}
