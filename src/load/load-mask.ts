import { type Classified, type ClassifyOptions, classifyMask, type MaskOptions } from '../classify/create-mask.js';
import { throwErrors } from '../core/errors.js';
import type { Mask } from '../mask/mask.js';
import type { DefaultPalette, Palette, SurfaceName } from '../palette/palette.js';
import { type LoadedImage, loadPixels } from './image.js';
import { describeSource, type Source } from './source.js';

/** Reads a PNG, BMP, JPEG, GIF or WebP file as a mask. */
export async function loadMask<P extends Palette = DefaultPalette>(
  source: Source,
  options?: MaskOptions<P>,
): Promise<Mask<SurfaceName<P>>> {
  const { palette, scale } = options ?? {};
  const { mask, findings } = await classifyFile<P>(source, { palette, scale, file: describeSource(source) });
  throwErrors(findings);
  return mask;
}

/** `loadMask`, returning what is wrong with the colours instead of throwing it. */
export async function classifyFile<P extends Palette>(
  source: Source,
  options: ClassifyOptions<P>,
): Promise<Classified<SurfaceName<P>> & { pixels: LoadedImage }> {
  const pixels = await loadPixels(source, { scale: options.scale, name: options.file, allowRgb: true });
  return { ...classifyMask(pixels, options), pixels };
}
