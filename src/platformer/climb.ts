import { CLIMB, type Figure, PROBE_THROUGH } from './figure.js';
import { isFloor, standOn } from './ground.js';
import { isPlatformAt } from './platforms.js';
import type { PlatformerState } from './state.js';
import type { Tuning } from './tuning.js';

/** A foot that rests on something is at most this far above its pixels, in mask pixels. */
const FOOT_GAP = 1.5;
/** Less than this far into a ladder, in map pixels, a foot is on top of it. */
const SUNK = 0.01;

/** Whether its middle is on a ladder anywhere between the head and `depth` below the foot. */
function isOnLadder(figure: Figure, depth: number): boolean {
  return findRung(figure, figure.y - figure.size.halfHeight + SUNK, figure.foot + depth) !== null;
}

/** The first row, going from one height to another, in which its middle is on a ladder. */
function findRung(figure: Figure, from: number, to: number): number | null {
  const { scale } = figure.mask;
  const column = Math.floor(figure.x / scale);
  const way = to < from ? -1 : 1;
  for (let row = Math.floor(from / scale); (Math.floor(to / scale) - row) * way >= 0; row += way) {
    if (isLadder(figure, column, row)) return row;
  }
  return null;
}

function isLadder({ ladders }: Figure, column: number, row: number): boolean {
  return ladders !== null && ladders.blockers[ladders.grid.at(column, row)] === 1;
}

/** The shortest way sideways that puts its whole width on a row of a ladder, or centres it on a narrower one. */
function offsetTo(figure: Figure, row: number, column = Math.floor(figure.x / figure.mask.scale)): number {
  const { x, size } = figure;
  const { scale } = figure.mask;
  let left = column;
  let right = left + 1;
  while (x - left * scale < 2 * size.halfWidth && isLadder(figure, left - 1, row)) left--;
  while (right * scale - x < 2 * size.halfWidth && isLadder(figure, right, row)) right++;
  const half = Math.min(size.halfWidth, ((right - left) * scale) / 2);
  return Math.max(left * scale + half, Math.min(right * scale - half, x)) - x;
}

/** The way sideways to where a ladder is at the body's leading end. One that leans may have left its middle by then. */
function offsetAhead(figure: Figure, tuning: Tuning, way: number): number {
  const { scale } = figure.mask;
  const [head, below] = [figure.y - figure.size.halfHeight, figure.foot + lookDown(figure, tuning)];
  let row = way < 0 ? findRung(figure, head, below) : findRung(figure, below, head);
  if (row === null) return 0;
  let column = Math.floor(figure.x / scale);
  for (const last = Math.floor((way < 0 ? head : figure.foot) / scale); (last - row) * way > 0; row += way) {
    const next: number = row + way;
    const side = [0, -1, 1].find((aside) => isLadder(figure, column + aside, next));
    if (side === undefined) break;
    column += side;
  }
  return offsetTo(figure, row, column);
}

/** Whether a ladder is at its foot. A platform may be painted across a ladder's top, and is then a part of it. */
function isAtLadder(figure: Figure): boolean {
  const { scale } = figure.mask;
  const { x, foot } = figure;
  let depth = FOOT_GAP * scale;
  while (isPlatformAt(figure, x, foot + depth - scale) || isPlatformAt(figure, x, foot + depth)) depth += scale;
  return isOnLadder(figure, depth);
}

/** Whether pressing up (negative) or down takes hold of a ladder. */
export function grabsLadder(figure: Figure, state: PlatformerState, tuning: Tuning, direction: number): boolean {
  if (figure.ladders === null || direction === 0) return false;
  if (direction < 0 || state.stance === 'air') return state.jumpSpeed === 0 && isOnLadder(figure, -SUNK);
  const { y } = figure;
  const isBlocked = figure.move(0, SUNK, PROBE_THROUGH) !== null;
  figure.y = y;
  return (!isBlocked && isAtLadder(figure)) || stepsIntoHatch(figure, tuning);
}

/** Gets onto a ladder that begins within a step under its middle, although a rim or a bump holds its foot. */
function stepsIntoHatch(figure: Figure, tuning: Tuning): boolean {
  const { x, y, foot } = figure;
  const depth = lookDown(figure, tuning);
  const rung = findRung(figure, foot + depth, foot + SUNK);
  if (rung === null) return false;
  const offset = offsetTo(figure, rung);
  figure.move(0, -tuning.step);
  figure.move(offset, 0, PROBE_THROUGH);
  figure.move(0, y - figure.y, PROBE_THROUGH);
  figure.move(0, depth, CLIMB);
  if (figure.y > y + depth / 2) {
    figure.mark();
    return true;
  }
  figure.x = x;
  figure.y = y;
  return false;
}

/** How far below its foot it looks for a ladder, whose top may be ragged. */
function lookDown({ mask }: Figure, { step }: Tuning): number {
  return step + FOOT_GAP * mask.scale;
}

/**
 * Goes `dx`, `dy` on a ladder. It lets go at the sides, and stands at the top and at the bottom.
 * With no `dx`, it follows a ladder that bends or leans, up to 45°.
 */
export function climb(figure: Figure, state: PlatformerState, tuning: Tuning, dx: number, dy: number): void {
  const { x: startX, y: startY } = figure;
  if (dx === 0 && dy !== 0) {
    const offset = offsetAhead(figure, tuning, Math.sign(dy));
    figure.move(Math.sign(offset) * Math.min(Math.abs(offset), Math.abs(dy)), 0, PROBE_THROUGH);
    // A thin one may lean away below the foot, and is followed only once the foot is there.
    if (!isAtLadder(figure)) figure.x = startX;
  }
  const contact = figure.move(dx, dy, CLIMB);
  if (contact !== null && dy > 0 && isFloor(contact, tuning)) standOn(figure, state, tuning, contact, false);
  else if (dy < 0 || !isAtLadder(figure)) {
    // Going up, it steps off as soon as its foot has cleared something.
    const { y } = figure;
    const top = dy < 0 && !isOnLadder(figure, -SUNK) ? figure.move(0, startY - y + SUNK) : null;
    if (
      top === null ||
      isPlatformAt(figure, figure.x, figure.foot - SUNK) ||
      !standOn(figure, state, tuning, top, false)
    ) {
      figure.y = y;
      if (!isAtLadder(figure)) state.stance = 'air';
    }
  }
  if (state.stance !== 'ladder') state.speedY = 0;
  figure.mark();
}
