import { MaskmapError, quote } from '../../core/errors.js';
import { BLOCK_MASK, BLOCK_SHIFT, type Grid } from '../../mask/grid.js';
import { colorDistance, type Rgba } from '../../palette/color.js';
import type { CompiledPalette } from '../../palette/compile.js';
import { drawBand } from '../../tiles/picture.js';
import { surfacesIn } from '../../tiles/stamper.js';
import type { TileMap } from '../../tiles/tile-map.js';
import { bandHeight, encodePng } from '../png.js';

export function encodeArt(map: TileMap): Promise<Buffer> {
  const { width, height } = map;
  const length = width * 4;
  const data = new Uint8Array(length * bandHeight(width));
  return encodePng({ width, height }, (top, height, rows) => {
    drawBand(map, { width, height, data: data.fill(0) }, top);
    for (let y = 0; y < height; y++) rows.set(data.subarray(y * length, (y + 1) * length), y * (length + 1) + 1);
  });
}

/** An indexed image, with each surface in its first colour. */
export function encodeMaskImage(map: TileMap, palette: CompiledPalette): Promise<Buffer> {
  const { grid } = map.mask;
  const used = surfacesIn(grid);
  const [first] = used;
  const colors = palette.listed.map((_, surface) => colorOf(used.has(surface) ? surface : first, palette));
  return encodePng({ width: map.width, height: map.height, colors }, (top, height, rows) =>
    copyRows(grid, top, height, rows),
  );
}

/** The surfaces of a grid that has not been painted, four at a time, after the 0 that opens each row. */
function copyRows({ width, columns, table, base }: Grid, top: number, height: number, rows: Uint8Array): void {
  const [from, to] = [base, rows].map(({ buffer, byteOffset }) => new DataView(buffer, byteOffset));
  for (let y = top; y < top + height; y++) {
    const start = (y - top) * (width + 1) + 1;
    const blocks = (y >> BLOCK_SHIFT) * columns;
    const line = (y & BLOCK_MASK) << BLOCK_SHIFT;
    let x = 0;
    for (; x + 4 <= width; x += 4) {
      to.setInt32(start + x, from.getInt32(table[blocks + (x >> BLOCK_SHIFT)] + line + (x & BLOCK_MASK), true), true);
    }
    for (; x < width; x++) rows[start + x] = base[table[blocks + (x >> BLOCK_SHIFT)] + line + (x & BLOCK_MASK)];
  }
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
