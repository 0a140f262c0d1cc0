import { Collider } from '../../geometry/collider.js';
import { detourRound } from '../../nav/search/detour.js';
import type { Finder } from '../../nav/search/finder.js';
import type { Steering, Walker, WalkState } from '../routes/walk-state.js';
import { lengthLeft, REVIEW_PERIOD, rejoin } from './course.js';
import { beginSpiral, isAtGathering, reviewSpiral } from './gathering.js';
import { clusterOf, isStanding, neighboursOf, standersAround } from './standers.js';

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
/** A detour goes round no more actors than this, the nearest first. */
const MAX_OBSTACLES = 96;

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
  const { size } = actor;
  const { points, chase } = state;
  const left = lengthLeft(actor, state, steering);
  const hasHeadway = left < steering.mark - HEADWAY * state.speed * actor.terrainSpeed * REVIEW_PERIOD;
  const held = hasHeadway ? 0 : steering.held + REVIEW_PERIOD;
  steering.held = held;
  // After being driven back, it is soon measured from where it now is.
  steering.mark = hasHeadway ? left : steering.mark + Math.max(0, left - steering.mark) / 2;
  if (left < steering.record - size) [steering.record, steering.wasted] = [left, 0];
  const mayBeLost = (steering.hasBrushed || !hasHeadway) && !chase?.isDirect;
  steering.hasBrushed = false;
  if (steering.spiral) {
    reviewSpiral(actor, state, steering);
    return false;
  }
  if (mayBeLost && !rejoin(actor, state, steering) && held % SEARCH_PERIOD === REPLAN_AT) {
    walk.plan();
    (state.steering as Steering).held = held;
    return false;
  }
  if (!actor.solid || hasHeadway) return false;
  const isOnLastLine = state.maps.length === 1 && points.length === 1;
  if (isOnLastLine && state.status !== 'found' && !state.isHopeful && left - steering.beyond < size) return true;
  const near = neighboursOf(actor, size / 2);
  if (isAtGathering(actor, state, steering, near)) {
    return near.some(({ id }) => id === chase?.target) || !beginSpiral(actor, state, steering, near);
  }
  return held % SEARCH_PERIOD === DETOUR_AT && isBarred(actor, state, walk);
}

/** Takes a way round those who stand in its way. Returns true if they have cost it too long. */
function isBarred(actor: Walker, state: WalkState, walk: Planner): boolean {
  const { points, chase } = state;
  const { scale } = actor.liveMap.mask;
  const near = neighboursOf(actor, 2 * actor.size);
  // From the back of a queue, it looks at the corner that the queue is making for.
  const ahead = points.length > 1 ? standersAround(actor, points[points.length - 1], 2 * actor.size) : [];
  const seeds = [...near.filter(isStanding), ...ahead].filter(({ id }) => id !== chase?.target);
  if (seeds.length === 0) return false;
  const plug = state.steering?.plug;
  if (plug) seeds.push(...standersAround(actor, plug, 0));
  const obstacles: Collider[] = [];
  for (const other of clusterOf(actor, seeds, actor)) {
    if (obstacles.push(new Collider(0).set(other, scale)) === MAX_OBSTACLES) break;
  }
  const hasWay = walk.detour(detourRound(obstacles, new Collider(0).set(actor, scale)));
  const steering = state.steering as Steering;
  if (hasWay) steering.plug = { x: seeds[0].x, y: seeds[0].y };
  // A queue gives up together, and not row by row.
  const heard = near.map((other) => (other.walk?.state.steering?.wasted ?? 0) - SEARCH_PERIOD);
  steering.wasted =
    Math.max(steering.wasted, ...heard) + SEARCH_PERIOD * (hasWay && !near.every(isStanding) ? JOSTLED : 1);
  return !chase && steering.wasted > GIVE_UP;
}
