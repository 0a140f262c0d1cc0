import { fits } from '../../collision/fits.js';
import { invalidArgument } from '../../core/errors.js';
import type { Finder } from '../../nav/search/finder.js';
import { readGoalField } from '../../nav/search/goal-field.js';
import type { Route, WalkOptions } from '../actors/actor.js';
import { aimOf } from '../crowd/chase.js';
import { setCourse } from '../crowd/course.js';
import { areaAround } from '../crowd/crowd.js';
import { sharesGoal } from '../crowd/standers.js';
import { formsRegions, type Place, type Region } from '../regions/region.js';
import { type Stroke, touches } from '../regions/stroke.js';
import { trespassesOf } from './leg.js';
import { findRoute, type Legs, type Shut, shutLocks } from './route.js';
import { type Chase, type Walker, WalkState } from './walk-state.js';

const DEFAULT_SPEED = 256;

/** One actor's way to a goal. It plans again after every teleport, and when paint or a lock changes the way. */
export class Walk {
  private chased?: Walker;

  constructor(
    readonly actor: Walker,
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
    const state = new WalkState();
    state.goal = { ...(spawn ?? goal) };
    state.speed = speed;
    state.avoid = avoid?.slice();
    state.chase = chase && { ...chase, isDirect: false };
    return new Walk(actor, state);
  }

  /** Takes the orders of another chase of the same target, so that calling `chase` in every frame costs no search. */
  renew({ state: { chase, speed, avoid } }: Walk): boolean {
    const { state } = this;
    if (state.chase?.target !== chase?.target || state.chase?.within !== chase?.within) return false;
    state.speed = speed;
    return String(avoid) === String(state.avoid);
  }

  /** The game is about to move its actor. One that steers finds its route again. */
  displace(): void {
    if (this.state.steering) this.state.steering.hasBrushed = true;
    else this.state.isStale = true;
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
      return !line || touches(stroke, isInTheWay ? line : line.slice(-1), isWall ? areaAround(actor) : undefined);
    });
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
    state.isInWall = !fits(actor.liveMap.mask, actor);
    state.steering = actor.solid || state.chase ? setCourse(actor, state) : undefined;
    if (state.chase) state.chase.isDirect = false;
  }
}
