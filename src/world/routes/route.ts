import FlatQueue from 'flatqueue';
import { remember } from '../../core/collections.js';
import { distanceBetween } from '../../core/shapes.js';
import type { RouteStatus } from '../actors/actor.js';
import type { ActorState } from '../actors/actor-state.js';
import type { Place, Region } from '../regions/region.js';
import type { Crossing } from '../sensing/crossing.js';
import { boundCosts, fareOf, TRAP_COST } from './cost-bounds.js';
import { findLeg } from './find-leg.js';
import { type Leg, traceLeg } from './leg.js';
import { type LegOptions, leastCostOnto, type Planner, plannerOn } from './planner.js';
import { NO_GAP, surveysFor } from './survey.js';

/** The regions that are locked to an actor. Equal keys mean equal sets. */
export interface Shut {
  regions: ReadonlySet<Region>;
  key: string;
}

export interface Legs {
  status: RouteStatus;
  legs: Leg[];
}

const NO_LOCKS: Shut = { regions: /* @__PURE__ */ new Set(), key: '' };
/** A detour through teleports, which costs more, must get nearer by this many map pixels. */
const PLAINLY = 1;
/** A search that has hopped this often checks that there is anything to find. */
const USUAL_HOPS = 3;

/** A place that the search has reached. */
interface SearchNode {
  place: Place;
  cost: number;
  legs: Leg[];
}

/** A way on from a node, through a pad or else to the goal. Its leg is found only once its bound is the least. */
interface SearchEdge {
  from: SearchNode;
  pad?: Region;
  leg?: Leg;
}

export function shutLocks(actor: ActorState): Shut {
  const { world, channel } = actor;
  if (world.blueprint.locks.length === 0) return NO_LOCKS;
  const regions = new Set<Region>();
  let key = '';
  for (const [index, region] of world.blueprint.locks.entries()) {
    if (!region.surface.affects.includes(channel) || world.isOpen(region, actor)) continue;
    regions.add(region);
    key += `${index} `;
  }
  return { regions, key };
}

/** Where the way that an actor would take if every lock were open first meets a shut one, on the actor's own map. */
export function findLockAhead(actor: ActorState, goal: Place, shut: Shut, options: LegOptions): Crossing | undefined {
  if (!actor.liveMap.layout.locks.some((lock) => shut.regions.has(lock))) return undefined;
  const [leg] = findRoute(actor, goal, NO_LOCKS, options).legs;
  return leg && traceLeg(actor, actor, leg, leg.pad ?? null, shut.regions).lock;
}

/** The cheapest legs to the goal, or else to the reachable place on its map that is nearest to it. */
export function findRoute(actor: ActorState, goal: Place, shut: Shut, options: LegOptions): Legs {
  const { maps, blueprint } = actor.world;
  const start: Place = { map: actor.map, x: actor.x, y: actor.y };
  const planners = new Map<string, Planner>();
  const plannerOf = (map: string): Planner =>
    remember(planners, map, () => plannerOn(maps[map], actor, shut.regions, options.avoid));
  const { padsFrom, gapFrom } = surveysFor(goal, plannerOf);
  const direct = start.map === goal.map ? findLeg(plannerOf(goal.map), start, goal, undefined, options) : null;
  const gapAfter = (leg: Leg, from: Place): number => distanceBetween(leg.points.at(-1) ?? from, goal);
  // A goal on the actor's own map stays on that map, if there is any way there on it.
  let staysOnMap = start.map === goal.map;
  const isAllowed = (map: string | undefined): boolean => !staysOnMap || map === goal.map;

  /** How near to the goal any teleport can bring the actor. */
  const leastGap = (landings: readonly Place[]): number => {
    const floor = landings.reduce((least, landing) => Math.min(least, gapFrom(landing)), Infinity);
    const places = new Set([start]);
    const seen = new Set<readonly Region[]>();
    let least = Infinity;
    for (const place of places) {
      if (place.map === goal.map) least = Math.min(least, gapFrom(place));
      // Other maps are looked at only if a landing promises more than what is known.
      if (least <= floor + PLAINLY) break;
      const pads = padsFrom(place);
      if (seen.size < seen.add(pads).size) for (const { to } of pads) if (isAllowed(to?.map)) places.add(to as Place);
    }
    return least;
  };

  /** A* over the places where teleports land. Any route that teleports ends with a leg from one of the `landings`. */
  const search = (landings: readonly Place[]): Legs => {
    let best: Legs = direct ? { status: direct.status, legs: [direct] } : { status: 'none', legs: [] };
    let bestGap = direct?.status === 'closest' ? gapAfter(direct, start) : Infinity;
    let floor: number | undefined;
    const isSettled = (): boolean => {
      floor ??= leastGap(landings);
      return !(floor < bestGap - PLAINLY);
    };
    if (landings.length === 0 || (bestGap < Infinity && isSettled())) return best;

    const limit = direct?.status === 'found' ? direct.cost : Infinity;
    const leftFrom = boundCosts(blueprint, start, goal, limit, (map) => (isAllowed(map) ? plannerOf(map) : undefined));
    const edges = new FlatQueue<SearchEdge>();
    const offer = (edge: SearchEdge, cost: number): void => {
      const { from, pad } = edge;
      const bound = from.cost + cost + (pad ? fareOf(pad) + leftFrom(pad.to as Place) : 0);
      if (bound < limit) edges.push(edge, bound);
    };
    const reached = new Set<Place | undefined>();
    const expand = (from: SearchNode): void => {
      const { place } = from;
      const planner = plannerOf(place.map);
      reached.add(place);
      if (place !== start && place.map === goal.map) offer({ from }, distanceBetween(place, goal) / planner.topSpeed);
      for (const pad of planner.pads)
        if (isAllowed(pad.to?.map) && !reached.has(pad.to)) offer({ from, pad }, leastCostOnto(planner, pad)(place));
    };
    expand({ place: start, cost: 0, legs: [] });
    for (let edge = edges.pop(); edge; edge = edges.pop()) {
      const { from, pad, leg } = edge;
      const { place, cost, legs } = from;
      if (reached.has(pad?.to)) continue;
      if (!leg) {
        const isHopeless = pad
          ? !padsFrom(place).includes(pad)
          : bestGap < Infinity && gapFrom(place) >= bestGap - PLAINLY;
        const found =
          !isHopeless && findLeg(plannerOf(place.map), place, goal, pad, place === start ? options : undefined);
        if (found) offer({ from, pad, leg: found }, found.cost);
      } else if (pad) {
        if (reached.size > USUAL_HOPS && !staysOnMap && isSettled()) break;
        expand({ place: pad.to as Place, cost: cost + leg.cost + fareOf(pad), legs: [...legs, leg] });
      } else if (leg.status === 'found') {
        return { status: 'found', legs: [...legs, leg] };
      } else if (
        limit === Infinity &&
        gapAfter(leg, place) < bestGap - PLAINLY &&
        (cost < TRAP_COST || best.status === 'none')
      ) {
        best = { status: 'closest', legs: [...legs, leg] };
        bestGap = gapAfter(leg, place);
        if (isSettled()) break;
      }
    }
    return best;
  };

  const nearby = staysOnMap ? plannerOf(goal.map).pads.flatMap(({ to }) => (to?.map === goal.map ? to : [])) : [];
  if (direct?.status === 'found' || (nearby.length > 0 && leastGap(nearby) === NO_GAP)) {
    const route = search(nearby);
    if (route.status === 'found') return route;
  }
  staysOnMap = false;
  return search([...(blueprint.landings.get(goal.map)?.keys() ?? [])]);
}
