import { classifyMask } from '../classify/create-mask.js';
import { invalidArgument, MaskmapError, quote, throwErrors } from '../core/errors.js';
import { checkSize, MAX_SIDE } from '../core/limits.js';
import { isRecord } from '../core/schema.js';
import type { Pixels } from '../core/shapes.js';
import { suggest } from '../core/suggest.js';
import type { Grid } from '../mask/grid.js';
import { compilePalette } from '../palette/compile.js';
import { type DefaultPalette, defaultPalette, type Palette, type SurfaceName } from '../palette/palette.js';
import { OUTSIDE, type SurfaceTable } from '../palette/surface.js';
import { checkTileCount } from './limits.js';
import { drawPicture } from './picture.js';
import { floorOf, type Stamp, Stamper } from './stamper.js';
import { type Cutting, cutSheet, remember, type Tile, type TileMap } from './tile-map.js';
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

const KEYS = 'tiles tileWidth tileHeight image mask surfaces firstTile margin spacing palette'.split(' ');
const MAX_NUMBER = 2 ** 31 - 1;

/** Assembles a map from rows of tile numbers. */
export function createTileMap<P extends Palette = DefaultPalette>(
  definition: TileArray<Pixels, P>,
): TileMap<SurfaceName<P>> {
  if (!isRecord(definition as unknown)) throw invalidArgument('definition', definition, 'an object with "tiles"');
  for (const key of Object.keys(definition).filter((key) => !KEYS.includes(key))) {
    throw new MaskmapError('invalid-argument', `${quote(key)} is not a known key. ${suggest(key, KEYS)}`);
  }
  const { image, tileWidth, tileHeight = tileWidth, margin = 0, spacing = 0, firstTile = 0 } = definition;
  const cutting: Cutting = { tileWidth, tileHeight, margin, spacing };
  for (const [key, value] of Object.entries({ ...cutting, firstTile })) {
    const least = key.startsWith('tile') ? 1 : 0;
    if (Number.isInteger(value) && value >= least && value <= MAX_SIDE) continue;
    throw invalidArgument(key, value, `a whole number from ${least} to ${MAX_SIDE}`);
  }
  const tileset = checkImages(definition);
  const sheet = tileset && cutSheet(tileset, cutting);
  const lastTile = sheet ? firstTile + sheet.count - 1 : MAX_NUMBER;
  const { columns, rows, numbers } = readNumbers(definition.tiles, cutting, lastTile);
  const [width, height] = [columns * tileWidth, rows * tileHeight];

  const palette = compilePalette(definition.palette);
  const table = readTable(definition.surfaces, palette);
  // Naming the palette says that a tileset need not have walls, as a map must.
  const colors = definition.palette ?? defaultPalette;
  const painted = definition.mask && classifyMask(definition.mask, { palette: colors, file: 'mask' });
  if (painted) throwErrors(painted.findings);
  const flat = new Map<number, Stamp>();
  const stampOf = (number: number): Stamp => {
    if (painted && sheet && number >= firstTile && !table.has(number)) {
      return paintedStamp(painted.mask.grid, sheet.source(number - firstTile));
    }
    const surface = table.get(number) ?? floorOf(palette);
    return remember(flat, surface, () => flatStamp(surface, cutting));
  };
  const stamper = new Stamper(width, height, palette, floorOf(palette));
  const stamps = new Map<number, Stamp>();
  numbers.forEach((number, cell) => {
    const stamp = stamps.get(number) ?? remember(stamps, number, () => stampOf(number));
    stamper.stamp(stamp, (cell % columns) * tileWidth, Math.floor(cell / columns) * tileHeight);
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

/** Gives whichever image there is. */
function checkImages({ image, mask }: TileArray): Pixels | undefined {
  for (const [key, pixels] of Object.entries({ image, mask })) {
    if (pixels === undefined) continue;
    if (pixels?.data?.BYTES_PER_ELEMENT === 1 && pixels.data.length === pixels.width * pixels.height * 4) continue;
    throw invalidArgument(key, pixels, 'RGBA pixels, as in ImageData, or call loadTileMap to read a file');
  }
  if (image && mask && (image.width !== mask.width || image.height !== mask.height)) {
    const sizes = `mask is ${mask.width}×${mask.height} px, but image is ${image.width}×${image.height} px`;
    throw new MaskmapError('size-mismatch', `${sizes}. Paint the mask tileset over the art, at the same size.`);
  }
  return image ?? mask;
}

function readNumbers(
  tiles: TileArray['tiles'],
  { tileWidth, tileHeight }: Cutting,
  lastTile: number,
): { columns: number; rows: number; numbers: Int32Array } {
  const isRow = (row: unknown): boolean => Array.isArray(row) || ArrayBuffer.isView(row);
  if (!(Array.isArray(tiles) && isRow(tiles[0]) && tiles[0].length > 0)) {
    throw invalidArgument('tiles', tiles, 'an array of rows, each an array of tile numbers');
  }
  const [columns, rows] = [tiles[0].length, tiles.length];
  checkSize('The tile map', columns * tileWidth, rows * tileHeight);
  checkTileCount('The tile map', columns * rows);
  const numbers = new Int32Array(columns * rows);
  for (const [y, row] of tiles.entries()) {
    if (!isRow(row)) throw invalidArgument(`tiles[${y}]`, row, 'an array of tile numbers');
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
  if (typeof surfaces !== 'object' || surfaces === null) {
    throw invalidArgument('surfaces', surfaces, 'an object such as { 1: "obstacle" }');
  }
  const entries = Object.entries(surfaces).map(([key, name]): [number, number] => {
    if (!/^-?\d+$/.test(key)) throw invalidArgument('A key of surfaces', key, 'a tile number');
    const surface = palette.indexOf(name);
    if (surface === OUTSIDE) throw invalidArgument(`surfaces[${key}]`, name, 'a surface that can lie on the map');
    return [Number(key), surface];
  });
  return new Map(entries);
}

function flatStamp(surface: number, { tileWidth, tileHeight }: Cutting): Stamp {
  return {
    cuts: [],
    forEachRun(visit) {
      for (let y = 0; y < tileHeight; y++) visit(y, 0, tileWidth, surface);
    },
  };
}

function paintedStamp(grid: Grid, { left, top, width, height }: Tile['source']): Stamp {
  return {
    cuts: [],
    forEachRun(visit) {
      for (let y = 0; y < height; y++) {
        for (let start = 0, x = 1; x <= width; x++) {
          const surface = grid.inside(left + start, top + y);
          if (x < width && grid.inside(left + x, top + y) === surface) continue;
          visit(y, start, x, surface);
          start = x;
        }
      }
    },
  };
}
