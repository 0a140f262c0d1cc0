import { Collider } from '../../geometry/collider.js';
import { type CheckedBody, isSameShape } from '../actors/body.js';
import type { Walker } from '../routes/walk-state.js';

/** Holds one body's shape in map pixels. Most of a crowd are alike, so it seldom has to read another. */
export class LastShape {
  private readonly collider = new Collider(0);
  private body?: CheckedBody;

  of(body: CheckedBody): Collider {
    if (body !== this.body && !(this.body && isSameShape(body, this.body))) this.collider.setShape(body, 1);
    this.body = body;
    return this.collider;
  }
}

export const ownShape: LastShape = /* @__PURE__ */ new LastShape();

/** Half the body's lesser side, or a mask pixel if that is more. */
export function sizeOf({ body, liveMap }: Walker): number {
  const { halfWidth, halfHeight } = ownShape.of(body);
  return Math.max(liveMap.mask.scale, Math.min(halfWidth, halfHeight));
}

/** `distanceBetween` meets so many kinds of object that engines read them slowly, which a crowd's every step would feel. */
export function lengthOf(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}
