import { checkSize } from '../../core/limits.js';
import { type Bounds, type Point, unite } from '../../core/shapes.js';
import type { Assets } from './assets.js';
import { type Fields, NATURAL } from './fields.js';
import { ID_BITS } from './gids.js';
import { type Layer, readLayers, sizeOf } from './layers.js';
import { type Layout, readLayout } from './layout.js';
import { type Lookup, readTilesets } from './tileset.js';

/** A Tiled map with every file read. Each layer's `offset` leads to map pixels. */
export interface Scene {
  file: string;
  width: number;
  height: number;
  origin: Point;
  layout: Layout;
  layers: Layer[];
  lookup: Lookup;
}

/** Tiled sizes an infinite map in squares of this many cells, whatever chunks its file has. */
const CHUNK = 16;

export async function readScene(map: Fields, assets: Assets): Promise<Scene> {
  if (!map.has('tilewidth') && !map.has('layers')) throw map.refuse('it is not a Tiled map. Name a .tmx or .tmj file.');
  const layout = readLayout(map);
  const isInfinite = map.flag('infinite');
  const side = (key: string): number => (isInfinite ? 1 : map.number(key, undefined, NATURAL));
  const stated = { left: 0, top: 0, right: side('width'), bottom: side('height') };
  checkSize(map.where, ...sizeOf(layout.cover(stated)));

  const lookup = await readTilesets(map.list('tilesets', 'tileset'), '', assets);
  const layers = await readLayers(map, { layout, lookup, assets, isInfinite });

  const bounds = boundsOf(layout.cover((isInfinite && filledCells(layers)) || stated), layers);
  const [width, height] = sizeOf(bounds);
  checkSize(map.where, width, height);
  const origin = { x: 0 - bounds.left, y: 0 - bounds.top };
  for (const layer of layers) layer.offset = { x: layer.offset.x + origin.x, y: layer.offset.y + origin.y };
  return { file: map.where, width, height, origin, layout, layers, lookup };
}

function filledCells(layers: readonly Layer[]): Bounds | undefined {
  let filled: Bounds | undefined;
  for (const { cells, gids } of layers.flatMap(({ grid }) => grid ?? [])) {
    const [columns] = sizeOf(cells);
    for (let i = 0; i < gids.length; i++) {
      if ((gids[i] & ID_BITS) === 0) continue;
      const left = (cells.left + (i % columns)) & -CHUNK;
      const top = (cells.top + Math.floor(i / columns)) & -CHUNK;
      const chunk = { left, top, right: left + CHUNK, bottom: top + CHUNK };
      filled = unite(filled ?? chunk, chunk);
    }
  }
  return filled;
}

/** As in Tiled's own pictures, the map grows to hold its image layers, and then by the offsets of its tile layers. */
function boundsOf(cells: Bounds, layers: readonly Layer[]): Bounds {
  let held = cells;
  let margins: Bounds = { left: 0, top: 0, right: 0, bottom: 0 };
  for (const { grid, image, fields, offset } of layers) {
    const [left, top] = [Math.floor(offset.x), Math.floor(offset.y)];
    const [right, bottom] = [Math.ceil(offset.x), Math.ceil(offset.y)];
    if (grid) margins = unite(margins, { left, top, right, bottom });
    if (!image) continue;
    if (!fields.flag('repeatx')) held = unite(held, { ...held, left, right: right + image.width });
    if (!fields.flag('repeaty')) held = unite(held, { ...held, top, bottom: bottom + image.height });
  }
  return {
    left: held.left + margins.left,
    top: held.top + margins.top,
    right: held.right + margins.right,
    bottom: held.bottom + margins.bottom,
  };
}
