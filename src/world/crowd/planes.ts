import { UNSET } from '../../core/unset.js';
import { lengthOf } from './shapes.js';

/** A gap this small is a touch, in map pixels. */
export const TOUCH = 1e-6;
/** How far rounding may take a step past a plane, in map pixels. */
const ROUNDING = 1e-13;
const PASSES = 4;

/** What a neighbour or a wall lies wholly behind. */
export class Plane {
  normalX: number = UNSET;
  normalY: number = UNSET;
  gap: number = UNSET;
  /** The way to give room, and how far the step should go that way. Negative lets it come nearer. */
  awayX: number = UNSET;
  awayY: number = UNSET;
  least: number = UNSET;
}

/** The planes round one walker, and the step that they leave it. */
export class Planes {
  /** The first `count` are in use. */
  readonly all: Plane[] = [];
  count = 0;
  wantedX: number = UNSET;
  wantedY: number = UNSET;
  /** The longest that the step may be. */
  stride: number = UNSET;
  x: number = UNSET;
  y: number = UNSET;

  /** Returns a plane to fill in. */
  add(): Plane {
    if (this.count === this.all.length) this.all.push(new Plane());
    return this.all[this.count++];
  }

  allows(x: number, y: number): boolean {
    for (let i = 0; i < this.count; i++) {
      const { normalX, normalY, gap } = this.all[i];
      if (x * normalX + y * normalY < -gap - 10 * ROUNDING) return false;
    }
    return true;
  }

  /** Makes a step of the one wanted, which gives room as well as it can, and never crosses a plane. */
  clip(): void {
    const { all, count } = this;
    let x = this.wantedX;
    let y = this.wantedY;
    for (let pass = 0, lacks = 1; pass < PASSES && lacks > TOUCH; pass++) {
      lacks = 0;
      for (let i = 0; i < count; i++) {
        const { awayX, awayY, least } = all[i];
        const lack = least - x * awayX - y * awayY;
        if (lack <= 0) continue;
        x += lack * awayX;
        y += lack * awayY;
        lacks += lack;
      }
    }
    for (let i = 0; i < count; i++) {
      const { normalX, normalY, gap } = all[i];
      const depth = -gap - x * normalX - y * normalY;
      if (depth <= 0) continue;
      x += depth * normalX;
      y += depth * normalY;
    }
    let kept = Math.min(1, this.stride / lengthOf(x, y) || 0);
    for (let i = 0; i < count; i++) {
      const { normalX, normalY, gap } = all[i];
      const inward = -x * normalX - y * normalY;
      if (inward * kept > gap + ROUNDING) kept = gap / inward;
    }
    this.x = x * kept;
    this.y = y * kept;
  }

  /** Clips again, with a wall that the step met. Returns false, and keeps the step, if little would be left of it. */
  addWall({ normalX, normalY, fraction }: { normalX: number; normalY: number; fraction: number }): boolean {
    const { x, y } = this;
    const wall = this.add();
    wall.normalX = wall.awayX = normalX;
    wall.normalY = wall.awayY = normalY;
    wall.gap = Math.max(0, -fraction * (x * normalX + y * normalY) - TOUCH);
    wall.least = -wall.gap;
    this.clip();
    if (4 * lengthOf(this.x, this.y) > lengthOf(x, y)) return true;
    this.x = x;
    this.y = y;
    return false;
  }
}
