import type { Severity } from '../../core/findings.js';
import { sizeName } from '../../geometry/measure.js';
import { senseOf } from '../../world/actors/body.js';
import type { Region } from '../../world/regions/region.js';
import type { Level } from '../level.js';
import { ifMeant, onlyFor } from '../play/places.js';
import { type Report, regionName, regionSpot } from '../problem.js';
import { finishedJourneys } from '../travellers.js';

export function* unreachableRegion(level: Level): Iterable<Report> {
  const journeys = finishedJourneys(level);
  const reported = new Set<Region>();
  for (const journey of journeys) {
    const { label, shape, channel } = journey.body;
    for (const [map, terrain] of journey.terrains) {
      for (const region of journey.missedRegions(map).filter((region) => !reported.has(region))) {
        reported.add(region);
        const isCutOff = terrain.componentsBy(region).length > 0;
        const others = journeys.filter(({ regions }) => regions.has(region));
        let severity = severityOf(region, map.layout.entries.has(region));
        if (severity === 'error' && others.some(({ body }) => body.channel !== channel)) severity = 'warning';
        // With no world file, a teleport in a closed area may well be the way in.
        if (journey.isGuess && isCutOff && region.kind === 'teleport') severity = 'info';
        const nook =
          senseOf(shape) === 'body'
            ? 'It lies where the body does not fit'
            : "A region fires under the body's centre, which cannot get that close to a wall";
        const fix = isCutOff
          ? `Open a way to it.${ifMeant(level.isBare)}`
          : `${nook}: paint it further out onto the floor, or make room around it.`;
        const message =
          `There is no way for ${label} (${sizeName(shape)}) to get ${journey.originFor(map)} onto the ` +
          `${regionName(map, region)}.${onlyFor(others)} ${fix}`;
        const missed = { traveller: journey, goal: region };
        yield { severity: journey.grade(severity), ...regionSpot(map, region), message, missed };
      }
    }
  }
}

/** A trap that nobody can step on does no harm, and a patch with no entry has less riding on it. */
function severityOf({ kind }: Region, hasEntry: boolean): Severity {
  if (kind === 'trap') return hasEntry ? 'warning' : 'info';
  return hasEntry ? 'error' : 'warning';
}
