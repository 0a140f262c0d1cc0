import { type Body, type Bounds, type Point, shapeOf } from '../../core/shapes.js';
import { pixelOf } from '../../mask/traversal.js';
import { LOCKED, OPEN, PAD, type QueryFilter } from '../../nav/areas.js';
import type { Plan, PlanOptions, Sensing } from '../../nav/plan.js';
import type { Finder } from '../../nav/search/finder.js';
import type { ActorState } from '../actors/actor-state.js';
import type { Region } from '../regions/region.js';
import { regionOn, type Sensor } from '../sensing/crossing.js';
import { sensesOf } from '../sensing/senses.js';
import type { LiveMap } from '../world-map.js';
import { type Leg, traceLeg } from './leg.js';

export interface LegOptions {
  avoid?: readonly string[];
  /** Where the leg that the actor is on ends. */
  aim?: Point;
  /** For the legs from where the actor stands, which are not cached. */
  finder?: Finder;
}

/** One map as one actor finds it. */
export interface Planner extends Pick<PlanOptions, 'avoid' | 'filter'> {
  map: LiveMap;
  /** The regions that the actor can travel by. */
  pads: readonly Region[];
  topSpeed: number;
  /** All that a cached leg depends on, beside the pixels and its ends. */
  key: unknown[];
  bodyAt(place: Point): Body & Sensing;
  sensorAt(place: Point): Sensor;
  /** Follows a plan from a place as the actor would feel it. */
  trace(from: Point, plan: Plan, wanted: Region | null): Leg;
}

/** The regions in `shut` are locked to the actor. */
export function plannerOn(
  map: LiveMap,
  actor: ActorState,
  shut: ReadonlySet<Region>,
  names?: readonly string[],
): Planner {
  const { channel, sense, world } = actor;
  const { mask, layout } = map;
  const senses = sensesOf(mask.palette, channel);
  const avoid = names?.filter((name) => mask.surfaces.some((surface) => surface.name === name));
  const bodyAt = ({ x, y }: Point): Body & Sensing => ({ x, y, ...shapeOf(actor), channel, sense });
  const sensorAt = ({ x, y }: Point): Sensor => {
    const { grid, scale } = mask;
    const [column, row] = [pixelOf(x / scale, grid.width), pixelOf(y / scale, grid.height)];
    const surface = grid.at(column, row);
    const region = senses.regions[surface] ? mask.regionOfPixel(column, row, surface) : null;
    return { liveMap: map, senses, region, terrainSpeed: senses.speeds[surface] };
  };
  const sensor = sensorAt(actor);
  const filter: QueryFilter = ({ x, y }) => {
    const region = regionOn(sensor, Math.floor(x), Math.floor(y));
    if (region && shut.has(region)) return LOCKED;
    return region?.to || region?.kind === 'teleport' ? PAD : OPEN;
  };
  const isUsable = (pad: Region): boolean =>
    pad.surface.affects.includes(channel) && !shut.has(pad) && world.maps[pad.to?.map as string].admits(channel);
  return {
    map,
    pads: layout.pads.filter((pad) => isUsable(pad) && map.mask.boundsOf(pad)),
    topSpeed: Math.max(1, ...senses.speeds),
    key: [layout.id, bodyAt({ x: 0, y: 0 }), avoid, layout.locks.flatMap((lock, i) => (shut.has(lock) ? i : []))],
    avoid,
    filter,
    bodyAt,
    sensorAt,
    trace: (from, plan, wanted) => traceLeg(sensorAt(from), bodyAt(from), plan, wanted, shut),
  };
}

/** What a leg from a place onto a pad costs at the very least. */
export function leastCostOnto({ map, topSpeed }: Planner, pad: Region): (from: Point) => number {
  const { left, top, right, bottom } = map.mask.boundsOf(pad) as Bounds;
  const { scale } = map.mask;
  return ({ x, y }) => {
    const dx = Math.max(0, left * scale - x, x - right * scale);
    const dy = Math.max(0, top * scale - y, y - bottom * scale);
    return Math.sqrt(dx * dx + dy * dy) / topSpeed;
  };
}
