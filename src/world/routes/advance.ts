import { move } from '../../collision/move.js';
import type { Point } from '../../core/shapes.js';
import type { RouteStatus } from '../actors/actor.js';
import { type Ending, NO_SLIDE } from '../actors/actor-mover.js';
import { pursue } from '../crowd/chase.js';
import { passWaypoint } from '../crowd/course.js';
import { landClear } from '../crowd/gathering.js';
import { lengthOf } from '../crowd/planes.js';
import { isReviewDue, review } from '../crowd/review.js';
import { steer } from '../crowd/steering.js';
import type { Region } from '../regions/region.js';
import { RETRY_PERIOD } from './pacing.js';
import { findLockAhead, type Shut, shutLocks } from './route.js';
import type { Walk } from './walk.js';
import type { Steering } from './walk-state.js';

/** A walk gives up when it has been held up this often with no change in the world to explain it. */
const MAX_STALLS = 8;
/** A waypoint this near has been reached, in mask pixels. */
const NEAR = 1e-6;
const ROUNDING = 1e-10;

/** Walks for `seconds`, or to the next waypoint or region if that is sooner. Returns the time that it took. */
export function advanceWalk(walk: Walk, seconds: number): number {
  const { state } = walk;
  const used = step(walk, seconds);
  if (state.retryIn) state.retryIn = Math.max(0, state.retryIn - used);
  if (state.steering) state.steering.reviewIn -= used;
  return used;
}

function step(walk: Walk, seconds: number): number {
  const { actor, state } = walk;
  const { chase } = state;
  const { world } = actor;
  actor.isSilent = false;
  actor.settle();
  const shut = shutLocks(actor);
  const isDue = state.isHopeful && (!state.retryIn || (state.points.length === 0 && !chase));
  const isRetry = isDue && world.retriesLeft-- > 0;
  if (isRetry) state.retryIn = RETRY_PERIOD;
  if (shut.key !== state.locks || isRetry) state.isStale = true;
  const isReview = isReviewDue(state);
  if (chase) {
    const { target } = walk;
    if (!target) return end(walk, 'none', 0);
    state.locks = shut.key;
    pursue(actor, state, chase, target, isReview);
  }
  if (state.isStale) {
    if (!chase && !walk.isPossible) return end(walk, 'none', 0);
    if ((chase || actor.solid) && world.searchesLeft-- <= 0) return seconds;
    state.stalls = 0;
    walk.plan(shut);
  } else if (isReview && review(actor, state, walk)) {
    if (!chase) return end(walk, 'closest', 0);
    (state.steering as Steering).isResting = true;
  }
  if (state.points.length === 0) return chase || state.isHopeful ? seconds : end(walk, state.status, 0);
  if (actor.terrainSpeed === 0) return chase ? seconds : end(walk, 'none', 0);
  const { x, y } = actor;
  const { steering } = state;
  if (!steering) {
    const isTeleported = state.isInWall && leaveWall(walk) === 'teleport';
    return stride(walk, seconds, shut, isTeleported ? { x, y, ending: 'teleport' } : null);
  }
  if (steering.isResting) return seconds;
  const pace = state.speed * actor.terrainSpeed;
  // A step is short, so that it sees others coming.
  const time = Math.min(seconds, actor.size / pace);
  steering.caution = Math.max(0, steering.caution - time);
  const ending = steer(actor, state, steering, pace * time);
  return ending === 'open' ? time : stride(walk, time, shut, ending && { x, y, ending });
}

/** The mover would put it on its first waypoint, and then go as far again. */
function leaveWall({ actor, state }: Walk): Ending {
  const out = { ...actor.body, x: actor.x, y: actor.y };
  move(actor.liveMap.mask, out, 0, 0);
  state.isInWall = false;
  actor.mover.begin();
  return actor.mover.followTo(out.x, out.y);
}

/** Goes along the route, or takes stock after a step that has been `taken` from a place. */
function stride(walk: Walk, seconds: number, shut: Shut, taken: (Point & { ending: Ending }) | null): number {
  const { actor, state } = walk;
  const { steering, chase } = state;
  const { mover } = actor;
  const { x, y } = taken ?? actor;
  const pace = state.speed * actor.terrainSpeed;
  const next = state.points[state.points.length - 1];
  const whole = lengthOf(next.x - x, next.y - y) / pace;
  // A tick that ends a hair short of a waypoint would lose a whole tick to rounding.
  const fraction = (whole - seconds) * pace < NEAR ? 1 : seconds / whole;
  if (!taken) mover.begin();
  const options = state.stalls % 2 === 0 ? NO_SLIDE : undefined;
  const ending = taken?.ending ?? mover.stretch((next.x - x) * fraction, (next.y - y) * fraction, options, true);
  const gap = lengthOf(next.x - actor.x, next.y - actor.y);
  const isThere = gap < NEAR * actor.liveMap.mask.scale;
  let used = ending === 'whole' && fraction < 1 ? seconds : Math.min(seconds, whole * fraction * mover.covered);
  if (taken) used = isThere ? Math.min(seconds, whole) : seconds;

  if (ending === 'teleport') {
    state.isStale = true;
    landClear(actor);
    return state.maps.length > 1 || chase ? used : end(walk, state.status, used);
  }
  if (isThere) {
    // A jump of more than rounding could take a solid into another.
    if (!actor.solid || gap < ROUNDING) {
      actor.x = next.x;
      actor.y = next.y;
    }
    actor.settle();
    passWaypoint(state);
    if (state.points.length > 0 || state.isHopeful) return used;
    if (state.maps.length === 1) return chase ? seconds : end(walk, state.status, used);
  } else if (taken || ending === 'crossing' || (fraction < 1 && !mover.blockage)) {
    return used;
  } else if (steering && (chase || mover.blockage?.actor)) {
    steering.hasBrushed = true;
    return seconds;
  }
  if (++state.stalls > MAX_STALLS) return chase ? seconds : end(walk, 'closest', used);
  walk.plan(shut);
  return used;
}

/** A lock that has cut the walk short fires `blocked`, as it would for a move. */
function end({ actor, state }: Walk, status: RouteStatus, used: number): number {
  const { world, mover } = actor;
  actor.walk = null;
  const mayReport = status === 'closest' && world.events.isListenedTo;
  const lock = mayReport && findLockAhead(actor, state.goal, shutLocks(actor), { avoid: state.avoid });
  if (lock) {
    mover.begin();
    mover.meetLock(lock, lock.region as Region, true);
  }
  world.events.add('arrive', { actor, status });
  return used;
}
