import { type Body, distanceBetween, type Point, pointBetween } from '../../core/shapes.js';
import { Ray } from '../../mask/ray.js';
import { TRESPASS } from '../../nav/ground.js';
import type { Plan, Sensing } from '../../nav/plan.js';
import type { Region } from '../regions/region.js';
import type { Crossing, Sensor } from '../sensing/crossing.js';
import { edgesAlong, findSpans } from '../sensing/overlap-spans.js';
import { nextCrossing, PAD_DEPTH } from '../sensing/pad-edge.js';
import { clearanceOf } from '../sensing/senses.js';

const ray: Ray = /* @__PURE__ */ new Ray();

/** The part of a route that lies on one map, between teleports. */
export interface Leg extends Plan {
  map: string;
  /** The region with `to` that it ends on. */
  pad?: Region;
  /** Where a shut lock cut it short. */
  lock?: Crossing;
}

/** About how many patches of avoided ground some legs cross. */
export function trespassesOf(legs: readonly Leg[]): number {
  return Math.round(legs.reduce((sum, { cost }) => sum + cost, 0) / TRESPASS);
}

/** Follows a plan as an actor would feel it. The leg ends on the pad `wanted`, or short of any other pad or a lock. */
export function traceLeg(
  start: Sensor,
  from: Body & Sensing,
  whole: Plan,
  wanted: Region | null,
  shut: ReadonlySet<Region>,
): Leg {
  const { name: map, mask, layout } = start.liveMap;
  if (layout.pads.length + shut.size === 0) return { ...whole, map };
  const plan = from.sense === 'body' && layout.pads.length > 0 ? stopAtBrush(start, from, whole, wanted, shut) : whole;
  let sensor = start;
  for (const [i, to] of plan.points.entries()) {
    const corner = plan.points[i - 1] ?? from;
    let crossing = isPlain(sensor, corner, to) ? null : nextCrossing(sensor, from, corner.x, corner.y, to.x, to.y);
    while (crossing) {
      const { region, speed, before, after } = crossing;
      if (region && region !== sensor.region && (region.to || shut.has(region))) {
        const lock = shut.has(region) ? crossing : undefined;
        if (region !== wanted || lock) return { ...cutShort(plan, from, i, before), map, lock };
        const end = pointBetween(after, to, Math.min(1, (PAD_DEPTH * mask.scale) / distanceBetween(after, to)));
        return { ...cutShort(plan, from, i, end), status: plan.status, map, pad: region };
      }
      sensor = { liveMap: start.liveMap, senses: start.senses, region, terrainSpeed: speed };
      crossing = nextCrossing(sensor, from, after.x, after.y, to.x, to.y);
    }
  }
  return { ...plan, map };
}

/** The first `count` waypoints of a plan, and then a place on the way to the next. */
function cutShort(plan: Plan, from: Point, count: number, end: Point): Plan {
  const points = [...plan.points.slice(0, count), end];
  const length = points.reduce((sum, point, i) => sum + distanceBetween(points[i - 1] ?? from, point), 0);
  return { status: 'closest', points, length, cost: (plan.cost * length) / plan.length };
}

/** Cuts a plan short of where the body's shape would be caught by a pad that it does not want. */
function stopAtBrush(start: Sensor, body: Body, plan: Plan, wanted: Region | null, shut: ReadonlySet<Region>): Plan {
  // A pad that it sets out on takes it only once it has left and come back.
  let held = findSpans(start, body, body, body).map(({ region }) => region);
  for (const [i, to] of plan.points.entries()) {
    const corner = plan.points[i - 1] ?? body;
    for (const { region, fraction, isEntry } of edgesAlong(start, body, corner, to, held)) {
      held = isEntry ? [...held, region] : held.filter((other) => other !== region);
      if (!isEntry || !region.to || shut.has(region)) continue;
      const short = fraction - (PAD_DEPTH * start.liveMap.mask.scale) / distanceBetween(corner, to);
      return region === wanted ? plan : cutShort(plan, body, i, pointBetween(corner, to, Math.max(0, short)));
    }
  }
  return plan;
}

/** Whether there is nothing to feel along a segment or at its end. A ray leaps where a sensor goes pixel by pixel. */
function isPlain({ liveMap, senses, region }: Sensor, from: Point, to: Point): boolean {
  const { grid, scale } = liveMap.mask;
  ray.x = from.x / scale;
  ray.y = from.y / scale;
  ray.toX = to.x / scale;
  ray.toY = to.y / scale;
  for (let i = 0; i < 4; i++) {
    const beside = { x: ray.toX + (i & 1 ? PAD_DEPTH : -PAD_DEPTH), y: ray.toY + (i & 2 ? PAD_DEPTH : -PAD_DEPTH) };
    if (senses.felt[grid.under(beside)]) return false;
  }
  return region === null && !ray.cast(clearanceOf(grid, senses.felt));
}
