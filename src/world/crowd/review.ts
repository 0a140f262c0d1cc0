import type { Finder } from '../../nav/search/finder.js';
import type { Steering, Walker, WalkState } from '../routes/walk-state.js';
import { lengthLeft, REVIEW_PERIOD, rejoin } from './course.js';
import { beginSpiral, isAtGathering, reviewSpiral } from './gathering.js';
import { sizeOf } from './shapes.js';
import { clusterOf, detourFor, isStanding, neighboursOf } from './standers.js';

/** Less than this fraction of its pace is no headway. */
const HEADWAY = 0.15;
/** A walker that is held up searches once in this many seconds at most: for a detour, or for a route that it has lost. */
const SEARCH_PERIOD = 1;
const DETOUR_AT = 0.5;
const REPLAN_AT = 0.75;
/** A walk that standing actors have barred for this many seconds ends. */
const GIVE_UP = 10;
/** A second counts for this much where there is a way round, and other walkers may be what holds it up. */
const JOSTLED = 0.25;

/** What a review may ask of the walk. */
interface Planner {
  plan(): void;
  detour(finder: Finder): boolean;
}

/** Also sets the next one, in step with the last, so that the reviews of a crowd stay spread over the ticks. */
export function isReviewDue({ steering }: WalkState): boolean {
  if (!steering || steering.reviewIn > 0) return false;
  steering.reviewIn = (steering.reviewIn % REVIEW_PERIOD) + REVIEW_PERIOD;
  return true;
}

/** Looks at how a walker is getting on, and mends its route. Returns true if it has got as near as it can. */
export function review(actor: Walker, state: WalkState, walk: Planner): boolean {
  const steering = state.steering as Steering;
  if (isStanding(actor)) return false;
  const left = lengthLeft(actor, state, steering);
  const hasHeadway = left < steering.mark - HEADWAY * state.speed * actor.terrainSpeed * REVIEW_PERIOD;
  const held = hasHeadway ? 0 : steering.held + REVIEW_PERIOD;
  steering.held = held;
  // After being driven back, it is soon measured from where it now is.
  steering.mark = hasHeadway ? left : steering.mark + Math.max(0, left - steering.mark) / 2;
  const isRecord = left < steering.record - sizeOf(actor);
  if (isRecord) [steering.record, steering.wasted] = [left, 0];
  const mayBeLost = (steering.hasBrushed || !hasHeadway) && !state.chase?.isDirect && steering.spiral === 0;
  steering.hasBrushed = false;
  if (mayBeLost && !rejoin(actor, state, steering) && held % SEARCH_PERIOD === REPLAN_AT) {
    walk.plan();
    (state.steering as Steering).held = held;
    return false;
  }
  if (steering.spiral !== 0) reviewSpiral(actor, state, steering);
  if (actor.body.solid === false || steering.held === 0 || steering.spiral !== 0) return false;
  const isNearEnough = state.status !== 'found' && state.maps.length === 1 && left - steering.beyond < sizeOf(actor);
  if (isNearEnough && state.points.length === 1 && !state.isHopeful) return true;
  const near = neighboursOf(actor, actor, sizeOf(actor) / 2);
  if (isAtGathering(actor, state, steering, near)) {
    return near.some(({ id }) => id === state.chase?.target) || !beginSpiral(actor, state, steering, near);
  }
  return held % SEARCH_PERIOD === DETOUR_AT && isBarred(actor, state, steering, walk);
}

/** Takes a way round those who stand in its way. Returns true if they have cost it too long. */
function isBarred(actor: Walker, state: WalkState, steering: Steering, walk: Planner): boolean {
  const near = neighboursOf(actor, actor, 2 * sizeOf(actor));
  const standers = near.filter(isStanding);
  // A queue gives up together, and not row by row.
  for (const { walk } of near)
    steering.wasted = Math.max(steering.wasted, (walk?.state.steering?.wasted ?? 0) - SEARCH_PERIOD);
  if (standers.length === 0 && steering.plug) return false;
  // Those at the back of a queue hear of a plug from those who have turned away from it.
  const known = [actor, ...near].flatMap(({ walk }) => {
    const plug = walk?.state.steering?.plug;
    return plug ? (actor.liveMap.crowd.solidsNear(plug) as Walker[]).filter(isStanding) : [];
  });
  const seeds = [...standers, ...known].filter(({ id }) => id !== state.chase?.target);
  if (seeds.length === 0) return false;
  const hasWay = walk.detour(detourFor(actor, clusterOf(actor, seeds, 2 * sizeOf(actor), actor)));
  const now = state.steering as Steering;
  if (hasWay) now.plug = { x: seeds[0].x, y: seeds[0].y };
  now.wasted += SEARCH_PERIOD * (hasWay && standers.length < near.length ? JOSTLED : 1);
  return !state.chase && now.wasted > GIVE_UP;
}
