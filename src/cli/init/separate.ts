import { classifyMask } from '../../classify/create-mask.js';
import { colorAt } from '../../classify/raster.js';
import type { LoadedImage } from '../../load/image.js';
import type { Mask } from '../../mask/mask.js';
import { colorDistance, formatColor, type Rgba } from '../../palette/color.js';
import { DEFAULT_TOLERANCE, TIGHT_TOLERANCE } from '../../palette/compile.js';
import { defaultPalette } from '../../palette/palette.js';
import { defaults, MAX_COLORS, suggestedBy, unknownColors } from './colors.js';

/** Samples along each side of the mask. */
const SAMPLES = 64;
/** Soft edges have faded this many pixels from a border. */
const MARGIN = 4;
/** The fraction of samples at which texture is art. */
const TEXTURED = 0.1;

/**
 * Lets the classifier tell painted colours from blends, by giving it each colour as a surface named for that colour.
 * On a mask painted over the art, `pointed` are among them, and one more surface takes the rest.
 */
export function separateColors(pixels: LoadedImage, pointed: readonly Rgba[]): { mask: Mask; hasArt: boolean } {
  const unknown = unknownColors(pixels, defaultPalette);
  const colors = [...defaults.swatches.map(({ color }) => color), ...unknown.slice(0, MAX_COLORS)];
  if (unknown.length <= MAX_COLORS) {
    const { mask } = classifyMask(pixels, { palette: surfacesFor(colors) });
    if (unknown.length === 0 || !isTextured(pixels, mask)) return { mask, hasArt: false };
  }
  const palette = { ...surfacesFor([...colors, ...pointed]), walkable: 'other' };
  return { mask: classifyMask(pixels, { palette }).mask, hasArt: true };
}

function surfacesFor(colors: readonly Rgba[]): Record<string, { color: string; kind: string }> {
  return Object.fromEntries(
    colors.map((color) => {
      const kind = suggestedBy(color)?.name === 'obstacle' ? 'obstacle' : 'walkable';
      return [formatColor(color), { color: formatColor(color), kind }];
    }),
  );
}

/** Whether colours vary well inside their patches, as in a picture. A mask's paint is flat. */
function isTextured(pixels: LoadedImage, { grid }: Mask): boolean {
  const noise = pixels.lossy ? DEFAULT_TOLERANCE / 2 : TIGHT_TOLERANCE;
  let textured = 0;
  for (let i = 0; i < SAMPLES * SAMPLES; i++) {
    const x = Math.floor(((i % SAMPLES) / SAMPLES) * grid.width);
    const y = Math.floor((i / SAMPLES / SAMPLES) * grid.height);
    const steps = [-MARGIN, 0, MARGIN];
    const isInside = steps.every((dx) => steps.every((dy) => grid.at(x + dx, y + dy) === grid.at(x, y)));
    if (isInside && colorDistance(colorAt(pixels, x - 1, y - 1), colorAt(pixels, x + 1, y + 1)) > noise) textured++;
  }
  return textured > TEXTURED * SAMPLES * SAMPLES;
}
