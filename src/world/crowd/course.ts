import { move } from '../../collision/move.js';
import { clamp } from '../../core/clamp.js';
import { distanceBetween, nearestOn, type Point, pointBetween } from '../../core/shapes.js';
import { CENTRE_MARGIN } from '../../nav/tolerances.js';
import type { Region } from '../regions/region.js';
import { Steering, type Walker, type WalkState } from '../routes/walk-state.js';
import { edgesAlong } from '../sensing/overlap-spans.js';
import { clearanceAround } from '../sensing/senses.js';
import { lengthOf } from './planes.js';

/** In seconds. */
export const REVIEW_PERIOD = 0.25;
/** A walker this far from its line has left it, in map pixels. */
const OFF_LINE = 1e-6;
/** Waypoints are passed early within this many of the body's sizes. */
const TAUT_RANGE = 6;
/** The places that are tried for rejoining a line, in sizes ahead of its nearest. */
const REJOININGS = [16, 4, 0, -2, -6];
/** A little less than routes keep from a hazard, in mask pixels. */
const BERTH = 0.999 * CENTRE_MARGIN;

/** Starts on the waypoints in `state.points`, from where the actor stands. */
export function setCourse({ x, y }: Point, { points, onward = [], goal, steering }: WalkState): Steering {
  const from = { x, y };
  let beyond = distanceBetween(onward.at(-1)?.at(-1) ?? points[0] ?? from, goal);
  for (const line of [points, ...onward]) {
    for (let i = 1; i < line.length; i++) beyond += distanceBetween(line[i - 1], line[i]);
  }
  const left = beyond + distanceBetween(from, points.at(-1) ?? from);
  const next = new Steering();
  next.from = from;
  next.beyond = beyond;
  next.left = next.precedence = next.mark = left;
  // Reviews are spread over the ticks by where each walk began.
  next.reviewIn = steering?.reviewIn ?? Math.abs(x * 0.754877 + y * 0.56984) % REVIEW_PERIOD;
  next.record = steering?.record ?? left;
  next.wasted = steering?.wasted ?? 0;
  next.spiral = steering?.spiral && 0;
  return next;
}

export function lengthLeft({ x, y }: Walker, { points }: WalkState, { beyond }: Steering): number {
  const next = points.at(-1);
  return next ? beyond + lengthOf(next.x - x, next.y - y) : beyond;
}

export function passWaypoint({ points, steering }: WalkState): void {
  const passed = points.pop() as Point;
  if (!steering) return;
  steering.from = passed;
  steering.beyond -= distanceBetween(passed, points.at(-1) ?? passed);
}

export function isAstray({ x, y }: Walker, from: Point, next: Point): boolean {
  const dx = next.x - from.x;
  const dy = next.y - from.y;
  return Math.abs(dx * (y - from.y) - dy * (x - from.x)) > OFF_LINE * (Math.abs(dx) + Math.abs(dy));
}

/** Drops the waypoints nearby that a string from the actor would no longer bend at. */
export function pullTaut(actor: Walker, state: WalkState, steering: Steering): void {
  const { points } = state;
  const range = TAUT_RANGE * actor.size;
  while (points.length > 1) {
    const corner = points[points.length - 1];
    const { x, y } = corner;
    if (Math.abs(x - actor.x) > range || Math.abs(y - actor.y) > range) return;
    const { from } = steering;
    const onX = points[points.length - 2].x - x;
    const onY = points[points.length - 2].y - y;
    const bend = (x - from.x) * onY - (y - from.y) * onX;
    const isInside = bend * ((x - actor.x) * onY - (y - actor.y) * onX) > 0;
    const isJustPast = (x - actor.x) * onX + (y - actor.y) * onY < 0 && distanceBetween(actor, corner) < actor.size;
    if ((isInside && !isJustPast) || !isAstray(actor, from, corner)) return;
    passWaypoint(state);
  }
}

/** Heads for a place in view on its line, if the waypoint is hidden. Returns false if it sees none. */
export function rejoin(actor: Walker, state: WalkState, steering: Steering): boolean {
  const { from } = steering;
  const next = state.points.at(-1);
  if (!next || isInView(actor, state, next)) return true;
  const nearest = nearestOn(from, next, actor);
  const perSize = actor.size / (distanceBetween(from, next) || 1);
  const places = REJOININGS.map((sizes) => pointBetween(from, next, clamp(nearest + sizes * perSize, 0, 1)));
  const seen = places.find((place) => isInView(actor, state, place));
  if (!seen) return false;
  state.points.push(seen);
  steering.beyond += distanceBetween(seen, next);
  steering.from = { x: actor.x, y: actor.y };
  return true;
}

/** Whether the actor could go straight to a place, if nobody were in the way. */
export function isInView(actor: Walker, state: WalkState | null, to: Point): boolean {
  const { x, y, body, liveMap } = actor;
  return !move(liveMap.mask, { ...body, x, y }, to.x - x, to.y - y, { slide: false }) && isSafe(actor, state, to);
}

/** Whether the straight way to a place enters no trap, teleport or shut lock, but for those that its route means to. */
export function isSafe(actor: Walker, state: WalkState | null, to: Point): boolean {
  const { x, y, senseRadius, inside, world } = actor;
  const berth = BERTH * actor.liveMap.mask.scale;
  if (clearanceAround(actor, actor) > Math.max(Math.abs(to.x - x), Math.abs(to.y - y)) + berth + senseRadius)
    return true;
  const entered = (from: Point, end: Point, side = 0): Region[] => {
    const shape = senseRadius > 0 ? actor : { width: side, height: side };
    return [...edgesAlong(actor, shape, from, end, inside)].flatMap(({ region, isEntry }) => (isEntry ? region : []));
  };
  const isHazard = (region: Region): unknown => region.kind === 'trap' || region.to || !world.isOpen(region, actor);
  const next = state?.points.at(-1);
  // A centre keeps a berth where it can, since a route from the very edge of a trap would take it for its own ground.
  const near = entered(actor, to, 2 * berth).filter(isHazard);
  if (near.length === 0) return true;
  const isTight = (next && distanceBetween(to, next) < berth) || entered(actor, actor, 2 * berth).some(isHazard);
  const hazards = isTight ? entered(actor, to).filter(isHazard) : near;
  if (hazards.length === 0) return true;
  if (!next || !state?.steering || state.chase?.isDirect) return false;
  const meant = [...entered(state.steering.from, next), ...entered(state.points[0], state.points[0])];
  return hazards.every((region) => meant.includes(region));
}
