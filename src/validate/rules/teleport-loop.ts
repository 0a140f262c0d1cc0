import { quote } from '../../core/errors.js';
import type { Region } from '../../world/regions/region.js';
import type { Level, LevelMap } from '../level.js';
import { type Report, regionName, regionSpot, spawnName } from '../problem.js';
import { listed } from '../words.js';

const MAX_LISTED = 4;

/** Finds each ring of teleports in which one lands an actor on the next. */
export function* teleportLoop({ maps, mapsByName }: Level): Iterable<Report> {
  const landsOn = ({ to }: Region): Region | null => {
    const map = to && mapsByName.get(to.map);
    return map ? map.layout.regionAt(Math.floor(to.x / map.mask.scale), Math.floor(to.y / map.mask.scale)) : null;
  };
  const mapOf = (region: Region): LevelMap => mapsByName.get(region.map) as LevelMap;
  const seen = new Set<Region>();
  for (const first of maps.flatMap(({ layout }) => [...layout.extents.keys()])) {
    const trail: Region[] = [];
    let region: Region | null = first;
    for (; region && !seen.has(region); region = landsOn(region)) {
      seen.add(region);
      trail.push(region);
    }
    if (!region?.to || !trail.includes(region)) continue;
    const { map: home } = region;
    const others = trail
      .slice(trail.indexOf(region) + 1)
      .map((next) => `the ${regionName(mapOf(next), next)}${next.map === home ? '' : ` on ${quote(next.map)}`}`);
    const ring = others.length > MAX_LISTED ? [others[0], `${others.length - 1} more`] : others;
    const loop =
      ring.length > 0 ? `lands actors on ${listed(ring)}, which leads back onto it` : 'lands actors on itself';
    const message =
      `The ${regionName(mapOf(region), region)} ${loop}. Whoever arrives must step off and on again, and is easily ` +
      `sent round once more. Move the spawn ${spawnName(region.to)} onto plain floor.`;
    yield { severity: 'warning', ...regionSpot(mapOf(region), region), message };
  }
}
