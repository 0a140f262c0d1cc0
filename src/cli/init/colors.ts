import cssColors from 'color-name';
import { classifyMask } from '../../classify/create-mask.js';
import type { LoadedImage } from '../../load/image.js';
import {
  colorDistance,
  formatColor,
  levelsOf,
  nearestInColor,
  parseColor,
  type Rgba,
  TRANSPARENT,
} from '../../palette/color.js';
import { type CompiledPalette, compilePalette, DEFAULT_TOLERANCE } from '../../palette/compile.js';
import type { Palette } from '../../palette/palette.js';
import type { Surface } from '../../palette/surface.js';

/** A mask with more unknown colours than this is taken to be painted over the art. */
export const MAX_COLORS = 16;
/** A colour this near a default one may have been meant as that. */
const NEAR = 64;

export const defaults: CompiledPalette = compilePalette();

/** The colours of a mask that a palette lacks: the most frequent first, and without the near copies of each. */
export function unknownColors(pixels: LoadedImage, palette: Palette): Rgba[] {
  const { unknownColors, palette: compiled } = classifyMask(pixels, { palette });
  const colors: Rgba[] = [];
  for (const unknown of unknownColors) {
    const color = parseColor(formatColor(unknown.color)) as Rgba;
    const isListed = compiled.swatches.some((swatch) => swatch.color === color);
    if (!isListed && colors.every((known) => colorDistance(known, color) > DEFAULT_TOLERANCE)) colors.push(color);
  }
  return colors;
}

/** The default surface whose colour is near this one. */
export function defaultNear(color: Rgba): Surface | undefined {
  const swatch = nearestInColor(color, defaults.swatches);
  return colorDistance(color, swatch.color) < NEAR ? defaults.surfaces[swatch.surface] : undefined;
}

/** The default surface that a colour suggests: the one that it is near, or a wall for a dark grey. */
export function suggestedBy(color: Rgba): Surface | undefined {
  const levels = levelsOf(color);
  const isDarkGrey = Math.max(...levels) < 128 && Math.max(...levels) - Math.min(...levels) < 24;
  return defaultNear(color) ?? (isDarkGrey ? defaults.surfaces[defaults.indexOf('obstacle')] : undefined);
}

/** The nearest CSS name. */
export function colorName(color: Rgba): string {
  if (color === TRANSPARENT) return 'transparent';
  const named = Object.keys(cssColors).map((name) => ({ name, color: parseColor(name) as Rgba }));
  return nearestInColor(color, named).name;
}
