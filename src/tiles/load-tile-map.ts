import { invalidArgument } from '../core/errors.js';
import { isRecord } from '../core/schema.js';
import type { Pixels } from '../core/shapes.js';
import { loadPixels } from '../load/image.js';
import { parseJson } from '../load/json.js';
import { describeSource, type Resolving, type Source } from '../load/source.js';
import type { DefaultPalette, Palette, SurfaceName } from '../palette/palette.js';
import { locate, readMapText, within } from './files.js';
import { createTileMap, type TileArray } from './tile-array.js';
import type { TileMap } from './tile-map.js';

/** Reads a tile-array file, or the object that it would hold, and the images that it names. */
export async function loadTileMap<P extends Palette = DefaultPalette>(
  source: Source | TileArray<Source, P>,
  options?: Resolving,
): Promise<TileMap<SurfaceName<P>>> {
  if (isRecord(source)) return assembleTileArray(source, undefined, { ...options });
  const file = describeSource(source as Source);
  const definition = parseJson(await readMapText(source as Source), file);
  return within(file, () => assembleTileArray(definition, source as Source, { ...options }));
}

export async function assembleTileArray<Name extends string>(
  definition: unknown,
  file: Source | undefined,
  options: Resolving,
): Promise<TileMap<Name>> {
  if (!isRecord(definition)) throw invalidArgument('The content', definition, 'an object with "tiles" and "tileWidth"');
  // Spawns and regions are for the world that `maskmap bake` writes.
  const { spawns: _spawns, regions: _regions, ...array } = definition;
  const load = async (key: string): Promise<Pixels | undefined> => {
    const given = array[key] as Source | undefined;
    if (given === undefined) return undefined;
    return within(key, async () => loadPixels(typeof given === 'string' ? await locate(given, file, options) : given));
  };
  const [image, mask] = await Promise.all([load('image'), load('mask')]);
  return createTileMap({ ...array, image, mask } as TileArray) as TileMap<Name>;
}
