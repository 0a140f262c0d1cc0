import type { Severity } from '../../core/findings.js';
import { sizeName } from '../../geometry/measure.js';
import { senseOf } from '../../world/actors/body.js';
import type { Region } from '../../world/regions/region.js';
import type { Level, LevelMap } from '../level.js';
import { Journey } from '../play/journey.js';
import { ifMeant, onlyFor } from '../play/places.js';
import type { Terrain } from '../play/terrain.js';
import { type Report, regionName, regionSpot } from '../problem.js';
import { explainJumps } from '../side-view/unreached.js';
import { finished, finishedJourneys } from '../travellers.js';

/** Each region is reported once, for the first body that misses it. */
export function* unreachableRegion(level: Level): Iterable<Report> {
  const reported = new Set<Region>();
  for (const traveller of finished(level)) {
    const isWalker = traveller instanceof Journey;
    for (const map of (isWalker ? traveller.terrains : traveller.grounds).keys()) {
      for (const region of traveller.missedRegions(map).filter((region) => !reported.has(region))) {
        reported.add(region);
        const report = isWalker
          ? explainWalk(level, traveller, map, region)
          : explainJumps(level, traveller, map, region);
        yield { ...regionSpot(map, region), ...report, missed: { traveller, goal: region } };
      }
    }
  }
}

function explainWalk(level: Level, journey: Journey, map: LevelMap, region: Region): Report {
  const { label, shape, channel } = journey.body;
  const isCutOff = (journey.terrains.get(map) as Terrain).componentsBy(region).length > 0;
  const others = finishedJourneys(level).filter(({ regions }) => regions.has(region));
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
  return { severity: journey.grade(severity), message };
}

/** A trap that nobody can step on does no harm, and a patch with no entry has less riding on it. */
function severityOf({ kind }: Region, hasEntry: boolean): Severity {
  if (kind === 'trap') return hasEntry ? 'warning' : 'info';
  return hasEntry ? 'error' : 'warning';
}
