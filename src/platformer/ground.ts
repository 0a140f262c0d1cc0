import type { Contact } from '../collision/contact.js';
import type { TravelOptions } from '../collision/move.js';
import { type Figure, SLIDE } from './figure.js';
import { isBuried, isOnPlatform, passesEnd } from './platforms.js';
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
/** On the ground, the end of a platform is a step like any other. */
export function groundProbe({ step }: Tuning): TravelOptions {
  return { slide: false, nudge: 0, isProbe: true, lip: step + SPARE };
}

export function isFloor({ normalY }: Contact, tuning: Tuning): boolean {
  return normalY <= tuning.floorNormalY;
}

/** Goes `dx` along the ground, over slopes and steps, and leaves it only at an edge. */
export function run(figure: Figure, state: PlatformerState, tuning: Tuning, dx: number): void {
  const { x: startX, y: startY } = figure;
  const options = groundProbe(tuning);
  let { gradient } = state;
  let isLifted = false;
  for (let turns = 0, left = dx; left * dx > 0 && turns < MAX_TURNS; turns++) {
    const contact = figure.move(left, left * gradient, options);
    if (contact === null) break;
    left = startX + dx - figure.x;
    if (isFloor(contact, tuning)) gradient = -contact.normalX / contact.normalY;
    else if (contact.normalY > 0 && ducks(figure, contact, startY)) gradient = 0;
    else if (contact.normalY > 0 && left * gradient < 0 && turns === 0) gradient = 0;
    else if (isLifted) break;
    else {
      const { owner } = figure;
      const lift = liftOnto(figure, tuning, contact);
      if (lift > 0) {
        isLifted = true;
        figure.move(0, -lift);
        gradient = 0;
      } else if (contact.surface.kind === 'platform' && options.lip !== 0) {
        // An end that it cannot step onto is no wall.
        options.lip = 0;
      } else {
        figure.stopAt(contact, owner);
        state.speedX = 0;
        break;
      }
    }
  }
  if (!keepsGround(figure, state, tuning, startX, startY)) state.stance = 'air';
  figure.mark();
}

/** Lowers a round head, as far as `lowestY`, under a corner that it has met by rising more than it had to. */
function ducks(figure: Figure, corner: Contact, lowestY: number): boolean {
  const { y, size, owner } = figure;
  const clearY = corner.y + size.halfHeight;
  if (size.radius === 0 || clearY <= y || clearY > lowestY) return false;
  if (figure.move(0, clearY - y) === null) return true;
  figure.y = y;
  figure.owner = owner;
  return false;
}

/** Stands a runner on the ground that follows from where it started, if there is any. */
function keepsGround(figure: Figure, state: PlatformerState, tuning: Tuning, startX: number, startY: number): boolean {
  const { x, y } = figure;
  const step = tuning.step + SPARE;
  const depth = Math.max(0, startY - y) + Math.abs(x - startX) * tuning.maxGradient + step;
  if (!figure.hasPlatforms) return settles(figure, state, tuning, depth, x - startX);

  // Nothing stops a foot that runs into a platform from the side, or from below where two cross.
  if (isBuried(figure, startX, startY, x, y) && surfaces(figure, state, tuning, startX, startY)) return true;
  if (passesEnd(figure, startX, tuning.step) && stepsUp(figure, state, tuning, step)) return true;
  if (settles(figure, state, tuning, depth, x - startX)) return true;
  if (stepsUp(figure, state, tuning, Math.max(0, y - startY) + step)) return true;
  const half = figure.size.halfWidth + figure.mask.scale;
  return isBuried(figure, x - half, y, x + half, y) && surfaces(figure, state, tuning, startX, startY);
}

/** Stands it on ground that is at most `depth` below, if need be at the bottom of a short drop that faces `way`. */
function settles(figure: Figure, state: PlatformerState, tuning: Tuning, depth: number, way = 0): boolean {
  const { x, y } = figure;
  const below = figure.move(0, depth, groundProbe(tuning));
  if (below !== null && standOn(figure, state, tuning, below, true)) return true;
  if (below !== null && below.normalX * way > 0) {
    figure.move(0, y + depth - figure.y, SLIDE);
    const bottom = figure.move(0, SPARE);
    if (bottom !== null && standOn(figure, state, tuning, bottom, false)) return true;
  }
  figure.x = x;
  figure.y = y;
  return false;
}

/** Stands it on the highest platform that is at most `height` above its foot. */
function stepsUp(figure: Figure, state: PlatformerState, tuning: Tuning, height: number): boolean {
  const { y } = figure;
  figure.move(0, -height);
  if (settles(figure, state, tuning, y - figure.y)) return true;
  figure.y = y;
  return false;
}

/** Stands a runner that started on a platform on the lowest one above its foot, up to a step over its head. */
function surfaces(figure: Figure, state: PlatformerState, tuning: Tuning, startX: number, startY: number): boolean {
  if (!isOnPlatform(figure, startX, startY)) return false;
  const { y, size, mask } = figure;
  const highest = y - 2 * size.halfHeight - tuning.step;
  while (figure.y > highest && figure.move(0, -mask.scale) === null) {
    if (settles(figure, state, tuning, mask.scale)) return true;
  }
  figure.y = y;
  return false;
}

/**
 * Stands the figure on what it has just come down on, if that holds it: floor, a cleft, or the edge of a step that it is
 * running over. Returns whether it does.
 */
export function standOn(
  figure: Figure,
  state: PlatformerState,
  tuning: Tuning,
  contact: Contact,
  isRunning: boolean,
): boolean {
  const { owner } = figure;
  const isOnFloor = isFloor(contact, tuning);
  if (!isOnFloor && !isWedged(figure, tuning, contact) && !(isRunning && liftOnto(figure, tuning, contact) > 0))
    return false;
  state.stance = 'ground';
  state.speedY = state.jumpSpeed = 0;
  state.gradient = isOnFloor ? 0 - contact.normalX / contact.normalY : 0;
  state.groundSpeed = owner === null ? figure.speedOn(contact.surface) : 1;
  figure.groundOwner = owner;
  return true;
}

/** Whether floor, or a side that faces the other way, keeps it from slipping down a steep side. */
function isWedged(figure: Figure, tuning: Tuning, side: Contact): boolean {
  const holder = findHolder(figure, side);
  return holder !== null && (holder.normalX * side.normalX < 0 || isFloor(holder, tuning));
}

/** What it meets as soon as it slips down a steep side. */
function findHolder(figure: Figure, { normalX, normalY }: Contact): Contact | null {
  const { x, y } = figure;
  const depth = WEDGE_DEPTH * figure.mask.scale * Math.sign(normalX);
  const holder = figure.move(-normalY * depth, normalX * depth);
  figure.x = x;
  figure.y = y;
  return holder;
}

/** How high to lift the figure to get it onto something too steep to stand on, or 0 if that is no step. */
function liftOnto(figure: Figure, tuning: Tuning, contact: Contact): number {
  const { mask, foot, channel, size } = figure;
  // On a slope, the foot of a round body is lower than the ground that it rests on.
  const holder = size.radius > 0 ? findHolder(figure, contact) : null;
  const base = holder !== null && isFloor(holder, tuning) ? Math.min(foot, holder.y) : foot;
  const highest = base - tuning.step - SPARE;
  const whole = foot - highest;
  if (canStepOnto(figure, tuning, contact, whole, highest)) return whole;
  // Under a low roof, there is room only for the step's own height.
  const x = contact.x - (Math.sign(contact.normalX) * mask.scale) / 2;
  for (let top = Math.ceil(foot / mask.scale - 1 - SPARE) * mask.scale; foot - top < whole; top -= mask.scale) {
    if (mask.pickColor(x, top - mask.scale / 2).blocks.includes(channel)) continue;
    return canStepOnto(figure, tuning, contact, foot - top, highest) ? foot - top : 0;
  }
  return 0;
}

/** Whether it then finds floor on top, no higher than `highest`. */
function canStepOnto(figure: Figure, tuning: Tuning, contact: Contact, lift: number, highest: number): boolean {
  const { x, y, size } = figure;
  const inset = size.halfWidth - Math.abs(contact.x - x);
  const toEdge = Math.max(0, STANDING_INSET * size.radius - inset);
  // A round body touches a slope well above its foot, so a lip at the bottom of one is judged by its own height.
  const isLowEdge = contact.normalY < 0 && contact.y >= highest;
  return LOOKS_AHEAD.some((look) => {
    const ahead = toEdge + look * figure.mask.scale;
    figure.move(0, -lift);
    figure.move(contact.normalX < 0 ? ahead : -ahead, 0);
    const top = Math.abs(figure.x - x) > SPARE ? figure.move(0, y + SPARE - figure.y) : null;
    figure.x = x;
    figure.y = y;
    return top !== null && isFloor(top, tuning) && (isLowEdge || top.y >= highest);
  });
}
