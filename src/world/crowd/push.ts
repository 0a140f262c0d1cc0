import type { MoveOptions } from '../../collision/move.js';
import { NEGLIGIBLE } from '../../collision/tolerances.js';
import { Collider } from '../../geometry/collider.js';
import type { ActorMoveOptions, Blockage } from '../actor.js';
import type { ActorMover } from '../actor-mover.js';
import type { ActorState } from '../actor-state.js';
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

/** Moves the far end of each chain first. Each actor is shoved once, so a packed crowd costs no more than its size. */
function clearWay(first: Shove, options: MoveOptions): void {
  const chain = [first];
  const shoved = new Set<Member>([first.actor]);
  for (let link = chain.at(-1); link; link = chain.at(-1)) {
    const { actor, dx, dy } = link;
    const { x, y } = actor;
    const contact = trial.travel(actor.liveMap.crowd, actor, dx, dy, link === first ? options : SHOVED);
    actor.x = x;
    actor.y = y;
    const meeting = trial.meetings.find(({ other }) => !shoved.has(other));
    if (meeting) {
      const other = meeting.other as Pusher;
      shoved.add(other);
      actor.mover.bump(meeting);
      if (link === first && contact && !actor.mover.blockage) actor.mover.block(contact, trial.first, null, false);
      other.isSilent = actor.isSilent;
      other.mover.begin(SHOVED);
      chain.push(shoveFor(link, meeting));
    } else {
      chain.pop();
      if (link !== first && actor.mover.advance(dx, dy, SHOVED)) actor.disturb();
    }
  }
}

/** Straight away from the contact, and just far enough to leave room for the whole of the pusher's step. */
function shoveFor({ actor, dx, dy }: Shove, { other, normalX, normalY }: Meeting): Shove {
  const reach = shape.set(actor, 1).support(normalX, normalY) + shape.set(other, 1).support(normalX, normalY);
  const gap = Math.max(0, (actor.x - other.x) * normalX + (actor.y - other.y) * normalY - reach);
  const depth = Math.max(0, -(dx * normalX + dy * normalY) - gap);
  return { actor: other as Pusher, dx: -normalX * depth, dy: -normalY * depth };
}
