import type { Contact } from '../collision/contact.js';
import { type Figure, SLIDE } from './figure.js';
import { isFloor, run, standOn } from './ground.js';
import type { PlatformerState } from './state.js';
import type { Tuning } from './tuning.js';

/** A head that clips a corner by up to this much of the body's width is eased round it. */
const EASE = 0.25;
/** The gap that it leaves to that corner, and how far above it the way must be open, in mask pixels. */
const EASE_GAP = 1e-3;
const EASE_DEPTH = 2;
/** A ceiling whose normal points further down than this ends a jump. A steeper one turns it aside. */
const FLAT_CEILING = Math.SQRT1_2 + 0.05;

/** Goes `dx`, `dy` through the air. Whatever stops one axis leaves the other free, so nothing steep holds it up. */
export function fly(figure: Figure, state: PlatformerState, tuning: Tuning, dx: number, dy: number): void {
  const [endX, endY] = [figure.x + dx, figure.y + dy];
  const contact = figure.move(dx, dy);
  figure.mark();
  if (contact === null) return;
  if (isFloor(contact, tuning)) land(figure, state, tuning, contact);
  else {
    if (dy > 0) fall(figure, state, tuning, endY - figure.y);
    else rise(figure, state, endY - figure.y);
    figure.mark();
  }

  const left = Math.max(Math.min(dx, 0), Math.min(Math.max(dx, 0), endX - figure.x));
  if (left === 0) return;
  const side = state.stance === 'air' ? figure.move(left, 0) : null;
  if (side !== null && isFloor(side, tuning)) land(figure, state, tuning, side);
  else if (side !== null) {
    figure.stopAt(side);
    state.speedX = 0;
  }
  if (state.stance === 'ground') run(figure, state, tuning, side === null ? left : left * (1 - side.fraction));
  else figure.mark();
}

function land(figure: Figure, state: PlatformerState, tuning: Tuning, contact: Contact): boolean {
  const { owner } = figure;
  if (!standOn(figure, state, tuning, contact, false)) return false;
  figure.stopAt(contact, owner);
  return true;
}

function fall(figure: Figure, state: PlatformerState, tuning: Tuning, dy: number): void {
  const endY = figure.y + dy;
  const contact = figure.move(0, dy);
  if (contact !== null && !land(figure, state, tuning, contact)) figure.move(0, endY - figure.y, SLIDE);
}

function rise(figure: Figure, state: PlatformerState, dy: number): void {
  const endY = figure.y + dy;
  const ceiling = figure.move(0, dy);
  if (ceiling === null) return;
  const { owner, y } = figure;
  if (easeRound(figure, ceiling)) figure.move(0, endY - y);
  else if (ceiling.normalY < FLAT_CEILING) figure.move(0, endY - y, SLIDE);
  if (figure.y < y) return;
  figure.stopAt(ceiling, owner);
  state.speedY = state.jumpSpeed = 0;
}

/** Steps sideways clear of a corner overhead, if that is a short step and the way up is then open. */
function easeRound(figure: Figure, corner: Contact): boolean {
  const { x, y, size } = figure;
  const { scale } = figure.mask;
  const overlap = size.halfWidth - Math.abs(corner.x - x);
  if (overlap > 2 * EASE * size.halfWidth + EASE_GAP) return false;
  const isClear =
    figure.move(Math.sign(x - corner.x) * (overlap + EASE_GAP * scale), 0) === null &&
    figure.move(0, -size.radius - EASE_DEPTH * scale) === null;
  figure.y = y;
  if (!isClear) figure.x = x;
  return isClear;
}
