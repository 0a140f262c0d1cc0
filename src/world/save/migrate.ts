import { touching } from '../../collision/fits.js';
import { anyArray, fields, listOf, text } from '../../core/schema.js';
import { hashText, mix } from '../../mask/codec/format.js';
import type { Blueprint } from '../level/blueprint.js';
import { fingerprintOf, mixPixels } from './fingerprint.js';
import { checkFormat, commonFields, refuse, type SavedActor, type SavedMap, type Snapshot, VERSION } from './format.js';
import { type PaintRuns, runsToTiles } from './runs.js';

interface Version1 extends Omit<Snapshot, 'maps'> {
  /** One hash of the whole level. */
  world: string;
  paint: PaintRuns[];
}

/**
 * Version 1 lists neither its maps nor their scales, so today's level stands in for them. If the level's hash has
 * changed, any map may have.
 */
export function fromVersion1(snapshot: unknown, blueprint: Blueprint): Snapshot {
  const paintSchema = listOf(fields({ map: text, surfaces: listOf(text), runs: anyArray }));
  checkFormat(fields({ ...commonFields(), world: text, paint: paintSchema }), snapshot);
  const { world, paint, ...rest } = snapshot as Version1;
  const isSame = world === hashLevel(blueprint);
  const maps = new Map<string, SavedMap>();
  for (const [name, map] of blueprint.maps) maps.set(name, { name, fingerprint: isSame ? fingerprintOf(map) : null });
  const mentioned = [...rest.actors, ...rest.regions, ...paint, ...rest.actors.flatMap(({ walk }) => walk?.goal ?? [])];
  for (const { map: name } of isSame ? [] : mentioned) maps.set(name, { name, fingerprint: null });
  for (const actor of isSame ? rest.actors : []) {
    if (isNewlyBlocked(actor, blueprint)) maps.set(actor.map, { name: actor.map, fingerprint: null });
  }
  for (const runs of paint) {
    const { map, surfaces } = runs;
    const saved = maps.get(map);
    if (!saved || saved.paint) refuse('Its paint is on a map that it lacks, or is listed twice.');
    saved.paint = { scale: blueprint.maps.get(map)?.mask.scale ?? 1, surfaces, tiles: runsToTiles(runs, rest.regions) };
  }
  return { ...rest, version: VERSION, maps: [...maps.values()] };
}

/**
 * The hash leaves the palette out, so the one sign that a surface has become a wall is an actor in it. One that walks in
 * `obstacle` or off the map was put there.
 */
function isNewlyBlocked({ map, x, y, body }: SavedActor, { maps }: Blueprint): boolean {
  const mask = maps.get(map)?.mask;
  const { channel = 'ground' } = body;
  const wasWall = (name: string): boolean => name === 'outside' || (name === 'obstacle' && channel === 'ground');
  const under = mask ? touching(mask, { ...body, x, y }) : [];
  return under.some(({ name, blocks }) => blocks.includes(channel) && !wasWall(name));
}

function hashLevel({ maps }: Blueprint): string {
  let hash = 0;
  for (const [name, { mask, layout }] of [...maps].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const regions = [...new Set([...layout.entries.values()].map((entry) => entry.name))].sort();
    hash = mix(hash, hashText(JSON.stringify([name, mask.grid.width, mask.grid.height, mask.scale, regions])));
    hash = mixPixels(hash, mask);
  }
  return (hash >>> 0).toString(16);
}
