import type { Point } from '../../core/shapes.js';
import type { Surface } from '../../palette/surface.js';
import type { RegionDefinition } from '../level/definition.js';

/** What a region's `data` is taken to hold when a world is given no type for it. */
export type RegionData = Record<string, unknown>;

export interface Place extends Point {
  map: string;
}

export interface Destination extends Place {
  spawn: string;
}

/** A patch of a teleport, trap, trigger or door surface. It is frozen, and shared between a world and its clones. */
export interface Region<Data extends object = RegionData> extends Readonly<Place> {
  /** Its key in the world file; for a patch with no entry, its surface and place, as in `trap@200,410`. */
  readonly name: string;
  readonly kind: 'teleport' | 'trap' | 'trigger' | 'door';
  readonly surface: Surface;
  /** Its entry's `data` over its surface's. */
  readonly data: Readonly<Partial<Data>>;
  readonly to?: Readonly<Destination>;
  readonly when?: string;
  readonly repeat?: number;
}

/** A region's entry in the world file, with `to` looked up. */
export interface Entry extends Omit<RegionDefinition, 'to'> {
  name: string;
  to?: Destination;
}

export function formsRegions({ kind }: Surface): boolean {
  return kind === 'teleport' || kind === 'trap' || kind === 'trigger' || kind === 'door';
}

export function makeRegion({ name, to, when, repeat, data }: Entry, surface: Surface, { map, x, y }: Place): Region {
  return Object.freeze({
    name,
    kind: surface.kind as Region['kind'],
    surface,
    map,
    x,
    y,
    data: Object.freeze({ ...surface.data, ...data }),
    to,
    when,
    repeat: repeat ?? surface.repeat,
  });
}

/** A region for a patch with no entry. */
export function makeUnnamed(surface: Surface, place: Place, isTaken: (name: string) => boolean): Region {
  let name = `${surface.name}@${Math.floor(place.x)},${Math.floor(place.y)}`;
  while (isTaken(name)) name += '+';
  return makeRegion({ name }, surface, place);
}

/** An object in which every key, `__proto__` and `constructor` too, is a plain name. */
export function byName<Value>(entries: Iterable<readonly [string, Value]>): Readonly<Record<string, Value>> {
  // The prototype goes first, so that the objects of every world share one layout in the engine.
  return Object.freeze(Object.assign(Object.setPrototypeOf({}, null), Object.fromEntries(entries)));
}
