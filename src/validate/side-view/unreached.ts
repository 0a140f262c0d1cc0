import { closureOf } from '../../core/collections.js';
import type { Point } from '../../core/shapes.js';
import type { Region } from '../../world/regions/region.js';
import type { Level, LevelMap } from '../level.js';
import type { Goal } from '../play/journey.js';
import { type Report, regionName, regionSpot } from '../problem.js';
import { finishedCourses } from '../travellers.js';
import { counted, placeName } from '../words.js';
import type { Course } from './course.js';
import { type Miss, missesOf, shortfallTo } from './misses.js';
import { describeShortfall, fallsShort, footOf, ifCarried, ledgeSpot } from './wording.js';

const OBSTRUCTED = 'Walls, ceilings or traps are in the way, or it is far from any ground that is reached.';

/** Only the hero is expected on every ledge. */
export function* unreachedLedges(level: Level): Iterable<Report> {
  for (const course of finishedCourses(level).filter(({ body }) => body.isHero)) {
    for (const miss of missesOf(course)) {
      const { ledge, ledges, shortfall } = miss;
      const spot = ledgeSpot(ledge.ground, placeOf(miss), [ledge], ledges);
      const beyond = ledges.length > 1 ? `, or to ${counted(ledges.length - 1, 'more', 'more')} beyond it` : '';
      const why = fallsShort(shortfall)
        ? `${describeShortfall(shortfall)} Bring the two closer, or add a step.`
        : `${OBSTRUCTED} Open a way in, or fill it with wall.`;
      const message =
        `No way was found for ${course.body.label} ${course.originFor(ledge.ground.map)} to the ledge at ` +
        `${placeName(spot)}${beyond}. ${why}${ifCarried(level.isBare, 'unreachable-area', spot)}`;
      const missed = { traveller: course };
      const cutsOff = (): Set<Goal> => goalsBehind(level, course, miss.regions);
      yield { severity: course.grade('warning'), ...spot, message, missed, cutsOff, shortfall };
    }
  }
}

/** Why a platformer misses a region. */
export function explainJumps(level: Level, course: Course, map: LevelMap, region: Region): Report {
  const { label, isHero } = course.body;
  const ground = course.groundOf(map.name);
  const cause = isHero ? missesOf(course).find(({ regions }) => regions.has(region)) : undefined;
  const shortfall = cause ? cause.shortfall : shortfallTo(course, ground, region);
  const sentences = [
    `No way was found for ${label} ${course.originFor(map)} to the ${regionName(map, region)}.`,
    cause && `It takes the ledge at ${placeName(footOf(ground, placeOf(cause)))} to get there.`,
    fallsShort(shortfall) ? describeShortfall(shortfall) : !cause && OBSTRUCTED,
    !cause && `Move it, or open a way to it.${ifCarried(level.isBare, 'unreachable-region', regionSpot(map, region))}`,
  ];
  // A trap that nobody can spring does no harm.
  const isHarmless = region.kind === 'trap' && !map.layout.entries.has(region);
  return {
    severity: course.grade(isHarmless ? 'info' : 'warning'),
    message: sentences.filter(Boolean).join(' '),
    cutsOff: () => goalsBehind(level, course, [region]),
    shortfall: cause ? undefined : shortfall,
  };
}

function placeOf({ ledge: { stands }, shortfall }: Miss): Point {
  return fallsShort(shortfall) ? shortfall.to : stands[stands.length >> 1];
}

/** Some regions, and the missed maps that they lead to. */
function goalsBehind(level: Level, course: Course, regions: Iterable<Region>): Set<Goal> {
  return closureOf<Region | LevelMap>(regions, (goal) => {
    if ('layout' in goal) return goal.layout.pads;
    const map = goal.to && level.mapsByName.get(goal.to.map);
    return map && !course.maps.has(map) ? [map] : [];
  });
}
