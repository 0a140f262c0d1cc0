import type { Severity } from '../../core/findings.js';
import type { Place, Region } from '../../world/regions/region.js';
import type { Level, LevelBody, LevelMap } from '../level.js';

/** Where one body gets to, whether it is seen from above or from the side. */
export interface Traveller {
  readonly body: LevelBody;
  /** Whether it has anywhere to set out from, and whether that is a guess, for want of any spawn. */
  readonly isStarted: boolean;
  readonly isGuess: boolean;
  /** False if the search was cut short, and so proves nothing about what it missed. */
  readonly isWhole: boolean;
  readonly maps: ReadonlySet<LevelMap>;
  readonly regions: { has(region: Region): boolean };
  /** The severity of a place that this body misses, given what it would be for the hero from a known start. */
  grade(severity: Severity): Severity;
}

export function gradeFor({ body, isGuess }: Traveller, severity: Severity): Severity {
  if (!body.isHero) return 'info';
  if (!isGuess || severity === 'info') return severity;
  return Object.keys(body.shape).length > 0 ? 'warning' : 'info';
}

/** The start, or else every spawn. */
export function originsOf(level: Level): Place[] {
  return level.start ? [level.start] : level.maps.flatMap((map) => Object.values(map.spawns));
}

/** A place and, since a map that could not be read is taken to lead wherever its entries do, those places. */
export function arrivalsAt(level: Level, place: Place): Place[] {
  const places = new Set([place]);
  for (const { map } of places) for (const onward of level.unread.get(map) ?? []) places.add(onward);
  return [...places];
}
