import { fits, touching } from '../../collision/fits.js';
import { nearestFit } from '../../collision/nearest-fit.js';
import { quote } from '../../core/errors.js';
import { middleOf } from '../../core/rects.js';
import type { Point } from '../../core/shapes.js';
import { sizeName } from '../../geometry/measure.js';
import type { Destination } from '../../world/regions/region.js';
import { canHost, type Level, type LevelBody, type LevelMap } from '../level.js';
import { coordinates, type Report, regionName, spawnName } from '../problem.js';
import { travellersOf } from '../travellers.js';
import { listed, placeName, rounded } from '../words.js';

export function* spawnBlocked({ maps, bodies, start }: Level): Iterable<Report> {
  const destinations = new Set<Destination | undefined>(
    maps.flatMap(({ layout }) => Array.from(layout.extents.keys(), ({ to }) => to)),
  );
  for (const map of maps) {
    const guests = bodies.filter((body) => canHost(map, body));
    if (Object.keys(map.spawns).length === 0) yield* nowhereToSpawn(map, guests, start !== undefined);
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
function* nowhereToSpawn(
  { name, file, mask }: LevelMap,
  guests: readonly LevelBody[],
  hasStart: boolean,
): Iterable<Report> {
  const misfits = guests.filter(({ shape }) => !nearestFit(mask, { ...shape, ...middleOf(mask) }));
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

export function* destinationBlocked(level: Level): Iterable<Report> {
  const reported = new Set<Destination>();
  for (const map of level.maps) {
    for (const region of map.layout.extents.keys()) {
      const { to, surface } = region;
      const target = to && level.mapsByName.get(to.map);
      if (!target || reported.has(to)) continue;
      const body = level.bodies.find((body) => {
        if (!surface.affects.includes(body.channel) || !canHost(target, body) || fitsAt(target, body, to)) return false;
        // Another body matters only if it can step on the teleport.
        return body.isHero || travellersOf(level).some((other) => other.body === body && other.regions.has(region));
      });
      if (!body) continue;
      reported.add(to);
      const message = `The ${regionName(map, region)} leads to ${spawnName(to)}, where ${explainMisfit(target, body, to)}`;
      yield { severity: 'error', map: to.map, x: to.x, y: to.y, message };
    }
  }
}

function fitsAt({ mask }: LevelMap, { shape }: LevelBody, { x, y }: Point): boolean {
  return fits(mask, { ...shape, x, y });
}

function isBlockedPoint({ mask }: LevelMap, { channel }: LevelBody, { x, y }: Point): boolean {
  return mask.pickColor(x, y).blocks.includes(channel);
}

/** Why a body does not fit at a spawn, and where the spawn should go instead. */
function explainMisfit(map: LevelMap, body: LevelBody, place: Point): string {
  const { mask } = map;
  const placed = { ...body.shape, x: place.x, y: place.y };
  const who = `${body.label} (${sizeName(body.shape)})`;
  const under = mask.pickColor(place.x, place.y);
  let cause = `${who} would stand in ${quote(under.name)} at ${placeName(place)}`;
  if (under.name === 'outside') {
    cause = `${placeName(place)} is off the ${rounded(mask.width)}×${rounded(mask.height)} map, so ${who} cannot stand there`;
  } else if (!isBlockedPoint(map, body, place)) {
    const wall = touching(mask, placed).find(({ blocks }) => blocks.includes(body.channel))?.name ?? 'outside';
    cause = `${who} would overlap ${wall === 'outside' ? "the map's edge" : quote(wall)} at ${placeName(place)}`;
  }
  const nearest = nearestFit(mask, placed);
  if (!nearest) return `${cause}, and fits nowhere on this map. Paint more floor, or check the palette.`;
  const whole = [Math.round, Math.floor, Math.ceil].flatMap((roundX, _, all) =>
    all.map((roundY) => ({ x: roundX(nearest.x), y: roundY(nearest.y) })),
  );
  return `${cause}. Move the spawn to ${coordinates(whole.find((at) => fitsAt(map, body, at)) ?? nearest)}, or clear the ground.`;
}
