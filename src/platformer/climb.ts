import { CLIMB, type Figure, PROBE_THROUGH } from './figure.js';
import { isFloor, standOn } from './ground.js';
import type { PlatformerState } from './state.js';
import type { Tuning } from './tuning.js';

/** A foot that rests on something is at most this far above its pixels, in mask pixels. */
const FOOT_GAP = 1.5;
/** Less than this far into a ladder, in map pixels, a foot is on top of it. */
const SUNK = 0.01;

/** Whether its middle is on a ladder anywhere between the centre and `depth` below the foot. */
function isOnLadder(figure: Figure, depth: number): boolean {
  const { ladders, x, y, mask } = figure;
  if (ladders === null) return false;
  const column = Math.floor(x / mask.scale);
  for (let row = Math.floor(y / mask.scale); row < (figure.foot + depth) / mask.scale; row++) {
    if (ladders.blockers[ladders.grid.at(column, row)]) return true;
  }
  return false;
}

function isPlatformAt({ mask, x, foot }: Figure, depth: number): boolean {
  return mask.pickColor(x, foot + depth).kind === 'platform';
}

/** Whether a ladder is at its foot. A platform may be painted across a ladder's top, and is then a part of it. */
function reachesLadder(figure: Figure): boolean {
  const { scale } = figure.mask;
  let depth = FOOT_GAP * scale;
  while (isPlatformAt(figure, depth - scale) || isPlatformAt(figure, depth)) depth += scale;
  return isOnLadder(figure, depth);
}

/** Whether pressing up (negative) or down takes hold of a ladder. */
export function grabsLadder(figure: Figure, state: PlatformerState, direction: number): boolean {
  if (figure.ladders === null || direction === 0) return false;
  if (direction < 0 || state.stance === 'air') return state.jumpSpeed === 0 && isOnLadder(figure, -SUNK);
  const { y } = figure;
  const isBlocked = figure.move(0, SUNK, PROBE_THROUGH) !== null;
  figure.y = y;
  return !isBlocked && reachesLadder(figure);
}

/** Goes `dx`, `dy` on a ladder. It lets go at the sides, and stands at the top and at the bottom. */
export function climb(figure: Figure, state: PlatformerState, tuning: Tuning, dx: number, dy: number): void {
  const { y: startY } = figure;
  const contact = figure.move(dx, dy, CLIMB);
  if (contact !== null && dy > 0 && isFloor(contact, tuning)) standOn(figure, state, tuning, contact, false);
  else if (dy < 0 || !reachesLadder(figure)) {
    // Going up, it steps off as soon as its foot has cleared something.
    const { y } = figure;
    const top = dy < 0 && !isOnLadder(figure, -SUNK) ? figure.move(0, startY - y + SUNK) : null;
    if (top === null || isPlatformAt(figure, -SUNK) || !standOn(figure, state, tuning, top, false)) {
      figure.y = y;
      if (!reachesLadder(figure)) state.stance = 'air';
    }
  }
  if (state.stance !== 'ladder') state.speedY = 0;
  figure.mark();
}
