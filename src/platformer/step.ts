import { fly } from './air.js';
import { climb, grabsLadder } from './climb.js';
import type { Figure } from './figure.js';
import { run } from './ground.js';
import { sinks } from './platforms.js';
import type { PlatformerState } from './state.js';
import type { Tuning } from './tuning.js';

export interface PlatformerInput {
  /** From -1, left, to 1, right. */
  x?: number;
  /** From -1, up, to 1, down: for ladders, and with `jump` for dropping through a platform. */
  y?: number;
  /** True while the key is held. */
  jump?: boolean;
}

/** The longest time that one step should be given, in seconds. */
export const MAX_STEP_TIME: number = 1 / 29;
/** How long after leaving a ledge, or before landing, a jump counts, in seconds. */
const GRACE = 0.1;
/** What letting go of jump leaves of the speed upwards. */
const JUMP_CUT = 0.5;
/** A stick must be pushed this far up or down to take a ladder or drop through a platform. */
const DEAD_ZONE = 0.5;
/** Above its own speed, as after a blast, it slows this much more gently unless it brakes. */
const COASTING = 0.25;

/** Lets `dt` seconds pass for a figure that fits where it is. */
export function step(
  figure: Figure,
  state: PlatformerState,
  tuning: Tuning,
  input: Required<PlatformerInput>,
  dt: number,
): void {
  const vertical = Math.abs(input.y) < DEAD_ZONE ? 0 : input.y;
  // The game may have set the speed.
  if (state.speedY !== state.jumpSpeed) state.jumpSpeed = 0;
  if (state.stance === 'ground' && state.speedY < 0) {
    state.stance = 'air';
    state.ledgeGrace = 0;
  }
  if (state.stance !== 'ladder' && grabsLadder(figure, state, tuning, vertical)) state.stance = 'ladder';
  takeJump(figure, state, tuning, input.jump, vertical > 0, dt);

  const pace = figure.speedAt(0);
  if (state.stance === 'ladder') {
    state.speedX = input.x * tuning.speed;
    state.speedY = input.y * tuning.speed;
    climb(figure, state, tuning, state.speedX * dt * pace, state.speedY * dt * pace);
  } else if (state.stance === 'ground') {
    const underfoot = figure.speedAt(figure.size.halfHeight - figure.mask.scale / 2);
    const footing = pace !== 1 ? pace : underfoot !== 1 ? underfoot : state.groundSpeed;
    run(figure, state, tuning, accelerate(state, tuning, input.x, dt) * footing);
  } else {
    const dx = accelerate(state, tuning, input.x, dt);
    fly(figure, state, tuning, dx * pace, drop(state, tuning, dt) * pace);
  }
}

function takeJump(
  figure: Figure,
  state: PlatformerState,
  tuning: Tuning,
  isHeld: boolean,
  isDown: boolean,
  dt: number,
): void {
  if (isHeld && !state.isJumpHeld) state.pressGrace = GRACE;
  if (state.stance !== 'air') state.ledgeGrace = GRACE;
  state.isJumpHeld = isHeld;
  if (state.pressGrace > 0 && state.ledgeGrace > 0) {
    const isDropping = isDown && (state.stance === 'ladder' || (state.stance === 'ground' && sinks(figure)));
    state.speedY = state.jumpSpeed = isDropping ? 0 : 0 - tuning.takeOffSpeed;
    state.stance = 'air';
    state.pressGrace = state.ledgeGrace = 0;
  } else if (!isHeld && state.jumpSpeed < 0) {
    state.speedY *= JUMP_CUT;
    state.jumpSpeed = 0;
  }
  state.pressGrace = Math.max(0, state.pressGrace - dt);
  state.ledgeGrace = Math.max(0, state.ledgeGrace - dt);
}

// Each of these changes a speed at an even rate up to a limit, and gives the exact distance, which no frame rate alters.

function accelerate(state: PlatformerState, { speed, acceleration }: Tuning, direction: number, dt: number): number {
  const from = state.speedX;
  const isCoasting = Math.abs(from) > speed && from * direction >= 0;
  const target = isCoasting ? Math.sign(from) * speed : direction * speed;
  state.speedX = approach(from, target, (isCoasting ? COASTING : 1) * acceleration * dt);
  return distanceCovered(from, state.speedX, (isCoasting ? COASTING : 1) * acceleration, dt);
}

function drop(state: PlatformerState, { gravity, maxFall }: Tuning, dt: number): number {
  const from = state.speedY;
  state.speedY = approach(from, maxFall, gravity * dt);
  if (state.jumpSpeed < 0) state.jumpSpeed = Math.min(0, state.speedY);
  return distanceCovered(from, state.speedY, gravity, dt);
}

function approach(from: number, target: number, most: number): number {
  return Math.abs(target - from) <= most ? target + 0 : from + Math.sign(target - from) * most;
}

function distanceCovered(from: number, to: number, rate: number, dt: number): number {
  return to * dt + ((from - to) * Math.abs(to - from)) / (2 * rate);
}
