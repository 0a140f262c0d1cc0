import { fits } from '../collision/fits.js';
import { type Body, type BodyShape, checkBody, checkPoint, distanceBetween, type Point } from '../core/shapes.js';
import { checkMask, type Mask } from '../mask/mask.js';
import { type QueryFilter, teleportFilter } from './areas.js';
import { type Ground, TRESPASS } from './ground.js';
import { Query } from './query.js';
import type { Finder } from './search/search.js';
import { sizeClassOf } from './size-class.js';
import type { Profile } from './space.js';
import { areasOf, spaceOf } from './space-cache.js';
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

/** A query for a body, on the navmesh of a shape. */
export function queryFrom(
  mask: Mask,
  body: Body,
  shape: BodyShape,
  { avoid, filter, finder }: PlanOptions,
  use: Profile['use'] = 'paths',
): Query {
  const areas = areasOf(mask, body.channel);
  const space = spaceOf(mask, shape, use, avoid, areas);
  return new Query(mask, space, areas, filter ?? teleportFilter(mask, body.channel), body, finder);
}

export function planPath(mask: Mask, body: Body & Sensing, goal: Point, options: PlanOptions = {}): Plan {
  checkMask(mask);
  checkBody('body', body);
  checkPoint('goal', goal);
  const larger = sizeClassOf(body, mask.scale, 1);
  const plan = planFor(mask, body, larger, goal, options);
  const isNear = (value: number, least: number): boolean => value <= least * CLASS_DETOUR + CLASS_SLACK;
  if (larger === body || (plan.status === 'found' && isNear(plan.cost, distanceBetween(body, goal)))) return plan;
  // Only where a gap between the two classes' sizes matters does the body need a navmesh of its own.
  const smaller = { ...sizeClassOf(body, mask.scale, -1), x: body.x, y: body.y, sense: body.sense };
  // A capsule may lie where even the smaller circle does not fit.
  const bound = planFor(mask, fits(mask, smaller) ? smaller : body, smaller, goal, options);
  const gapOf = ({ points }: Plan): number => distanceBetween(points.at(-1) ?? body, goal);
  const endsAsNear =
    plan.status === 'found' || (plan.status === bound.status && gapOf(plan) <= gapOf(bound) + CLASS_SLACK);
  // A finder may give up on the second search.
  const isAsGood = endsAsNear && (plan.status !== bound.status || isNear(plan.cost, bound.cost));
  return isAsGood ? plan : planFor(mask, body, body, goal, options);
}

function planFor(mask: Mask, body: Body & Sensing, shape: BodyShape, goal: Point, options: PlanOptions): Plan {
  const { scale } = mask;
  const to = { x: goal.x / scale, y: goal.y / scale };
  const query = queryFrom(mask, body, shape, options);
  const { ground } = query.space;
  const careful =
    body.sense === 'body' && query.space.hasHazards ? queryFrom(mask, body, shape, options, 'careful') : null;
  const clear = careful?.wayTo(to, false);
  const found = clear ?? query.wayTo(to);
  if (found && (clear || !careful)) {
    const plan = toPlan(ground, found, scale, goal);
    for (const way of plan.cost >= TRESPASS * scale ? query.waysFromNotch(to) : []) {
      const other = toPlan(ground, way, scale, goal);
      if (other.cost < plan.cost - (TRESPASS * scale) / 2) return other;
    }
    return plan;
  }
  if (found && careful) {
    // Having to cross one trap is no reason to brush against the others.
    const pieces = ground.splitAtAvoided(found);
    const isSafe = (i: number): boolean => i % 2 === 0 && pieces.length > 1;
    const way = pieces.flatMap(
      (piece, i) => (isSafe(i) && careful.from(piece[0]).wayTo(piece[piece.length - 1], false)) || piece,
    );
    const plan = toPlan(ground, way, scale, goal);
    return { ...plan, cost: plan.cost + TRESPASS * scale };
  }
  if (options.isExact || query.isStuck) return { status: 'none', points: [], length: 0, cost: 0 };
  const isAimedAtAvoided = ground.isAvoidedAt(to);
  const way =
    query.wayOntoPad(to) ??
    nearestWay(careful && !careful.isStuck && !isAimedAtAvoided ? careful : query, to, isAimedAtAvoided);
  return toPlan(ground, way, scale, null);
}

/** The way to the nearest place to a goal. It ends on avoided ground only if it `mayTrespass`, or can end nowhere else. */
function nearestWay(query: Query, goal: Point, mayTrespass: boolean): Point[] {
  const { ground } = query.space;
  const spots = query.nearestTo(goal);
  const safe = mayTrespass ? spots : spots.filter((spot) => !ground.isAvoidedNear(spot));
  if (safe.length > 0) return query.wayToAny(safe);
  const way = query.wayToAny(spots);
  const pieces = ground.splitAtAvoided(way);
  const short = pieces.slice(0, pieces.length % 2 === 0 ? -1 : undefined).flat();
  if (ground.isAvoidedNear(short[short.length - 1])) return way;
  const nearer = query.nearestSafe(goal, distanceBetween(short[short.length - 1], goal));
  const other = nearer.length > 0 ? query.wayToAny(nearer) : short;
  const [cost, otherCost] = [short, other].map((points) => toPlan(ground, points, 1, null).cost);
  return otherCost < cost + TRESPASS / 2 ? other : short;
}

function toPlan(ground: Ground, way: Point[], scale: number, goal: Point | null): Plan {
  const points: Point[] = [];
  let length = 0;
  let cost = 0;
  let last = { x: way[0].x, y: way[0].y };
  for (let i = 1; i < way.length; i++) {
    const isGoal = goal !== null && i === way.length - 1;
    const next = isGoal ? { x: way[i].x, y: way[i].y } : { x: tidy(way[i].x), y: tidy(way[i].y) };
    const segment = distanceBetween(last, next);
    if (segment < UNSHRUNK && isGoal) points.pop();
    else if (segment < UNSHRUNK) continue;
    points.push(isGoal ? { x: goal.x, y: goal.y } : scale === 1 ? next : { x: next.x * scale, y: next.y * scale });
    length += segment;
    cost += ground.isUneven ? ground.costOf(last.x, last.y, next.x, next.y, i === 1, i === way.length - 1) : segment;
    last = next;
  }
  if (goal && points.length === 0) points.push({ x: goal.x, y: goal.y });
  return { status: goal ? 'found' : 'closest', points, length: length * scale, cost: cost * scale };
}

/** Takes back the shrinking of the body, so that a waypoint against a vertical or horizontal wall is a round number. */
function tidy(at: number): number {
  const round = Math.round(at * 1024) / 1024;
  return Math.abs(round - at) < UNSHRUNK ? round + 0 : at;
}
