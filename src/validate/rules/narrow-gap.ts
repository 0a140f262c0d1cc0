import { closureOf } from '../../core/collections.js';
import { sizeOf } from '../../geometry/measure.js';
import type { Level, LevelMap } from '../level.js';
import { GapFinder, type Target } from '../play/gaps.js';
import type { Goal, Journey } from '../play/journey.js';
import { isPad } from '../play/pads.js';
import { floorSize, floorSpot, ifMeant } from '../play/places.js';
import { pixelsOf, type Terrain } from '../play/terrain.js';
import { NOT_CHECKED, pixelSpot, type Report, regionName } from '../problem.js';
import { finishedJourneys } from '../travellers.js';
import { placeName, rounded } from '../words.js';

/** A gap no wider than this, in map pixels, is a crack and was never meant as a way through. */
const MAX_CRACK = 2;
/** A floor under this fraction of the largest one's size is a mere corner. */
const CORNER_FRACTION = 0.1;

export function* narrowGap(level: Level): Iterable<Report> {
  for (const journey of finishedJourneys(level)) {
    const { label, shape, channel, isHero } = journey.body;
    const size = Math.min(...sizeOf(shape));
    if (size === 0) continue;
    for (const [map, terrain] of journey.terrains) {
      const targets = cutOff(journey, map, terrain);
      if (targets.length === 0) continue;
      const finder = new GapFinder(terrain, journey.components, targets);
      if (!finder.canSearch) {
        const message =
          `Narrow gaps are not checked for ${label}, which is over 256 mask pixels across. ` +
          'One may be why it cannot get everywhere on this map.';
        yield { rule: NOT_CHECKED, severity: journey.grade('warning'), map: map.name, message };
        continue;
      }
      const { behind } = finder;
      for (const [gap, target] of finder.find()) {
        if (gap.width <= Math.min(MAX_CRACK, size / 4)) continue;
        const spot = pixelSpot(map, gap.x, gap.y);
        const slant = gap.needed > gap.snug ? ` (${rounded(gap.snug)} px, and some to spare on a slant)` : '';
        const message =
          `The passage at ${placeName(spot)} is ${rounded(gap.width)} px wide, and ${label} needs ` +
          `${rounded(gap.needed)} px${slant}. It cuts off ${describe(map, target)}. ` +
          `Widen it, or paint it shut.${ifMeant(level.isBare)}`;
        const half = Math.ceil(gap.width / map.mask.scale / 2);
        const bounds = { left: gap.x - half, top: gap.y - half, right: gap.x + half, bottom: gap.y + half };
        // A flyer is kept out on purpose, by barriers painted for it.
        const isGrave = channel === level.bodies[0].channel && matters(target, terrain, isHero);
        const missed = { traveller: journey, goal: target };
        const cutsOff = (): Set<Goal> => beyond(level, journey, target, behind);
        yield { severity: isGrave ? 'warning' : 'info', ...spot, bounds, message, missed, cutsOff };
      }
    }
  }
}

/** The floors that a body misses, and the regions that it misses outside those floors. */
function cutOff(journey: Journey, map: LevelMap, terrain: Terrain): Target[] {
  const floors = terrain.floors.filter((floor) => !journey.components.has(floor));
  const onFloors = new Set(floors.flatMap((floor) => [...floor.regions]));
  return [...floors, ...journey.missedRegions(map).filter((region) => !onFloors.has(region))];
}

/** A target and all that lies past it: further floors, their regions, and wherever those lead. */
function beyond(level: Level, journey: Journey, target: Target, behind: GapFinder['behind']): Set<Goal> {
  return closureOf<Goal>([target], (goal) => {
    if ('layout' in goal) return [...goal.layout.extents.keys()];
    const further = behind.get(goal) ?? [];
    if ('runs' in goal) return journey.components.has(goal) ? [] : [...further, ...goal.regions];
    const { to } = goal;
    const map = to && level.mapsByName.get(to.map);
    if (!to || !map || !isPad(goal, journey.body.channel)) return further;
    return [...further, ...(journey.maps.has(map) ? (journey.terrains.get(map) as Terrain).landAt(to) : [map])];
  });
}

/** Nobody misses a trap with no entry, and a monster does not miss an empty corner. */
function matters(target: Target, { map, floors }: Terrain, isHero: boolean): boolean {
  if (!('runs' in target)) return target.kind !== 'trap' || map.layout.entries.has(target);
  return isHero || target.regions.size > 0 || pixelsOf(target) >= pixelsOf(floors[0]) * CORNER_FRACTION;
}

function describe(map: LevelMap, target: Target): string {
  if (!('runs' in target)) return `the ${regionName(map, target)}`;
  const [first, ...others] = target.regions;
  const holding = first
    ? `, with the ${regionName(map, first)}${others.length > 0 ? ` and ${others.length} more` : ''}`
    : '';
  return `the floor at ${placeName(floorSpot(map, target))} (${floorSize(map, target)})${holding}`;
}
