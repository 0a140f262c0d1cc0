import type { Walker } from './walk-state.js';

/** A walk that falls short of its goal looks for a way that paint has opened at most this often, in seconds. */
export const RETRY_PERIOD = 0.5;
/** In seconds. */
const LONGEST_TICK = 0.04;
const MAX_TICKS = 1500;

/** How many walks may look for a way that paint has opened in one update. Each gets its turn once a period. */
export function retriesIn(seconds: number, actorCount: number): number {
  return Math.ceil((actorCount * seconds) / RETRY_PERIOD);
}

/** Solid walkers must take turns to get past each other, so a long update is cut into ticks for them. */
export function ticksIn(seconds: number, actors: readonly Walker[]): number {
  const isCut = seconds > LONGEST_TICK && actors.some(({ solid, walk }) => solid && walk);
  return isCut ? Math.min(MAX_TICKS, Math.ceil(seconds / LONGEST_TICK)) : 1;
}
