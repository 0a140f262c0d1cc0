import { MaskmapError, quote } from '../../core/errors.js';
import type { Mask } from '../../mask/mask.js';
import { colorDistance, type Rgba } from '../../palette/color.js';
import type { CompiledPalette } from '../../palette/compile.js';
import { drawBand } from '../../tiles/picture.js';
import type { TileMap } from '../../tiles/tile-map.js';
import { encodePng } from '../../validate/png.js';

export function encodeArt(map: TileMap): Promise<Buffer> {
  return encodePng(map, (top, height, rows) => drawBand(map, { width: map.width, height, data: rows.fill(0) }, top));
}

/** An indexed image, with each of the surfaces that are `present` in its first colour. */
export function encodeMaskImage(mask: Mask, palette: CompiledPalette, present: readonly number[]): Promise<Buffer> {
  const { width, height } = mask;
  const colors = palette.listed.map((_, surface) =>
    colorOf(present.includes(surface) ? surface : Math.min(...present), palette),
  );
  return encodePng({ width, height, colors }, (top, height, rows) =>
    rows.set(mask.read({ left: 0, top, width, height }).data),
  );
}

function colorOf(surface: number, { swatches, surfaces, other }: CompiledPalette): Rgba {
  const own = swatches.find((swatch) => swatch.surface === surface);
  if (own) return own.color;
  const isFree = (color: Rgba): boolean => swatches.every((one) => colorDistance(color, one.color) > one.tolerance);
  const spare = [0, ...Array.from({ length: 256 }, (_, i) => ~(i * 0x010101))].find(isFree);
  if (surface === other && spare !== undefined) return spare;
  const message = `The surface ${quote(surfaces[surface].name)} has no colour to be drawn in. Give it one in the palette.`;
  throw new MaskmapError('invalid-palette', message);
}
