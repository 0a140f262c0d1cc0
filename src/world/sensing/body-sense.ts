import type { Point } from '../../core/shapes.js';
import type { Actor } from '../actors/actor.js';
import type { Region } from '../regions/region.js';
import type { Sensor } from './crossing.js';
import { findSpans, type Span } from './overlap-spans.js';
import { isSameSet, NOWHERE, type Presence, type Regions, setInside, without } from './presence.js';
import { clearanceAround } from './senses.js';

/** A long way is felt this many mask pixels at a time, or the body's reach if that is more. */
const PIECE = 16;
/** A pause comes this far after a change, in mask pixels, so that the actor is plainly past it. */
const PAUSE_MARGIN = 1e-4;

/** An actor that is in every region which its shape overlaps. */
export interface Feeler extends Presence, Sensor {
  readonly world: Presence['world'] & { isOpen(region: Region, actor: Actor): boolean };
  /** How far its shape reaches from its centre along either axis, in map pixels. */
  readonly reach: number;
}

/** Where a way was cut short, and by which teleport if by one. */
export interface Halt {
  fraction: number;
  pad: Region | null;
}

/** Feels where it stands. A teleport that has just been unlocked is left for the next move, which takes it. */
export function feelPlace(actor: Feeler, isLanding: boolean): void {
  const { inside } = actor;
  const overlapped =
    clearanceAround(actor, actor) > actor.reach
      ? NOWHERE
      : findSpans(actor, actor, actor, actor).map(({ region }) => region);
  const isNew = (region: Region): boolean =>
    region === actor.region || ((isLanding || !(region.when && region.to)) && actor.world.isOpen(region, actor));
  const now = [...inside.filter((region) => overlapped.includes(region)), ...without(overlapped, inside).filter(isNew)];
  setInside(actor, isSameSet(now, inside) ? inside : now);
}

/** Feels a straight way without moving, up to the first teleport or, with `pauses`, the first change. */
export function feelWay(actor: Feeler, end: Point, pauses: boolean): Halt | null {
  const { x, y, reach } = actor;
  const { width, height, scale } = actor.liveMap.mask;
  const [dx, dy] = [end.x - x, end.y - y];
  const size = Math.max(Math.abs(dx), Math.abs(dy));
  const placeAt = (fraction: number): Point => (fraction === 1 ? end : { x: x + dx * fraction, y: y + dy * fraction });
  for (let done = 0; done < 1; ) {
    const from = placeAt(done);
    // Beyond the map nothing changes, so it can go as far as the map is away.
    const away = Math.max(-from.x, from.x - width, -from.y, from.y - height);
    const clear = Math.max(away / 2, clearanceAround(actor, from)) - reach;
    const next = Math.min(1, done + Math.max(Math.max(PIECE * scale, reach, clear) / size, done * Number.EPSILON * 2));
    const isCalm = away <= 0 && clear > (next - done) * size;
    const margin = pauses ? (PAUSE_MARGIN * scale) / size / (next - done) : undefined;
    const halt = feelSpans(actor, isCalm ? [] : findSpans(actor, actor, from, placeAt(next)), margin);
    const fraction = done + (next - done) * (halt?.fraction ?? 1);
    if (halt && (halt.pad || fraction < 1)) return { fraction, pad: halt.pad };
    done = next;
  }
  return null;
}

/** With a `margin`, it halts that far after the first change. */
function feelSpans(actor: Feeler, spans: readonly Span[], margin: number | undefined): Halt | null {
  const stays = (region: Region): boolean => spans.some((span) => span.region === region && span.enter === 0);
  if (!actor.inside.every(stays)) setInside(actor, actor.inside.filter(stays));
  const changes = spans.flatMap(({ region, enter, exit }) => [
    { region, at: enter, isEntry: true },
    { region, at: exit, isEntry: false },
  ]);
  let until = Infinity;
  for (const { region, at, isEntry } of changes.filter(({ at }) => at <= 1).sort((a, b) => a.at - b.at)) {
    const inside: Regions = actor.inside;
    if (at > until) break;
    if (isEntry === inside.includes(region) || (isEntry && !actor.world.isOpen(region, actor))) continue;
    setInside(actor, isEntry ? [...inside, region] : without(inside, [region]));
    if (isEntry && region.to) return { fraction: at, pad: region };
    if (margin !== undefined) until = Math.min(until, at + margin);
  }
  return until === Infinity ? null : { fraction: Math.min(1, until), pad: null };
}
