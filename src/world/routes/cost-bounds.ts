import FlatQueue from 'flatqueue';
import { remember } from '../../core/collections.js';
import { distanceBetween } from '../../core/shapes.js';
import type { Blueprint } from '../level/blueprint.js';
import type { Place, Region } from '../regions/region.js';
import { leastCostOnto, type Planner } from './planner.js';

/** What falling through a trap costs, in map pixels: it is the last resort. */
export const TRAP_COST = 1e9;
/** Of two hops that are otherwise free, one is better than two. */
const HOP_COST = 1e-3;
/** Bounds are worked out up to this many times the start's own. */
const USUAL_DETOUR = 2;

export function fareOf(pad: Region): number {
  return pad.kind === 'trap' ? TRAP_COST : HOP_COST;
}

/**
 * The least that the way to a goal can cost from the start and from each landing, were there no walls: Dijkstra's search
 * back through the pads. It stops at `limit`. `plannerOf` gives nothing for a map that the route must keep off.
 */
export function boundCosts(
  { landings }: Blueprint,
  start: Place,
  goal: Place,
  limit: number,
  plannerOf: (map: string) => Planner | undefined,
): (place: Place) => number {
  const settled = new Map<Place, number>();
  const byMap = new Map<string, { place: Place; least: number }[]>();
  const queue = new FlatQueue<Place>();
  const relax = (map: string, onward: number, leastCost: (from: Place) => number): void => {
    const places = (): Place[] => [...(landings.get(map)?.keys() ?? []), ...(map === start.map ? [start] : [])];
    for (const known of remember(byMap, map, () => places().map((place) => ({ place, least: Infinity })))) {
      const bound = known.least > onward ? onward + leastCost(known.place) : Infinity;
      if (bound >= known.least) continue;
      known.least = bound;
      queue.push(known.place, bound);
    }
  };
  const { topSpeed } = plannerOf(goal.map) as Planner;
  relax(goal.map, 0, (place) => distanceBetween(place, goal) / topSpeed);
  for (let end = limit; (queue.peekValue() ?? end) < end; ) {
    const left = queue.peekValue() as number;
    const place = queue.pop() as Place;
    if (settled.has(place)) continue;
    settled.set(place, left);
    if (place === start) end = Math.min(end, USUAL_DETOUR * left);
    for (const pad of landings.get(place.map)?.get(place) ?? []) {
      const planner = plannerOf(pad.map);
      if (planner?.pads.includes(pad)) relax(pad.map, fareOf(pad) + left, leastCostOnto(planner, pad));
    }
  }
  return (place) => settled.get(place) ?? queue.peekValue() ?? Infinity;
}
