import { MaskmapError, quote } from '../../core/errors.js';
import { countSurfaces } from '../../mask/coverage.js';
import { colorDistance, type Rgba } from '../../palette/color.js';
import type { CompiledPalette } from '../../palette/compile.js';
import { drawBand } from '../../tiles/picture.js';
import type { TileMap } from '../../tiles/tile-map.js';
import { encodePng } from '../png.js';

export function encodeArt(map: TileMap): Promise<Buffer> {
  const { width } = map;
  let band = new Uint8Array(0);
  return encodePng(map, (top, height) => {
    const length = width * height * 4;
    band = band.length === length ? band.fill(0) : new Uint8Array(length);
    drawBand(map, { width, height, data: band }, top);
    return band;
  });
}

/** An indexed image, with each surface in its first colour. */
export function encodeMaskImage({ mask, width, height }: TileMap, palette: CompiledPalette): Promise<Buffer> {
  const counts = countSurfaces(mask.grid);
  const first = counts.findIndex(Boolean);
  const colors = palette.listed.map((_, surface) => colorOf(counts[surface] ? surface : first, palette));
  return encodePng({ width, height, colors }, (top, height) => mask.read({ left: 0, top, width, height }).data);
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
