import type { Region } from '../region.js';
import type { Room } from '../room.js';
import { saveActor, savePlace } from './actors.js';
import { fingerprintOf } from './fingerprint.js';
import { type SavedMap, type Snapshot, VERSION } from './format.js';
import { savePaint } from './paint.js';

export function takeSnapshot(room: Room): Snapshot {
  const numbers = new Map<Region, number>();
  const numberOf = (region?: Region | null): number => {
    if (region && !numbers.has(region)) numbers.set(region, numbers.size);
    return numbers.get(region as Region) ?? -1;
  };
  const actors = room.actors.map((actor) => saveActor(actor, numberOf));
  const maps = [...room.blueprint.maps].map(([name, map]): SavedMap => {
    const paint = savePaint(room.maps[name], numberOf);
    return { name, fingerprint: { ...fingerprintOf(map) }, ...(paint.runs.length > 0 && { paint }) };
  });
  const regions = [...numbers.keys()].map((at) => ({ ...savePlace(at), name: at.name, surface: at.surface.name }));
  return { version: VERSION, nextId: room.nextId, maps, actors, regions };
}
