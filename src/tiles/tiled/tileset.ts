import { MAX_SIDE } from '../../core/limits.js';
import { isRecord } from '../../core/schema.js';
import type { Pixels, Point } from '../../core/shapes.js';
import { cutSheet, remember, type Tile } from '../tile-map.js';
import { shift, shifted, type Transform } from '../transform.js';
import { type Assets, pathFrom } from './assets.js';
import { Fields } from './fields.js';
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

export class Tilesets {
  private readonly external = new Map<Fields, Promise<Lookup>>();

  constructor(private readonly assets: Assets) {}

  /** The lookup for the tilesets that the file `from` lists. */
  async read(entries: readonly Fields[], from: string): Promise<Lookup> {
    const tilesets: { first: number; lookup: Lookup }[] = [];
    for (const entry of entries) {
      tilesets.push({ first: entry.whole('firstgid', 1, 1), lookup: await this.readOne(entry, from) });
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

  private async readOne(entry: Fields, from: string): Promise<Lookup> {
    if (!entry.has('source')) return readTileset(entry, from, this.assets);
    const path = pathFrom(from, entry.text('source'));
    const document = await this.assets.document(entry, path, 'tileset');
    return remember(this.external, document, () => readTileset(document, path, this.assets));
  }
}

async function readTileset(tileset: Fields, from: string, assets: Assets): Promise<Lookup> {
  const entries = readEntries(tileset);
  const artOf = await readArt(tileset, entries, from, assets);
  const style = readStyle(tileset);
  const grid = tileset.part('grid');
  const [width, height] = ['width', 'height'].map((key) => grid.whole(key, 1));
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
    tiles.set(id, { ...readLabels(entry), art, shown: (frame && artOf(frame.whole('tileid'))) ?? art, style, shapes });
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
    return new Map(tileset.list('tiles', 'tile').map((tile) => [tile.whole('id'), tile]));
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
    const [tileWidth, tileHeight] = ['tilewidth', 'tileheight'].map((key) => tileset.whole(key, undefined, 1));
    const [margin, spacing] = ['margin', 'spacing'].map((key) => tileset.whole(key, 0, 0, MAX_SIDE));
    const image = await assets.image(tileset, from);
    const { count, source } = cutSheet(image, { tileWidth, tileHeight, margin, spacing });
    return (id) => (id < count ? remember(tiles, id, () => ({ image, source: source(id) })) : undefined);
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
  const [left, top] = [entry.whole('x', 0, 0, image.width - 1), entry.whole('y', 0, 0, image.height - 1)];
  const side = (key: string, most: number): number => Math.min(most, entry.whole(key, 0) || most);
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
