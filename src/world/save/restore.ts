import { quote } from '../../core/errors.js';
import { isRecord } from '../../palette/definition.js';
import type { Blueprint } from '../blueprint.js';
import type { LiveWorld } from '../live-actor.js';
import { formsRegions, makeRegion, type Region } from '../region.js';
import { restoreActors } from './actors.js';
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
import { checkPaint, restorePaint } from './paint.js';

/** Whatever can refuse a snapshot comes before the first change to the world. */
export function restoreSnapshot(world: LiveWorld, stored: unknown): RestoreChange[] {
  const snapshot = readSnapshot(stored, world.blueprint);
  const changes = compareMaps(snapshot, world.blueprint);
  const patched = new Set(changes.map(({ map }) => map));
  for (const { name, paint } of snapshot.maps) {
    if (paint) checkPaint(name, paint, snapshot.regions, patched.has(name) ? undefined : world.maps[name].mask.grid);
  }

  const regions = snapshot.regions.map((saved) => recallRegion(world, saved));
  const paint = new Map(snapshot.maps.map(({ name, paint }) => [name, paint]));
  for (const map of Object.values(world.maps)) {
    const message = restorePaint(map, paint.get(map.name), regions, patched.has(map.name));
    if (message) changes.push({ change: 'paint-dropped', map: map.name, message });
  }
  world.nextId = snapshot.nextId;
  world.restores++;
  return changes.concat(restoreActors(world, snapshot.actors, regions, patched));
}

/** Gives a snapshot in today's format whose parts agree with each other. */
function readSnapshot(stored: unknown, blueprint: Blueprint): Snapshot {
  if (typeof stored === 'string') refuse('It is still text: pass it through JSON.parse.');
  const version = isRecord(stored) ? stored.version : undefined;
  if (typeof version === 'number' && version !== 1 && version !== VERSION) {
    refuse(`Its format is version ${version}, and this maskmap reads versions 1 to ${VERSION}.`);
  }
  if (version !== 1) checkFormat(snapshotSchema(), stored);
  const snapshot = version === 1 ? fromVersion1(stored, blueprint) : (stored as Snapshot);
  const { maps, actors, regions } = snapshot;
  const names = new Set(maps.map(({ name }) => name));
  const ids = new Set(actors.map(({ id }) => id));
  if (names.size < maps.length || ids.size < actors.length) refuse('It lists something twice.');
  for (const { id, map, region, announced } of actors) {
    if (!names.has(map)) refuse(`Actor ${quote(id)} is on ${quote(map)}, which is not among its maps.`);
    if (Math.max(region, announced) >= regions.length) refuse(`Actor ${quote(id)} is in a region that it lacks.`);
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

/** One that the layout lacks was made by paint or is gone, and is made anew if its surface still forms regions. */
function recallRegion({ maps }: LiveWorld, saved: SavedRegion): Region | null {
  const layout = maps[saved.map]?.layout;
  const surface = layout?.mask.surfaces.find(({ name }) => name === saved.surface);
  if (!surface || !formsRegions(surface)) return null;
  return layout.find(saved.name, saved.surface) ?? makeRegion({ name: saved.name }, surface, saved);
}
