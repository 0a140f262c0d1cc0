import type { MoveOptions } from '../../collision/move.js';
import { NEGLIGIBLE } from '../../collision/tolerances.js';
import type { Point } from '../../core/shapes.js';
import { Collider } from '../../geometry/collider.js';
import type { ActorMoveOptions, Blockage } from '../actors/actor.js';
import type { Walker } from '../routes/walk-state.js';
import { type Meeting, Passage } from './passage.js';
import { lengthOf } from './planes.js';

/** A push goes this many mask pixels at a time, so that nobody is shoved on once the pusher has slid past. */
const STEP = 4;
const SHOVED: ActorMoveOptions = { terrain: false, nudge: 0 };

interface Step {
  actor: Walker;
  dx: number;
  dy: number;
}

/** One link of a chain: where it stood, and who met it. */
interface Shove extends Step, Point {
  by: Walker;
  meeting: Meeting;
}

const trial: Passage = /* @__PURE__ */ new Passage();
const shape: Collider = /* @__PURE__ */ new Collider(0);

/** A move that has those in its way give way first, as far as they can. */
export function push(actor: Walker, dx: number, dy: number, options: ActorMoveOptions): Blockage | null {
  const { mover, liveMap } = actor;
  const { mask } = liveMap;
  const whole = Math.max(Math.abs(dx), Math.abs(dy));
  mover.begin(options);
  actor.settle();
  // Under an open sky, a move may be endless.
  let steps = (2 * (mask.grid.width + mask.grid.height)) / STEP;
  for (let size = whole; ; size = Math.max(Math.abs(dx), Math.abs(dy))) {
    const { x, y } = actor;
    const pace = mover.pace || 1;
    const length = steps-- > 0 ? Math.min(size, (STEP * mask.scale) / Math.max(1, pace)) : size;
    const [stepX, stepY] = length === size ? [dx, dy] : [(dx / size) * length, (dy / size) * length];
    if (whole > 0) mover.setSpan(1 - size / whole, length / whole);
    if (steps >= 0) clearWay({ actor, dx: stepX * mover.pace, dy: stepY * mover.pace }, options);
    const hasLeft = mover.advance(stepX, stepY, options);
    const covered = Math.max(Math.abs(actor.x - x), Math.abs(actor.y - y));
    const least = options.slide === false && mover.isStopped ? Infinity : NEGLIGIBLE * mask.scale;
    if (hasLeft || length === size || covered < least) return mover.blockage;
    dx -= stepX;
    dy -= stepY;
  }
}

/**
 * Has those in the way of a step give way. It is rehearsed first, and each shove is shortened by the gap that this left,
 * or one whose pusher is stopped by something else would go on ahead of it.
 */
function clearWay(step: Step, options: MoveOptions): void {
  const shoves = rehearse(step, options);
  if (shoves.length === 0) return;
  const { actor: pusher } = step;
  const { x, y } = pusher;
  glide(step, options);
  for (const shove of shoves.toReversed()) {
    const { actor, by, meeting } = shove;
    const gap = gapOf(by, meeting);
    if (gap <= NEGLIGIBLE * pusher.liveMap.mask.scale) continue;
    const spare = Math.min(gap, lengthOf(shove.dx, shove.dy));
    shove.dx += spare * meeting.normalX;
    shove.dy += spare * meeting.normalY;
    put(actor, actor.x + spare * meeting.normalX, actor.y + spare * meeting.normalY);
  }
  put(pusher, x, y);
  for (const shove of shoves) put(shove.actor, shove.x, shove.y);
  for (const { actor, dx, dy } of shoves) if (actor.mover.advance(dx, dy, SHOVED)) actor.disturb();
}

/**
 * Glides everybody out of the way of a step, the far end of each chain first, and lists them in that order. Each is
 * shoved once, so a packed crowd costs no more than its size.
 */
function rehearse(first: Step, options: MoveOptions): Shove[] {
  const shoves: Shove[] = [];
  const chain: Shove[] = [];
  const met = new Set([first.actor.id]);
  for (;;) {
    const { actor, dx, dy } = chain.at(-1) ?? first;
    const { x, y, mover } = actor;
    const contact = trial.travel(actor.liveMap.crowd, actor, dx, dy, chain.length > 0 ? SHOVED : options);
    put(actor, x, y);
    const meeting = trial.meetings.find(({ other }) => !met.has(other.id));
    if (meeting) {
      const { normalX, normalY } = meeting;
      const other = meeting.other as Walker;
      // Straight away from the contact, far enough to leave room for the whole step.
      const depth = Math.min(0, dx * normalX + dy * normalY + gapOf(actor, meeting));
      met.add(other.id);
      chain.push({
        actor: other,
        x: other.x,
        y: other.y,
        dx: normalX * depth,
        dy: normalY * depth,
        by: actor,
        meeting,
      });
      mover.bump(other, meeting);
      if (actor === first.actor && contact && !mover.blockage) mover.block(contact, trial.first, null, false);
      other.isSilent = actor.isSilent;
      other.mover.begin(SHOVED);
    } else {
      const shove = chain.pop();
      if (!shove) return shoves;
      glide(shove, SHOVED);
      shoves.push(shove);
    }
  }
}

/** Puts an actor where walls, actors and locks let its step end. Nothing is felt on the way. */
function glide({ actor, dx, dy }: Step, options: MoveOptions): void {
  const { x, y, liveMap } = actor;
  trial.travel(liveMap.crowd, actor, dx, dy, options);
  const lock = actor.mover.findLock({ x, y }, actor);
  if (lock) {
    put(actor, lock.before.x, lock.before.y);
    const rest = options.slide === false ? 0 : 1 - lock.fraction;
    trial.travel(liveMap.crowd, actor, lock.stepX ? 0 : dx * rest, lock.stepX ? dy * rest : 0, options);
  }
  actor.refile();
}

function put(actor: Walker, x: number, y: number): void {
  actor.x = x;
  actor.y = y;
  actor.refile();
}

/** Along the contact's normal. */
function gapOf(actor: Walker, { other, normalX, normalY }: Meeting): number {
  const touching = shape.set(actor, 1).support(normalX, normalY) + shape.set(other, 1).support(normalX, normalY);
  return Math.max(0, (actor.x - other.x) * normalX + (actor.y - other.y) * normalY - touching);
}
