import { UNSET } from '../../core/unset.js';
import type { Walker } from '../routes/walk-state.js';

/** A gap this small is a touch, in map pixels. */
export const TOUCH = 1e-6;
/** How far rounding may take a step past a plane, in map pixels. */
const ROUNDING = 1e-13;
const PASSES = 4;

/** What a neighbour lies wholly behind. */
export class Plane {
  other!: Walker;
  normalX: number = UNSET;
  normalY: number = UNSET;
  gap: number = UNSET;
  /** The way to give room, and how far the step should go that way. Negative lets it come nearer. */
  awayX: number = UNSET;
  awayY: number = UNSET;
  least: number = UNSET;
}

/** A walker's step, and the planes round it. */
export class Step {
  x: number = UNSET;
  y: number = UNSET;
  /** The longest that it may be. */
  stride: number = UNSET;
  /** The first `count` are in use. */
  readonly planes: Plane[] = [];
  count = 0;

  /** Returns a plane to fill in. */
  addPlane(): Plane {
    this.planes[this.count] ??= new Plane();
    return this.planes[this.count++];
  }

  /** Numbers that are not of one angle scale it too. */
  turn(cosine: number, sine: number): void {
    const { x, y } = this;
    this.x = x * cosine - y * sine;
    this.y = x * sine + y * cosine;
  }

  /** The fraction of it that crosses no plane. */
  get freeFraction(): number {
    let free = 1;
    for (let i = 0; i < this.count; i++) {
      const { normalX, normalY, gap } = this.planes[i];
      const inward = -this.x * normalX - this.y * normalY;
      if (inward * free > gap + ROUNDING) free = gap / inward;
    }
    return free;
  }

  /** Makes it give room as well as it can, and run along the planes that it would cross. */
  giveRoom(): void {
    const { planes, count } = this;
    let { x, y } = this;
    for (let pass = 0, lacks = 1; pass < PASSES && lacks > TOUCH; pass++) {
      lacks = 0;
      for (let i = 0; i < count; i++) {
        const { awayX, awayY, least } = planes[i];
        const lack = least - x * awayX - y * awayY;
        if (lack <= 0) continue;
        x += lack * awayX;
        y += lack * awayY;
        lacks += lack;
      }
    }
    for (let i = 0; i < count; i++) {
      const { normalX, normalY, gap } = planes[i];
      const depth = Math.max(0, -gap - x * normalX - y * normalY);
      x += depth * normalX;
      y += depth * normalY;
    }
    this.x = x;
    this.y = y;
  }

  /** Stretches it by up to a factor, but keeps it within the stride and behind every plane. */
  fit(factor: number): void {
    // In a tick of no time, both are 0.
    this.turn(Math.min(factor, this.stride / lengthOf(this.x, this.y) || 0), 0);
    this.turn(this.freeFraction, 0);
  }
}

/** `distanceBetween` meets so many kinds of object that engines read them slowly, which a crowd's every step would feel. */
export function lengthOf(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}
