import { move } from '../../collision/move.js';
import { CELL_SIZE } from '../../mask/clearance.js';
import type { Ending } from '../actors/actor-mover.js';
import type { Steering, Walker, WalkState } from '../routes/walk-state.js';
import { NOWHERE } from '../sensing/presence.js';
import { clearanceOf } from '../sensing/senses.js';
import { avoid } from './avoidance.js';
import { isAstray, isSafe, pullTaut } from './course.js';
import { lengthOf, Step, TOUCH } from './planes.js';

/** The cosines and sines of the turns that are tried in a corner, or along the edge of a hazard. */
const SWERVES = [1, 0, 0.8, 0.6, 0.8, -0.6, 0.28, 0.96, 0.28, -0.96];
/** A step is not taken if walls leave less than this fraction of it. */
const LEAST_KEPT = 0.25;
/** A wall's outline lies within this many mask pixels of its own. */
const OUTLINE_MARGIN = 2;

const step: Step = /* @__PURE__ */ new Step();

/**
 * Takes a step of at most `stride` towards the next waypoint, among others and perhaps off the route. Returns `open` if
 * there was nothing to feel, and null, having not moved, if the step is the route's own and needs the mover.
 */
export function steer(actor: Walker, state: WalkState, steering: Steering, stride: number): Ending | 'open' | null {
  const { x, y, mover } = actor;
  pullTaut(actor, state, steering);
  const next = state.points[state.points.length - 1];
  const distance = lengthOf(next.x - x, next.y - y);
  if (distance === 0) return null;
  steering.headingX = (next.x - x) / distance;
  steering.headingY = (next.y - y) / distance;
  steering.left = distance + steering.beyond;
  step.stride = stride;
  step.x = steering.headingX * Math.min(stride, distance);
  step.y = steering.headingY * Math.min(stride, distance);
  const isHindered = avoid(actor, steering, step);
  const isOpen = distance > 2 * stride && isInOpen(actor);
  const bumps = isHindered && actor.world.events.isListenedTo;
  if (bumps || !isOpen) mover.begin();
  if (bumps) bump(actor, steering);
  if (isOpen) {
    actor.x += step.x;
    actor.y += step.y;
    actor.refile();
    return 'open';
  }
  const isOwn = !isHindered && !state.chase?.isDirect && !isAstray(actor, steering.from, next);
  return isOwn ? null : stepWarily(actor, state, steering);
}

/** Fires `bump` for those that the step ends against. */
function bump({ mover }: Walker, { headingX, headingY }: Steering): void {
  for (let i = 0; i < step.count; i++) {
    const { other, normalX, normalY, gap } = step.planes[i];
    const isTouching = gap + step.x * normalX + step.y * normalY <= TOUCH;
    if (isTouching && headingX * normalX + headingY * normalY < 0) mover.bump(other, step.planes[i]);
  }
}

/** Whether no step can meet a wall or anything to feel. */
function isInOpen({ x, y, extent, inside, senses, liveMap }: Walker): boolean {
  const { grid, scale } = liveMap.mask;
  const half = (extent + step.stride) / scale + OUTLINE_MARGIN;
  const left = x / scale - half;
  const top = y / scale - half;
  if (!(left >= 0 && top >= 0 && left + 2 * half < grid.width && top + 2 * half < grid.height)) return false;
  const side = clearanceOf(grid, senses.minded).squareAt(left | 0, top | 0) * CELL_SIZE;
  return inside === NOWHERE && side >= 2 * half + Math.max(left % CELL_SIZE, top % CELL_SIZE);
}

/** Lets walls slide the step, and takes the first swerve of it that gets somewhere and leads into no hazard. */
function stepWarily(actor: Walker, state: WalkState, steering: Steering): Ending {
  const { x, y, liveMap, world } = actor;
  const { x: wantedX, y: wantedY } = step;
  for (let i = 0; i < SWERVES.length && (wantedX || wantedY); i += 2) {
    step.x = wantedX * SWERVES[i];
    step.y = wantedY * SWERVES[i];
    step.turn(SWERVES[i], SWERVES[i + 1]);
    const { x: dx, y: dy } = step;
    if (move(liveMap.mask, actor, dx, dy) || i > 0) steering.hasBrushed = true;
    step.x = actor.x - x;
    step.y = actor.y - y;
    if (step.freeFraction < 1) {
      actor.x = x;
      actor.y = y;
      world.passage.travel(liveMap.crowd, actor, dx, dy, undefined);
    }
    const end = { x: actor.x, y: actor.y };
    actor.x = x;
    actor.y = y;
    const isWorthIt = lengthOf(end.x - x, end.y - y) >= LEAST_KEPT * lengthOf(dx, dy);
    if (isWorthIt && isSafe(actor, state, end)) return actor.mover.followTo(end.x, end.y);
  }
  return 'whole';
}
