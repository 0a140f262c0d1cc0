import { type Body, distanceBetween, type Point } from '../../core/shapes.js';
import { Ray } from '../../mask/ray.js';
import type { Plan } from '../../nav/plan.js';
import type { Crossing, Sensor } from '../crossing.js';
import { nextCrossing, PAD_DEPTH } from '../pad-edge.js';
import type { Region } from '../region.js';
import { clearanceOf } from '../senses.js';

const ray: Ray = /* @__PURE__ */ new Ray();

/** The part of a route that lies on one map, between teleports. */
export interface Leg extends Plan {
  map: string;
  /** The region with `to` that it ends on. */
  pad?: Region;
  /** Where a shut lock cut it short. */
  lock?: Crossing;
}

/** Follows a plan as an actor would feel it. The leg ends on the pad `wanted`, or short of any other pad or a lock. */
export function traceLeg(start: Sensor, from: Body, plan: Plan, wanted: Region | null, shut: ReadonlySet<Region>): Leg {
  const { name: map, mask } = start.liveMap;
  if (start.liveMap.layout.pads.length + shut.size === 0) return { ...plan, map };
  let sensor = start;
  let length = 0;
  for (const [i, to] of plan.points.entries()) {
    const corner = plan.points[i - 1] ?? from;
    let crossing = isPlain(sensor, corner, to) ? null : nextCrossing(sensor, from, corner.x, corner.y, to.x, to.y);
    while (crossing) {
      const { region, speed, before, after } = crossing;
      if (region && region !== sensor.region && (region.to || shut.has(region))) {
        length += distanceBetween(corner, after);
        const cut = { map, length, cost: (plan.cost * length) / plan.length };
        const passed = plan.points.slice(0, i);
        const lock = shut.has(region) ? crossing : undefined;
        if (region !== wanted || lock) return { ...cut, status: 'closest', points: [...passed, before], lock };
        const fraction = Math.min(1, (PAD_DEPTH * mask.scale) / distanceBetween(after, to));
        const end = { x: after.x + (to.x - after.x) * fraction, y: after.y + (to.y - after.y) * fraction };
        return { ...cut, status: plan.status, points: [...passed, end], pad: region };
      }
      sensor = { liveMap: start.liveMap, senses: start.senses, region, terrainSpeed: speed };
      crossing = nextCrossing(sensor, from, after.x, after.y, to.x, to.y);
    }
    length += distanceBetween(corner, to);
  }
  return { ...plan, map };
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
  return region === null && !ray.cast(clearanceOf(grid, senses));
}
