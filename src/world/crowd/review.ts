import type { Point } from '../../core/shapes.js';
import type { Finder } from '../../nav/search/search.js';
import type { Steering, Walker, WalkState } from '../routes/walk-state.js';
import { lengthLeft, REVIEW_PERIOD, rejoin } from './course.js';
import { beginSpiral, isAtGathering, reviewSpiral } from './gathering.js';
import { clusterOf, detourFor, isStanding, neighboursOf, sizeOf } from './standers.js';

/** Less than this fraction of its pace is no headway. */
const HEADWAY = 0.15;
/** How many seconds a walker is held up before it asks why, and how many pass between its looks for a detour. */
const PATIENCE = 0.5;
const DETOUR_PERIOD = 1;
/** A walk that standing actors have barred for this many seconds ends. */
const GIVE_UP = 10;

/** What a review asks of the walk. */
export interface Reviewed {
  plan(): void;
  detour(finder: Finder): boolean;
}

/** Looks at how a walker is getting on, and mends its route. Returns true if it has got as near as it can. */
export function review(actor: Walker, state: WalkState, walk: Reviewed): boolean {
  const steering = state.steering as Steering;
  if (isStanding(actor)) return false;
  const left = lengthLeft(actor, state, steering);
  const least = HEADWAY * state.speed * actor.terrainSpeed * REVIEW_PERIOD;
  const hasHeadway = left < steering.mark - least;
  steering.held = hasHeadway ? 0 : steering.held + REVIEW_PERIOD;
  // After being driven back, it is soon measured from where it now is.
  steering.mark = hasHeadway ? left : steering.mark + Math.max(0, left - steering.mark) / 2;
  if (steering.hasBrushed) {
    steering.hasBrushed = false;
    if (!state.chase?.isDirect && !rejoin(actor, state, steering) && !hasHeadway) {
      walk.plan();
      return false;
    }
  }
  if (steering.spiral !== 0) reviewSpiral(actor, state, steering);
  if (actor.body.solid === false || steering.held === 0 || steering.spiral !== 0) return false;
  const near = neighboursOf(actor, actor, sizeOf(actor) / 2);
  if (isAtGathering(actor, state, steering, near)) {
    return near.some(({ id }) => id === state.chase?.target) || !beginSpiral(actor, state, steering, near);
  }
  return steering.held % DETOUR_PERIOD === PATIENCE && isBarred(actor, state, steering, near, walk);
}

/** Looks for a way round those who stand in its way. Returns true if there has been none for too long. */
function isBarred(actor: Walker, state: WalkState, steering: Steering, near: Walker[], walk: Reviewed): boolean {
  const { chase } = state;
  const size = sizeOf(actor);
  const standers = near.filter(isStanding);
  // Those at the back of a queue hear of the plug from those who have turned away from it.
  const plugs = [steering, ...near.map((other) => other.walk?.state.steering)].map((other) => other?.plug);
  const known = plugs.flatMap((plug) => (plug ? standersAt(actor, plug) : []));
  const seeds = [...standers, ...known].filter((other) => other.id !== chase?.target);
  if (seeds.length === 0 || (standers.length === 0 && steering.plug)) return false;
  if (!walk.detour(detourFor(actor, clusterOf(actor, seeds, 2 * size, actor))))
    return !chase && steering.held >= GIVE_UP;
  (state.steering as Steering).plug = { x: seeds[0].x, y: seeds[0].y };
  return false;
}

function standersAt(actor: Walker, place: Point): Walker[] {
  return (actor.liveMap.crowd.solidsNear(place) as Walker[]).filter(isStanding);
}
