import type { LiveWorld } from '../actors/live-actor.js';
import { saveActors } from './actors.js';
import { saveDoors } from './doors.js';
import { fingerprintOf } from './fingerprint.js';
import { type SavedMap, type Snapshot, VERSION } from './format.js';
import { savePaint } from './paint.js';

export function takeSnapshot(world: LiveWorld): Snapshot {
  const [actors, known] = saveActors(world);
  const maps = [...world.blueprint.maps].map(([name, map]): SavedMap => {
    const [paint, doors] = [savePaint(world.maps[name].mask), saveDoors(world.maps[name])];
    return {
      name,
      fingerprint: { ...fingerprintOf(map) },
      ...(paint && { paint }),
      ...(doors.length > 0 && { doors }),
    };
  });
  // JSON has no -0.
  const regions = known.map(({ map, x, y, name, surface }) => ({
    map,
    x: x + 0,
    y: y + 0,
    name,
    surface: surface.name,
  }));
  return { version: VERSION, nextId: world.nextId, maps, actors, regions };
}
