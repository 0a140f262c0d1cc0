import FlatQueue from 'flatqueue';
import { remember } from '../../core/collections.js';
import { distanceBetween } from '../../core/shapes.js';
import type { RouteStatus } from '../actors/actor.js';
import type { ActorState } from '../actors/actor-state.js';
import type { Place, Region } from '../regions/region.js';
import type { Crossing } from '../sensing/crossing.js';
import { boundCosts, fareOf, TRAP_COST } from './cost-bounds.js';
import { type Leg, traceLeg } from './leg.js';
import { type LegOptions, LegPlanner, NO_GAP } from './leg-planner.js';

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

/** The cheapest legs to the goal, or else to the reachable place on its map that is nearest to it. */
export function findRoute(actor: ActorState, goal: Place, shut: Shut, options: LegOptions): Legs {
  return new RouteSearch(actor, goal, shut.regions, options).run();
}

/** Where the way that an actor would take if every lock were open first meets a shut one, on the actor's own map. */
export function findLockAhead(actor: ActorState, goal: Place, shut: Shut, options: LegOptions): Crossing | undefined {
  if (!actor.liveMap.layout.locks.some((lock) => shut.regions.has(lock))) return undefined;
  const [leg] = new RouteSearch(actor, goal, new Set(), options).run().legs;
  return leg && traceLeg(actor, actor, leg, leg.pad ?? null, shut.regions).lock;
}

/** A* over the places where teleports land. */
class RouteSearch {
  private readonly planners = new Map<string, LegPlanner>();
  private readonly start: Place;
  private staysOnMap = false;

  constructor(
    private readonly actor: ActorState,
    private readonly goal: Place,
    private readonly shut: ReadonlySet<Region>,
    private readonly options: LegOptions,
  ) {
    this.start = { map: actor.map, x: actor.x, y: actor.y };
  }

  run(): Legs {
    const { start, goal } = this;
    const landings = [...(this.actor.world.blueprint.landings.get(goal.map)?.keys() ?? [])];
    if (start.map !== goal.map) return this.search(null, landings);
    const planner = this.plannerOf(start.map);
    const direct = planner.leg(start, goal, undefined, false);
    const nearby = planner.pads.flatMap(({ to }) => (to?.map === goal.map ? [to] : []));
    // A goal on the actor's own map stays on that map, if there is any way there on it.
    this.staysOnMap = true;
    if (direct?.status === 'found' || (nearby.length > 0 && this.leastGap(nearby) === NO_GAP)) {
      const route = this.search(direct, nearby);
      if (route.status === 'found') return route;
    }
    this.staysOnMap = false;
    return this.search(direct, landings);
  }

  /** Any route that teleports ends with a leg from one of the `landings`. */
  private search(direct: Leg | null, landings: readonly Place[]): Legs {
    const { goal } = this;
    const start = { place: this.start, cost: 0, legs: [] };
    let best: Legs = direct ? { status: direct.status, legs: [direct] } : { status: 'none', legs: [] };
    let bestGap = direct?.status === 'closest' ? distanceBetween(direct.points.at(-1) ?? start.place, goal) : Infinity;
    let leastGap: number | undefined;
    const isSettled = (): boolean => {
      leastGap ??= this.leastGap(landings);
      return !(leastGap < bestGap - PLAINLY);
    };
    if (landings.length === 0 || (bestGap < Infinity && isSettled())) return best;

    const limit = direct?.status === 'found' ? direct.cost : Infinity;
    const leftFrom = boundCosts(this.actor.world.blueprint, start.place, goal, limit, (map) =>
      this.staysOnMap && map !== goal.map ? undefined : this.plannerOf(map),
    );
    const edges = new FlatQueue<SearchEdge>();
    const offer = (edge: SearchEdge, cost: number): void => {
      const { from, pad } = edge;
      const bound = from.cost + cost + (pad ? fareOf(pad) + leftFrom(pad.to as Place) : 0);
      if (bound < limit) edges.push(edge, bound);
    };
    const reached = new Set<Place>();
    const expand = (from: SearchNode): void => {
      const { place } = from;
      const planner = this.plannerOf(place.map);
      reached.add(place);
      if (from !== start && place.map === goal.map) offer({ from }, distanceBetween(place, goal) / planner.topSpeed);
      for (const pad of this.allowed(planner.pads)) {
        if (!reached.has(pad.to as Place)) offer({ from, pad }, planner.leastCostOnto(pad)(place));
      }
    };
    expand(start);
    for (let edge = edges.pop(); edge; edge = edges.pop()) {
      const { from, pad, leg } = edge;
      const planner = this.plannerOf(from.place.map);
      if (pad && reached.has(pad.to as Place)) continue;
      if (!leg) {
        if (pad && !planner.padsFrom(from.place).includes(pad)) continue;
        if (!pad && bestGap < Infinity && planner.gapTo(from.place, goal) >= bestGap - PLAINLY) continue;
        const found = planner.leg(from.place, goal, pad, from !== start);
        if (found) offer({ from, pad, leg: found }, found.cost);
      } else if (pad) {
        if (reached.size > USUAL_HOPS && !this.staysOnMap && isSettled()) break;
        expand({ place: pad.to as Place, cost: from.cost + leg.cost + fareOf(pad), legs: [...from.legs, leg] });
      } else if (leg.status === 'found') {
        return { status: 'found', legs: [...from.legs, leg] };
      } else if (limit === Infinity) {
        const gap = distanceBetween(leg.points.at(-1) ?? from.place, goal);
        if (gap >= bestGap - PLAINLY || (from.cost >= TRAP_COST && best.status !== 'none')) continue;
        best = { status: 'closest', legs: [...from.legs, leg] };
        bestGap = gap;
        if (isSettled()) break;
      }
    }
    return best;
  }

  /** How near to the goal any teleport can bring the actor. It asks only what is connected, which takes no search. */
  private leastGap(landings: readonly Place[]): number {
    const { goal } = this;
    const gaps = new Map(landings.map((at) => [at, this.plannerOf(goal.map).gapTo(at, goal)]));
    const floor = [...gaps.values()].reduce((a, b) => Math.min(a, b), Infinity);
    // Other maps are looked at only if a landing promises more than the start does.
    let least = this.start.map === goal.map ? this.plannerOf(goal.map).gapTo(this.start, goal) : Infinity;
    const places = new Set([this.start]);
    const seen = new Set<readonly Region[]>();
    for (const place of places) {
      least = Math.min(least, gaps.get(place) ?? Infinity);
      if (least <= floor + PLAINLY) break;
      const pads = this.plannerOf(place.map).padsFrom(place);
      if (seen.size < seen.add(pads).size) for (const { to } of this.allowed(pads)) places.add(to as Place);
    }
    return least;
  }

  private allowed(pads: readonly Region[]): readonly Region[] {
    return this.staysOnMap ? pads.filter(({ to }) => to?.map === this.goal.map) : pads;
  }

  private plannerOf(map: string): LegPlanner {
    const { planners, actor, shut, options } = this;
    return remember(planners, map, () => new LegPlanner(actor.world.maps[map], actor, shut, options));
  }
}
