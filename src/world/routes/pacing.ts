import type { Walker } from './walk-state.js';

/** A walk that falls short of its goal looks for a way that paint has opened at most this often, in seconds. */
export const RETRY_PERIOD = 0.5;
/** A whole crowd gets new routes within this many seconds, and a small one at once. */
const SEARCH_PERIOD = 1;
const LEAST_SEARCHES = 16;
/** In seconds. */
const LONGEST_TICK = 0.04;
const MAX_TICKS = 1500;

/** How many walks may look for a way that paint has opened in one update. Each gets its turn once a period. */
export function retriesIn(seconds: number, actorCount: number): number {
  return Math.ceil((actorCount * seconds) / RETRY_PERIOD);
}

/** How many walks that steer may replace a stale route in one update. The rest wait for a later one. */
export function searchesIn(seconds: number, actorCount: number): number {
  return LEAST_SEARCHES + Math.ceil((actorCount * seconds) / SEARCH_PERIOD);
}

/** Solid walkers must take turns to get past each other, so a long update is cut into ticks for them. */
export function ticksIn(seconds: number, actors: readonly Walker[]): number {
  const isCut = seconds > LONGEST_TICK && actors.some(({ solid, walk }) => solid && walk);
  return isCut ? Math.min(MAX_TICKS, Math.ceil(seconds / LONGEST_TICK)) : 1;
}
