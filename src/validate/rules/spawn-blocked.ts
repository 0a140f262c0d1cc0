import { nearestFit } from '../../collision/nearest-fit.js';
import { quote } from '../../core/errors.js';
import type { Destination } from '../../world/regions/region.js';
import { explainMisfit, fitsAt, isBlockedPoint } from '../fitting.js';
import { canHost, type Level, type LevelBody, type LevelMap } from '../level.js';
import type { Report } from '../problem.js';
import { listed, sizeName } from '../words.js';

export function* spawnBlocked({ maps, bodies, start }: Level): Iterable<Report> {
  const destinations = new Set<Destination | undefined>(
    maps.flatMap(({ layout }) => Array.from(layout.extents.keys(), ({ to }) => to)),
  );
  for (const map of maps) {
    const guests = bodies.filter((body) => canHost(map, body));
    if (Object.keys(map.spawns).length === 0) yield* noRoom(map, guests, start !== undefined);
    for (const spawn of Object.values(map.spawns)) {
      const misfits = guests.filter((body) => !fitsAt(map, body, spawn));
      if (misfits.length === 0) continue;
      const [body] = misfits;
      const isStart = spawn === start;
      // destination-blocked says it better, naming the teleport.
      if (!isStart && destinations.has(spawn) && !isBlockedPoint(map, body, spawn)) continue;
      // Any body can spawn at the start. Another spawn may be meant for one kind alone, as a nest is for birds.
      const isGrave = misfits.length === guests.length || (body.isHero && (isStart || destinations.has(spawn)));
      yield {
        severity: isGrave ? 'error' : body.isHero || isStart ? 'warning' : 'info',
        map: map.name,
        x: spawn.x,
        y: spawn.y,
        message: `Spawn ${quote(spawn.spawn)} is blocked: ${explainMisfit(map, body, spawn)}${likewise(misfits)}`,
      };
    }
  }
}

/** A map with no spawn needs a place where one could go. */
function* noRoom({ name, file, mask }: LevelMap, guests: readonly LevelBody[], hasStart: boolean): Iterable<Report> {
  const middle = { x: mask.width / 2, y: mask.height / 2 };
  const misfits = guests.filter(({ shape }) => !nearestFit(mask, { ...shape, ...middle }));
  if (misfits.length === 0) return;
  const [{ label, shape, isHero }] = misfits;
  const message =
    `There is nowhere to spawn: ${label} (${sizeName(shape)}) fits nowhere on this map.${likewise(misfits)} ` +
    "Paint more floor, or check the palette, the scale and the body's size.";
  yield { severity: isHero ? 'error' : hasStart ? 'info' : 'warning', file, map: name, message };
}

function likewise([, ...others]: readonly LevelBody[]): string {
  return others.length > 0 ? ` The same goes for ${listed(others.map(({ label }) => label))}.` : '';
}
