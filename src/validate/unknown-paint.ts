import type { Classified } from '../classify/create-mask.js';
import { colorAt, type Raster } from '../classify/raster.js';
import type { Point } from '../core/shapes.js';
import { colorDistance } from '../palette/color.js';
import { DEFAULT_TOLERANCE } from '../palette/compile.js';

/** How far the blends on a patch's rim lie from its own colour, in mask pixels. */
const RIM = 2;

/** Tells whether a place lies on or right beside an unknown colour. Undefined when the mask has none. */
export function unknownPaint(
  pixels: Raster,
  { mask, unknownColors }: Classified,
): ((place: Point) => boolean) | undefined {
  if (unknownColors.length === 0) return undefined;
  const isUnknown = (x: number, y: number): boolean =>
    x >= 0 &&
    y >= 0 &&
    x < pixels.width &&
    y < pixels.height &&
    unknownColors.some(({ color }) => colorDistance(color, colorAt(pixels, x, y)) < DEFAULT_TOLERANCE);
  return (place) => {
    const [x, y] = [Math.floor(place.x / mask.scale), Math.floor(place.y / mask.scale)];
    return [-RIM, 0, RIM].some((dy) => [-RIM, 0, RIM].some((dx) => isUnknown(x + dx, y + dy)));
  };
}
