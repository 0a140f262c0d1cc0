import { classifyMask, type MaskOptions } from '../classify/create-mask.js';
import { throwErrors } from '../core/errors.js';
import type { Mask } from '../mask/mask.js';
import type { DefaultPalette, Palette, SurfaceName } from '../palette/palette.js';
import { loadPixels } from './image.js';
import { describeSource, type Source } from './source.js';

/** Reads a PNG, BMP, JPEG, GIF or WebP file as a mask. */
export async function loadMask<P extends Palette = DefaultPalette>(
  source: Source,
  options?: MaskOptions<P>,
): Promise<Mask<SurfaceName<P>>> {
  const { palette, scale } = options ?? {};
  const pixels = await loadPixels(source, { scale, allowRgb: true });
  const { mask, findings } = classifyMask(pixels, { palette, scale, file: describeSource(source) });
  throwErrors(findings);
  return mask;
}
