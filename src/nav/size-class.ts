import type { BodyShape } from '../core/shapes.js';
import { resize } from '../geometry/sizes.js';

/** A narrower body, in map pixels, would grow by more than a tenth. */
const LEAST_ROUNDED = 10;

/**
 * The nearest shape that is a whole number of pixels across, larger (`sign` 1) or smaller (-1), whose navmesh bodies of
 * many sizes can share. It stops at whole mask pixels too, so that rounding up shuts no horizontal or vertical door.
 */
export function sizeClassOf(shape: BodyShape, scale: number, sign: 1 | -1): BodyShape {
  return resize(shape, (size) =>
    size < LEAST_ROUNDED ? size : sign * Math.min(Math.ceil(sign * size), Math.ceil((sign * size) / scale) * scale),
  );
}
