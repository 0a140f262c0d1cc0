import type { Destination } from '../../world/regions/region.js';
import { explainMisfit, fitsAt } from '../fitting.js';
import { canHost, type Level } from '../level.js';
import { type Report, regionName, spawnName } from '../problem.js';
import { travellersOf } from '../travellers.js';

export function* destinationBlocked(level: Level): Iterable<Report> {
  const byName = new Map(level.maps.map((map) => [map.name, map]));
  const reported = new Set<Destination>();
  for (const map of level.maps) {
    for (const region of map.layout.extents.keys()) {
      const { to, surface } = region;
      const target = to && byName.get(to.map);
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
