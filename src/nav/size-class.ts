import { type BodyShape, turningRadius } from '../core/shapes.js';

/** A narrower body, in map pixels, would grow by more than a tenth. */
const LEAST_ROUNDED = 10;

/**
 * The nearest shape that is a whole number of pixels across, larger (`sign` 1) or smaller (-1), whose navmesh bodies of
 * many sizes can share. It is the very same object if that needs no rounding.
 */
export function sizeClassOf(shape: BodyShape, scale: number, sign: 1 | -1): BodyShape {
  const { width = 0, height = 0, channel } = shape;
  const radius = turningRadius(shape);
  const across = roundSize(radius === undefined ? width : 2 * radius, scale, sign);
  if (radius !== undefined) return across === 2 * radius ? shape : { radius: across / 2, channel };
  const tall = roundSize(height, scale, sign);
  return across === width && tall === height ? shape : { width: across, height: tall, channel };
}

/** It stops at whole mask pixels too, so that rounding up shuts no horizontal or vertical door. */
function roundSize(size: number, scale: number, sign: number): number {
  return size < LEAST_ROUNDED
    ? size
    : sign * Math.min(Math.ceil(sign * size), Math.ceil((sign * size) / scale) * scale);
}
