import { fits } from '../../collision/fits.js';
import { quote } from '../../core/errors.js';
import type { ActorData } from '../actor.js';
import { periodOf } from '../actor-state.js';
import { readBody } from '../body.js';
import { copyData, copyJson } from '../json.js';
import { LiveActor, type LiveWorld } from '../live-actor.js';
import type { Place, Region } from '../region.js';
import { copyWalk, Walk } from '../routes/walk.js';
import { findFloor, measureWalls } from './floor.js';
import type { RestoreChange, SavedActor } from './format.js';

type Note = (change: RestoreChange['change'], news: string) => void;

export function saveActor(actor: LiveActor, numberOf: (region: Region | null) => number): SavedActor {
  const { id, timer, controller } = actor;
  const data = copyData(actor.data, ['actors', id, 'data']);
  return {
    id,
    ...savePlace(actor),
    body: copyJson(actor.body, []),
    ...(Object.keys(data).length > 0 && { data }),
    ...(controller && { controller: copyJson(controller, ['controller']) }),
    region: numberOf(actor.region),
    announced: numberOf(actor.announced),
    timer,
    walk: actor.walk?.save() ?? null,
    walls: measureWalls(actor.liveMap.mask, actor),
  };
}

/** JSON has no -0. */
export function savePlace({ map, x, y }: Place): Place {
  return { map, x: x + 0, y: y + 0 };
}

/** Call it once the paint is back. `patched` names the maps that are new, gone or changed. */
export function restoreActors(
  world: LiveWorld,
  actors: readonly SavedActor[],
  regions: readonly (Region | null)[],
  patched: ReadonlySet<string>,
): RestoreChange[] {
  const changes: RestoreChange[] = [];
  const kept = dismissAll(world, new Set(actors.map(({ id }) => id)));
  for (const saved of actors) {
    const { id, map } = saved;
    const note: Note = (change, news) => {
      changes.push({ change, map, actor: id, message: `Actor ${quote(id)} ${news}.` });
    };
    const body = readBody(saved.body);
    const actor = kept.get(id) ?? new LiveActor(world, id, body);
    // Handlers that have heard nothing yet take over from those that the snapshot left behind.
    actor.heard = world.events.isHeard ? actor.lastHeard() : undefined;
    actor.region = regions[saved.region] ?? null;
    actor.announced = regions[saved.announced] ?? null;
    actor.timer = saved.timer;
    actor.body = body;
    actor.data = copyData(saved.data ?? {}) as ActorData;
    actor.controller = saved.controller?.slice() ?? null;
    if (patched.has(map) || !world.maps[map].admits(actor.channel)) {
      relocate(actor, saved, note);
      updateRegion(actor, note);
    } else {
      actor.jump(saved);
    }
    actor.walk = saved.walk && new Walk(actor, copyWalk(saved.walk));
    if (saved.walk && (patched.size > 0 || !actor.walk?.isPossible)) {
      actor.walk = Walk.resume(actor, saved.walk);
      note('walk-changed', actor.walk.isPossible ? 'plans its walk again' : 'can no longer get to the map of its goal');
    }
    world.admit(actor);
  }
  return changes;
}

/** Empties the world, and returns the actors that will come back. The others are owed an `exit`. */
function dismissAll(world: LiveWorld, returning: ReadonlySet<string>): Map<string, LiveActor> {
  const { events } = world;
  const kept = new Map<string, LiveActor>();
  const believed = events.dropWaiting() as Map<LiveActor, Region | null>;
  for (const [actor, region] of believed) actor.heard = region;
  for (const actor of new Set([...world.actors, ...believed.keys()])) {
    const region = actor.lastHeard();
    if (!actor.isRemoved && returning.has(actor.id)) kept.set(actor.id, actor);
    else if (region && events.isHeard) events.owe({ actor, region });
  }
  for (const actor of world.actors) world.dismiss(actor);
  return kept;
}

/** Puts an actor where it fits, as near as may be to where it was saved. */
function relocate(actor: LiveActor, saved: SavedActor, note: Note): void {
  const { world, channel } = actor;
  const land = (place: Place, walls?: readonly number[]): boolean => {
    const { mask, spawns } = world.maps[place.map];
    actor.body = readBody({ ...saved.body, channel: world.maps[place.map].admits(channel) ? channel : 'ground' });
    actor.jump(place);
    const floor = fits(mask, actor) ? place : findFloor(mask, { ...actor }, Object.values(spawns), walls);
    if (floor) actor.jump({ map: place.map, x: floor.x, y: floor.y });
    return floor !== null;
  };
  const hasMap = saved.map in world.maps;
  const isLanded = (hasMap && land(saved, saved.walls)) || land(world.startFor({ ...saved.body, channel: 'ground' }));
  if (!isLanded && hasMap) land(saved);
  if (actor.channel !== channel) note('channel-changed', `is on "ground", as its map has no channel ${quote(channel)}`);
  const where = `${Math.round(actor.x)}, ${Math.round(actor.y)} on map ${quote(actor.map)}`;
  if (!isLanded) note('actor-moved', `found no floor that it fits on, and is in a wall at ${where}`);
  else if (actor.map !== saved.map || actor.x !== saved.x || actor.y !== saved.y) {
    note('actor-moved', `${hasMap ? 'was in a wall' : 'lost its map'}, and is now at ${where}`);
  }
}

/** The next update fires the `exit` and `enter` for a region that has changed under an actor, but springs no trap. */
function updateRegion(actor: LiveActor, note: Note): void {
  const before = actor.region;
  actor.isSilent = true;
  actor.settle();
  const { region } = actor;
  if (region !== before) {
    const nameOf = (at: Region | null): string => (at ? quote(at.name) : 'no region');
    note('region-changed', `was in ${nameOf(before)}, and is now in ${nameOf(region)}`);
    actor.heard = actor.lastHeard();
    actor.announced = region;
    if (region?.surface !== before?.surface) actor.timer = 0;
  }
  const period = periodOf(actor.announced);
  actor.timer = Math.min(actor.timer || period, period);
}
