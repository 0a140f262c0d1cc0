import { isDeepStrictEqual } from 'node:util';
import { throwErrors } from '../../core/errors.js';
import { fieldName, isRecord } from '../../core/schema.js';
import { stemOf } from '../../validate/bare-mask.js';
import type { MapDefinition, WorldDefinition } from '../../world/level/definition.js';
import { checkDefinition } from '../../world/level/schema.js';

export type Entries = Map<string, MapDefinition<string>>;

/** What people call the place where the game starts, the likeliest first. */
const START_NAMES = [/^start$/i, /start/i, /player|hero/i, /spawn/i, /(?:)/];

export function entryOf(world: WorldDefinition<string> | undefined, name: string): MapDefinition<string> | undefined {
  return world && Object.hasOwn(world.maps, name) ? world.maps[name] : undefined;
}

function startOf(entries: Entries): string | undefined {
  const spawns = [...entries].flatMap(([map, { spawns = {} }]) => Object.keys(spawns).map((spawn) => [map, spawn]));
  const [first] = spawns[0] ?? [];
  const own = spawns.filter(([map]) => map === first);
  return START_NAMES.map((pattern) => own.find(([, spawn]) => pattern.test(spawn))?.join('/')).find(Boolean);
}

/** Makes a `to` that names only a map, or a map's file, lead to where that map starts. */
export function linkMaps(entries: Entries): void {
  for (const { regions = {}, spawns = {} } of entries.values()) {
    for (const region of Object.values(regions)) {
      if (region.to === undefined || Object.hasOwn(spawns, region.to)) continue;
      const name = /\.(?:tmx|tmj|json)$/i.test(region.to) ? stemOf(region.to.replaceAll('\\', '/')) : region.to;
      const entry = entries.get(name);
      region.to = (entry && startOf(new Map([[name, entry]]))) ?? region.to;
    }
  }
}

/**
 * Brings baked maps into a world, and returns the fields that a person has changed too, in another way. `before` has
 * their entries as last baked; `force` drops the edits to them.
 */
export function mergeMaps(
  world: WorldDefinition<string>,
  entries: Entries,
  before: Map<string, unknown>,
  force: boolean,
): string[] {
  const conflicts: string[] = [];
  const merge = (path: string[], last: unknown, now: unknown, baked: unknown): unknown => {
    if (isDeepStrictEqual(baked, last) || isDeepStrictEqual(baked, now)) return now;
    if (!isRecord(now) || !isRecord(baked)) {
      if (!isDeepStrictEqual(now, last)) conflicts.push(fieldName(path));
      return baked;
    }
    const parts = [isRecord(last) ? last : {}, now, baked].map((record) => new Map(Object.entries(record)));
    const merged = Array.from(new Set(parts.flatMap((part) => [...part.keys()])), (key) => {
      return [key, merge([...path, key], parts[0].get(key), parts[1].get(key), parts[2].get(key))];
    });
    return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
  };
  const holdsStart = (): boolean =>
    Object.entries(world.maps).some(([map, { spawns = {} }]) =>
      Object.keys(spawns).some((spawn) => world.start === spawn || world.start === `${map}/${spawn}`),
    );
  const heldStart = holdsStart();
  for (const [name, baked] of entries) {
    const now = entryOf(world, name);
    const entry = merge(['maps', name], force || !now ? now : before.get(name), now, baked) as MapDefinition<string>;
    world.maps = { ...world.maps, [name]: entry };
  }
  // The start is the person's to choose, for as long as its spawn is there.
  if (world.start === undefined || (heldStart && !holdsStart())) world.start = startOf(entries);
  return conflicts;
}

/** An entry as the world file will hold it. Throws unless it is well formed. */
export function checkedEntry(entry: MapDefinition<string>, name: string, source: string): MapDefinition<string> {
  const stored = JSON.parse(JSON.stringify({ ...entry, spawns: entry.spawns ?? {}, regions: entry.regions ?? {} }));
  throwErrors(checkDefinition({ maps: Object.fromEntries([[name, stored]]) }, source));
  return stored;
}
