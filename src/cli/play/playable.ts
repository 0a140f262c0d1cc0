import { STRAY } from '../../classify/flaws.js';
import { colorsOf } from '../../classify/raster.js';
import { readHeader } from '../../load/header.js';
import { loadPixels } from '../../load/image.js';
import { readBytes } from '../../load/source.js';
import { TRANSPARENT } from '../../palette/color.js';
import { canHost, type Level } from '../../validate/level.js';
import { findOpenSpawn } from '../../validate/play/find-spawn.js';
import { fingerprint } from '../../validate/stamp.js';
import type { MapDefinition } from '../../world/level/definition.js';
import type { Place } from '../../world/regions/region.js';
import { encodePixels } from '../png.js';
import type { Playable } from './update.js';

/** Copies of the images that the page may ask for, by the path of their URL. A later save cannot spoil them. */
export type Images = Map<string, { type: string; bytes: Uint8Array }>;

/** These stop a game from loading, but an artist can still walk a level that has them. */
const WAIVED = {
  'unknown-color': 'off',
  'region-missing': 'off',
  'destination-missing': 'off',
  'no-walls': 'off',
} as const;

/** Undefined when the level is too broken to walk on. Adds its images to `images`. */
export async function toPlayable(level: Level, images: Images): Promise<Playable | undefined> {
  const { definition, maps, bodies, start } = level;
  const [hero] = bodies;
  if (!definition || maps.length < Object.keys(definition.maps).length) return undefined;
  const serve = (bytes: Uint8Array, name: string): string => {
    const url = `/files/${fingerprint(bytes)}`;
    // This throws for whatever is not an image, so a world file cannot hand out other files by naming them.
    images.set(url, { type: `image/${readHeader(bytes, name).format}`, bytes });
    return url;
  };
  const entries: [string, MapDefinition<string>][] = [];
  const wrongPaint: Playable['wrongPaint'] = [];
  const entrances: Place[] = [];
  for (const map of maps) {
    const { name, file, art, flaws } = map;
    const image = art && serve(await readBytes(art.file), art.file);
    const mask = await readBytes(file);
    // A save may have begun since the check, and half a file must not become the last good level.
    const pixels = await loadPixels(mask, { name: file, allowRgb: true });
    entries.push([name, { ...definition.maps[name], mask: serve(mask, file), image }]);
    if (flaws.unknown.length > 0 || flaws.specks.length > 0) {
      const kinds = flaws.grid;
      const wrong = colorsOf(pixels).map((color, i) =>
        kinds.at(i % pixels.width, Math.floor(i / pixels.width)) >= STRAY ? color : TRANSPARENT,
      );
      wrongPaint.push([name, serve(await encodePixels(wrong, pixels.width), file)]);
    }
    const middle = { x: map.mask.width / 2, y: map.mask.height / 2 };
    const { x, y } = Object.values(map.spawns)[0] || (canHost(map, hero) && findOpenSpawn(map, hero.shape)) || middle;
    entrances.push({ map: name, x, y });
  }
  const world = { ...definition, start: undefined, maps: Object.fromEntries(entries), rules: WAIVED };
  return { world, hero: hero.name, start, wrongPaint, entrances };
}
