import { throwErrors } from '../../core/errors.js';
import { fieldName } from '../../core/schema.js';
import { parseJson } from '../../load/json.js';
import { stemOf } from '../../validate/bare-mask.js';
import type { MapDefinition, WorldDefinition } from '../../world/level/definition.js';
import { checkDefinition } from '../../world/level/schema.js';
import { toJsonText } from '../json-text.js';
import type { WorldFile } from '../world-file.js';
import { applyChanges, type Change, changesFor } from './merge.js';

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

export function newWorld(entries: Entries, radius: number, schema: string): string {
  const maps = Object.fromEntries(entries);
  return `${toJsonText({ $schema: schema, bodies: { hero: { radius } }, start: startOf(entries), maps })}\n`;
}

/** Brings baked maps into a world file. `before` has their entries as last baked; `force` drops the edits to them. */
export function mergeWorld(
  { text, definition }: WorldFile,
  entries: Entries,
  before: Map<string, unknown>,
  force: boolean,
): { text: string; conflicts: string[] } {
  const changes = [...entries].flatMap(([name, baked]): Change[] => {
    const now = entryOf(definition, name);
    return changesFor(['maps', name], [force || !now ? now : before.get(name), now, baked]);
  });
  const conflicts = changes.filter(({ isConflict }) => isConflict).map(({ path }) => fieldName(path));
  const merged = applyChanges(text, changes);

  // The start is the person's to choose, for as long as its spawn is there.
  const { start, maps } = parseJson(merged, 'The merged world') as WorldDefinition<string>;
  const holdsStart = ([map, { spawns = {} }]: [string, MapDefinition]): boolean =>
    Object.keys(spawns).some((spawn) => start === spawn || start === `${map}/${spawn}`);
  const isLost = Object.entries(definition.maps).some(holdsStart) && !Object.entries(maps).some(holdsStart);
  const restart = changesFor(['start'], [start, start, start === undefined || isLost ? startOf(entries) : start]);
  return { text: applyChanges(merged, restart), conflicts };
}

/** An entry as the world file will hold it. Throws unless it is well formed. */
export function checkedEntry(entry: MapDefinition<string>, name: string, source: string): MapDefinition<string> {
  const stored = JSON.parse(JSON.stringify({ ...entry, spawns: entry.spawns ?? {}, regions: entry.regions ?? {} }));
  throwErrors(checkDefinition({ maps: Object.fromEntries([[name, stored]]) }, source));
  return stored;
}
