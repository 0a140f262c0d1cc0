import type { Actor } from '../actors/actor.js';
import type { EventQueue } from '../events.js';
import { MIN_REPEAT } from '../level/schema.js';
import type { Region } from '../regions/region.js';

/** Never changed in place, so lists are shared freely. */
export type Regions = readonly Region[];

export const NOWHERE: Regions = [];
/** Sums of tick lengths miss a whole period by about this much, in seconds. */
const TIME_TOLERANCE = 1e-9;

/** The regions that an actor is in, and what its events have said of them. */
export interface Presence extends Actor {
  readonly world: { readonly events: EventQueue };
  readonly isSilent: boolean;
  /** In the order of entering. At most one, unless it senses with its body. */
  inside: Regions;
  /** The regions whose traps have sprung. Silent moves leave it behind. */
  announced: Regions;
  /** For each of those, the seconds until it fires again. */
  timers: number[];
  /** After `restore` or a silent update, where this world's handlers still believe it is. No snapshot holds it. */
  heard: Regions | undefined;
  /** Traps that sprang in a silent update, and are news to the handlers. */
  unheardTraps: Regions;
}

export function setInside(actor: Presence, inside: Regions): void {
  if (actor.isSilent && actor.announced !== NOWHERE) restartTimers(actor, inside);
  actor.inside = inside.length > 0 ? inside : NOWHERE;
  if (actor.heard !== undefined) actor.heard = renew(actor.heard, inside);
  const { announced, heard } = actor;
  if (actor.inside === announced && heard === undefined) return;
  if (actor.world.events.isMuted) replay(actor);
  else if (!actor.isSilent) announce(actor);
  else if (heard !== undefined) {
    // A replayed move that ends where the handlers know it to be has nothing left to say.
    const kept = announced.filter((region) => inside.includes(region) || heard.includes(region));
    setAnnounced(actor, [...kept, ...without(inside, kept).filter((region) => heard.includes(region))]);
  }
}

/** A trap that silent moves leave and enter again starts its time anew, as it did in the first play. */
function restartTimers(actor: Presence, next: Regions): void {
  const { inside, announced, timers } = actor;
  actor.timers = announced.map((region, i) =>
    next.includes(region) && !inside.includes(region) ? periodOf(region) : timers[i],
  );
}

/** A region that `restore` erased and the replay has painted again is a new object, but no news. */
function renew(heard: Regions, inside: Regions): Regions {
  return heard.map((old) => inside.find(({ name, map }) => name === old.name && map === old.map) ?? old);
}

export function lastHeard({ heard, announced }: Presence): Regions {
  return heard ?? announced;
}

/** Whether a silent move has left something unsaid. */
export function isBehind({ inside, announced }: Presence): boolean {
  return inside !== announced && !isSameSet(inside, announced);
}

export function isSameSet(a: Regions, b: Regions): boolean {
  return a.length === b.length && a.every((region) => b.includes(region));
}

export function without(regions: Regions, others: Regions): Regions {
  return regions.filter((region) => !others.includes(region));
}

/** Seconds between a trap's firings, or 0 if it does not repeat. */
export function periodOf({ kind, repeat }: Region): number {
  return kind === 'trap' && repeat ? Math.max(MIN_REPEAT, repeat) : 0;
}

/** Seconds until the next of its traps fires again, or Infinity. */
export function timeToRepeat({ inside, announced, timers }: Presence): number {
  let least = Infinity;
  for (let i = 0; i < announced.length; i++) {
    if (periodOf(announced[i]) > 0 && inside.includes(announced[i])) least = Math.min(least, timers[i]);
  }
  return least;
}

/** Runs the timers of the traps that it has been on all the while since it was in `before`. */
export function runTimers(actor: Presence, before: Regions, seconds: number): void {
  const { inside, announced, timers } = actor;
  for (const [i, region] of announced.entries()) {
    if (periodOf(region) === 0 || !before.includes(region) || !inside.includes(region)) continue;
    timers[i] -= seconds;
    if (timers[i] >= TIME_TOLERANCE) continue;
    timers[i] += periodOf(region);
    actor.world.events.add('trap', { actor, region });
  }
}

function announce(actor: Presence): void {
  const { inside, announced, unheardTraps } = actor;
  const { events } = actor.world;
  const believed = lastHeard(actor);
  for (const region of believed) if (!inside.includes(region)) events.add('exit', { actor, region });
  for (const region of inside) {
    const isNews = !believed.includes(region);
    if (isNews) events.add('enter', { actor, region });
    // Catching up after `restore` must not spring a trap again or reset its timer.
    const isSprung = !announced.includes(region) || (isNews && unheardTraps.includes(region));
    if (isSprung && region.kind === 'trap') events.add('trap', { actor, region });
  }
  actor.heard = undefined;
  actor.unheardTraps = NOWHERE;
  setAnnounced(actor, inside);
}

/** Changes the state just as `announce` would, so that a replay ends where the first play did. */
function replay(actor: Presence): void {
  const { inside, announced, unheardTraps } = actor;
  actor.heard = lastHeard(actor);
  actor.unheardTraps = inside.filter((region) => !announced.includes(region) || unheardTraps.includes(region));
  setAnnounced(actor, inside);
}

function setAnnounced(actor: Presence, regions: Regions): void {
  const { announced, timers } = actor;
  actor.timers = regions.map((region) =>
    announced.includes(region) ? timers[announced.indexOf(region)] : periodOf(region),
  );
  actor.announced = regions.length > 0 ? regions : NOWHERE;
}
