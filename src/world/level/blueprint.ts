import { groupBy } from '../../core/collections.js';
import { MaskmapError, quote, throwErrors } from '../../core/errors.js';
import type { Finding } from '../../core/findings.js';
import { fieldName } from '../../core/schema.js';
import { suggest } from '../../core/suggest.js';
import type { Mask } from '../../mask/mask.js';
import { withDoorsShut } from '../../mask/shut-doors.js';
import { Layout } from '../regions/layout.js';
import { byName, type Destination, type Entry, type Place, type Region } from '../regions/region.js';
import type { ActorBody, WorldDefinition } from './definition.js';

export interface MapBlueprint {
  name: string;
  /** Never painted, and with every door shut. */
  mask: Mask;
  image?: string;
  spawns: Readonly<Record<string, Destination>>;
  layout: Layout;
}

/** The part of a world that never changes, and that its clones share. */
export interface Blueprint {
  /** Lacks the maps that could not be read. */
  maps: Map<string, MapBlueprint>;
  /** By map, whether it could be read or not. */
  spawns: Spawns;
  bodies: Map<string, ActorBody>;
  start?: Destination;
  /** Every map's regions with a `when`. */
  locks: readonly Region[];
  /** By map, the spawns that regions send actors to, each with those regions. */
  landings: Map<string, Map<Place, Region[]>>;
}

type Spawns = Map<string, Readonly<Record<string, Destination>>>;

/** Ties a checked definition to its masks, adding to `findings` whatever does not match up. */
export function draftBlueprint(
  definition: WorldDefinition,
  assets: ReadonlyMap<string, { mask: Mask; image?: string }>,
  findings: Finding[],
  file?: string,
): Blueprint {
  const spawns: Spawns = new Map();
  for (const [map, { spawns: places = {} }] of Object.entries(definition.maps)) {
    const entries = Object.entries(places);
    spawns.set(map, byName(entries.map(([spawn, [x, y]]) => [spawn, Object.freeze({ map, spawn, x, y })])));
  }
  const report = (rule: string, message: string, where: Partial<Finding> = {}): void => {
    findings.push({ rule, severity: 'error', message, file, ...where });
  };
  const follow = (keys: string[], to?: string, where: Partial<Finding> = {}): Destination | undefined => {
    if (to === undefined) return undefined;
    const destination = findSpawn(spawns, to, where.map);
    if (!destination) {
      const advice = findings.length < MAX_ADVISED ? ` ${adviseSpawn(spawns, to)}` : '';
      report('destination-missing', `${fieldName(keys)} is ${quote(to)}, which is not a spawn.${advice}`, where);
    }
    return destination;
  };

  const maps = new Map<string, MapBlueprint>();
  for (const [map, { regions = {} }] of Object.entries(definition.maps)) {
    const entries = Object.entries(regions).map(([name, entry]): Entry => {
      const [x, y] = entry.at ?? [entry.rect?.left, entry.rect?.top];
      return { ...entry, name, to: follow(['maps', map, 'regions', name, 'to'], entry.to, { map, x, y }) };
    });
    const asset = assets.get(map);
    if (!asset) continue;
    const mask = withDoorsShut(asset.mask).clone();
    try {
      const layout = new Layout(map, mask, entries, ({ name }, { x, y }, problem) => {
        const field = fieldName(['maps', map, 'regions', name]);
        const message = `${field} names nothing at ${x}, ${y}: ${problem}. Move it onto a patch, or paint one there.`;
        report('region-missing', message, { map, x, y });
      });
      maps.set(map, { name: map, mask, image: asset.image, spawns: spawns.get(map) ?? {}, layout });
    } catch (error) {
      findings.push(...toFindings(error, { file, map }));
    }
  }

  const bodies = new Map(Object.entries(definition.bodies ?? {}).map(([name, body]) => [name, { ...body }]));
  const locks = [...maps.values()].flatMap(({ layout }) => layout.locks);
  const pads = [...maps.values()].flatMap(({ layout }) => layout.pads);
  const padsByMap = groupBy(pads, ({ to }) => (to as Place).map);
  const landings = new Map([...padsByMap].map(([map, toMap]) => [map, groupBy(toMap, ({ to }) => to as Place)]));
  return { maps, spawns, bodies, locks, landings, start: follow(['start'], definition.start) };
}

/** A suggestion compares every spawn, so only the first findings get one. */
const MAX_ADVISED = 100;

/** `map/spawn`, or a spawn's own name: on the map `near`, or else on the only map. */
export function findSpawn(spawns: Spawns, name: string, near?: string): Destination | undefined {
  for (let slash = name.indexOf('/'); slash >= 0; slash = name.indexOf('/', slash + 1)) {
    const found = spawns.get(name.slice(0, slash))?.[name.slice(slash + 1)];
    if (found) return found;
  }
  const map = near ?? (spawns.size === 1 ? [...spawns.keys()][0] : undefined);
  return spawns.get(map as string)?.[name];
}

export function adviseSpawn(spawns: Spawns, name: string): string {
  const known = [...spawns].flatMap(([map, places]) => Object.keys(places).map((spawn) => `${map}/${spawn}`));
  return known.length > 0 ? suggest(name, known) : 'Add one to a map\'s "spawns".';
}

/** What a `MaskmapError` says, as findings. Any other error is thrown again. */
export function toFindings(error: unknown, where: Partial<Finding>): Finding[] {
  if (!(error instanceof MaskmapError)) throw error;
  if (error.findings.length > 0) return error.findings.map((finding) => ({ ...where, ...finding }));
  return [{ rule: error.code, severity: 'error', message: error.message, ...where }];
}

/** A world can be played despite these, so its `rules` may lower them. */
const SURVIVABLE = ['unknown-color', 'no-walls', 'region-missing', 'destination-missing'];

export function throwUnlessWaived(findings: readonly Finding[], rules: WorldDefinition['rules'] = {}): void {
  throwErrors(findings.filter(({ rule }) => !SURVIVABLE.includes(rule) || (rules[rule] ?? 'error') === 'error'));
}
