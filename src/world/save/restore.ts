import { remember } from '../../core/collections.js';
import { quote } from '../../core/errors.js';
import { isRecord } from '../../core/schema.js';
import type { LiveWorld } from '../actors/live-actor.js';
import type { Blueprint } from '../level/blueprint.js';
import { formsRegions, makeRegion, type Region } from '../regions/region.js';
import { findUnchanged, restoreActors } from './actors.js';
import { restoreDoors } from './doors.js';
import { type Fingerprint, fingerprintOf } from './fingerprint.js';
import {
  checkFormat,
  type RestoreChange,
  refuse,
  type SavedRegion,
  type Snapshot,
  snapshotSchema,
  VERSION,
} from './format.js';
import { fromVersion1 } from './migrate.js';
import { planPaint } from './paint.js';

/** Whatever can refuse a snapshot comes before the first change to the world. */
export function restoreSnapshot(world: LiveWorld, stored: unknown): RestoreChange[] {
  const unchanged = findUnchanged(world, stored);
  const snapshot = readSnapshot(stored, world.blueprint, unchanged);
  const changes = compareMaps(snapshot, world.blueprint);
  const patched = new Set(changes.map(({ map }) => map));
  const saved = new Map(snapshot.maps.map((map) => [map.name, map]));
  const maps = Object.values(world.maps);
  const recall = createRecall(world);
  const regions = snapshot.regions.map(recall);
  const plans = maps.map(({ name, mask }) => planPaint(mask, saved.get(name)?.paint, patched.has(name), recall));

  for (const [i, map] of maps.entries()) {
    const { name } = map;
    const { losses, carryOut } = plans[i];
    if (losses.size > 0) {
      const message = `Map ${quote(name)} has no place for paint ${[...losses].join(', or ')}.`;
      changes.push({ change: 'paint-dropped', map: name, message });
    }
    for (const door of restoreDoors(map, saved.get(name)?.doors ?? [], carryOut())) {
      changes.push({ change: 'door-dropped', map: name, message: `Map ${quote(name)} has lost door ${quote(door)}.` });
    }
  }
  world.nextId = snapshot.nextId;
  world.restores++;
  return changes.concat(restoreActors(world, snapshot.actors, regions, patched, unchanged));
}

/** Gives a snapshot in today's format whose parts agree with each other. */
function readSnapshot(stored: unknown, blueprint: Blueprint, sound: ReadonlySet<unknown>): Snapshot {
  if (typeof stored === 'string') refuse('It is still text: pass it through JSON.parse.');
  const version = isRecord(stored) ? stored.version : undefined;
  if (typeof version === 'number' && version !== 1 && version !== VERSION) {
    refuse(`Its format is version ${version}, and this maskmap reads versions 1 to ${VERSION}.`);
  }
  if (version !== 1) checkFormat(snapshotSchema(sound), stored);
  const snapshot = version === 1 ? fromVersion1(stored, blueprint) : (stored as Snapshot);
  const { maps, actors, regions } = snapshot;
  const names = new Set(maps.map(({ name }) => name));
  const ids = new Set(actors.map(({ id }) => id));
  if (names.size < maps.length || ids.size < actors.length) refuse('It lists something twice.');
  const isLacking = (number: number): boolean => number >= regions.length;
  for (const { id, map, region, announced, inside, others } of actors) {
    if (!names.has(map)) refuse(`Actor ${quote(id)} is on ${quote(map)}, which is not among its maps.`);
    if (
      isLacking(Math.max(region, announced)) ||
      inside?.some(isLacking) ||
      others?.some((stay) => isLacking(stay.region))
    )
      refuse(`Actor ${quote(id)} is in a region that it lacks.`);
  }
  if (maps.some(({ name }) => blueprint.maps.has(name))) return snapshot;
  return refuse('It has no map in common with this world.', 'snapshot-mismatch');
}

function compareMaps({ maps }: Snapshot, blueprint: Blueprint): RestoreChange[] {
  const changes: RestoreChange[] = [];
  const note = (change: RestoreChange['change'], map: string, news: string): void => {
    changes.push({ change, map, message: `Map ${quote(map)} ${news}.` });
  };
  const added = new Set(blueprint.maps.keys());
  for (const { name, fingerprint, paint } of maps) {
    const map = blueprint.maps.get(name);
    added.delete(name);
    if (!map) {
      note('map-removed', name, paint ? 'is gone, and its paint with it' : 'is gone');
    } else if (!fingerprint) {
      note('map-changed', name, 'may have changed: the level has, and a version 1 snapshot does not say where');
    } else {
      const now = fingerprintOf(map);
      const parts = (Object.keys(now) as (keyof Fingerprint)[]).filter((part) => now[part] !== fingerprint[part]);
      if (parts.length > 0) note('map-changed', name, `has changed its ${parts.join(', ')}`);
    }
  }
  for (const name of added) note('map-added', name, 'is new');
  return changes;
}

/** Gives one region for all that names it, since a region is told from another by identity. */
function createRecall(world: LiveWorld): (saved: SavedRegion) => Region | null {
  const known = new Map<string, Region | null>();
  return (saved) =>
    remember(known, JSON.stringify([saved.map, saved.name, saved.surface]), () => recallRegion(world, saved));
}

/** One that the map lacks was made by paint or is gone, and is made anew if its surface still forms regions. */
function recallRegion({ maps }: LiveWorld, saved: SavedRegion): Region | null {
  const mask = maps[saved.map]?.mask;
  const surface = mask?.surfaces.find(({ name }) => name === saved.surface);
  if (!surface || !formsRegions(surface)) return null;
  const created = mask.paintedRegions?.created.get(saved.name);
  if (created?.surface === surface && created.x === saved.x && created.y === saved.y) return created;
  return mask.layout.find(saved.name, saved.surface) ?? makeRegion({ name: saved.name }, surface, saved);
}
