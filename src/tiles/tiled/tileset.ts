import { remember } from '../../core/collections.js';
import { MAX_SIDE } from '../../core/limits.js';
import { cutSheet } from '../../core/rects.js';
import { isRecord, whole } from '../../core/schema.js';
import type { Pixels, Point } from '../../core/shapes.js';
import type { Tile } from '../tile-map.js';
import { shift, shifted, type Transform } from '../transform.js';
import { type Assets, pathFrom } from './assets.js';
import { COUNT, Fields, NATURAL } from './fields.js';
import { ID_BITS } from './gids.js';
import { isometric } from './layout.js';
import { type Labels, readLabels, UNLABELLED } from './properties.js';
import { placeShape, type Shape } from './shapes.js';
import { readInstance } from './templates.js';

/** How a tileset's tiles are laid down. */
export interface Style {
  offset: Point;
  /** A tile object's anchor, as fractions of its size. */
  alignment?: Point;
  fitsGrid: boolean;
  keepsAspect: boolean;
}

export interface TiledTile extends Labels {
  art: Tile;
  /** The first frame of its animation, or else `art`. */
  shown: Tile;
  style: Style;
  /** In the pixels of `art`. */
  shapes: readonly (Shape & Labels)[];
}

/** Looks up a tile by its id in a tileset, or by its gid in a map. */
export type Lookup = (id: number) => TiledTile | undefined;

const ALIGNMENTS = 'topleft top topright left center right bottomleft bottom bottomright'.split(' ');
const PARALLEL_IMAGES = 16;

/** By the part of a file that defines each. */
const tilesetsRead = new WeakMap<Fields, Promise<Lookup>>();

/** The lookup for the tilesets that the file `from` lists. */
export async function readTilesets(entries: readonly Fields[], from: string, assets: Assets): Promise<Lookup> {
  const tilesets: { first: number; lookup: Lookup }[] = [];
  for (const entry of entries) {
    const path = entry.has('source') ? pathFrom(from, entry.text('source')) : from;
    const tileset = entry.has('source') ? await assets.document(entry, path, 'tileset') : entry;
    const lookup = await remember(tilesetsRead, tileset, () => readTileset(tileset, path, assets));
    tilesets.push({ first: entry.number('firstgid', 1, NATURAL), lookup });
  }
  tilesets.sort((a, b) => a.first - b.first);
  const known = new Map<number, TiledTile | undefined>();
  return (gid) => {
    const id = gid & ID_BITS;
    return remember(known, id, () => {
      const tileset = tilesets.findLast(({ first }) => first <= id);
      return tileset?.lookup(id - tileset.first);
    });
  };
}

async function readTileset(tileset: Fields, from: string, assets: Assets): Promise<Lookup> {
  const entries = readEntries(tileset);
  const artOf = await readArt(tileset, entries, from, assets);
  const style = readStyle(tileset);
  const grid = tileset.part('grid');
  const [width, height] = ['width', 'height'].map((key) => grid.number(key, 1, COUNT));
  // Shapes on an isometric tile are drawn in a cell of the tileset's grid, at the tile's bottom left.
  const isIsometric = grid.text('orientation', '') === 'isometric' && height > 0;
  const projectionFor = ({ source }: Tile): Transform =>
    isIsometric ? shifted(isometric(1, width, height).projection, 0, source.height - height) : shift(0, 0);

  const tiles = new Map<number, TiledTile>();
  for (const [id, entry] of entries) {
    // A tileset keeps the entries of tiles that have been cropped off its image.
    const art = artOf(id);
    if (!art) continue;
    const shapes: (Shape & Labels)[] = [];
    for (const object of entry.part('objectgroup').list('objects', 'object')) {
      const { fields, labels } = await readInstance(object, from, assets);
      const shape = placeShape(fields, projectionFor(art));
      assets.countPoints(object, [shape]);
      if (shape.points.length > 1) shapes.push({ ...shape, ...labels, name: fields.text('name', '') });
    }
    const [frame] = entry.list('animation', 'frame');
    tiles.set(id, {
      ...readLabels(entry),
      art,
      shown: (frame && artOf(frame.number('tileid', undefined, COUNT))) ?? art,
      style,
      shapes,
    });
  }
  return (id) => {
    const art = artOf(id);
    return art && remember(tiles, id, () => ({ ...UNLABELLED, art, shown: art, style, shapes: [] }));
  };
}

/** What a tileset says of single tiles, by id. */
function readEntries(tileset: Fields): Map<number, Fields> {
  const { tiles, tileproperties } = tileset.values;
  if (!isRecord(tiles) && !isRecord(tileproperties)) {
    return new Map(tileset.list('tiles', 'tile').map((tile) => [tile.number('id', undefined, COUNT), tile]));
  }
  // JSON from before Tiled 1.2 keeps tiles and their properties in two objects, by id.
  const [byId, properties] = [tileset.part('tiles'), tileset.part('tileproperties')];
  const ids = Object.keys({ ...byId.values, ...properties.values });
  const merged = ids.map((id) => ({ ...byId.part(id).values, id, properties: properties.part(id).values }));
  return readEntries(new Fields({ tiles: merged }, tileset.where));
}

async function readArt(
  tileset: Fields,
  entries: Map<number, Fields>,
  from: string,
  assets: Assets,
): Promise<(id: number) => Tile | undefined> {
  const tiles = new Map<number, Tile>();
  if (tileset.has('image')) {
    const [width, height] = ['tilewidth', 'tileheight'].map((key) => tileset.number(key, undefined, NATURAL));
    const [margin, spacing] = ['margin', 'spacing'].map((key) => tileset.number(key, 0, whole(0, MAX_SIDE)));
    const image = await assets.image(tileset, from);
    const { columns, rows, source } = cutSheet(image, { width, height, margin, spacing });
    return (id) => (id < columns * rows ? remember(tiles, id, () => ({ image, source: source(id) })) : undefined);
  }
  const pictured = [...entries].filter(([, entry]) => entry.has('image'));
  for (let first = 0; first < pictured.length; first += PARALLEL_IMAGES) {
    const batch = pictured.slice(first, first + PARALLEL_IMAGES);
    await Promise.all(batch.map(async ([id, entry]) => tiles.set(id, partOf(await assets.image(entry, from), entry))));
  }
  return (id) => tiles.get(id);
}

/** A tile of an image collection may use just a part of its image. */
function partOf(image: Pixels, entry: Fields): Tile {
  const [left, top] = [
    entry.number('x', 0, whole(0, image.width - 1)),
    entry.number('y', 0, whole(0, image.height - 1)),
  ];
  const side = (key: string, most: number): number => Math.min(most, entry.number(key, 0, COUNT) || most);
  const [width, height] = [side('width', image.width - left), side('height', image.height - top)];
  return { image, source: { left, top, width, height } };
}

function readStyle(tileset: Fields): Style {
  const offset = tileset.part('tileoffset');
  const anchor = ALIGNMENTS.indexOf(tileset.choice('objectalignment', ['unspecified', ...ALIGNMENTS]));
  const [x, y] = ['x', 'y'].map((key) => offset.number(key, 0));
  return {
    offset: { x, y },
    alignment: anchor < 0 ? undefined : { x: (anchor % 3) / 2, y: Math.floor(anchor / 3) / 2 },
    fitsGrid: tileset.choice('tilerendersize', ['tile', 'grid']) === 'grid',
    keepsAspect: tileset.choice('fillmode', ['stretch', 'preserve-aspect-fit']) !== 'stretch',
  };
}
