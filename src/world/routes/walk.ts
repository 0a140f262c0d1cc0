import type { MoveOptions } from '../../collision/move.js';
import { invalidArgument } from '../../core/errors.js';
import type { Point } from '../../core/shapes.js';
import type { Finder } from '../../nav/search/finder.js';
import { readGoalField } from '../../nav/search/goal-field.js';
import type { Route, RouteStatus, WalkOptions } from '../actors/actor.js';
import type { Ending } from '../actors/actor-mover.js';
import { aimOf, pursue } from '../crowd/chase.js';
import { passWaypoint, setCourse } from '../crowd/course.js';
import { landClear } from '../crowd/landing.js';
import { isReviewDue, review } from '../crowd/review.js';
import { lengthOf } from '../crowd/shapes.js';
import { sharesGoal } from '../crowd/standers.js';
import { Steerer } from '../crowd/steering.js';
import { formsRegions, type Place, type Region } from '../regions/region.js';
import { type Stroke, touches } from '../regions/stroke.js';
import { trespassesOf } from './leg.js';
import { RETRY_PERIOD } from './pacing.js';
import { findLockAhead, findRoute, type Legs, type Shut, shutLocks } from './route.js';
import { type Chase, copyWalk, type Steering, type Walker, type WalkState } from './walk-state.js';

const DEFAULT_SPEED = 256;
/** A walk gives up when it has been held up this often with no change in the world to explain it. */
const MAX_STALLS = 8;
/** A waypoint this near has been reached, in mask pixels. */
const NEAR = 1e-6;
const ROUNDING = 1e-10;
const NO_SLIDE: MoveOptions = { slide: false };

const steerer: Steerer = /* @__PURE__ */ new Steerer();

/** One actor's way to a goal. It plans again after every teleport, and when paint or a lock changes the way. */
export class Walk {
  private chased?: Walker;

  constructor(
    private readonly actor: Walker,
    readonly state: WalkState,
  ) {}

  /** False once a level patch has taken away its goal's map, or the actor's channel there. */
  get isPossible(): boolean {
    return this.actor.world.maps[this.state.goal.map]?.admits(this.actor.channel) ?? false;
  }

  /** A walk that has yet to be planned. */
  static begin(actor: Walker, goal: Place, { speed = DEFAULT_SPEED, avoid }: WalkOptions = {}, chase?: Chase): Walk {
    if (!(Number.isFinite(speed) && speed > 0)) throw invalidArgument('speed', speed, 'pixels a second, above 0');
    if (avoid !== undefined && !Array.isArray(avoid))
      throw invalidArgument('avoid', avoid, 'an array of surface names');
    for (const name of avoid ?? []) {
      const isKnown = Object.values(actor.world.maps).some(({ mask }) => mask.surfaces.some((at) => at.name === name));
      if (!isKnown) actor.liveMap.mask.palette.indexOf(name);
    }
    return Walk.resume(actor, { goal, speed, avoid, chase });
  }

  /** A walk with the same orders, yet to be planned. */
  static resume(
    actor: Walker,
    { goal, speed, avoid, chase }: Pick<WalkState, 'goal' | 'speed' | 'avoid' | 'chase'>,
  ): Walk {
    const spawn = goal.spawn === undefined ? undefined : actor.world.maps[goal.map]?.spawns[goal.spawn];
    return new Walk(actor, {
      goal: { ...(spawn ?? goal) },
      speed,
      avoid: avoid?.slice(),
      status: 'found',
      points: [],
      maps: [],
      onward: undefined,
      locks: '',
      stalls: 0,
      isStale: true,
      isHopeful: undefined,
      retryIn: undefined,
      steering: undefined,
      chase: chase && { ...chase, isDirect: false },
    });
  }

  /** Takes the orders of another chase of the same target, so that calling `chase` in every frame costs no search. */
  renew({ state: { chase, speed, avoid } }: Walk): boolean {
    const { state } = this;
    if (state.chase?.target !== chase?.target || state.chase?.within !== chase?.within) return false;
    state.speed = speed;
    return String(avoid) === String(state.avoid);
  }

  /** Makes it plan again before its next step. */
  disturb(): void {
    this.state.isStale = true;
  }

  /** The game is about to move its actor. One that steers finds its route again. */
  displace(): void {
    if (this.state.steering) this.state.steering.hasBrushed = true;
    else this.disturb();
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
    const { target } = this;
    if (state.chase && target) state.goal = aimOf(actor, state.chase, target);
    const isShared = state.chase !== undefined || sharesGoal(actor, state.goal);
    const { status, legs } = this.search(state.goal, shut, isShared ? readGoalField : undefined);
    this.follow({ status, legs }, shut.key);
    const points = legs.flatMap(({ map, points }) => points.map(({ x, y }) => ({ map, x, y })));
    return { status, points, length: legs.reduce((sum, { length }) => sum + length, 0) };
  }

  /** Takes another way to where its route ends, if the finder knows one with no more teleports or avoided ground. */
  detour(finder: Finder): boolean {
    const { actor, state } = this;
    const isShort = state.status !== 'found' && state.maps.length === 1;
    const shut = shutLocks(actor);
    const goal = isShort ? { map: actor.map, ...state.points[0] } : state.goal;
    const { status, legs } = this.search(goal, shut, finder);
    if (status !== 'found' || legs.length > state.maps.length) return false;
    const trespasses = trespassesOf(legs);
    if (trespasses > 0 && trespasses > trespassesOf(this.search(goal, shut, undefined).legs)) return false;
    this.follow({ status: state.status, legs }, shut.key);
    return true;
  }

  /** Whom it chases. It is looked up when asked for, as `restore` and `clone` may make the chaser first. */
  get target(): Walker | undefined {
    const { chase } = this.state;
    if (chase && (!this.chased || this.chased.isRemoved)) {
      this.chased = this.actor.world.actorsById.get(chase.target) as Walker | undefined;
    }
    return this.chased;
  }

  private search(goal: Place, shut: Shut, finder: Finder | undefined): Legs {
    const { actor, state } = this;
    if (!this.isPossible) return { status: 'none', legs: [] };
    return findRoute(actor, goal, shut, { avoid: state.avoid, aim: actor.walk?.state.points[0], finder });
  }

  private follow({ status, legs }: Legs, locks: string): void {
    const { actor, state } = this;
    state.status = status;
    state.points = legs[0]?.points.toReversed() ?? [];
    state.maps = legs.map(({ map }) => map);
    state.onward = legs.slice(1).map(({ points }, i) => {
      const { x, y } = (legs[i].pad as Region).to as Place;
      return [{ x, y }, ...points];
    });
    state.locks = locks;
    state.isStale = false;
    state.isHopeful = false;
    state.steering = actor.solid || state.chase ? setCourse(actor, state) : undefined;
    if (state.chase) state.chase.isDirect = false;
  }

  /** Walks for `seconds`, or to the next waypoint or region if that is sooner. Returns the time that it took. */
  advance(seconds: number): number {
    const { state } = this;
    const used = this.step(seconds);
    if (state.retryIn) state.retryIn = Math.max(0, state.retryIn - used);
    if (state.steering) state.steering.reviewIn -= used;
    return used;
  }

  private step(seconds: number): number {
    const { actor, state } = this;
    const { chase } = state;
    actor.isSilent = false;
    actor.settle();
    const shut = shutLocks(actor);
    const isDue = state.isHopeful && (!state.retryIn || (state.points.length === 0 && !chase));
    const isRetry = isDue && actor.world.retriesLeft-- > 0;
    if (isRetry) state.retryIn = RETRY_PERIOD;
    if (shut.key !== state.locks || isRetry) state.isStale = true;
    const isReview = isReviewDue(state);
    if (chase) {
      const { target } = this;
      if (!target) return this.end('none', 0);
      state.locks = shut.key;
      pursue(actor, state, chase, target, isReview);
    }
    if (state.isStale) {
      if (!chase && !this.isPossible) return this.end('none', 0);
      if ((chase || actor.solid) && actor.world.searchesLeft-- <= 0) return seconds;
      state.stalls = 0;
      this.plan(shut);
    } else if (isReview && review(actor, state, this)) {
      if (!chase) return this.end('closest', 0);
      (state.steering as Steering).isResting = true;
    }
    if (state.points.length === 0) return chase || state.isHopeful ? seconds : this.end(state.status, 0);
    if (actor.terrainSpeed === 0) return chase ? seconds : this.end('none', 0);
    if (!state.steering) return this.stride(seconds, shut, null);
    if (state.steering.isResting) return seconds;
    const { x, y } = actor;
    const steered = steerer.step(actor, state, state.steering, seconds);
    return steered === 'open' ? steerer.seconds : this.stride(steerer.seconds, shut, steered && { x, y, steered });
  }

  /** Goes along the route, or takes stock after the step that steering has `taken` from a place. */
  private stride(seconds: number, shut: Shut, taken: (Point & { steered: Ending }) | null): number {
    const { actor, state } = this;
    const { steering, chase } = state;
    const { mover } = actor;
    const { x, y } = taken ?? actor;
    const pace = state.speed * actor.terrainSpeed;
    const next = state.points[state.points.length - 1];
    const whole = lengthOf(next.x - x, next.y - y) / pace;
    // A tick that ends a hair short of a waypoint would lose a whole tick to rounding.
    const fraction = (whole - seconds) * pace < NEAR ? 1 : seconds / whole;
    const steered = taken?.steered;
    if (!steered) mover.begin();
    const options = state.stalls % 2 === 0 ? NO_SLIDE : undefined;
    const ending = steered ?? mover.stretch((next.x - x) * fraction, (next.y - y) * fraction, options, true);
    const isThere = lengthOf(next.x - actor.x, next.y - actor.y) < NEAR * actor.liveMap.mask.scale;
    let used = ending === 'whole' && fraction < 1 ? seconds : Math.min(seconds, whole * fraction * mover.covered);
    if (steered) used = isThere ? Math.min(seconds, whole) : seconds;

    if (ending === 'teleport') {
      state.isStale = true;
      landClear(actor);
      return state.maps.length > 1 || chase ? used : this.end(state.status, used);
    }
    if (isThere) {
      // A jump of more than rounding could take a solid into another.
      if (!actor.solid || lengthOf(next.x - actor.x, next.y - actor.y) < ROUNDING) {
        actor.x = next.x;
        actor.y = next.y;
      }
      actor.settle();
      passWaypoint(state);
      if (state.points.length > 0 || state.isHopeful) return used;
      if (state.maps.length === 1) return chase ? seconds : this.end(state.status, used);
    } else if (steered || ending === 'crossing' || (fraction < 1 && !mover.blockage)) {
      return used;
    } else if (steering && (chase || mover.blockage?.actor)) {
      steering.hasBrushed = true;
      return seconds;
    }
    if (++state.stalls > MAX_STALLS) return chase ? seconds : this.end('closest', used);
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
