import { fits } from '../../collision/fits.js';
import { MARGIN } from '../../collision/window.js';
import { clamp } from '../../core/clamp.js';
import { remember } from '../../core/collections.js';
import { type Body, type Bounds, distanceBetween, type Point, shapeOf } from '../../core/shapes.js';
import { outerRadius } from '../../geometry/sizes.js';
import { pixelOf } from '../../mask/traversal.js';
import { LOCKED, OPEN, PAD, type QueryFilter } from '../../nav/areas.js';
import { type Plan, type PlanOptions, planPath, queryFrom, type Sensing } from '../../nav/plan.js';
import type { Query } from '../../nav/query.js';
import type { Finder } from '../../nav/search/finder.js';
import { readGoalField } from '../../nav/search/goal-field.js';
import { sizeClassOf } from '../../nav/size-class.js';
import { canStep } from '../../nav/snapper.js';
import type { ActorState } from '../actors/actor-state.js';
import type { Region } from '../regions/region.js';
import { regionOn, type Sensor } from '../sensing/crossing.js';
import { type Senses, sensesOf } from '../sensing/senses.js';
import type { LiveMap } from '../world-map.js';
import { type Approach, approachesNear, bestApproach, type Side, type StepTest, sidesOf } from './approaches.js';
import { type Leg, traceLeg } from './leg.js';
import { cached } from './leg-cache.js';

/** The gap to a goal that can be reached, which is plainly less than that to any that cannot. */
export const NO_GAP = -2;
/** A click on a wall this near to a teleport, in map pixels, may be meant for it. */
const BEHIND_PAD = 32;
/** A leg that ends this near to an approach, in mask pixels, was stopped by its pad. */
const AT_PAD = 1.5;
/** How many approaches are tried before a pad counts as out of reach. */
const MAX_TRIES = 6;
/** In map pixels. */
const RALLY_SPACING = 96;
const STANDING: Plan = { status: 'found', points: [], length: 0, cost: 0 };

/** What is connected to a place, for the size class below the actor's: it may promise too much, but never too little. */
interface Survey {
  query: Query;
  pads?: readonly Region[];
  gap?: number;
}

export interface LegOptions {
  avoid?: readonly string[];
  /** Where the leg that the actor is on ends. */
  aim?: Point;
  /** For the legs from where the actor stands, which are not cached. */
  finder?: Finder;
}

/** Finds legs on one map for one actor, to whom the regions in `shut` are locked. */
export class LegPlanner {
  /** The regions that the actor can travel by. */
  readonly pads: readonly Region[];
  readonly topSpeed: number;
  private readonly senses: Senses;
  private readonly planOptions: PlanOptions;
  /** All that a cached answer depends on, beside the pixels. */
  private readonly asker: unknown[];
  private readonly surveys = new Map<Point | string, Survey>();

  constructor(
    private readonly map: LiveMap,
    private readonly actor: ActorState,
    private readonly shut: ReadonlySet<Region>,
    private readonly options: LegOptions,
  ) {
    const { channel, world } = actor;
    const { mask, layout } = map;
    this.senses = sensesOf(mask.palette, channel);
    this.topSpeed = Math.max(1, ...this.senses.speeds);
    const avoid = options.avoid?.filter((name) => mask.surfaces.some((surface) => surface.name === name));
    const felt = layout.pads.filter((pad) => pad.surface.affects.includes(channel) && map.boundsOf(pad));
    this.pads = felt.filter((pad) => !shut.has(pad) && world.maps[pad.to?.map as string].admits(channel));

    const sensor = this.sensorAt(actor);
    const filter: QueryFilter = ({ x, y }) => {
      const region = regionOn(sensor, Math.floor(x), Math.floor(y));
      if (region && shut.has(region)) return LOCKED;
      return region?.to || region?.kind === 'teleport' ? PAD : OPEN;
    };
    this.planOptions = { avoid, filter };
    const locked = layout.locks.flatMap((region, i) => (shut.has(region) ? [i] : []));
    this.asker = [layout.id, this.bodyAt({ x: 0, y: 0 }), avoid, locked];
  }

  /** The pads that are connected to a place. Places that are connected to each other get the same array. */
  padsFrom(place: Point): readonly Region[] {
    const survey = this.pads.length > 0 ? this.surveyFrom(place) : undefined;
    if (!survey || survey.query.start.anchors.length === 0) return this.pads;
    if (!survey.pads) {
      const { asker, reachable } = survey.query;
      const sensor = this.sensorAt(place);
      const beside = new Set(asker.space.areaGraph.pixelsBeside(reachable).map(({ x, y }) => regionOn(sensor, x, y)));
      // Paint can make one area of several pads, and then its one pixel does not speak for them all.
      survey.pads = this.pads.filter((pad) => beside.has(pad) || this.map.mask.paintedRegions?.growth.has(pad));
    }
    return survey.pads;
  }

  /** How near to the goal a leg from a place can end. */
  gapTo(place: Point, goal: Point): number {
    const survey = this.surveyFrom(place);
    const { query } = survey;
    const { scale } = this.map.mask;
    const to = { x: goal.x / scale, y: goal.y / scale };
    if (survey.gap !== undefined || query.isStuck) return survey.gap ?? Infinity;
    const [nearest] = query.nearestTo(to);
    const end = { x: nearest.x * scale, y: nearest.y * scale };
    const pad = this.padMeant(goal, end);
    const isFound = query.leadsTo(to) || (pad !== undefined && this.padsFrom(place).includes(pad));
    survey.gap = isFound ? NO_GAP : distanceBetween(end, goal);
    return survey.gap;
  }

  /** What a leg from a place onto the pad costs at the very least. */
  leastCostOnto(pad: Region): (from: Point) => number {
    const { left, top, right, bottom } = this.map.boundsOf(pad) as Bounds;
    const { scale } = this.map.mask;
    return ({ x, y }) => {
      const dx = Math.max(0, left * scale - x, x - right * scale);
      const dy = Math.max(0, top * scale - y, y - bottom * scale);
      return Math.sqrt(dx * dx + dy * dy) / this.topSpeed;
    };
  }

  /** The leg onto a pad or, with none, to or near the goal. `isShared` says that others will set out from there too. */
  leg(from: Point, goal: Point, pad: Region | undefined, isShared: boolean): Leg | null {
    const find = (): Leg | null => (pad ? this.legOnto(from, pad, isShared) : this.legToGoal(from, goal, isShared));
    const target = pad ? [pad.name, pad.surface.name] : [goal.x, goal.y];
    if (!isShared) return find();
    return cached(this.map.mask.grid, [this.asker, from.x, from.y, target], () => {
      const value = find();
      return { value, places: value?.points.length ?? 0 };
    });
  }

  /** A goal on a pad is reached by stepping on the pad anywhere, even if the body does not fit at the goal. */
  private legToGoal(from: Point, goal: Point, isShared: boolean): Leg | null {
    const finder = isShared ? undefined : this.options.finder;
    const plan = planPath(this.map.mask, this.bodyAt(from), goal, { ...this.planOptions, finder });
    const leg = plan.status === 'none' ? null : this.trace(from, plan, this.sensorAt(goal).region);
    if (leg?.status === 'found') return leg;
    const pad = this.padMeant(goal, leg?.points.at(-1) ?? from);
    if (!pad || this.sensorAt(from).region === pad) return leg;
    return leg?.pad ? { ...leg, status: 'found' } : (this.legOnto(from, pad, isShared) ?? leg);
  }

  /** The pad that holds a goal, or the teleport at which the way to a goal in the wall just behind it ends. */
  private padMeant(goal: Point, end: Point): Region | undefined {
    const { region } = this.sensorAt(goal);
    if (region?.to) return this.pads.includes(region) ? region : undefined;
    const { mask } = this.map;
    const near = this.pads.filter(
      (pad) => pad.kind === 'teleport' && this.leastCostOnto(pad)(goal) * this.topSpeed <= BEHIND_PAD,
    );
    if (near.length === 0 || fits(mask, this.bodyAt(goal))) return undefined;
    const range = AT_PAD * mask.scale + (this.actor.sense === 'body' ? outerRadius(this.actor) : 0);
    return near.find((pad) => approachesNear(this.sidesOf(pad), end, range, this.isClear).length > 0);
  }

  /** Places that are connected to the same open ground share a survey. */
  private surveyFrom(place: Point): Survey {
    return remember(this.surveys, place, () => {
      const { mask } = this.map;
      const body = this.bodyAt(place);
      const query = queryFrom(mask, body, sizeClassOf(body, mask.scale, -1), this.planOptions);
      const { layers } = query.asker.space.areaGraph.mesh;
      const open = [...query.reachable].filter((component) => !layers[component]);
      return remember(this.surveys, `${open.sort()}` || place, () => {
        query.start.widen();
        return { query };
      });
    });
  }

  /** It goes by way of an approach, so an actor that stands on the pad leaves it and comes back, as it must. */
  private legOnto(from: Point, pad: Region, isShared: boolean): Leg | null {
    const { isClear } = this;
    const { scale } = this.map.mask;
    const { finder, aim } = isShared ? ({} as LegOptions) : this.options;
    const sides = this.sidesOf(pad);
    // From an approach or past it, the way is straight in: going back to the approach could undo each tick's step.
    const insides = approachesNear(sides, from, scale, isClear).map(({ inside }) => inside);
    for (const inside of insides.sort((a, b) => distanceBetween(from, a) - distanceBetween(from, b))) {
      const leg = isClear(from, inside) && this.trace(from, stepOn(STANDING, from, inside), pad);
      if (leg && leg.pad === pad) return leg;
    }
    const nearestTo = (place: Point): Approach | null => {
      const target = finder === readGoalField ? this.rallyPoint(pad, place) : place;
      return bestApproach(sides, (at) => distanceBetween(target, at), isClear);
    };
    const legBy = (approach: Approach): Leg | null => {
      const plan = planPath(this.map.mask, this.bodyAt(from), approach, { ...this.planOptions, finder, isExact: true });
      const leg = plan.status === 'found' ? this.trace(from, stepOn(plan, approach, approach.inside), pad) : null;
      return leg?.pad === pad ? leg : null;
    };
    const tried: Approach[] = [];
    // A wall may run through the pad, so each new try is as far as can be from those that failed.
    const awayFromTried = (at: Point): number => -Math.min(...tried.map((miss) => distanceBetween(miss, at)));
    for (
      let first = nearestTo(from);
      first && !tried.includes(first);
      first = bestApproach(sides, awayFromTried, isClear)
    ) {
      let leg = legBy(first);
      if (leg) {
        // The nearest approach as the crow flies is seldom the nearest from the last corner.
        const corner = leg.points.at(-3) ?? from;
        const nearer = nearestTo(corner) as Approach;
        const rivals = new Set(
          distanceBetween(corner, first) - distanceBetween(corner, nearer) > scale ? [nearer] : [],
        );
        // An actor that plans afresh at every step must not swing between two sides of the pad.
        if (aim && this.sensorAt(aim).region === pad) rivals.add(nearestTo(aim) as Approach);
        rivals.delete(first);
        for (const other of [...rivals].map(legBy)) if (other && other.cost < leg.cost) leg = other;
        return leg;
      }
      if (tried.push(first) === MAX_TRIES) break;
    }
    return null;
  }

  /** The nearest of a few fixed places on a pad. A crowd that aims at these shares its searches. */
  private rallyPoint(pad: Region, { x, y }: Point): Point {
    const { left, top, right, bottom } = this.map.boundsOf(pad) as Bounds;
    const { scale } = this.map.mask;
    const snap = (at: number, low: number, high: number): number => {
      const step = (high - low) / Math.max(2, Math.ceil(((high - low) * scale) / RALLY_SPACING));
      return scale * (low + step * Math.round((clamp(at / scale, low, high) - low) / step));
    };
    return { x: snap(x, left, right), y: snap(y, top, bottom) };
  }

  private readonly isClear: StepTest = (from, to) => canStep(this.map.mask, this.bodyAt(from), to);

  private trace(from: Point, plan: Plan, pad: Region | null): Leg {
    return traceLeg(this.sensorAt(from), this.bodyAt(from), plan, pad, this.shut);
  }

  private sidesOf(pad: Region): Side[] {
    const { mask, layout } = this.map;
    const { actor } = this;
    const bounds = this.map.boundsOf(pad) as Bounds;
    return cached(mask.grid, [layout.id, shapeOf(actor), actor.channel, pad.name, pad.surface.name], () => {
      const value = sidesOf(this.sensorAt(pad), pad, bounds);
      return { value, places: 2 * value.length, bounds, margin: outerRadius(actor) / mask.scale + MARGIN + 2 };
    });
  }

  private sensorAt({ x, y }: Point): Sensor {
    const { map: liveMap, senses } = this;
    const { grid, scale } = liveMap.mask;
    const [column, row] = [pixelOf(x / scale, grid.width), pixelOf(y / scale, grid.height)];
    const surface = grid.at(column, row);
    const region = senses.regions[surface] ? liveMap.regionOfPixel(column, row, surface) : null;
    return { liveMap, senses, region, terrainSpeed: senses.speeds[surface] };
  }

  private bodyAt({ x, y }: Point): Body & Sensing {
    const { actor } = this;
    return { x, y, ...shapeOf(actor), channel: actor.channel, sense: actor.sense };
  }
}

/** A plan that ends at `last`, with one more step. */
function stepOn({ status, points, length, cost }: Plan, last: Point, to: Point): Plan {
  const step = distanceBetween(last, to);
  return { status, points: [...points, to], length: length + step, cost: cost + step };
}
