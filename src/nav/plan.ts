import { fits } from '../collision/fits.js';
import { nearestFit } from '../collision/nearest-fit.js';
import { type Body, type BodyShape, checkBody, checkPoint, distanceBetween, type Point } from '../core/shapes.js';
import { isSameShape, resize } from '../geometry/sizes.js';
import { checkMask, type Mask } from '../mask/mask.js';
import { defaultsOf, PAD, type QueryFilter } from './areas.js';
import { type Ground, TRESPASS } from './ground.js';
import { nearestAllowed } from './mesh/nearest.js';
import { Query, splitWay } from './query.js';
import type { Finder } from './search/finder.js';
import { sizeClassOf } from './size-class.js';
import { spaceOf } from './space-cache.js';
import { UNSHRUNK } from './tolerances.js';

/** A path planned for a larger size will do if the best for a smaller one is within this factor, plus this many pixels. */
const CLASS_DETOUR = 1.1;
const CLASS_SLACK = 4;

export interface Path {
  /** `closest` leads as near as the body can get to a goal that it cannot reach; `none` means it has nowhere to go. */
  status: 'found' | 'closest' | 'none';
  /** The waypoints after the start. */
  points: Point[];
  length: number;
}

export interface Plan extends Path {
  /** The length weighted by slow ground, and far more if it has to cross avoided ground. */
  cost: number;
}

export interface PlanOptions {
  avoid?: readonly string[];
  filter?: QueryFilter;
  finder?: Finder;
  /** Gives `none` in place of `closest`. */
  isExact?: boolean;
}

/** A body that feels the ground with its whole shape, as an actor may. */
export interface Sensing {
  sense?: 'centre' | 'body';
}

/** A query for a body, on the navmesh of a shape that `resize` gave. */
export function queryFrom(mask: Mask, body: Body, size: BodyShape, options: PlanOptions, isCareful = false): Query {
  const { areas, filter } = defaultsOf(mask, size.channel);
  const space = spaceOf(mask, size, options.avoid, isCareful);
  const asker = { mask, shape: body, space, areas, filter: options.filter ?? filter };
  return new Query(asker, { x: body.x / mask.scale, y: body.y / mask.scale }, options.finder);
}

export function planPath(mask: Mask, body: Body & Sensing, goal: Point, options: PlanOptions = {}): Plan {
  checkMask(mask);
  checkBody('body', body);
  checkPoint('goal', goal);
  const exact = resize(body);
  const larger = sizeClassOf(exact, mask.scale, 1);
  const plan = planFor(mask, body, larger, goal, options);
  const isNear = (least: number): boolean => plan.cost <= least * CLASS_DETOUR + CLASS_SLACK;
  if (isSameShape(larger, exact) || (plan.status === 'found' && isNear(distanceBetween(body, goal)))) return plan;
  // Only where a gap between the two classes' sizes matters does the body need a navmesh of its own.
  const smaller = sizeClassOf(exact, mask.scale, -1);
  const small = { ...smaller, x: body.x, y: body.y, sense: body.sense };
  // A capsule may lie where even the smaller circle does not fit.
  const bound = planFor(mask, fits(mask, small) ? small : body, smaller, goal, options);
  const gapOf = ({ points }: Plan): number => distanceBetween(points.at(-1) ?? body, goal);
  // A finder may give up on the second search.
  const isAsGood =
    plan.status === bound.status
      ? isNear(bound.cost) && gapOf(plan) <= gapOf(bound) + CLASS_SLACK
      : plan.status === 'found';
  return isAsGood ? plan : planFor(mask, body, exact, goal, options);
}

function planFor(mask: Mask, body: Body & Sensing, size: BodyShape, goal: Point, options: PlanOptions): Plan {
  const { grid, scale } = mask;
  const to = { x: goal.x / scale, y: goal.y / scale };
  const query = queryFrom(mask, body, size, options);
  const { space, filter } = query.asker;
  const { ground } = space;
  const careful = body.sense === 'body' && space.hasHazards ? queryFrom(mask, body, size, options, true) : null;
  const found = careful ? careful.wayTo(to, false) : query.wayTo(to);
  if (found) {
    const plan = toPlan(ground, found, scale, goal);
    for (const way of plan.cost >= TRESPASS * scale ? query.waysByNotches(to) : []) {
      const other = toPlan(ground, way, scale, goal);
      if (other.cost < plan.cost - (TRESPASS * scale) / 2) return other;
    }
    return plan;
  }
  const risky = careful && query.wayTo(to);
  if (risky) {
    // Having to cross one trap is no reason to brush against the others.
    const way = splitWay(grid, risky, ground.isAvoidedNear).flatMap((piece, i, { length }) => {
      const isSafe = i % 2 === 0 && length > 1;
      return (isSafe && new Query(careful.asker, piece[0]).wayTo(piece[piece.length - 1], false)) || piece;
    });
    const plan = toPlan(ground, way, scale, goal);
    return { ...plan, cost: plan.cost + TRESPASS * scale };
  }
  if (options.isExact || query.isStuck) return { status: 'none', points: [], length: 0, cost: 0 };
  // A goal on a pad stands for the nearest place where the body fits, if that is on a pad too.
  const fit = filter(to) === PAD && nearestFit(mask, { ...resize(body), x: goal.x, y: goal.y });
  const onPad = fit && { x: fit.x / scale, y: fit.y / scale };
  const mayTrespass = ground.isAvoidedAt(to);
  const way =
    (onPad && filter(onPad) === PAD && query.wayTo(onPad)) ||
    nearestWay(careful && !careful.isStuck && !mayTrespass ? careful : query, to, mayTrespass);
  return toPlan(ground, way, scale, null);
}

/** The way to the nearest place to a goal. It ends on avoided ground only if it `mayTrespass`, or can end nowhere else. */
function nearestWay(query: Query, goal: Point, mayTrespass: boolean): Point[] {
  const { mask, space } = query.asker;
  const { ground, areaGraph } = space;
  const isSafe = (place: Point): boolean => mayTrespass || !ground.isAvoidedNear(place);
  const spots = query.nearestTo(goal);
  if (spots.some(isSafe)) return query.wayToAny(spots.filter(isSafe));
  const way = query.wayToAny(spots);
  const pieces = splitWay(mask.grid, way, ground.isAvoidedNear);
  const short = pieces.slice(0, pieces.length % 2 === 0 ? -1 : undefined).flat();
  const end = short[short.length - 1];
  if (!isSafe(end)) return way;
  const { reachable } = query;
  const nearer = nearestAllowed(areaGraph.mesh, goal, distanceBetween(end, goal), (one) => reachable.has(one), isSafe);
  const other = nearer ? query.wayToAny([nearer]) : short;
  return toPlan(ground, other, 1, null).cost < toPlan(ground, short, 1, null).cost + TRESPASS / 2 ? other : short;
}

function toPlan(ground: Ground, way: Point[], scale: number, goal: Point | null): Plan {
  const points: Point[] = [];
  let length = 0;
  let cost = 0;
  let last = { x: way[0].x, y: way[0].y };
  for (let i = 1; i < way.length; i++) {
    const isLast = i === way.length - 1;
    const next = goal && isLast ? { x: way[i].x, y: way[i].y } : { x: tidy(way[i].x), y: tidy(way[i].y) };
    const segment = distanceBetween(last, next);
    if (segment < UNSHRUNK && goal && isLast) points.pop();
    else if (segment < UNSHRUNK) continue;
    cost += ground.isUneven ? ground.costOf(last, next, points.length === 0, isLast) : segment;
    points.push(
      goal && isLast ? { x: goal.x, y: goal.y } : scale === 1 ? next : { x: next.x * scale, y: next.y * scale },
    );
    length += segment;
    last = next;
  }
  return { status: goal ? 'found' : 'closest', points, length: length * scale, cost: cost * scale };
}

/** Takes back the shrinking of the body, so that a waypoint against a vertical or horizontal wall is a round number. */
function tidy(at: number): number {
  const round = Math.round(at * 1024) / 1024;
  return Math.abs(round - at) < UNSHRUNK ? round + 0 : at;
}
