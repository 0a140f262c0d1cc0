import { remember } from '../../core/collections.js';
import type { Point } from '../../core/shapes.js';
import { chain, shifted, type Transform } from '../transform.js';
import type { Assets } from './assets.js';
import type { Fields } from './fields.js';
import { GID, ID_BITS } from './gids.js';
import type { Layout } from './layout.js';
import { poseInBox } from './pose.js';
import { inherit, type Labels } from './properties.js';
import { anchorOf, placeShape, type Shape } from './shapes.js';
import { type Instance, readInstance } from './templates.js';
import { type Lookup, readTilesets, type TiledTile } from './tileset.js';

/** An object, in its layer's pixels, with what it inherits from its template and its tile. */
export interface TiledObject extends Labels {
  fields: Fields;
  name: string;
  position: Point;
  shape?: Shape;
  placed?: { tile: TiledTile; pose: Transform };
}

export function missingTile(owner: Fields, gid: number, place = ''): Error {
  const fix = 'Replace it in Tiled, or restore the image that it came from';
  return owner.refuse(`no tileset has tile ${gid & ID_BITS}${place}. ${fix}.`);
}

/** What reading a map's layers needs of the map. */
export interface MapContext {
  layout: Layout;
  lookup: Lookup;
  assets: Assets;
  isInfinite: boolean;
}

const templateLookups = new WeakMap<Fields, Promise<Lookup>>();

export async function readObject(own: Fields, { layout, lookup, assets }: MapContext): Promise<TiledObject> {
  const { fields, labels, template } = await readInstance(own, '', assets);
  const anchor = anchorOf(fields, layout.projection);
  const object = { fields, name: fields.text('name', ''), position: { x: anchor[4], y: anchor[5] } };

  const gid = fields.number('gid', 0, GID);
  if ((gid & ID_BITS) === 0) {
    const shape = placeShape(fields, layout.projection);
    assets.countPoints(own, [shape]);
    return { ...object, ...labels, shape };
  }
  // A template's gid counts in the template's own tileset.
  const tile = (template && !own.has('gid') ? await lookupOf(template, assets) : lookup)(gid);
  if (!tile) throw missingTile(own, gid);
  assets.countPoints(own, tile.shapes);
  const width = fields.number('width', 0) || tile.art.source.width;
  const height = fields.number('height', 0) || tile.art.source.height;
  const { x, y } = tile.style.alignment ?? { x: layout.orientation === 'isometric' ? 0.5 : 0, y: 1 };
  const pose = chain(shifted(poseInBox(tile, gid, { width, height }, layout), -x * width, -y * height), anchor);
  return { ...object, ...inherit(tile, labels), placed: { tile, pose } };
}

function lookupOf({ document, path }: NonNullable<Instance['template']>, assets: Assets): Promise<Lookup> {
  const tilesets = document.has('tileset') ? [document.part('tileset')] : [];
  return remember(templateLookups, document, () => readTilesets(tilesets, path, assets));
}
