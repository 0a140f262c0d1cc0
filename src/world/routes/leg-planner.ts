import { fits } from '../../collision/fits.js';
import { move } from '../../collision/move.js';
import { MARGIN } from '../../collision/window.js';
import { clamp } from '../../core/clamp.js';
import { type Body, type Bounds, distanceBetween, type Point, shapeOf, turningRadius } from '../../core/shapes.js';
import { pixelOf } from '../../mask/traversal.js';
import { LOCKED, OPEN, PAD, type QueryFilter } from '../../nav/areas.js';
import { readGoalField } from '../../nav/goal-field.js';
import { type PlanOptions, planPath, queryFrom, type Sensing } from '../../nav/plan.js';
import type { Query } from '../../nav/query.js';
import type { Finder } from '../../nav/search/search.js';
import { sizeClassOf } from '../../nav/size-class.js';
import type { ActorState } from '../actors/actor-state.js';
import type { Region } from '../regions/region.js';
import { regionOn, type Sensor } from '../sensing/crossing.js';
import { type Senses, sensesOf } from '../sensing/senses.js';
import type { LiveMap } from '../world-map.js';
import { type Approach, Approaches, type StepTest } from './approaches.js';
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
  private readonly surveys = new Map<Point, Survey>();
  private readonly distinctSurveys: Survey[] = [];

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
    const filter: QueryFilter = (column, row) => {
      const region = regionOn(sensor, column, row);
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
    if (!survey || survey.query.reachable.size === 0) return this.pads;
    if (!survey.pads) {
      const { space, reachable } = survey.query;
      const sensor = this.sensorAt(place);
      const beside = new Set(space.areaGraph.pixelsBeside(reachable).map(({ x, y }) => regionOn(sensor, x, y)));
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
    const leg = this.legTo(from, { x: goal.x, y: goal.y }, isShared);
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
    const range = AT_PAD * mask.scale + (this.actor.sense === 'body' ? this.size : 0);
    return near.find((pad) => this.approachesOf(pad).within(end, range, this.isClear).length > 0);
  }

  private surveyFrom(place: Point): Survey {
    const { mask } = this.map;
    const at = { x: place.x / mask.scale, y: place.y / mask.scale };
    const body = this.bodyAt(place);
    const survey = this.surveys.get(place) ??
      this.distinctSurveys.find(({ query }) => query.speaksFor(at)) ?? {
        query: queryFrom(mask, body, sizeClassOf(body, mask.scale, -1), this.planOptions).widen(),
      };
    if (!this.distinctSurveys.includes(survey)) this.distinctSurveys.push(survey);
    this.surveys.set(place, survey);
    return survey;
  }

  /** How far the body reaches from its centre, at most. */
  private get size(): number {
    const { width = 0, height = 0 } = this.actor;
    return turningRadius(this.actor) ?? Math.sqrt(width * width + height * height) / 2;
  }

  /** It goes by way of an approach, so an actor that stands on the pad leaves it and comes back, as it must. */
  private legOnto(from: Point, pad: Region, isShared: boolean): Leg | null {
    const approaches = this.approachesOf(pad);
    const lastStep = this.stepOnto(from, pad, approaches);
    if (lastStep) return lastStep;
    const nearestTo = (place: Point): Approach => {
      const aim = !isShared && this.options.finder === readGoalField ? this.rallyPoint(pad, place) : place;
      return approaches.best((at) => distanceBetween(aim, at), this.isClear) as Approach;
    };
    const missed: Approach[] = [];
    // A wall may run through the pad, so each new try is as far as can be from those that failed.
    const awayFromMissed = (at: Point): number => -Math.min(...missed.map((miss) => distanceBetween(miss, at)));
    while (missed.length < MAX_TRIES) {
      const step = missed.length > 0 ? approaches.best(awayFromMissed, this.isClear) : nearestTo(from);
      if (!step || missed.includes(step)) break;
      let leg = this.legTo(from, step, isShared);
      if (leg?.pad === pad) {
        // The nearest approach as the crow flies is seldom the nearest from the last corner.
        const corner = leg.points.at(-3) ?? from;
        const nearer = nearestTo(corner);
        const gain = distanceBetween(corner, step) - distanceBetween(corner, nearer);
        const rivals = new Set(gain > this.map.mask.scale ? [nearer] : []);
        // An actor that plans afresh at every step must not swing between two sides of the pad.
        const aim = isShared ? undefined : this.options.aim;
        if (aim && this.sensorAt(aim).region === pad) rivals.add(nearestTo(aim));
        rivals.delete(step);
        for (const rival of rivals) {
          const other = this.legTo(from, rival, isShared);
          if (other?.pad === pad && other.cost < leg.cost) leg = other;
        }
        return leg;
      }
      missed.push(step);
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

  /** From an approach or past it, the way is straight in: going back to the approach could undo each tick's step. */
  private stepOnto(from: Point, pad: Region, approaches: Approaches): Leg | null {
    const near = approaches.within(from, this.map.mask.scale, this.isClear).map(({ inside }) => inside);
    for (const inside of near.sort((a, b) => distanceBetween(from, a) - distanceBetween(from, b))) {
      if (!this.isClear(from, inside)) continue;
      const sensor = this.sensorAt(from);
      const length = distanceBetween(from, inside);
      const leg = traceLeg(
        sensor,
        this.bodyAt(from),
        { status: 'found', points: [inside], length, cost: length },
        pad,
        this.shut,
      );
      if (leg.pad === pad) return leg;
    }
    return null;
  }

  private readonly isClear: StepTest = (from, to) => {
    const { mask } = this.map;
    const body = this.bodyAt(from);
    // Moving a body that is in a wall would start a slow search for the way out.
    return fits(mask, body) && !move(mask, body, to.x - from.x, to.y - from.y, { slide: false });
  };

  /** From an approach, the leg goes on onto the pad. */
  private legTo(from: Point, goal: Point & Partial<Approach>, isShared: boolean): Leg | null {
    const { inside, pad = this.sensorAt(goal).region } = goal;
    const plan = planPath(this.map.mask, this.bodyAt(from), goal, {
      ...this.planOptions,
      finder: isShared ? undefined : this.options.finder,
      isExact: inside !== undefined,
    });
    if (plan.status === 'none') return null;
    if (inside && plan.status === 'found') {
      plan.points.push(inside);
      plan.length += distanceBetween(goal, inside);
      plan.cost += distanceBetween(goal, inside);
    }
    return traceLeg(this.sensorAt(from), this.bodyAt(from), plan, pad, this.shut);
  }

  private approachesOf(pad: Region): Approaches {
    const { mask, layout } = this.map;
    const { actor } = this;
    const { left, top, right, bottom } = this.map.boundsOf(pad) as Bounds;
    return cached(mask.grid, [layout.id, shapeOf(actor), actor.channel, pad.name, pad.surface.name], () => {
      const margin = this.size / mask.scale + MARGIN + 2;
      const value = new Approaches(this.sensorAt(pad), pad, { left, top, right, bottom });
      return {
        value,
        places: 2 * value.sides.length,
        bounds: { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin },
      };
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
