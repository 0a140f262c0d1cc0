import { classifyMask } from '../classify/create-mask.js';
import { remember } from '../core/collections.js';
import { invalidArgument, MaskmapError, throwErrors } from '../core/errors.js';
import { checkSize, MAX_SIDE } from '../core/limits.js';
import { type Cutting, cutSheet, type Rect, type Size } from '../core/rects.js';
import { anything, collection, fields, type Schema, whole } from '../core/schema.js';
import type { Pixels } from '../core/shapes.js';
import type { Grid } from '../mask/grid.js';
import { compilePalette } from '../palette/compile.js';
import { type DefaultPalette, defaultPalette, type Palette, type SurfaceName } from '../palette/palette.js';
import type { SurfaceTable } from '../palette/surface.js';
import { checkOptions } from './files.js';
import { createMeter } from './limits.js';
import { drawPicture } from './picture.js';
import { floorOf, Stamp, Stamper, surfaceOnMap } from './stamper.js';
import type { Tile, TileMap } from './tile-map.js';
import { shift } from './transform.js';

/** A map as rows of tile numbers. */
export interface TileArray<Image = Pixels, P extends Palette = Palette> {
  /** A number below `firstTile` leaves its cell empty. */
  tiles: readonly ArrayLike<number>[];
  tileWidth: number;
  /** The default is `tileWidth`. */
  tileHeight?: number;
  /** A strip or a sheet of tiles, numbered row by row. */
  image?: Image;
  /** A mask painted over `image`. */
  mask?: Image;
  /** Surfaces by tile number. They win over `mask`. */
  surfaces?: Readonly<Record<number, NoInfer<SurfaceName<P>> | (string & {})>>;
  /** The number of the image's first tile. The default is 0. */
  firstTile?: number;
  /** Pixels before the image's first column and row. */
  margin?: number;
  /** Pixels between the image's tiles. */
  spacing?: number;
  palette?: P;
}

const MAX_NUMBER = 2 ** 31 - 1;

function arraySchema(): Schema {
  const [side, gap] = [whole(1, MAX_SIDE), whole(0, MAX_SIDE)];
  const row = {
    expected: 'an array of tile numbers',
    accepts: (is: unknown): boolean => Array.isArray(is) || ArrayBuffer.isView(is),
  };
  const hasRows = (rows: unknown): boolean => Array.isArray(rows) && row.accepts(rows[0]) && rows[0].length > 0;
  const tiles = { item: row, expected: 'an array of rows, each an array of tile numbers', accepts: hasRows };
  const isRgba = (is: Pixels): boolean =>
    is?.data?.BYTES_PER_ELEMENT === 1 && is.data.length === is.width * is.height * 4;
  const pixels = { expected: 'RGBA pixels, as in ImageData. To read a file, call loadTileMap', accepts: isRgba };
  const surfaces = { ...collection, expected: 'an object such as { 1: "obstacle" }' };
  const cutting = { tileHeight: side, margin: gap, spacing: gap, firstTile: gap };
  return fields({ tiles, tileWidth: side }, { ...cutting, image: pixels, mask: pixels, surfaces, palette: anything });
}

/** Assembles a map from rows of tile numbers. */
export function createTileMap<P extends Palette = DefaultPalette>(
  definition: TileArray<Pixels, P>,
): TileMap<SurfaceName<P>> {
  checkOptions('definition', arraySchema(), definition);
  const { image, mask, tileWidth, tileHeight = tileWidth, margin = 0, spacing = 0, firstTile = 0 } = definition;
  if (image && mask && (image.width !== mask.width || image.height !== mask.height)) {
    const sizes = `mask is ${mask.width}×${mask.height} px, but image is ${image.width}×${image.height} px`;
    throw new MaskmapError('size-mismatch', `${sizes}. Paint the mask tileset over the art, at the same size.`);
  }
  const cutting: Cutting = { width: tileWidth, height: tileHeight, margin, spacing };
  const tileset = image ?? mask;
  const sheet = tileset && cutSheet(tileset, cutting);
  const lastTile = sheet ? firstTile + sheet.columns * sheet.rows - 1 : MAX_NUMBER;
  const { columns, rows, numbers } = readNumbers(definition.tiles, cutting, lastTile);
  const [width, height] = [columns * tileWidth, rows * tileHeight];

  const palette = compilePalette(definition.palette);
  const table = readTable(definition.surfaces, palette);
  // Naming the palette says that a tileset need not have walls, as a map must.
  const colors = definition.palette ?? defaultPalette;
  const painted = mask && classifyMask(mask, { palette: colors, file: 'mask' });
  if (painted) throwErrors(painted.findings);
  const flat = new Map<number, Stamp>();
  const stampOf = (number: number): Stamp => {
    if (painted && sheet && number >= firstTile && !table.has(number)) {
      return paintedStamp(painted.grid, sheet.source(number - firstTile));
    }
    const surface = table.get(number) ?? floorOf(palette);
    return remember(flat, surface, () => flatStamp(surface, cutting));
  };
  const stamper = new Stamper(width, height, palette, floorOf(palette));
  const stamps = new Map<number, Stamp>();
  numbers.forEach((number, index) => {
    const stamp = stamps.get(number) ?? remember(stamps, number, () => stampOf(number));
    stamper.stamp(stamp, (index % columns) * tileWidth, Math.floor(index / columns) * tileHeight);
  });

  const tiles = new Map<number, Tile>();
  const map: TileMap<SurfaceName<P>> = {
    width,
    height,
    tileWidth,
    tileHeight,
    mask: stamper.finish(),
    tile(number) {
      if (!(image && sheet && Number.isInteger(number) && number >= firstTile && number <= lastTile)) return null;
      return remember(tiles, number, () => ({ image, source: sheet.source(number - firstTile) }));
    },
    forEachTile(visit, view = { left: 0, top: 0, right: width, bottom: height }) {
      const [left, right] = [Math.max(0, Math.floor(view.left / tileWidth)), Math.min(columns, view.right / tileWidth)];
      const bottom = Math.min(rows, view.bottom / tileHeight);
      for (let row = Math.max(0, Math.floor(view.top / tileHeight)); row < bottom; row++) {
        for (let column = left; column < right; column++) {
          const tile = map.tile(numbers[row * columns + column]);
          if (tile) visit(tile, shift(column * tileWidth, row * tileHeight), 1);
        }
      }
    },
    picture() {
      if (!image) throw invalidArgument('image', image, 'the strip or sheet of tiles to draw the picture with');
      return drawPicture(map);
    },
  };
  return map;
}

function readNumbers(
  tiles: TileArray['tiles'],
  { width, height }: Size,
  lastTile: number,
): { columns: number; rows: number; numbers: Int32Array } {
  const [columns, rows] = [tiles[0].length, tiles.length];
  checkSize('The tile map', columns * width, rows * height);
  createMeter('cells')('The tile map', columns * rows);
  const numbers = new Int32Array(columns * rows);
  for (const [y, row] of tiles.entries()) {
    if (row.length !== columns) throw invalidArgument(`tiles[${y}].length`, row.length, `${columns}, as in tiles[0]`);
    for (let x = 0; x < columns; x++) {
      const number = row[x];
      numbers[y * columns + x] = number;
      if (numbers[y * columns + x] === number && number <= lastTile) continue;
      const range = lastTile < MAX_NUMBER ? `, up to ${lastTile} for the image's last tile` : '';
      throw invalidArgument(`tiles[${y}][${x}]`, number, `a whole number${range}`);
    }
  }
  return { columns, rows, numbers };
}

function readTable(surfaces: TileArray['surfaces'] = {}, palette: SurfaceTable): Map<number, number> {
  const entries = Object.entries(surfaces).map(([key, name]): [number, number] => {
    if (!/^-?\d+$/.test(key)) throw invalidArgument('A key of surfaces', key, 'a tile number');
    return [Number(key), surfaceOnMap(palette, `surfaces[${key}]`, name)];
  });
  return new Map(entries);
}

function flatStamp(surface: number, { width, height }: Size): Stamp {
  return new Stamp((visit) => {
    for (let y = 0; y < height; y++) visit(y, 0, width, surface);
  });
}

function paintedStamp(grid: Grid, { left, top, width, height }: Rect): Stamp {
  return new Stamp((visit) => {
    for (let y = 0; y < height; y++) {
      for (let start = 0, x = 1; x <= width; x++) {
        const surface = grid.inside(left + start, top + y);
        if (x < width && grid.inside(left + x, top + y) === surface) continue;
        visit(y, start, x, surface);
        start = x;
      }
    }
  });
}
