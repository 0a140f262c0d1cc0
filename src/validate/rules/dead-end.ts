import type { Point } from '../../core/shapes.js';
import type { Region } from '../../world/regions/region.js';
import type { Level, LevelMap } from '../level.js';
import { type Journey, startedJourneys } from '../play/journey.js';
import { ifMeant } from '../play/places.js';
import type { Area } from '../play/terrain.js';
import { type Report, regionName, spawnName } from '../problem.js';

/** Reports each point of no return, and not every room beyond it. */
export function* deadEnd(level: Level): Iterable<Report> {
  if (!level.start) return;
  const maps = new Map(level.maps.map((map) => [map.name, map]));
  const reported = new Set<Region | Area>();
  for (const journey of startedJourneys(level)) {
    const safe = areasWithWayBack(journey);
    for (const { from, region, landings } of journey.hops) {
      if (!safe.has(from) || landings.some((area) => safe.has(area))) continue;
      const isRepeat = reported.has(region) || reported.has(landings[0]);
      reported.add(region).add(landings[0] ?? region);
      if (isRepeat) continue;
      const { to } = region;
      const message =
        `The ${regionName(maps.get(region.map) as LevelMap, region)} takes ${journey.body.label} to ${spawnName(to)}, ` +
        `and from there no way leads back to the start. Add a teleport out, or open the way to one.${ifMeant(false)}`;
      const covers = (place: Point): boolean =>
        landings[0]?.terrain.landAt(place).some((area) => landings.includes(area));
      yield { severity: journey.grade('warning'), map: to.map, x: to.x, y: to.y, covers, message };
    }
  }
}

function areasWithWayBack({ origins, hops }: Journey): Set<Area> {
  const sources = new Map<Area, Area[]>(
    hops.flatMap(({ landings }) => landings.map((area) => [area, []] as [Area, Area[]])),
  );
  for (const { from, landings } of hops) for (const area of landings) sources.get(area)?.push(from);
  const safe = new Set(origins);
  for (const area of safe) for (const source of sources.get(area) ?? []) safe.add(source);
  return safe;
}
