import { fits } from '../../collision/fits.js';
import { move } from '../../collision/move.js';
import type { Body, Bounds, Point } from '../../core/shapes.js';
import { type Closed, LOCKED, PAD } from '../../nav/areas.js';
import { planPath } from '../../nav/plan.js';
import { distanceBetween } from '../../core/shapes.js';
import type { ActorState } from '../actor-state.js';
import { pixelOf, regionOn, type Sensor } from '../crossing.js';
import type { Layout } from '../layout.js';
import { PAD_DEPTH } from '../pad-edge.js';
import type { Region } from '../region.js';
import { type Senses, sensesOf } from '../senses.js';
import type { LiveMap } from '../world-map.js';
import { type Leg, traceLeg } from './leg.js';

/** Results kept for each map, for a world and its clones. The one longest unused makes way. */
const MAX_CACHED = 2048;
/** How many approaches are tried before a pad counts as out of reach. */
const MAX_TRIES = 6;

/** A place just off a pad, from which the body can step to `inside`. */
interface Approach extends Point {
  inside: Point;
  pad: Region;
}

export interface LegOptions {
  avoid?: readonly string[];
  /** Where the leg that the actor is on ends. */
  aim?: Point;
}

const caches = new WeakMap<Layout, Map<string, unknown>>();

/** Finds legs on one map for one actor, to whom the regions in `shut` are locked. */
export class LegPlanner {
  /** The regions that the actor can travel by. */
  readonly pads: readonly Region[];
  readonly topSpeed: number;
  private readonly senses: Senses;
  private readonly avoid?: readonly string[];
  private readonly closed?: Closed;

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
    this.avoid = options.avoid?.filter((name) => mask.surfaces.some((surface) => surface.name === name));
    const felt = layout.pads.filter((pad) => pad.surface.affects.includes(channel) && map.boundsOf(pad));
    this.pads = felt.filter((pad) => !shut.has(pad) && world.maps[pad.to?.map as string].admits(channel));

    // Each key costs a mesh of its own, so a map with only open teleports shares that of `findPath`.
    const locked = layout.locks.flatMap((region, i) => (shut.has(region) && map.boundsOf(region) ? [i] : []));
    if (locked.length === 0 && felt.every(({ kind }) => kind === 'teleport')) return;
    this.closed = { key: `${layout.id} ${locked}`, overlay: (bounds, flags) => this.overlay(bounds, flags) };
  }

  /** What a leg onto the pad costs at the very least. */
  leastCost(from: Point, pad: Region): number {
    const { left, top, right, bottom } = this.map.boundsOf(pad) as Bounds;
    const { scale } = this.map.mask;
    const x = Math.max(left * scale, Math.min(right * scale, from.x));
    const y = Math.max(top * scale, Math.min(bottom * scale, from.y));
    return distanceBetween(from, { x, y }) / this.topSpeed;
  }

  /** The leg onto a pad or, with none, to or near the goal. `isShared` says that others will set out from there too. */
  leg(from: Point, goal: Point, pad: Region | undefined, isShared: boolean): Leg | null {
    const find = (): Leg | null => (pad ? this.legOnto(from, pad, isShared) : this.legToGoal(from, goal, isShared));
    const target = pad ? [pad.name, pad.surface.name] : [goal.x, goal.y];
    return isShared ? this.cached([from.x, from.y, target, this.avoid, this.closed?.key], find) : find();
  }

  /** A goal on a pad is reached by stepping on the pad anywhere, even if the body does not fit at the goal. */
  private legToGoal(from: Point, goal: Point, isShared: boolean): Leg | null {
    const leg = this.legTo(from, { x: goal.x, y: goal.y });
    const pad = this.sensorAt(goal).region;
    if (leg?.status === 'found' || !pad || !this.pads.includes(pad) || this.sensorAt(from).region === pad) return leg;
    return leg?.pad ? { ...leg, status: 'found' } : (this.legOnto(from, pad, isShared) ?? leg);
  }

  /** It goes by way of an approach, so an actor that stands on the pad leaves it and comes back, as it must. */
  private legOnto(from: Point, pad: Region, isShared: boolean): Leg | null {
    const steps = this.cached([pad.name, pad.surface.name], () => this.approachesOf(pad));
    const lastStep = this.stepOnto(from, pad, steps);
    if (lastStep) return lastStep;
    const best = (score: (step: Approach) => number): Approach => {
      const scores = steps.map(score);
      return steps[scores.indexOf(scores.reduce((a, b) => Math.min(a, b)))];
    };
    const missed: Point[] = [];
    while (missed.length < Math.min(MAX_TRIES, steps.length)) {
      // A wall may run through the pad, so each new try is as far as can be from those that failed.
      const step = best((at) =>
        missed.length > 0 ? -Math.min(...missed.map((miss) => distanceBetween(miss, at))) : distanceBetween(from, at),
      );
      let leg = this.legTo(from, step);
      if (leg?.pad === pad) {
        // The nearest approach as the crow flies is seldom the nearest from the last corner.
        const corner = leg.points.at(-3) ?? from;
        const nearer = best((at) => distanceBetween(corner, at));
        const gain = distanceBetween(corner, step) - distanceBetween(corner, nearer);
        const rivals = new Set(gain > this.map.mask.scale ? [nearer] : []);
        // An actor that plans afresh at every step must not swing between two sides of the pad.
        const aim = isShared ? undefined : this.options.aim;
        if (aim && this.sensorAt(aim).region === pad) rivals.add(best((at) => distanceBetween(aim, at.inside)));
        rivals.delete(step);
        for (const rival of rivals) {
          const other = this.legTo(from, rival);
          if (other?.pad === pad && other.cost < leg.cost) leg = other;
        }
        return leg;
      }
      missed.push(step);
    }
    return null;
  }

  /** From an approach or past it, the way is straight in: going back to the approach could undo each tick's step. */
  private stepOnto(from: Point, pad: Region, steps: readonly Approach[]): Leg | null {
    const near = steps.filter((step) => distanceBetween(from, step) <= this.map.mask.scale).map(({ inside }) => inside);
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

  private isClear(from: Point, to: Point): boolean {
    const { mask } = this.map;
    const body = this.bodyAt(from);
    // Moving a body that is in a wall would start a slow search for the way out.
    return fits(mask, body) && !move(mask, body, to.x - from.x, to.y - from.y, { slide: false });
  }

  /** From an approach, the leg goes on onto the pad. */
  private legTo(from: Point, goal: Point & Partial<Approach>): Leg | null {
    const { inside, pad = this.sensorAt(goal).region } = goal;
    const plan = planPath(this.map.mask, this.bodyAt(from), goal, { avoid: this.avoid, closed: this.closed });
    if (plan.status === 'none') return null;
    if (inside && plan.status === 'found') {
      plan.points.push(inside);
      plan.length += distanceBetween(goal, inside);
      plan.cost += distanceBetween(goal, inside);
    }
    return traceLeg(this.sensorAt(from), this.bodyAt(from), plan, pad, this.shut);
  }

  private approachesOf(pad: Region): Approach[] {
    const { left, top, right, bottom } = this.map.boundsOf(pad) as Bounds;
    const { mask } = this.map;
    const sensor = this.sensorAt(pad);
    const steps: Approach[] = [];
    const tryStep = (column: number, row: number, outX: number, outY: number): void => {
      const [x, y] = [column + outX, row + outY];
      if (this.senses.blockers[mask.grid.at(x, y)] || regionOn(sensor, x, y)?.to) return;
      // In a door no wider than the body, the centre can only be on a pixel's edge.
      const isEdgeInside = regionOn(sensor, column - Math.abs(outY), row - Math.abs(outX)) === pad;
      for (const aside of isEdgeInside ? [0.5, 0] : [0.5]) {
        const at = (out: number): Point => ({
          x: (column + (outX ? 0.5 + outX * out : aside)) * mask.scale,
          y: (row + (outY ? 0.5 + outY * out : aside)) * mask.scale,
        });
        const outside = at(1);
        // A wall may stop the centre on the very edge.
        const inside = [at(0.5 - PAD_DEPTH), at(0.5)].find((end) => this.isClear(outside, end));
        if (!inside) continue;
        steps.push({ ...outside, inside, pad });
        return;
      }
    };
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        if (regionOn(sensor, column, row) !== pad) continue;
        for (const out of [-1, 1]) {
          tryStep(column, row, out, 0);
          tryStep(column, row, 0, out);
        }
      }
    }
    return steps;
  }

  private overlay({ left, top, right, bottom }: Bounds, flags: Uint8Array): void {
    const sensor = this.sensorAt(this.actor);
    for (let y = top, i = 0; y < bottom; y++) {
      for (let x = left; x < right; x++, i++) {
        const region = regionOn(sensor, x, y);
        if (region && this.shut.has(region)) flags[i] = LOCKED;
        else if (region?.to) flags[i] = PAD;
      }
    }
  }

  private sensorAt({ x, y }: Point): Sensor {
    const { map: liveMap, senses } = this;
    const { grid, scale } = liveMap.mask;
    const [column, row] = [pixelOf(x / scale, grid.width), pixelOf(y / scale, grid.height)];
    const surface = grid.at(column, row);
    const region = senses.regions[surface] ? liveMap.regionOfPixel(column, row, surface) : null;
    return { liveMap, senses, region, terrainSpeed: senses.speeds[surface] };
  }

  private bodyAt({ x, y }: Point): Body {
    const { radius, width, height, channel } = this.actor;
    return { x, y, radius, width, height, channel };
  }

  private cached<Value>(question: unknown[], answer: () => Value): Value {
    const { layout, mask } = this.map;
    const { radius, width, height, channel } = this.actor;
    const key = JSON.stringify([mask.grid.revision, radius, width, height, channel, question]);
    const cache = caches.get(layout) ?? new Map();
    const value = cache.has(key) ? cache.get(key) : answer();
    cache.delete(key);
    caches.set(layout, cache.set(key, value));
    if (cache.size > MAX_CACHED) cache.delete(cache.keys().next().value);
    return value;
  }
}
