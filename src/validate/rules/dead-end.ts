import { closureOf, groupBy } from '../../core/collections.js';
import type { Point } from '../../core/shapes.js';
import type { Region } from '../../world/regions/region.js';
import type { Level, LevelMap } from '../level.js';
import type { Journey } from '../play/journey.js';
import { ifMeant } from '../play/places.js';
import type { Component } from '../play/terrain.js';
import { type Report, regionName, spawnName } from '../problem.js';
import { finishedJourneys } from '../travellers.js';

/** Reports each point of no return, and not every floor beyond it. */
export function* deadEnd(level: Level): Iterable<Report> {
  if (!level.start) return;
  const reported = new Set<Region | Component>();
  for (const journey of finishedJourneys(level)) {
    const safe = withWayBack(journey);
    for (const { from, region, to, landings } of journey.hops) {
      if (!safe.has(from) || landings.some((component) => safe.has(component))) continue;
      const isRepeat = reported.has(region) || reported.has(landings[0]);
      reported.add(region).add(landings[0] ?? region);
      if (isRepeat) continue;
      const message =
        `The ${regionName(level.mapsByName.get(region.map) as LevelMap, region)} takes ${journey.body.label} to ${spawnName(to)}, ` +
        `and from there no way leads back to the start. Add a teleport out, or open the way to one.${ifMeant(false)}`;
      const covers = (place: Point): boolean =>
        landings[0]?.terrain.landAt(place).some((component) => landings.includes(component));
      yield { severity: journey.grade('warning'), map: to.map, x: to.x, y: to.y, covers, message };
    }
  }
}

function withWayBack({ origins, hops }: Journey): Set<Component> {
  const links = hops.flatMap(({ from, landings }) => landings.map((landing) => ({ from, landing })));
  const entrances = groupBy(links, ({ landing }) => landing);
  return closureOf(origins, (component) => entrances.get(component)?.map(({ from }) => from) ?? []);
}
