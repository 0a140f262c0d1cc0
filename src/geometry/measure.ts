import { type BodyShape, turningRadius } from '../core/shapes.js';
import type { Collider } from './collider.js';

// As in paths, a capsule counts here as the circle round it.

/** The body as paths plan for it. */
export function asPlanned<Shape extends BodyShape>(shape: Shape): Shape {
  return shape.axis ? { ...shape, radius: turningRadius(shape), axis: undefined } : shape;
}

/** A body's width and height. */
export function sizeOf(shape: BodyShape): [width: number, height: number] {
  const { width = 0, height = 0 } = shape;
  const radius = turningRadius(shape);
  return radius === undefined ? [width, height] : [2 * radius, 2 * radius];
}

/** The shape with a margin all round. */
export function grownBy(shape: BodyShape, margin: number): BodyShape {
  const [width, height] = sizeOf(shape).map((side) => side + 2 * margin);
  return shape.radius === undefined ? { width, height } : { radius: width / 2 };
}

/**
 * The factor by which a circle or a box must be scaled to touch a place, given from its centre. With `bevel`, a box's
 * corners are cut back by that fraction.
 */
export function gauge({ hasCore, halfWidth, halfHeight }: Collider, x: number, y: number, bevel = 0): number {
  const across = Math.abs(x) / halfWidth;
  const down = Math.abs(y) / halfHeight;
  return hasCore ? Math.max(across, down) + bevel * Math.min(across, down) : Math.sqrt(across * across + down * down);
}
