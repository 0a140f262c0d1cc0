import type { Contact } from '../collision/contact.js';
import type { TravelOptions } from '../collision/move.js';
import type { Figure } from './figure.js';
import type { PlatformerState } from './state.js';
import type { Tuning } from './tuning.js';

/** Changes of slope that one step of a run follows. */
const MAX_TURNS = 8;
/** A step of exactly the allowed height is cleared by this much. */
const SPARE = 0.01;
/** How far onto a step, in mask pixels, a body looks for ground. No frame rate alters it. */
const LOOKS_AHEAD = [1, 2.5];
/** A round body stands on an edge that is this many radii in from its side. */
const STANDING_INSET = 0.4;
/** How far down a steep side, in mask pixels, something may lie that holds the body up. */
const WEDGE_DEPTH = 0.25;

export function isFloor({ normalY }: Contact, tuning: Tuning): boolean {
  return normalY <= tuning.floorNormalY;
}

/** Goes `dx` along the ground, over slopes and steps, and leaves it only at an edge. */
export function run(figure: Figure, state: PlatformerState, tuning: Tuning, dx: number): void {
  const { x: startX, y: startY } = figure;
  // On the ground, the end of a platform is a step like any other.
  const options: TravelOptions = { slide: false, nudge: 0, isProbe: true, lip: tuning.step };
  let { gradient } = state;
  let isLifted = false;
  for (let turns = 0, left = dx; left * dx > 0 && turns < MAX_TURNS; turns++) {
    const contact = figure.move(left, left * gradient, options);
    if (contact === null) break;
    left = startX + dx - figure.x;
    if (isFloor(contact, tuning)) gradient = -contact.normalX / contact.normalY;
    else if (contact.normalY > 0 && left * gradient < 0 && turns === 0) gradient = 0;
    else if (isLifted) break;
    else {
      const { owner } = figure;
      isLifted = canStepOnto(figure, tuning, contact);
      if (!isLifted) {
        figure.stopAt(contact, owner);
        state.speedX = 0;
        break;
      }
      figure.move(0, -tuning.step - SPARE);
      gradient = 0;
    }
  }
  const { y } = figure;
  const depth = Math.max(0, startY - y) + Math.abs(figure.x - startX) * tuning.maxGradient + tuning.step + SPARE;
  const below = figure.move(0, depth);
  if (below === null || !standOn(figure, state, tuning, below, true)) {
    figure.y = y;
    state.stance = 'air';
  }
  figure.mark();
}

/**
 * Stands the figure on what it has just come down on, if that holds it: floor, a cleft, or the edge of a step that it is
 * walking over. Returns whether it does.
 */
export function standOn(
  figure: Figure,
  state: PlatformerState,
  tuning: Tuning,
  contact: Contact,
  isRunning: boolean,
): boolean {
  const { owner } = figure;
  const isLevel = isFloor(contact, tuning);
  if (!isLevel && !isWedged(figure, tuning, contact) && !(isRunning && canStepOnto(figure, tuning, contact)))
    return false;
  state.stance = 'ground';
  state.speedY = state.jumpSpeed = 0;
  state.gradient = isLevel ? 0 - contact.normalX / contact.normalY : 0;
  state.groundSpeed = owner === null ? figure.speedOn(contact.surface) : 1;
  figure.groundOwner = owner;
  return true;
}

/** Whether floor, or a side that faces the other way, keeps it from slipping down a steep side. */
function isWedged(figure: Figure, tuning: Tuning, { normalX, normalY }: Contact): boolean {
  const { x, y } = figure;
  const depth = WEDGE_DEPTH * figure.mask.scale * Math.sign(normalX);
  const holder = figure.move(-normalY * depth, normalX * depth);
  figure.x = x;
  figure.y = y;
  return holder !== null && (holder.normalX * normalX < 0 || isFloor(holder, tuning));
}

/** Whether something too steep to stand on has floor on top, no higher than a step above the foot. */
function canStepOnto(figure: Figure, tuning: Tuning, contact: Contact): boolean {
  const { x, y, foot, size } = figure;
  const inset = size.halfWidth - Math.abs(contact.x - x);
  const toEdge = Math.max(0, STANDING_INSET * size.radius - inset);
  const highest = foot - tuning.step - SPARE;
  // A round body touches a slope well above its foot, so a lip at the bottom of one is judged by its own height.
  const isLowEdge = contact.normalY < 0 && contact.y >= highest;
  return LOOKS_AHEAD.some((look) => {
    const ahead = toEdge + look * figure.mask.scale;
    figure.move(0, -tuning.step - SPARE);
    figure.move(contact.normalX < 0 ? ahead : -ahead, 0);
    const top = Math.abs(figure.x - x) > SPARE ? figure.move(0, y - figure.y) : null;
    figure.x = x;
    figure.y = y;
    return top !== null && isFloor(top, tuning) && (isLowEdge || top.y >= highest);
  });
}
