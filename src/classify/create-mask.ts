import { invalidArgument, throwErrors } from '../core/errors.js';
import type { Finding } from '../core/findings.js';
import { checkSize } from '../core/limits.js';
import { isRecord } from '../core/schema.js';
import type { Pixels } from '../core/shapes.js';
import { Mask } from '../mask/mask.js';
import { colorDistance, nearestInColor } from '../palette/color.js';
import { type CompiledPalette, compilePalette, DEFAULT_TOLERANCE } from '../palette/compile.js';
import type { DefaultPalette, Palette, SurfaceName } from '../palette/palette.js';
import { adviseWalls, describeUnknown, type PalettePlace } from './advice.js';
import { type Classification, classify } from './classify.js';
import { findMisreadWalls } from './misread-walls.js';
import type { Raster } from './raster.js';

/** A paint program's own red, such as #ed1c24, lies this near to the pure one. */
const SAME_HUE = 2 * DEFAULT_TOLERANCE;

export interface MaskOptions<P extends Palette = Palette> {
  /** The whole palette. The default is `defaultPalette`. */
  palette?: P;
  /** Map pixels to a mask pixel, for a mask painted smaller than its map. */
  scale?: number;
}

export interface ClassifyOptions<P extends Palette = Palette> extends MaskOptions<P> {
  /** Named in findings and errors. */
  file?: string;
  /** The world's map that it is for. */
  map?: string;
  /** What advice about the palette is worded for. The default is `world` with a `map`, else `option`. */
  palettePlace?: PalettePlace;
}

export interface Classified<Name extends string = string> extends Classification {
  /** Usable whatever the findings: an unknown colour is read as the nearest surface. */
  mask: Mask<Name>;
  findings: Finding[];
  palette: CompiledPalette;
}

/** Turns RGBA bytes, as in `ImageData`, into a mask. */
export function createMask<P extends Palette = DefaultPalette>(
  pixels: Pixels,
  options?: MaskOptions<P>,
): Mask<SurfaceName<P>> {
  const { mask, findings } = classifyMask(pixels, options);
  throwErrors(findings);
  return mask;
}

/** `createMask`, returning what is wrong with the colours instead of throwing it. */
export function classifyMask<P extends Palette = DefaultPalette>(
  pixels: Raster,
  options?: ClassifyOptions<P>,
): Classified<SurfaceName<P>> {
  const { scale = 1, file, map, palettePlace = map === undefined ? 'option' : 'world' } = options ?? {};
  const palette = compilePalette(options?.palette);
  const { width, height, data, isRgb, lossy } = pixels ?? {};
  for (const [field, side] of Object.entries({ width, height })) {
    if (!(Number.isInteger(side) && side > 0)) throw invalidArgument(field, side, 'a whole number above 0');
  }
  checkSize(file ?? 'The mask', width, height, scale);
  const length = width * height * (isRgb ? 3 : 4);
  if (!(data?.BYTES_PER_ELEMENT === 1 && data.length === length)) {
    throw invalidArgument('data', data, `a Uint8Array or Uint8ClampedArray of ${length} bytes, RGBA for each pixel`);
  }
  const classification = classify({ width, height, data, isRgb, lossy }, palette, scale);
  const { grid, unknownColors } = classification;
  const asFlag = palettePlace === 'flag' && !Object.values(options?.palette ?? {}).some(isRecord);
  const findings: Finding[] = unknownColors.map((one) => ({ ...describeUnknown(one, palette, scale, asFlag), file }));
  const mask = new Mask<SurfaceName<P>>(grid, palette, scale);
  const classified = { ...classification, mask, findings, palette };
  const walls = options?.palette === undefined ? findMisreadWalls(pixels, mask, palette, unknownColors) : [];
  if (walls.length > 0) {
    const message = adviseWalls(walls, classified, palettePlace);
    const [color] = walls[0].colors;
    // The first finding names the error, and a colour far from every default one is above all unknown.
    const rank = colorDistance(color, nearestInColor(color, palette.swatches).color) <= SAME_HUE ? 0 : 1;
    findings.splice(rank, 0, { rule: 'no-walls', severity: 'error', message, file });
  }
  return classified;
}
