import type { MoveOptions } from '../../collision/move.js';
import { invalidArgument } from '../../core/errors.js';
import type { Point } from '../../core/shapes.js';
import { distanceBetween } from '../../core/shapes.js';
import type { Route, RouteStatus, WalkOptions } from '../actor.js';
import type { ActorMover } from '../actor-mover.js';
import type { ActorState } from '../actor-state.js';
import { formsRegions, type Place, type Region } from '../region.js';
import { type Stroke, touches } from '../stroke.js';
import { findLockAhead, findRoute, shutLocks } from './route.js';

const DEFAULT_SPEED = 256;
/** A walk gives up when it has been held up this often with no change in the world to explain it. */
const MAX_STALLS = 8;
/** A waypoint this near has been reached, in mask pixels. */
const NEAR = 1e-6;
/** A walk that falls short of its goal looks for a way that paint has opened at most this often, in seconds. */
const RETRY_PERIOD = 0.5;
const NO_SLIDE: MoveOptions = { slide: false };

type WalkingActor = ActorState & { readonly mover: ActorMover; walk: Walk | null };

/** All of a walk, as snapshots hold it. */
export interface WalkState {
  /** With `spawn`, it follows that spawn when a level patch moves it. */
  goal: Place & { spawn?: string };
  speed: number;
  avoid?: readonly string[];
  status: RouteStatus;
  /** The waypoints that are left before the next teleport, the nearest last. */
  points: Point[];
  /** The maps that the route crosses; the first is the actor's. More than one means that a teleport lies ahead. */
  maps: string[];
  /** The legs on the maps after the first, each from its spawn. */
  onward?: Point[][];
  /** Which locks were shut when the route was planned. */
  locks: string;
  stalls: number;
  isStale: boolean;
  /** Paint may have opened a way to a goal that was out of reach. */
  isHopeful?: boolean;
  /** Seconds before it may look for such a way. */
  retryIn?: number;
}

/** How many walks may look for a way that paint has opened in one update. Each gets its turn once a period. */
export function retriesIn(seconds: number, actorCount: number): number {
  return Math.ceil((actorCount * seconds) / RETRY_PERIOD);
}

export function copyWalk(state: WalkState): WalkState {
  return JSON.parse(JSON.stringify(state));
}

/** One actor's way to a goal. It plans again after every teleport, and when paint or a lock changes the way. */
export class Walk {
  constructor(
    private readonly actor: WalkingActor,
    private readonly state: WalkState,
  ) {}

  /** False once a level patch has taken away its goal's map, or the actor's channel there. */
  get isPossible(): boolean {
    return this.actor.world.maps[this.state.goal.map]?.admits(this.actor.channel) ?? false;
  }

  /** A walk that has yet to be planned. */
  static begin(actor: WalkingActor, goal: Place, { speed = DEFAULT_SPEED, avoid }: WalkOptions = {}): Walk {
    if (!(Number.isFinite(speed) && speed > 0)) throw invalidArgument('speed', speed, 'pixels a second, above 0');
    if (avoid !== undefined && !Array.isArray(avoid))
      throw invalidArgument('avoid', avoid, 'an array of surface names');
    for (const name of avoid ?? []) {
      const isKnown = Object.values(actor.world.maps).some(({ mask }) => mask.surfaces.some((at) => at.name === name));
      if (!isKnown) actor.liveMap.mask.palette.indexOf(name);
    }
    return Walk.resume(actor, { goal, speed, avoid });
  }

  /** A walk with the same orders, yet to be planned. */
  static resume(actor: WalkingActor, { goal, speed, avoid }: Pick<WalkState, 'goal' | 'speed' | 'avoid'>): Walk {
    const spawn = goal.spawn === undefined ? undefined : actor.world.maps[goal.map]?.spawns[goal.spawn];
    const orders = { goal: { ...(spawn ?? goal) }, speed, avoid: avoid?.slice() };
    return new Walk(actor, { ...orders, status: 'found', points: [], maps: [], locks: '', stalls: 0, isStale: true });
  }

  /** Makes it plan again before its next step. */
  disturb(): void {
    this.state.isStale = true;
  }

  notice(stroke: Stroke): void {
    const { actor, state } = this;
    if (state.isStale) return;
    const { surface } = stroke;
    const isWall = surface.blocks.includes(actor.channel);
    const isFelt = surface.affects.includes(actor.channel) && (formsRegions(surface) || surface.speed < 1);
    const isInTheWay = isWall || isFelt || state.avoid?.includes(surface.name);
    if (state.status !== 'found' && !isWall) state.isHopeful = true;
    state.isStale = state.maps.some((map, i) => {
      if (map !== stroke.map) return false;
      const line = i === 0 ? [actor, ...state.points.toReversed()] : state.onward?.[i - 1];
      // Plain ground cuts a leg only by erasing the pad at its end.
      return !line || touches(stroke, isInTheWay ? line : line.slice(-1), isWall ? actor : undefined);
    });
  }

  save(): WalkState {
    return copyWalk(this.state);
  }

  plan(shut = shutLocks(this.actor)): Route {
    const { actor, state } = this;
    const { status, legs } = findRoute(actor, state.goal, shut, {
      avoid: state.avoid,
      aim: actor.walk?.state.points[0],
    });
    state.status = status;
    state.points = legs[0]?.points.toReversed() ?? [];
    state.maps = legs.map(({ map }) => map);
    state.onward = legs.slice(1).map(({ points }, i) => {
      const { x, y } = (legs[i].pad as Region).to as Place;
      return [{ x, y }, ...points];
    });
    state.locks = shut.key;
    state.isStale = false;
    state.isHopeful = false;
    const points = legs.flatMap(({ map, points }) => points.map(({ x, y }) => ({ map, x, y })));
    return { status, points, length: legs.reduce((sum, { length }) => sum + length, 0) };
  }

  /** Walks for `seconds`, or to the next waypoint or region if that is sooner. Returns the time that it took. */
  advance(seconds: number): number {
    const { state } = this;
    const used = this.step(seconds);
    if (state.retryIn) state.retryIn = Math.max(0, state.retryIn - used);
    return used;
  }

  private step(seconds: number): number {
    const { actor, state } = this;
    actor.isSilent = false;
    actor.settle();
    const shut = shutLocks(actor);
    const isDue = state.isHopeful && (!state.retryIn || state.points.length === 0);
    const isRetry = isDue && actor.world.retriesLeft-- > 0;
    if (isRetry) state.retryIn = RETRY_PERIOD;
    if (state.isStale || shut.key !== state.locks || isRetry) {
      if (!this.isPossible) return this.end('none', 0);
      state.stalls = 0;
      this.plan(shut);
    }
    const next = state.points.at(-1);
    if (!next) return state.isHopeful ? seconds : this.end(state.status, 0);
    const pace = state.speed * actor.terrainSpeed;
    if (pace === 0) return this.end('none', 0);
    const whole = distanceBetween(actor, next) / pace;
    // A tick that ends a hair short of a waypoint would lose a whole tick to rounding.
    const fraction = (whole - seconds) * pace < NEAR ? 1 : seconds / whole;
    const { mover } = actor;
    mover.begin();
    const options = state.stalls % 2 === 0 ? NO_SLIDE : undefined;
    const { x, y } = actor;
    const ending = mover.stretch((next.x - x) * fraction, (next.y - y) * fraction, options, true);
    const used = ending === 'whole' && fraction < 1 ? seconds : Math.min(seconds, whole * fraction * mover.covered);

    if (ending === 'teleport') {
      state.isStale = true;
      return state.maps.length > 1 ? used : this.end(state.status, used);
    }
    if (distanceBetween(actor, next) < NEAR * actor.liveMap.mask.scale) {
      actor.x = next.x;
      actor.y = next.y;
      actor.settle();
      state.points.pop();
      if (state.points.length > 0 || state.isHopeful) return used;
      if (state.maps.length === 1) return this.end(state.status, used);
    } else if (ending === 'crossing' || (fraction < 1 && !mover.blockage)) {
      return used;
    }
    if (++state.stalls > MAX_STALLS) return this.end('closest', used);
    this.plan(shut);
    return used;
  }

  private reportLock(): void {
    const { actor, state } = this;
    if (!actor.world.events.isListenedTo) return;
    const lock = findLockAhead(actor, state.goal, shutLocks(actor), { avoid: state.avoid });
    if (!lock) return;
    actor.mover.begin();
    actor.mover.meetLock(lock, lock.region as Region, true);
  }

  private end(status: RouteStatus, used: number): number {
    const { actor } = this;
    actor.walk = null;
    if (status === 'closest') this.reportLock();
    actor.world.events.add('arrive', { actor, status });
    return used;
  }
}
