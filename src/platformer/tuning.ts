import { unitAt } from '../core/angles.js';
import type { PlatformerOptions } from '../world/level/definition.js';

/** A chord may be this many degrees steeper than the slope that was drawn. */
const CHORD_ERROR = 3.5;
/** By default, full speed is reached in a twentieth of a second, and the fastest fall in two thirds of one. */
const ACCELERATION_PER_SPEED = 20;
const FALL_PER_GRAVITY = 2 / 3;

/** The options with their defaults, and what follows from them. */
export interface Tuning extends Required<PlatformerOptions> {
  takeOffSpeed: number;
  /** Ground is what has a normal at least this far up. */
  floorNormalY: number;
  /** How far the steepest ground falls for each pixel across. */
  maxGradient: number;
}

export function tune(options: PlatformerOptions = {}): Tuning {
  const { speed = 120, jump = 60, gravity = 900, maxSlope = 50, step = 4 } = options;
  const { acceleration = ACCELERATION_PER_SPEED * speed, maxFall = FALL_PER_GRAVITY * gravity } = options;
  const { x: cosine, y: sine } = unitAt((Math.min(89, maxSlope + CHORD_ERROR) * Math.PI) / 180);
  return {
    speed,
    jump,
    gravity,
    maxSlope,
    step,
    acceleration,
    maxFall,
    takeOffSpeed: Math.sqrt(2 * gravity * jump),
    floorNormalY: -cosine,
    maxGradient: sine / cosine,
  };
}
