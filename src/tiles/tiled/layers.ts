import { clamp } from '../../core/clamp.js';
import { checkSize } from '../../core/limits.js';
import { whole } from '../../core/schema.js';
import { type Bounds, type Pixels, type Point, unite } from '../../core/shapes.js';
import { MAX_COORDINATE, MAX_GROUP_DEPTH } from '../limits.js';
import { COUNT, type Fields } from './fields.js';
import { ID_BITS, readGids } from './gids.js';
import type { Layout } from './layout.js';
import { type MapContext, missingTile, readObject, type TiledObject } from './objects.js';
import { type Labels, readProperties } from './properties.js';
import type { Lookup, TiledTile } from './tileset.js';

/** What a layer has, together with the groups that it is in. */
export interface Setting {
  /** The layer itself first, then its groups from the inside out. */
  lineage: readonly (Labels & { name: string })[];
  offset: Point;
  isVisible: boolean;
  opacity: number;
  /** What red, green, blue and alpha are multiplied by. */
  tint: readonly number[];
}

export interface TileGrid {
  cells: Bounds;
  /** Row by row. */
  gids: Uint32Array;
  /** For each gid in use, flips included: its tile and how many cells hold it. */
  used: Map<number, { tile: TiledTile; count: number }>;
}

/** Any layer but a group. It has a grid, objects or an image. */
export interface Layer extends Setting {
  fields: Fields;
  grid?: TileGrid;
  objects: TiledObject[];
  image?: Pixels;
}

const TOP: Setting = { lineage: [], offset: { x: 0, y: 0 }, isVisible: true, opacity: 1, tint: [1, 1, 1, 1] };

export function sizeOf({ left, top, right, bottom }: Bounds): [width: number, height: number] {
  return [right - left, bottom - top];
}

/** The layers of a map or a group, flattened, bottom first. */
export async function readLayers(parent: Fields, context: MapContext, outer: Setting = TOP): Promise<Layer[]> {
  if (outer.lineage.length > MAX_GROUP_DEPTH) {
    throw parent.refuse(`groups are nested over ${MAX_GROUP_DEPTH} deep, the limit. Flatten them.`, 'too-large');
  }
  const layers: Layer[] = [];
  for (const fields of parent.list('layers', 'layer')) {
    const type = fields.choice('type', ['tilelayer', 'objectgroup', 'imagelayer', 'group']);
    const layer: Layer = { ...readSetting(fields, type, outer), fields, objects: [] };
    if (type === 'group') {
      for (const inner of await readLayers(fields, context, layer)) layers.push(inner);
      continue;
    }
    if (type === 'tilelayer') layer.grid = await readGrid(fields, context);
    if (type === 'imagelayer' && fields.has('image')) layer.image = await context.assets.image(fields, '');
    for (const object of fields.list('objects', 'object')) layer.objects.push(await readObject(object, context));
    layers.push(layer);
  }
  return layers;
}

async function readGrid(layer: Fields, { layout, lookup, assets, isInfinite }: MapContext): Promise<TileGrid> {
  const isChunked = layer.has('chunks');
  // An infinite map's empty layer has a size and no data.
  const { data = '' } = layer.values;
  const isBlank = isInfinite && typeof data === 'string' && data.trim() === '';
  const parts = isChunked ? layer.list('chunks', 'chunk') : isBlank ? [] : [layer];
  const chunks = parts.map((part) => ({ part, cells: rangeOf(part, isChunked) }));
  const cells = chunks.length > 0 ? chunks.map(({ cells }) => cells).reduce(unite) : NO_CELLS;
  const [columns, rows] = sizeOf(cells);
  const stated = chunks.reduce((sum, chunk) => sum + areaOf(chunk.cells), 0);
  checkSize(layer.where, ...sizeOf(layout.cover(cells)));
  assets.countCells(layer.where, Math.max(stated, columns * rows));

  const decoded: Uint32Array[] = [];
  for (const chunk of chunks) decoded.push(await readGids(layer, chunk.part, areaOf(chunk.cells)));
  const gids = chunks.length === 1 ? decoded[0] : new Uint32Array(columns * rows);
  for (const [i, { cells: chunk }] of chunks.length === 1 ? [] : chunks.entries()) {
    const [width, height] = sizeOf(chunk);
    const start = (chunk.top - cells.top) * columns + chunk.left - cells.left;
    for (let y = 0; y < height; y++) gids.set(decoded[i].subarray(y * width, (y + 1) * width), start + y * columns);
  }
  return { cells, gids, used: countTiles(layer, cells, gids, lookup) };
}

function countTiles(layer: Fields, cells: Bounds, gids: Uint32Array, lookup: Lookup): TileGrid['used'] {
  const used: TileGrid['used'] = new Map();
  const [columns] = sizeOf(cells);
  for (let i = 0; i < gids.length; i++) {
    if ((gids[i] & ID_BITS) === 0) continue;
    const known = used.get(gids[i]);
    if (known) {
      known.count++;
      continue;
    }
    const tile = lookup(gids[i]);
    const place = `, at column ${cells.left + (i % columns)}, row ${cells.top + Math.floor(i / columns)}`;
    if (!tile) throw missingTile(layer, gids[i], place);
    used.set(gids[i], { tile, count: 1 });
  }
  return used;
}

const NO_CELLS: Bounds = { left: 0, top: 0, right: 0, bottom: 0 };

function areaOf({ left, top, right, bottom }: Bounds): number {
  return (right - left) * (bottom - top);
}

function rangeOf(part: Fields, isChunk: boolean): Bounds {
  const at = (key: string): number => part.number(key, 0, whole(-MAX_COORDINATE, MAX_COORDINATE));
  const [left, top] = ['x', 'y'].map((key) => at(key) + (isChunk ? 0 : at(`start${key}`)));
  return {
    left,
    top,
    right: left + part.number('width', undefined, COUNT),
    bottom: top + part.number('height', undefined, COUNT),
  };
}

function readSetting(layer: Fields, type: string, outer: Setting): Setting {
  const own = { name: layer.text('name', ''), className: layer.text('class', ''), properties: readProperties(layer) };
  const tint = layer.color('tintcolor');
  // Before Tiled 0.15, an image layer's offset was its position.
  const offset = (key: string): number =>
    layer.number(`offset${key}`, type === 'imagelayer' ? layer.number(key, 0) : 0);
  return {
    lineage: [own, ...outer.lineage],
    offset: { x: outer.offset.x + offset('x'), y: outer.offset.y + offset('y') },
    isVisible: outer.isVisible && layer.flag('visible', true),
    opacity: outer.opacity * opacityOf(layer),
    tint: tint ? outer.tint.map((fraction, i) => (fraction * tint[i]) / 255) : outer.tint,
  };
}

export function opacityOf(fields: Fields): number {
  return clamp(fields.number('opacity', 1), 0, 1);
}

/** Visits, back to front, the filled cells of a layer whose boxes start in `view`, or all of them. */
export function forEachGid(
  { cells, gids }: TileGrid,
  layout: Layout,
  visit: (gid: number, x: number, y: number) => void,
  view: Bounds = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity },
): void {
  const [columns] = sizeOf(cells);
  layout.forEachCell(cells, view, (column, row, x, y) => {
    const gid = gids[(row - cells.top) * columns + column - cells.left];
    if (gid & ID_BITS) visit(gid, x, y);
  });
}
