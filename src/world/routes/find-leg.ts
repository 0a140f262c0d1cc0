import { fits } from '../../collision/fits.js';
import { clamp } from '../../core/clamp.js';
import { type Bounds, distanceBetween, type Point } from '../../core/shapes.js';
import { outerRadius } from '../../geometry/sizes.js';
import { type Plan, planPath } from '../../nav/plan.js';
import { readGoalField } from '../../nav/search/goal-field.js';
import type { Region } from '../regions/region.js';
import type { LiveMap } from '../world-map.js';
import { type Approach, approachesTo } from './approaches.js';
import type { Leg } from './leg.js';
import { cached } from './leg-cache.js';
import { type LegOptions, leastCostOnto, type Planner } from './planner.js';

/** A click on a wall this near to a teleport, in map pixels, may be meant for it. */
const BEHIND_PAD = 32;
/** A leg that ends this near to an approach, in mask pixels, was stopped by its pad. */
const AT_PAD = 1.5;
/** How many approaches are tried before a pad counts as out of reach. */
const MAX_TRIES = 6;
/** In map pixels. */
const RALLY_SPACING = 96;
const STANDING: Plan = { status: 'found', points: [], length: 0, cost: 0 };

/** The leg onto a pad or, with none, to or near the goal. With no `options`, others will set out from there too. */
export function findLeg(planner: Planner, from: Point, goal: Point, pad?: Region, options?: LegOptions): Leg | null {
  const find = (): Leg | null => (pad ? legOnto(planner, from, pad, options) : legToGoal(planner, from, goal, options));
  if (options) return find();
  const target = pad ? [pad.name, pad.surface.name] : [goal.x, goal.y];
  return cached(planner.map.mask.grid, [planner.key, from.x, from.y, target], () => {
    const value = find();
    return { value, places: value?.points.length ?? 0 };
  });
}

/** The pad that holds a goal, or the teleport at which the way to a goal in the wall just behind it ends. */
export function padMeant(planner: Planner, goal: Point, end: Point): Region | undefined {
  const { map, pads, topSpeed } = planner;
  const { region } = planner.sensorAt(goal);
  if (region?.to) return pads.includes(region) ? region : undefined;
  const body = planner.bodyAt(goal);
  const range = AT_PAD * map.mask.scale + (body.sense === 'body' ? outerRadius(body) : 0);
  return pads.find(
    (pad) =>
      pad.kind === 'teleport' &&
      leastCostOnto(planner, pad)(goal) * topSpeed <= BEHIND_PAD &&
      !fits(map.mask, body) &&
      approachesTo(planner, pad).near(end, range).length > 0,
  );
}

/** A goal on a pad is reached by stepping on the pad anywhere, even if the body does not fit at the goal. */
function legToGoal(planner: Planner, from: Point, goal: Point, options?: LegOptions): Leg | null {
  const { map, avoid, filter, bodyAt, sensorAt, trace } = planner;
  const plan = planPath(map.mask, bodyAt(from), goal, { avoid, filter, finder: options?.finder });
  const leg = plan.status === 'none' ? null : trace(from, plan, sensorAt(goal).region);
  const pad = leg?.status !== 'found' && padMeant(planner, goal, leg?.points.at(-1) ?? from);
  if (!pad || sensorAt(from).region === pad) return leg;
  return leg?.pad ? { ...leg, status: 'found' } : (legOnto(planner, from, pad, options) ?? leg);
}

/** It goes by way of an approach, so an actor that stands on the pad leaves it and comes back, as it must. */
function legOnto(planner: Planner, from: Point, pad: Region, { finder, aim }: LegOptions = {}): Leg | null {
  const { map, avoid, filter, bodyAt, sensorAt, trace } = planner;
  const { mask } = map;
  const { near, best, isClear } = approachesTo(planner, pad);
  const stepOn = ({ status, points, length, cost }: Plan, last: Point, inside: Point): Leg | null => {
    const step = distanceBetween(last, inside);
    const leg = trace(from, { status, points: [...points, inside], length: length + step, cost: cost + step }, pad);
    return leg.pad === pad ? leg : null;
  };
  const legBy = (approach: Approach): Leg | null => {
    const plan = planPath(mask, bodyAt(from), approach, { avoid, filter, finder, isExact: true });
    return plan.status === 'found' ? stepOn(plan, approach, approach.inside) : null;
  };
  const nearestTo = (place: Point): Approach | null => {
    const target = finder === readGoalField ? rallyPoint(map, pad, place) : place;
    return best((at) => distanceBetween(target, at));
  };

  // From an approach or past it, the way is straight in: going back to the approach could undo each tick's step.
  const insides = near(from, mask.scale).map(({ inside }) => inside);
  for (const inside of insides.sort((a, b) => distanceBetween(from, a) - distanceBetween(from, b))) {
    const leg = isClear(from, inside) && stepOn(STANDING, from, inside);
    if (leg) return leg;
  }
  const missed: Approach[] = [];
  // A wall may run through the pad, so each new try is as far as can be from those that failed.
  const awayFromMissed = (at: Point): number => -Math.min(...missed.map((miss) => distanceBetween(miss, at)));
  for (let first = nearestTo(from); first && !missed.includes(first); first = best(awayFromMissed)) {
    let leg = legBy(first);
    if (leg) {
      // The nearest approach as the crow flies is seldom the nearest from the last corner.
      const corner = leg.points.at(-3) ?? from;
      const nearer = nearestTo(corner) as Approach;
      const rivals = new Set(
        distanceBetween(corner, first) - distanceBetween(corner, nearer) > mask.scale ? [nearer] : [],
      );
      // An actor that plans afresh at every step must not swing between two sides of the pad.
      if (aim && sensorAt(aim).region === pad) rivals.add(nearestTo(aim) as Approach);
      rivals.delete(first);
      for (const other of [...rivals].map(legBy)) if (other && other.cost < leg.cost) leg = other;
      return leg;
    }
    if (missed.push(first) === MAX_TRIES) break;
  }
  return null;
}

/** The nearest of a few fixed places on a pad. A crowd that aims at these shares its searches. */
function rallyPoint(map: LiveMap, pad: Region, { x, y }: Point): Point {
  const { left, top, right, bottom } = map.mask.boundsOf(pad) as Bounds;
  const { scale } = map.mask;
  const round = (at: number, low: number, high: number): number => {
    const step = (high - low) / Math.max(2, Math.ceil(((high - low) * scale) / RALLY_SPACING));
    return scale * (low + step * Math.round((clamp(at / scale, low, high) - low) / step));
  };
  return { x: round(x, left, right), y: round(y, top, bottom) };
}
