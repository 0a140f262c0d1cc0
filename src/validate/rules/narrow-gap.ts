import type { Level, LevelMap } from '../level.js';
import { GapFinder, type Target } from '../play/gaps.js';
import { type Goal, type Journey, startedJourneys } from '../play/journey.js';
import { isPad } from '../play/pads.js';
import { ifMeant, roomSize, roomSpot } from '../play/places.js';
import { pixelsOf, type Terrain } from '../play/terrain.js';
import { NOT_CHECKED, pixelSpot, type Report, regionName } from '../problem.js';
import { placeName, rounded, sizeOf } from '../words.js';

/** A gap no wider than this, in map pixels, is a crack and was never meant as a way through. */
const MAX_CRACK = 2;
/** A room under this fraction of the largest one's size is a mere corner. */
const CORNER_FRACTION = 0.1;

export function* narrowGap(level: Level): Iterable<Report> {
  for (const journey of startedJourneys(level)) {
    const { label, shape, channel, isHero } = journey.body;
    const size = Math.min(...sizeOf(shape));
    if (size === 0) continue;
    for (const [map, terrain] of journey.terrains) {
      const targets = cutOff(journey, terrain);
      if (targets.length === 0) continue;
      const finder = new GapFinder(terrain, journey.areas, targets);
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
        const missed = { journey, goal: target };
        const cutsOff = (): Set<Goal> => beyond(level, journey, target, behind);
        yield { severity: isGrave ? 'warning' : 'info', ...spot, bounds, message, missed, cutsOff };
      }
    }
  }
}

/** The rooms that a body misses, and the regions that it misses outside those rooms. */
function cutOff({ areas, regions }: Journey, terrain: Terrain): Target[] {
  const rooms = terrain.rooms.filter((room) => !areas.has(room));
  const inRooms = new Set(rooms.flatMap((room) => [...room.regions]));
  const missed = [...terrain.map.layout.extents.keys()].filter(
    (region) => region.surface.affects.includes(terrain.channel) && !regions.has(region) && !inRooms.has(region),
  );
  return [...rooms, ...missed];
}

/** A target and all that lies past it: further rooms, their regions, and wherever those lead. */
function beyond(level: Level, journey: Journey, target: Target, behind: GapFinder['behind']): Set<Goal> {
  const next = (goal: Goal): Goal[] => {
    if ('layout' in goal) return [...goal.layout.extents.keys()];
    const further = behind.get(goal) ?? [];
    if ('runs' in goal) return journey.areas.has(goal) ? [] : [...further, ...goal.regions];
    const { to } = goal;
    const map = level.maps.find(({ name }) => name === to?.map);
    if (!to || !map || !isPad(goal, journey.body.channel)) return further;
    return [...further, ...(journey.maps.has(map) ? (journey.terrains.get(map) as Terrain).landAt(to) : [map])];
  };
  const goals = new Set<Goal>([target]);
  for (const goal of goals) for (const other of next(goal)) goals.add(other);
  return goals;
}

/** Nobody misses a trap with no entry, and a monster does not miss an empty corner. */
function matters(target: Target, { map, rooms }: Terrain, isHero: boolean): boolean {
  if (!('runs' in target)) return target.kind !== 'trap' || map.layout.entries.has(target);
  return isHero || target.regions.size > 0 || pixelsOf(target) >= pixelsOf(rooms[0]) * CORNER_FRACTION;
}

function describe(map: LevelMap, target: Target): string {
  if (!('runs' in target)) return `the ${regionName(map, target)}`;
  const [first, ...others] = target.regions;
  const holding = first
    ? `, with the ${regionName(map, first)}${others.length > 0 ? ` and ${others.length} more` : ''}`
    : '';
  return `the floor at ${placeName(roomSpot(map, target))} (${roomSize(map, target)})${holding}`;
}
