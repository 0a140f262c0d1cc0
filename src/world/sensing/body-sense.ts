import type { Point } from '../../core/shapes.js';
import type { Actor } from '../actors/actor.js';
import type { Region } from '../regions/region.js';
import type { Sensor } from './crossing.js';
import { edgesAlong } from './overlap-spans.js';
import { NOWHERE, type Presence, setInside, without } from './presence.js';
import { clearanceAround } from './senses.js';

/** A pause comes this far after a change, in mask pixels, so that the actor is plainly past it. */
const PAUSE_MARGIN = 1e-4;

/** An actor that is in every region which its shape overlaps. */
export interface Feeler extends Presence, Sensor {
  readonly world: Presence['world'] & { isOpen(region: Region, actor: Actor): boolean };
  /** Its extent if it senses with its body, and otherwise 0. */
  readonly senseRadius: number;
}

/** Where a way was cut short, and by which teleport if by one. */
export interface Halt {
  fraction: number;
  pad: Region | null;
}

/** Feels where it stands. A teleport that has just been unlocked is left for the next move, which takes it. */
export function feelPlace(actor: Feeler, isLanding: boolean): void {
  const isNew = (region: Region): boolean =>
    region === actor.region || ((isLanding || !(region.when && region.to)) && actor.world.isOpen(region, actor));
  let { inside } = actor;
  const isFar = inside === NOWHERE && clearanceAround(actor, actor) > actor.senseRadius;
  for (const { region, isEntry } of isFar ? [] : edgesAlong(actor, actor, actor, actor, inside)) {
    if (!isEntry) inside = without(inside, [region]);
    else if (isNew(region)) inside = [...inside, region];
  }
  setInside(actor, inside);
}

/** Feels a straight way without moving, up to the first teleport or, with `pauses`, the first change. */
export function feelWay(actor: Feeler, end: Point, pauses: boolean): Halt | null {
  const size = Math.max(Math.abs(end.x - actor.x), Math.abs(end.y - actor.y));
  let until = Infinity;
  for (const { region, fraction, isEntry } of edgesAlong(actor, actor, actor, end, actor.inside)) {
    const { inside } = actor;
    if (fraction > until) break;
    if (isEntry ? !actor.world.isOpen(region, actor) : !inside.includes(region)) continue;
    setInside(actor, isEntry ? [...inside, region] : without(inside, [region]));
    if (isEntry && region.to) return { fraction, pad: region };
    if (pauses) until = Math.min(until, fraction + (PAUSE_MARGIN * actor.liveMap.mask.scale) / size);
  }
  return until < 1 ? { fraction: until, pad: null } : null;
}
