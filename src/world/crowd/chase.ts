import { invalidArgument } from '../../core/errors.js';
import { distanceBetween, type Point, pointBetween } from '../../core/shapes.js';
import type { Actor } from '../actors/actor.js';
import type { Place } from '../regions/region.js';
import type { Chase, Steering, Walker, WalkState } from '../routes/walk-state.js';
import { isInView, lengthLeft } from './course.js';
import { blockEachOther, isSameActor, separationOf } from './crowd.js';
import { isAhead } from './gathering.js';
import { lengthOf, TOUCH } from './planes.js';
import { neighboursOf } from './standers.js';

/** The side of the squares by which a beacon follows its target, in map pixels. */
const SQUARE = 32;
/** Chasers with less than this left to go make for the target itself, in map pixels. */
const CLOSE = 6 * SQUARE;
/** A route serves until the target has strayed from its end by this fraction of the length left. */
const DRIFT = 0.5;
/** A chaser at rest in view of its target sets off when that has moved this far, in map pixels. */
const STIR = 2;

export function beginChase(actor: Walker, target: Pick<Actor, 'id'>, within = 0): Chase {
  const found = actor.world.actorsById.get(target?.id);
  // One that has just been removed is no mistake: the chase ends at the next update.
  const isKnown = found ? isSameActor(found, target) : (target as Walker)?.world === actor.world;
  if (!isKnown || isSameActor(actor, target)) throw invalidArgument('target', target, 'another actor of this world');
  if (!(Number.isFinite(within) && within >= 0)) throw invalidArgument('within', within, 'pixels, 0 or more');
  return { target: target.id, within, beacon: placeOf(target as Walker), isDirect: false };
}

function placeOf({ map, x, y }: Place): Place {
  return { map, x, y };
}

/** Where a chaser plans its way to. */
export function aimOf(actor: Walker, { beacon, within }: Chase, target: Place): Place {
  return placeOf(actor.map === target.map && distanceBetween(actor, target) < CLOSE + within ? target : beacon);
}

/** Keeps up with the target at every step. A route that no longer serves is left stale. */
export function pursue(actor: Walker, state: WalkState, chase: Chase, target: Walker, isReview: boolean): void {
  const { beacon } = chase;
  const { steering, goal } = state;
  const isSameSquare =
    Math.floor(target.x / SQUARE) === Math.floor(beacon.x / SQUARE) &&
    Math.floor(target.y / SQUARE) === Math.floor(beacon.y / SQUARE);
  if (!isSameSquare || target.map !== beacon.map) chase.beacon = placeOf(target);
  const drift = target.map === goal.map ? lengthOf(target.x - goal.x, target.y - goal.y) : Infinity;
  if (!steering) return;
  if (steering.isResting) {
    if (
      !state.isStale &&
      drift < (chase.isDirect ? STIR : 2 * SQUARE) &&
      (!isReview || staysPut(actor, chase, steering))
    ) {
      touch(actor, target, steering);
      return;
    }
    steering.isResting = false;
    steering.spiral = undefined;
    steering.held = 0;
  }

  const wasDirect = chase.isDirect;
  const isIdle = state.points.length === 0;
  if (isReview || state.isStale || (wasDirect ? drift > SQUARE : isIdle && drift > 0 && state.status === 'found')) {
    const left = lengthLeft(actor, state, steering);
    const range = CLOSE + chase.within;
    const isNear = target.map === actor.map && distanceBetween(actor, target) < range;
    // A bend in a route to a target in view is there to keep off slow ground.
    const isStraight = state.points.length < 2 || left < SQUARE + chase.within || state.isStale;
    chase.isDirect = isNear && isStraight && isInView(actor, null, shortOf(actor, target, actor.size + target.size));
    // An old route is better than waiting for a turn to search.
    const hasStrayed = drift > DRIFT * left && actor.world.searchesLeft > 0;
    state.isStale = !chase.isDirect && (state.isStale || wasDirect || hasStrayed);
  }
  if (chase.isDirect) headFor(actor, state, chase, steering, target);
}

function headFor(actor: Walker, state: WalkState, { within }: Chase, steering: Steering, target: Walker): void {
  const { points, goal } = state;
  if (state.maps.length !== 1 || state.maps[0] !== actor.map) state.maps = [actor.map];
  if (state.onward?.length) state.onward = [];
  goal.map = target.map;
  goal.x = target.x;
  goal.y = target.y;
  state.status = 'found';
  steering.beyond = 0;
  while (points.length > 0) points.pop();
  if (lengthOf(target.x - actor.x, target.y - actor.y) > within + TOUCH) points.push(shortOf(actor, target, within));
}

/** The place on the way to the target that is a distance from it. */
function shortOf(actor: Walker, target: Walker, distance: number): Point {
  return pointBetween(target, actor, Math.min(1, distance / lengthOf(target.x - actor.x, target.y - actor.y) || 0));
}

function staysPut(actor: Walker, { target }: Chase, steering: Steering): boolean {
  return neighboursOf(actor, actor.size).some((other) => isAhead(other, target, steering));
}

/** A chaser at rest against its target still leans on it. */
function touch(actor: Walker, target: Walker, { precedence }: Steering): void {
  if (!actor.world.events.isListenedTo || precedence > CLOSE || !blockEachOther(actor.body, target.body)) return;
  const separation = separationOf(actor, target);
  actor.mover.begin();
  if (separation.distance < TOUCH) actor.mover.bump(target, separation);
}
