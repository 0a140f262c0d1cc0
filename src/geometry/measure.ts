import { type BodyShape, turningRadius } from '../core/shapes.js';
import { Collider } from './collider.js';

/** The body as paths plan for it: a capsule is the circle round it. */
export function asPlanned<Shape extends BodyShape>(shape: Shape): Shape {
  return shape.axis ? { ...shape, radius: turningRadius(shape), axis: undefined } : shape;
}

/** A body's width and height, as paths plan for it. */
export function sizeOf(shape: BodyShape): [width: number, height: number] {
  const { width = 0, height = 0 } = shape;
  const radius = turningRadius(shape);
  return radius === undefined ? [width, height] : [2 * radius, 2 * radius];
}

/** `16 px wide`, `12×20 px` or `a point`. A capsule is measured as it lies. */
export function sizeName(shape: BodyShape): string {
  const { isPoint, hasCore, radius, halfWidth, halfHeight } = new Collider(0).setShape(shape, 1);
  const [width, height] = [halfWidth, halfHeight].map((half) => Number((2 * half).toFixed(1)));
  if (isPoint) return 'a point';
  return hasCore ? `${radius ? 'a capsule, ' : ''}${width}×${height} px` : `${width} px wide`;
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
