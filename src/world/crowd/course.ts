import { type MoveOptions, move } from '../../collision/move.js';
import { distanceBetween, nearestOn, type Point, shapeOf } from '../../core/shapes.js';
import { CENTRE_MARGIN } from '../../nav/tolerances.js';
import type { Region } from '../regions/region.js';
import type { Steering, Walker, WalkState } from '../routes/walk-state.js';
import { firstCrossing, type Sensor } from '../sensing/crossing.js';
import { findSpans } from '../sensing/overlap-spans.js';
import { clearanceAround } from '../sensing/senses.js';
import { lengthOf, sizeOf } from './shapes.js';

/** In seconds. */
export const REVIEW_PERIOD = 0.25;
const STOP_DEAD: MoveOptions = { slide: false };
/** A walker this far from its line has left it, in map pixels. */
const OFF_LINE = 1e-6;
/** Waypoints are passed early within this many of the body's half sizes. */
const TAUT_RANGE = 6;
/** How often the line is halved in looking for a place to rejoin it. */
const HALVINGS = 7;
/** A long way is searched for hazards this many mask pixels at a time. */
const PIECE = 16;
/** A little less than routes keep from a trap, in mask pixels. */
const BERTH = 0.999 * CENTRE_MARGIN;

/** Starts on the waypoints in `state.points`, from where the actor stands. */
export function setCourse({ x, y }: Point, state: WalkState): Steering {
  const last = state.onward?.at(-1)?.at(-1) ?? state.points[0] ?? { x, y };
  let beyond = distanceBetween(last, state.goal);
  for (const line of [state.points, ...(state.onward ?? [])]) {
    for (let i = 1; i < line.length; i++) beyond += distanceBetween(line[i - 1], line[i]);
  }
  // Reviews are spread over the ticks by where each walk began.
  const mix = x * 0.754877 + y * 0.56984;
  const left = beyond + distanceBetween({ x, y }, state.points.at(-1) ?? { x, y });
  return {
    from: { x, y },
    beyond,
    precedence: left,
    isDriven: false,
    deference: 0,
    caution: 0,
    headingX: 0,
    headingY: 0,
    reviewIn: state.steering?.reviewIn ?? (mix - Math.floor(mix)) * REVIEW_PERIOD,
    mark: left,
    held: 0,
    record: state.steering?.record ?? left,
    wasted: state.steering?.wasted ?? 0,
    hasBrushed: false,
    jam: undefined,
    isResting: false,
    spiral: 0,
    hasSpiralled: state.steering?.hasSpiralled ?? false,
    plug: undefined,
  };
}

export function lengthLeft({ x, y }: Walker, { points }: WalkState, { beyond }: Steering): number {
  const next = points.at(-1);
  return next ? beyond + lengthOf(next.x - x, next.y - y) : beyond;
}

export function passWaypoint({ points, steering }: WalkState): void {
  const passed = points.pop() as Point;
  if (!steering) return;
  steering.from = passed;
  steering.beyond -= distanceBetween(passed, points.at(-1) ?? passed);
}

export function isAstray({ x, y }: Walker, from: Point, next: Point): boolean {
  const dx = next.x - from.x;
  const dy = next.y - from.y;
  return Math.abs(dx * (y - from.y) - dy * (x - from.x)) > OFF_LINE * (Math.abs(dx) + Math.abs(dy));
}

/** Drops the waypoints nearby that a string from the actor would no longer bend at. */
export function pullTaut(actor: Walker, state: WalkState, steering: Steering): void {
  const { points } = state;
  const range = TAUT_RANGE * sizeOf(actor);
  while (points.length > 1) {
    const corner = points[points.length - 1];
    const { x, y } = corner;
    if (Math.abs(x - actor.x) > range || Math.abs(y - actor.y) > range) return;
    const { from } = steering;
    const onX = points[points.length - 2].x - x;
    const onY = points[points.length - 2].y - y;
    const bend = (x - from.x) * onY - (y - from.y) * onX;
    if (bend * ((x - actor.x) * onY - (y - actor.y) * onX) > 0 || !isAstray(actor, from, corner)) return;
    passWaypoint(state);
  }
}

/** Heads for the furthest place in view on its line, if the waypoint is hidden. Returns false if all of it is. */
export function rejoin(actor: Walker, state: WalkState, steering: Steering): boolean {
  const { from } = steering;
  const next = state.points.at(-1);
  if (!next || isInView(actor, state, next)) return true;
  const at = (fraction: number): Point => between(from, next, fraction);
  let seen = [nearestOn(from, next, actor), 0].find((fraction) => isInView(actor, state, at(fraction)));
  if (seen === undefined) return false;
  for (let hidden = 1, i = 0; i < HALVINGS; i++) {
    const middle: number = (seen + hidden) / 2;
    if (isInView(actor, state, at(middle))) seen = middle;
    else hidden = middle;
  }
  state.points.push(at(seen));
  steering.beyond += distanceBetween(at(seen), next);
  steering.from = { x: actor.x, y: actor.y };
  return true;
}

/** The first place on a line that is past the part nearest to the actor, and not under it. */
export function placeAhead(actor: Walker, line: readonly Point[]): Point | undefined {
  const gaps = line
    .slice(1)
    .map((to, i) => distanceBetween(actor, between(line[i], to, nearestOn(line[i], to, actor))));
  const size = sizeOf(actor);
  const last = gaps.findLastIndex((gap) => gap < 2 * size);
  return line.slice(last + 1).find((place, i) => last + i >= 0 && distanceBetween(actor, place) > size);
}

function between(from: Point, to: Point, fraction: number): Point {
  return { x: from.x + (to.x - from.x) * fraction, y: from.y + (to.y - from.y) * fraction };
}

/** Whether the actor could go straight to a place, if nobody were in the way. */
export function isInView(actor: Walker, state: WalkState | null, to: Point): boolean {
  const body = { x: actor.x, y: actor.y, channel: actor.channel, ...shapeOf(actor.body) };
  return !move(actor.liveMap.mask, body, to.x - actor.x, to.y - actor.y, STOP_DEAD) && isSafe(actor, state, to);
}

/**
 * Whether the straight way to a place enters no trap, teleport or shut lock, but for those that its route means to.
 * A step must also end clear of traps, since a route from the very edge of one would take it for its own ground.
 */
export function isSafe(actor: Walker, state: WalkState | null, to: Point, isStep = false): boolean {
  const berth = BERTH * actor.liveMap.mask.scale;
  const size = Math.max(Math.abs(to.x - actor.x), Math.abs(to.y - actor.y)) + berth;
  if (clearanceAround(actor, actor) > size + actor.reach) return true;
  const met = regionsAlong(actor, actor, to);
  if (isStep && actor.sense !== 'body' && distanceBetween(to, state?.points.at(-1) ?? to) > berth) {
    for (let i = 0; i < 4; i++) {
      const beside = actor.liveMap.regionAt(to.x + (i & 1 ? berth : -berth), to.y + (i & 2 ? berth : -berth));
      if (beside?.kind === 'trap' && beside.surface.affects.includes(actor.channel)) met.push(beside);
    }
  }
  const hazards = met.filter(
    (region) =>
      !actor.inside.includes(region) && (region.kind === 'trap' || region.to || !actor.world.isOpen(region, actor)),
  );
  if (hazards.length === 0) return true;
  if (!state?.steering || state.points.length === 0 || state.chase?.isDirect) return false;
  const { points, steering } = state;
  const meant = regionsAlong(actor, steering.from, points[points.length - 1]);
  meant.push(...regionsAlong(actor, points[0], points[0]));
  return hazards.every((region) => meant.includes(region));
}

function regionsAlong(actor: Walker, from: Point, to: Point): Region[] {
  const { liveMap, senses, reach } = actor;
  const regions: Region[] = [];
  if (reach > 0) {
    const pieces = Math.ceil(distanceBetween(from, to) / (PIECE * liveMap.mask.scale)) || 1;
    const at = (i: number): Point => between(from, to, i / pieces);
    for (let i = 0; i < pieces; i++)
      regions.push(...findSpans(actor, actor, at(i), at(i + 1)).map(({ region }) => region));
    return regions;
  }
  let sensor: Sensor = { liveMap, senses, region: null, terrainSpeed: 1 };
  const first = liveMap.regionAt(from.x, from.y);
  if (first?.surface.affects.includes(actor.channel)) regions.push(first);
  for (let crossing = firstCrossing(sensor, from.x, from.y, to.x, to.y); crossing; ) {
    const { region, speed, after } = crossing;
    if (region) regions.push(region);
    sensor = { liveMap, senses, region, terrainSpeed: speed };
    crossing = firstCrossing(sensor, after.x, after.y, to.x, to.y);
  }
  return regions;
}
