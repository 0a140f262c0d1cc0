import type { Contact } from '../../collision/contact.js';
import type { MoveOptions } from '../../collision/move.js';
import { NEGLIGIBLE } from '../../collision/tolerances.js';
import { Collider } from '../../geometry/collider.js';
import type { ActorMoveOptions, Blockage } from '../actors/actor.js';
import type { ActorMover } from '../actors/actor-mover.js';
import type { ActorState } from '../actors/actor-state.js';
import type { Member } from './crowd.js';
import { type Meeting, Passage } from './passage.js';

/** A push goes this many mask pixels at a time, so that nobody is shoved on once the pusher has slid past. */
const STEP = 4;
const SHOVED: ActorMoveOptions = { terrain: false, nudge: 0 };

type Pusher = ActorState & { readonly mover: ActorMover };

/** One link of a chain, and how far it has to go. */
interface Shove {
  actor: Pusher;
  dx: number;
  dy: number;
}

const trial: Passage = /* @__PURE__ */ new Passage();
const shape: Collider = /* @__PURE__ */ new Collider(0);

/** A move that has those in its way give way first, as far as they can. */
export function push(actor: Pusher, dx: number, dy: number, options: ActorMoveOptions): Blockage | null {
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

function clearWay(first: Shove, options: MoveOptions): void {
  const needs = rehearse(first, options);
  if (needs.size === 0) return;
  const begin = ({ actor }: Shove, meeting: Meeting, contact: Contact | null): number => {
    const other = meeting.other as Pusher;
    actor.mover.bump(meeting);
    if (actor === first.actor && contact && !actor.mover.blockage) actor.mover.block(contact, trial.first, null, false);
    other.isSilent = actor.isSilent;
    other.mover.begin(SHOVED);
    return needs.get(other) ?? Infinity;
  };
  followChains(first, options, begin, ({ actor, dx, dy }) => {
    if (actor.mover.advance(dx, dy, SHOVED)) actor.disturb();
  });
}

/**
 * Tries a step and takes it back, to learn how far each actor that it meets need be shoved at most. Without that, one
 * whose pusher is stopped by something else would go on ahead of it.
 */
function rehearse(first: Shove, options: MoveOptions): Map<Member, number> {
  const met: { pusher: Pusher; meeting: Meeting; depth: number }[] = [];
  const starts: { actor: Pusher; x: number; y: number }[] = [];
  const begin = (link: Shove, meeting: Meeting): number => {
    met.push({ pusher: link.actor, meeting, depth: depthOf(link, meeting) });
    return Infinity;
  };
  const tryOut = (link: Shove, how = SHOVED): void => {
    starts.push({ actor: link.actor, x: link.actor.x, y: link.actor.y });
    glide(link, how);
  };
  followChains(first, options, begin, tryOut);
  if (met.length > 0) tryOut(first, options);
  const needs = new Map<Member, number>();
  for (const { pusher, meeting, depth } of met) {
    const gap = gapOf(pusher, meeting);
    needs.set(meeting.other, gap > NEGLIGIBLE * pusher.liveMap.mask.scale ? Math.max(0, depth - gap) : Infinity);
  }
  for (const { actor, x, y } of starts) Object.assign(actor, { x, y }).refile();
  return needs;
}

/** Where walls, actors and locks let a shove end. Nothing is felt on the way. */
function glide({ actor, dx, dy }: Shove, options: MoveOptions): void {
  const { x, y } = actor;
  trial.travel(actor.liveMap.crowd, actor, dx, dy, options);
  const end = { x: actor.x, y: actor.y };
  const lock = Object.assign(actor, { x, y }).mover.findLock(end);
  Object.assign(actor, lock?.before ?? end);
  if (lock && options.slide !== false) {
    const rest = 1 - lock.fraction;
    trial.travel(actor.liveMap.crowd, actor, lock.stepX ? 0 : dx * rest, lock.stepX ? dy * rest : 0, options);
  }
  actor.refile();
}

/**
 * Moves the far end of each chain first. Each actor is shoved once, so a packed crowd costs no more than its size.
 * `begin` hears of each meeting, and answers with the most that the other may be shoved.
 */
function followChains(
  first: Shove,
  options: MoveOptions,
  begin: (link: Shove, meeting: Meeting, contact: Contact | null) => number,
  move: (link: Shove) => void,
): void {
  const chain = [first];
  const shoved = new Set([first.actor.id]);
  for (let link = chain.at(-1); link; link = chain.at(-1)) {
    const { actor, dx, dy } = link;
    const { x, y } = actor;
    const contact = trial.travel(actor.liveMap.crowd, actor, dx, dy, link === first ? options : SHOVED);
    actor.x = x;
    actor.y = y;
    const meeting = trial.meetings.find(({ other }) => !shoved.has(other.id));
    if (meeting) {
      const { other, normalX, normalY } = meeting;
      const depth = Math.min(depthOf(link, meeting), begin(link, meeting, contact));
      shoved.add(other.id);
      chain.push({ actor: other as Pusher, dx: -normalX * depth, dy: -normalY * depth });
    } else {
      chain.pop();
      if (link !== first) move(link);
    }
  }
}

/** How far the other must go, straight away from the contact, to leave room for the whole of a shove. */
function depthOf({ actor, dx, dy }: Shove, meeting: Meeting): number {
  return Math.max(0, -(dx * meeting.normalX + dy * meeting.normalY) - gapOf(actor, meeting));
}

/** Along the contact's normal. */
function gapOf(actor: Pusher, { other, normalX, normalY }: Meeting): number {
  const reach = shape.set(actor, 1).support(normalX, normalY) + shape.set(other, 1).support(normalX, normalY);
  return Math.max(0, (actor.x - other.x) * normalX + (actor.y - other.y) * normalY - reach);
}
