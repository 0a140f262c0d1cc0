import { distanceBetween } from '../../core/shapes.js';
import type { RouteStatus } from '../actor.js';
import type { ActorState } from '../actor-state.js';
import type { Place, Region } from '../region.js';
import type { Leg } from './leg.js';
import { type LegOptions, LegPlanner } from './leg-planner.js';

/** The regions that are locked to an actor. Equal keys mean equal sets. */
export interface Shut {
  regions: ReadonlySet<Region>;
  key: string;
}

/** What falling through a trap costs, in map pixels: it is the last resort. */
const TRAP_COST = 1e9;
/** Of two hops that are otherwise free, one is better than two. */
const HOP_COST = 1e-3;

/** A place that the search has reached. */
interface SearchNode {
  place: Place;
  cost: number;
  legs: Leg[];
}

/** A way on from a node, through a pad or else to the goal. Its leg is found only once `bound` is the least. */
interface SearchEdge {
  from: SearchNode;
  pad?: Region;
  leg?: Leg;
  bound: number;
}

export function shutLocks(actor: ActorState): Shut {
  const { world, channel } = actor;
  const regions = new Set<Region>();
  let key = '';
  for (const [index, region] of world.blueprint.locks.entries()) {
    if (!region.surface.affects.includes(channel) || world.isOpen(region, actor)) continue;
    regions.add(region);
    key += `${index} `;
  }
  return { regions, key };
}

/** The cheapest legs to the goal, or else to the reachable place on its map that is nearest to it. */
export function findRoute(
  actor: ActorState,
  goal: Place,
  shut: Shut,
  options: LegOptions,
): { status: RouteStatus; legs: Leg[] } {
  const { maps } = actor.world;
  const planners = new Map<string, LegPlanner>();
  const plannerOf = (map: string): LegPlanner => {
    if (!planners.has(map)) planners.set(map, new LegPlanner(maps[map], actor, shut.regions, options));
    return planners.get(map) as LegPlanner;
  };
  const { topSpeed } = plannerOf(goal.map);
  // Any route that teleports ends with a leg from one of these.
  const landings = [...(actor.world.blueprint.landings.get(goal.map) ?? [])];
  const lastLeg = landings.reduce((least, at) => Math.min(least, distanceBetween(at, goal) / topSpeed), Infinity);
  let bestGap = Infinity;
  const gapOf = (from: Place, leg: Leg): number => distanceBetween(leg.points.at(-1) ?? from, goal);
  // A detour through teleports, which costs more, must get plainly nearer.
  const isNearer = (from: Place, leg: Leg | null): boolean =>
    leg !== null && (leg.status === 'found' || gapOf(from, leg) < bestGap - 1);
  const fare = (pad: Region): number => lastLeg + (pad.kind === 'trap' ? TRAP_COST : HOP_COST);

  // The least bound is last.
  const edges: SearchEdge[] = [];
  const add = (edge: SearchEdge): void => {
    edges.splice(edges.findLastIndex(({ bound }) => bound > edge.bound) + 1, 0, edge);
  };
  const reached = new Set<Place>();
  const expand = (from: SearchNode): void => {
    const { place, cost } = from;
    const planner = plannerOf(place.map);
    reached.add(place);
    if (place.map === goal.map) add({ from, bound: cost + distanceBetween(place, goal) / planner.topSpeed });
    for (const pad of lastLeg < Infinity ? planner.pads : []) {
      if (!reached.has(pad.to as Place)) add({ from, pad, bound: cost + planner.leastCost(place, pad) + fare(pad) });
    }
  };

  const start = { place: { map: actor.map, x: actor.x, y: actor.y }, cost: 0, legs: [] };
  let best = { status: 'none' as RouteStatus, legs: [] as Leg[] };
  expand(start);
  for (let edge = edges.pop(); edge; edge = edges.pop()) {
    const { from, pad, leg } = edge;
    if (pad && reached.has(pad.to as Place)) continue;
    if (!leg) {
      const planner = plannerOf(from.place.map);
      const found = planner.leg(from.place, goal, pad, from !== start);
      if (found) add({ from, pad, leg: found, bound: from.cost + found.cost + (pad ? fare(pad) : 0) });
    } else if (pad) {
      expand({ place: pad.to as Place, cost: edge.bound - lastLeg, legs: [...from.legs, leg] });
    } else if (leg.status === 'found') {
      return { status: 'found', legs: [...from.legs, leg] };
    } else if (isNearer(from.place, leg) && (edge.bound < TRAP_COST || best.status === 'none')) {
      best = { status: 'closest', legs: [...from.legs, leg] };
      bestGap = gapOf(from.place, leg);
      if (!landings.some((at) => isNearer(at, plannerOf(goal.map).leg(at, goal, undefined, true)))) break;
    }
  }
  return best;
}
