import { fits } from '../../collision/fits.js';
import { remember } from '../../core/collections.js';
import { quote } from '../../core/errors.js';
import { isRecord } from '../../core/schema.js';
import type { ActorData } from '../actors/actor.js';
import { readBody, writeBody } from '../actors/body.js';
import { LiveActor, type LiveWorld } from '../actors/live-actor.js';
import { unfile } from '../crowd/crowd.js';
import { copyData, copyJson, isCopyOf } from '../json.js';
import type { Place, Region } from '../regions/region.js';
import { Walk } from '../routes/walk.js';
import { copyWalk, reviveWalk } from '../routes/walk-state.js';
import { isSameSet, lastHeard, NOWHERE, periodOf, type Regions, without } from '../sensing/presence.js';
import { findFloor, wallsAround } from './floor.js';
import type { RestoreChange, SavedActor } from './format.js';

const NO_DATA = {};
/** The keys that every saved actor has. */
const IDLE_KEYS = 10;

type Note = (change: RestoreChange['change'], news: string) => void;

/** The actors as plain JSON, and the regions that they refer to by number. */
export function saveActors(world: LiveWorld, wallsOf = wallsAround): [SavedActor[], Region[]] {
  const numbers = new Map<Region | null, number>([[null, -1]]);
  const numberOf = (region: Region | null): number => remember(numbers, region, () => numbers.size - 1);
  return [
    world.actors.map((actor) => saveActor(actor, numberOf, wallsOf(actor))),
    [...numbers.keys()].slice(1) as Region[],
  ];
}

/** A copy has the same level, so it needs no rays to the walls. */
export function copyActors(from: LiveWorld, to: LiveWorld): void {
  const [actors, regions] = saveActors(from, () => []);
  restoreActors(to, actors, regions, new Set(), new Set());
}

function saveActor(
  actor: LiveActor,
  numberOf: (region: Region | null) => number,
  walls: readonly number[],
): SavedActor {
  const { id, map, announced, timers, controller } = actor;
  const saved: SavedActor = {
    id,
    map,
    x: actor.x + 0,
    y: actor.y + 0,
    body: writeBody(actor.body),
    region: numberOf(actor.region),
    announced: numberOf(announced.at(0) ?? null),
    timer: timers.at(0) ?? 0,
    walk: actor.walk && copyWalk(actor.walk.state),
    walls: walls.slice(),
  };
  if (!isCopyOf(actor.data, NO_DATA)) saved.data = copyData(actor.data, ['actors', id, 'data']);
  if (controller) saved.controller = copyJson(controller, ['controller']);
  if (actor.senseRadius > 0) saved.inside = actor.inside.map(numberOf);
  if (announced.length > 1)
    saved.others = announced.slice(1).map((at, i) => ({ region: numberOf(at), timer: timers[i + 1] }));
  return saved;
}

/** The records of a snapshot, yet to be checked, that are just what the world's idle actors would be saved as now. */
export function findUnchanged(world: LiveWorld, stored: unknown): Set<unknown> {
  const unchanged = new Set<unknown>();
  for (const saved of isRecord(stored) && Array.isArray(stored.actors) ? stored.actors : []) {
    const actor = world.actorsById.get(saved?.id);
    if (actor && isSavedAs(actor, saved)) unchanged.add(saved);
  }
  return unchanged;
}

/** Field by field, since saving it afresh to compare would take a third longer. */
function isSavedAs(actor: LiveActor, saved: SavedActor): boolean {
  if (saved.x !== actor.x || saved.y !== actor.y || saved.map !== actor.map) return false;
  if (actor.walk || actor.inside !== NOWHERE || actor.announced !== NOWHERE) return false;
  if (saved.walk !== null || saved.region !== -1 || saved.announced !== -1 || saved.timer !== 0) return false;
  const { body, data, controller, inside, walls } = saved;
  const keys = IDLE_KEYS + +(data !== undefined) + +(controller !== undefined) + +(inside !== undefined);
  return (
    Object.keys(saved).length === keys &&
    isCopyOf(actor.body, body) &&
    isCopyOf(actor.data, data === undefined ? NO_DATA : data) &&
    isCopyOf(actor.controller ?? undefined, controller) &&
    (inside === undefined || isCopyOf(NOWHERE, inside)) &&
    isCopyOf(wallsAround(actor), walls)
  );
}

/** Call it once the paint is back. `patched` names the maps that are new, gone or changed. */
export function restoreActors(
  world: LiveWorld,
  actors: readonly SavedActor[],
  regions: readonly (Region | null)[],
  patched: ReadonlySet<string>,
  unchanged: ReadonlySet<unknown>,
): RestoreChange[] {
  const changes: RestoreChange[] = [];
  dismissOthers(world, actors);
  const restored = actors.map((saved) => {
    const { id, map } = saved;
    const actor = world.actorsById.get(id) ?? new LiveActor(world, id, readBody(saved.body));
    // Handlers that have heard nothing yet take over from those that the snapshot left behind.
    actor.heard = world.events.isHeard ? lastHeard(actor) : undefined;
    if (patched.size === 0 && unchanged.has(saved)) {
      if (actor.heard === NOWHERE) actor.heard = undefined;
      return actor;
    }
    if (!isCopyOf(actor.body, saved.body)) actor.body = readBody(saved.body);
    actor.data = copyData(saved.data ?? NO_DATA) as ActorData;
    actor.controller = saved.controller ? { ...saved.controller } : null;
    restoreRegions(actor, saved, regions);
    if (world.maps[map]?.admits(actor.channel)) actor.jump(saved);
    else unfile(actor);
    actor.walk = saved.walk && new Walk(actor, reviveWalk(saved.walk));
    return actor;
  });
  // Only now does each one that must move know where the others stand.
  for (const [i, actor] of restored.entries()) {
    const saved = actors[i];
    const { id, map, walk } = saved;
    const isAstray = patched.has(map) || !world.maps[map].admits(actor.channel);
    if (!isAstray && !walk) continue;
    const note: Note = (change, news) => {
      changes.push({ change, map, actor: id, message: `Actor ${quote(id)} ${news}.` });
    };
    if (isAstray) {
      relocate(actor, saved, note);
      updateRegions(actor, note);
    }
    if (walk && (patched.size > 0 || !actor.walk?.isPossible)) {
      actor.walk = Walk.resume(actor, walk);
      note('walk-changed', actor.walk.isPossible ? 'plans its walk again' : 'can no longer get to the map of its goal');
    }
  }
  world.relist(restored);
  return changes;
}

function restoreRegions(actor: LiveActor, saved: SavedActor, regions: readonly (Region | null)[]): void {
  const recall = (numbers: readonly number[]): Regions => {
    const known = numbers.map((number) => regions[number]).filter((region) => region != null);
    return known.length > 0 ? known : NOWHERE;
  };
  const stays = [{ region: saved.announced, timer: saved.timer }, ...(saved.others ?? [])].filter(
    (stay) => regions[stay.region],
  );
  actor.region = regions[saved.region] ?? null;
  actor.inside = recall(saved.inside ?? [saved.region]);
  actor.announced = recall(stays.map(({ region }) => region));
  actor.timers = stays.map(({ timer }) => timer);
}

/** Removes the actors that a snapshot lacks. They are owed their exits. */
function dismissOthers(world: LiveWorld, saved: readonly SavedActor[]): void {
  const { events, actors } = world;
  const leaving = new Set<LiveActor>();
  for (const { actor: member, region, isExit } of events.dropWaiting()) {
    const actor = member as LiveActor;
    actor.heard = isExit ? [region, ...lastHeard(actor)] : without(lastHeard(actor), [region]);
    if (actor.isRemoved) leaving.add(actor);
  }
  const missed = actors.filter(({ id }, i) => saved[i]?.id !== id);
  const returning = new Set(missed.length > 0 ? saved.map(({ id }) => id) : []);
  for (const actor of [...missed.filter(({ id }) => !returning.has(id)), ...leaving]) {
    if (events.isHeard) for (const region of lastHeard(actor)) events.owe({ actor, region });
    if (!actor.isRemoved) world.dismiss(actor);
  }
}

/** Puts an actor where it fits, as near as may be to where it was saved. */
function relocate(actor: LiveActor, saved: SavedActor, note: Note): void {
  const { world, channel } = actor;
  const land = (place: Place, walls?: readonly number[]): boolean => {
    const map = world.maps[place.map];
    actor.body = readBody({ ...saved.body, channel: map.admits(channel) ? channel : 'ground' });
    actor.jump(place);
    const mayStay = fits(map.mask, actor) && (place === saved || map.crowd.isVacant(actor, place));
    const floor = mayStay ? place : findFloor(actor, walls);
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
function updateRegions(actor: LiveActor, note: Note): void {
  const { inside: before, announced, timers, heard } = actor;
  actor.isSilent = true;
  actor.heard = undefined;
  actor.settle(true);
  actor.heard = heard;
  if (!isSameSet(actor.inside, before)) {
    const namesOf = (regions: Regions): string => regions.map(({ name }) => quote(name)).join(' and ') || 'no region';
    note('region-changed', `was in ${namesOf(before)}, and is now in ${namesOf(actor.inside)}`);
    actor.heard = lastHeard(actor);
    actor.announced = actor.inside;
  }
  actor.timers = actor.announced.map((region) => {
    const at = announced.includes(region)
      ? announced.indexOf(region)
      : announced.findIndex(({ surface }) => surface === region.surface);
    return Math.min(timers[at] || periodOf(region), periodOf(region));
  });
}
