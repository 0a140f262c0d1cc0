import { type BodyShape, turningRadius } from '../core/shapes.js';

/** The circle or box that a shape needs in order to face any way, with each of its sizes across changed. */
export function resize(shape: BodyShape, change = (across: number): number => across): BodyShape {
  const { width = 0, height = 0, channel = 'ground' } = shape;
  const radius = turningRadius(shape);
  if (radius !== undefined) return { radius: change(2 * radius) / 2, channel };
  return { width: change(width), height: change(height), channel };
}

/** Whether the same walls stop both in the same places. Both must state their channels. */
export function isSameShape(a: BodyShape, b: BodyShape): boolean {
  const isSameSize = a.radius === b.radius && a.width === b.width && a.height === b.height;
  return isSameSize && a.axis?.x === b.axis?.x && a.axis?.y === b.axis?.y && a.channel === b.channel;
}

/** How far a shape extends from its centre, at most. */
export function outerRadius(shape: BodyShape): number {
  const { width = 0, height = 0 } = shape;
  return turningRadius(shape) ?? Math.sqrt(width * width + height * height) / 2;
}
