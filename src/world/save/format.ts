import { MaskmapError, quote } from '../../core/errors.js';
import {
  anyObject,
  between,
  either,
  fields,
  findProblems,
  finite,
  flag,
  listOf,
  named,
  nullable,
  oneOf,
  positive,
  type Schema,
  text,
  where,
  whole,
} from '../../core/schema.js';
import type { Point } from '../../core/shapes.js';
import type { ControllerState } from '../actors/actor.js';
import { isJson } from '../json.js';
import type { ActorBody } from '../level/definition.js';
import { bodySchema } from '../level/schema.js';
import type { Place } from '../regions/region.js';
import type { WalkState } from '../routes/walk-state.js';
import type { Fingerprint } from './fingerprint.js';
import type { PaintedArea } from './tiles.js';

export const VERSION = 2;

/** A world's state as plain JSON. Apart from `version`, what it holds is maskmap's own business. */
export interface Snapshot {
  version: number;
  nextId: number;
  maps: SavedMap[];
  actors: SavedActor[];
  /** The regions that actors refer to by number. -1 stands for none. */
  regions: SavedRegion[];
}

export interface SavedMap {
  name: string;
  /** Null if nothing is known of what the map was like. */
  fingerprint: Fingerprint | null;
  paint?: SavedPaint;
  doors?: SavedDoor[];
}

export interface SavedDoor extends Point {
  name: string;
  open: boolean;
}

export interface SavedPaint {
  scale: number;
  surfaces: string[];
  /** See `tiles.ts`. */
  tiles: string;
  /** What version 1 holds in their place, once it is migrated. */
  areas?: PaintedArea[];
}

export interface SavedRegion extends Place {
  name: string;
  surface: string;
}

export interface SavedActor extends Place {
  id: string;
  body: ActorBody;
  data?: object;
  controller?: ControllerState;
  region: number;
  /** The first region whose events have fired, and the seconds until it fires again. */
  announced: number;
  timer: number;
  /** For one that senses with its body: the rest of those, and all the regions that it is in. */
  others?: { region: number; timer: number }[];
  inside?: number[];
  walk: WalkState | null;
  /** See `wallsAround`. */
  walls?: number[];
}

/** One way in which the restored world differs from the saved one. */
export interface RestoreChange {
  change:
    | 'map-added'
    | 'map-removed'
    | 'map-changed'
    | 'paint-dropped'
    | 'door-dropped'
    | 'actor-moved'
    | 'channel-changed'
    | 'region-changed'
    | 'walk-changed';
  /** The map's name in the snapshot or, if it is new, in the world. */
  map: string;
  /** The actor's id, if it concerns one. */
  actor?: string;
  message: string;
}

/** The schemas of the fields that every version has. The actors in `sound` need no checking. */
export function commonFields(sound?: ReadonlySet<unknown>): Record<string, Schema> {
  const place = { map: text, x: finite, y: finite };
  const timer = between(0, Number.MAX_VALUE, 'seconds');
  const point = fields({ x: finite, y: finite });
  const points = listOf(point);
  const steering = fields(
    {
      from: point,
      beyond: finite,
      precedence: finite,
      headingX: finite,
      headingY: finite,
      reviewIn: finite,
      mark: finite,
      held: timer,
      record: finite,
      wasted: timer,
      deference: finite,
      caution: timer,
      left: finite,
      hasBrushed: flag,
      isResting: flag,
    },
    { spiral: between(-1, 1, 'a side'), plug: point },
  );
  const chase = fields({ target: text, within: finite, beacon: fields(place), isDirect: flag });
  const walk = fields(
    {
      goal: fields(place, { spawn: text }),
      speed: positive,
      status: oneOf(['found', 'closest', 'none'], 'a status'),
      points,
      maps: listOf(text),
      locks: text,
      stalls: whole(0),
      isStale: flag,
    },
    { avoid: listOf(text), onward: listOf(points), isHopeful: flag, isInWall: flag, retryIn: timer, steering, chase },
  );
  const data = where(anyObject, isJson, 'plain JSON');
  const others = listOf(fields({ region: whole(0), timer }));
  const actor = fields(
    { ...place, id: text, body: bodySchema(), region: whole(-1), announced: whole(-1), timer, walk: nullable(walk) },
    {
      walls: listOf(whole(-1)),
      data,
      controller: named(either([finite, text, flag])),
      others,
      inside: listOf(whole(0)),
    },
  );
  const known = { expected: actor.expected, accepts: (saved: unknown) => sound?.has(saved) === true };
  const regions = listOf(fields({ ...place, name: text, surface: text }));
  return { version: finite, nextId: whole(1), actors: listOf(either([known, actor], actor.expected)), regions };
}

export function snapshotSchema(sound: ReadonlySet<unknown>): Schema {
  const fingerprint = nullable(fields({ mask: finite, palette: finite, regions: finite, spawns: finite }));
  const paint = fields({ scale: positive, surfaces: listOf(text), tiles: text });
  const doors = listOf(fields({ name: text, x: finite, y: finite, open: flag }));
  const map = fields({ name: text, fingerprint }, { paint, doors });
  return fields({ ...commonFields(sound), maps: listOf(map) });
}

export function checkFormat(schema: Schema, snapshot: unknown): void {
  const [problem] = findProblems(schema, snapshot, { name: 'It', most: 1 });
  if (problem) refuse(problem);
}

export function refuse(problem: string, code = 'invalid-snapshot'): never {
  throw new MaskmapError(code, `The snapshot was refused, and nothing changed. ${problem}`);
}

export function refusePaint(map: string): never {
  return refuse(`Its paint does not fit map ${quote(map)}.`);
}
