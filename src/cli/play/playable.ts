import { createHash } from 'node:crypto';
import sharp from 'sharp';
import { readHeader } from '../../load/header.js';
import { loadPixels } from '../../load/image.js';
import { readBytes } from '../../load/source.js';
import { canHost, heroNameOf, type Level } from '../../validate/level.js';
import { findRoomySpawn } from '../../validate/play/find-spawn.js';
import type { WrongPaint } from '../../validate/reporters/wrong-paint.js';
import type { MapDefinition } from '../../world/level/definition.js';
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
export async function toPlayable(
  level: Level,
  paints: ReadonlyMap<string, WrongPaint | undefined>,
  images: Images,
): Promise<Playable | undefined> {
  const {
    definition,
    maps,
    bodies: [hero],
  } = level;
  if (!definition || maps.length < Object.keys(definition.maps).length) return undefined;
  const serve = (bytes: Uint8Array, name: string): string => {
    const url = `/files/${digestOf(bytes)}`;
    // This throws for whatever is not an image, so a world file cannot hand out other files by naming them.
    images.set(url, { type: `image/${readHeader(bytes, name).format}`, bytes });
    return url;
  };
  const entries: [string, MapDefinition<string>][] = [];
  const wrongPaint: Playable['wrongPaint'] = [];
  const entrances: Playable['entrances'] = [];
  for (const map of maps) {
    const { name, file, art } = map;
    const image = art && serve(await readBytes(art.file), art.file);
    const mask = await readBytes(file);
    // A save may have begun since the check, and half a file must not become the last good level.
    await loadPixels(mask, { name: file, allowRgb: true });
    entries.push([name, { ...definition.maps[name], mask: serve(mask, file), image }]);
    const paint = paints.get(name);
    if (paint) wrongPaint.push([name, serve(await drawWrongPaint(paint), file)]);
    const place = Object.keys(map.spawns).length === 0 && canHost(map, hero) && findRoomySpawn(map, hero.shape);
    if (place) entrances.push([name, place]);
  }
  const world = { ...definition, start: undefined, maps: Object.fromEntries(entries), rules: WAIVED };
  return { world, hero: heroNameOf(Object.keys(definition.bodies ?? {})), start: level.start, wrongPaint, entrances };
}

export function digestOf(content: Uint8Array | string): string {
  return createHash('sha256').update(content).digest('hex');
}

function drawWrongPaint(paint: WrongPaint): Promise<Uint8Array> {
  const { width, height } = paint.pixels;
  const data = Buffer.alloc(width * height * 4);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const color = paint.wrongAt(x, y);
      if (color !== undefined) data.writeInt32LE(color | 0, (y * width + x) * 4);
    }
  }
  return sharp(data, { raw: { width, height, channels: 4 }, limitInputPixels: false })
    .png()
    .toBuffer();
}
