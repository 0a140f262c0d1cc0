import type { LiveWorld } from '../actors/live-actor.js';
import type { Region } from '../regions/region.js';
import { saveActor, savePlace } from './actors.js';
import { saveDoors } from './doors.js';
import { fingerprintOf } from './fingerprint.js';
import { type SavedMap, type Snapshot, VERSION } from './format.js';
import { savePaint } from './paint.js';

export function takeSnapshot(world: LiveWorld): Snapshot {
  const numbers = new Map<Region, number>();
  const numberOf = (region?: Region | null): number => {
    if (region && !numbers.has(region)) numbers.set(region, numbers.size);
    return numbers.get(region as Region) ?? -1;
  };
  const actors = world.actors.map((actor) => saveActor(actor, numberOf));
  const maps = [...world.blueprint.maps].map(([name, map]): SavedMap => {
    const [paint, doors] = [savePaint(world.maps[name].mask), saveDoors(world.maps[name])];
    return {
      name,
      fingerprint: { ...fingerprintOf(map) },
      ...(paint && { paint }),
      ...(doors.length > 0 && { doors }),
    };
  });
  const regions = [...numbers.keys()].map((at) => ({ ...savePlace(at), name: at.name, surface: at.surface.name }));
  return { version: VERSION, nextId: world.nextId, maps, actors, regions };
}
