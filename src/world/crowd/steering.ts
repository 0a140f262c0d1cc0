import { type MoveOptions, move } from '../../collision/move.js';
import type { Point } from '../../core/shapes.js';
import type { Ending } from '../actor-mover.js';
import type { Steering, Walker, WalkState } from '../routes/walk-state.js';
import { Avoidance } from './avoidance.js';
import { isAstray, isSafe } from './course.js';
import { Passage } from './passage.js';

/** The cosines and sines of the turns that are tried along the edge of a hazard. */
const SWERVES = [0.8, 0.6, 0.8, -0.6, 0.28, 0.96, 0.28, -0.96];
const STOP_DEAD: MoveOptions = { slide: false };

const avoidance: Avoidance = /* @__PURE__ */ new Avoidance();
const trial: Passage = /* @__PURE__ */ new Passage();
const goal: Point = { x: 0.5, y: 0.5 };

/** Takes a step of `stride` towards a waypoint. Returns null, having done nothing, if it can keep to its route. */
export function steer(actor: Walker, state: WalkState, steering: Steering, next: Point, stride: number): Ending | null {
  const { x, y, mover } = actor;
  const distance = Math.sqrt((next.x - x) * (next.x - x) + (next.y - y) * (next.y - y));
  if (distance === 0) return null;
  steering.headingX = (next.x - x) / distance;
  steering.headingY = (next.y - y) / distance;
  avoidance.stride = stride;
  avoidance.left = distance + steering.beyond;
  avoidance.x = steering.headingX * Math.min(stride, distance);
  avoidance.y = steering.headingY * Math.min(stride, distance);
  const isHindered = avoidance.choose(actor, state, steering);
  if (!isHindered && !state.chase?.isDirect && !isAstray(actor, steering.from, next)) return null;
  if (actor.world.events.isListenedTo) avoidance.bump(actor, steering);
  const { x: dx, y: dy } = avoidance;
  if (dx === 0 && dy === 0) return 'whole';

  const isFree = probe(actor, dx, dy, STOP_DEAD, true);
  // Skimming a slope bends a step without a contact.
  if (isFree && avoidance.allows(goal.x - x, goal.y - y) && isSafe(actor, state, goal))
    return mover.followTo(goal.x, goal.y);
  steering.hasBrushed = true;
  for (let i = -2; i < SWERVES.length; i += 2) {
    const cos = SWERVES[i] ?? 1;
    const sin = SWERVES[i + 1] ?? 0;
    const stepX = (dx * cos - dy * sin) * cos;
    const stepY = (dx * sin + dy * cos) * cos;
    probe(actor, stepX, stepY, undefined, false);
    if (isSafe(actor, state, goal)) return mover.stretch(stepX, stepY, undefined, true);
  }
  return 'whole';
}

/** Puts in `goal` where a step would end. Returns whether it met nothing. */
function probe(actor: Walker, dx: number, dy: number, options: MoveOptions | undefined, wallsOnly: boolean): boolean {
  const { x, y, liveMap } = actor;
  const contact = wallsOnly
    ? move(liveMap.mask, actor, dx, dy, options)
    : trial.travel(liveMap.crowd, actor, dx, dy, options);
  goal.x = actor.x;
  goal.y = actor.y;
  actor.x = x;
  actor.y = y;
  return contact === null;
}
