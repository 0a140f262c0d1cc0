import { fits } from '../../collision/fits.js';
import { OWN_TURN, turn } from '../../collision/turn.js';
import { invalidArgument, MaskmapError, quote, requireFinite } from '../../core/errors.js';
import { setHidden } from '../../core/hidden.js';
import type { Point } from '../../core/shapes.js';
import { isSameShape } from '../../geometry/sizes.js';
import type { Mask } from '../../mask/mask.js';
import { beginChase } from '../crowd/chase.js';
import { push } from '../crowd/push.js';
import type { ActorBody } from '../level/definition.js';
import type { Stroke } from '../regions/stroke.js';
import { advanceWalk } from '../routes/advance.js';
import { Walk } from '../routes/walk.js';
import type { Survey } from '../save/floor.js';
import { isBehind, runTimers, timeToRepeat } from '../sensing/presence.js';
import { sensesOf } from '../sensing/senses.js';
import type { WorldState } from '../world-state.js';
import type { Actor, ActorMoveOptions, Blockage, ChaseOptions, Route, Target, WalkOptions } from './actor.js';
import { ActorMover } from './actor-mover.js';
import { ActorState } from './actor-state.js';
import { type CheckedBody, mergeBody } from './body.js';
import { moveCalmly } from './calm-move.js';

export type LiveWorld = WorldState<LiveActor>;

/** Repeats and turns of one actor in one update. Time beyond them is dropped. */
const MAX_STEPS = 100_000;

/** The calls that a game makes on an actor, and the passing of its time. */
export class LiveActor extends ActorState {
  declare readonly world: LiveWorld;
  declare readonly mover: ActorMover;
  declare walk: Walk | null;
  declare survey?: Survey;

  constructor(world: LiveWorld, id: string, body: CheckedBody) {
    super(world, id, body);
    setHidden<LiveActor>(this, { mover: new ActorMover(this), walk: null, survey: undefined });
  }

  get isWalking(): boolean {
    return this.walk !== null && !this.isRemoved;
  }

  move(dx: number, dy: number, options?: ActorMoveOptions): Blockage | null {
    if (!Number.isFinite(dx)) requireFinite('dx', dx);
    if (!Number.isFinite(dy)) requireFinite('dy', dy);
    if (!this.begin(options?.silent)) return null;
    this.walk?.displace();
    let blockage: Blockage | null = null;
    if (options?.push && this.solid) blockage = push(this, dx, dy, options);
    else {
      const contact = moveCalmly(this, dx, dy, options);
      if (contact !== null) blockage = this.mover.finish(contact, dx, dy, options);
    }
    this.world.events.finish();
    return blockage;
  }

  setBody(changes: ActorBody, options?: { silent?: boolean }): boolean {
    this.checkPresent();
    const body = mergeBody(this.body, changes);
    const { mask, crowd } = this.liveMap;
    const placed = { ...body, x: this.x, y: this.y };
    if (!(isSameShape(body, this.body) || fits(mask, placed)) || !crowd.hasRoomFor(this, placed)) return false;
    this.begin(options?.silent);
    this.wear(body);
    this.settle();
    this.world.events.finish();
    return true;
  }

  /** What `turn` does with an actor. */
  [OWN_TURN](mask: Mask, axis: Point, isSilent?: boolean): boolean {
    this.checkPresent();
    const { liveMap, x, y } = this;
    if (mask !== liveMap.mask) throw invalidArgument('mask', mask, "the mask of the actor's map, from world.maps");
    const turned = { ...this.body, x, y };
    if (!turn(mask, turned, axis) || !liveMap.crowd.hasRoomFor(this, turned)) return false;
    if (this.mover.findLock(this, turned)) return false;
    this.begin(isSilent);
    this.settle();
    this.wear(mergeBody(this.body, { axis: turned.axis }));
    this.mover.begin();
    this.mover.followTo(turned.x, turned.y);
    this.world.events.finish();
    return true;
  }

  mayStepTo({ x, y }: Point): boolean {
    return this.liveMap.crowd.hasRoomFor(this, { ...this.body, x, y }) && !this.mover.findLock(this, { x, y });
  }

  walkTo(target: Target, options?: WalkOptions): Route {
    const walk = Walk.begin(this, this.world.locate(target, this.map), options ?? undefined);
    if (!this.begin()) return { status: 'none', points: [], length: 0 };
    const route = walk.plan();
    this.walk = walk;
    this.world.events.finish();
    return route;
  }

  chase(target: Pick<Actor, 'id'>, options?: ChaseOptions): void {
    const chase = beginChase(this, target, options?.within);
    const walk = Walk.begin(this, chase.beacon, options ?? undefined, chase);
    if (this.begin(true) && !this.walk?.renew(walk)) this.walk = walk;
  }

  stop(): void {
    if (this.begin(true)) this.walk = null;
  }

  place(target: Target, options?: { silent?: boolean }): void {
    const place = this.world.locate(target, this.map);
    if (!this.begin(options?.silent)) return;
    this.jump(place);
    this.walk = null;
    this.settle(true);
    this.world.events.finish();
  }

  remove(): void {
    if (!this.begin()) return;
    this.leaveRegions();
    this.world.dismiss(this);
    this.world.events.finish();
  }

  disturb(): void {
    if (this.walk) this.walk.state.isStale = true;
  }

  notice(stroke: Stroke): void {
    this.walk?.notice(stroke);
  }

  /** Lets time pass, delivering each event at the moment when it happens. */
  update(seconds: number): void {
    const { events, restores } = this.world;
    if (this.isRemoved) return;
    // What a silent move left unsaid waits for a move that is not silent.
    this.isSilent = isBehind(this);
    this.settle();
    events.deliver();
    let left = seconds;
    let mayWalk = true;
    for (let step = 0; step < MAX_STEPS && !this.isRemoved && restores === this.world.restores; step++) {
      const { announced, walk } = this;
      const due = timeToRepeat(this);
      const slice = Math.min(left, due);
      const used: number = walk && mayWalk ? advanceWalk(walk, slice) : slice;
      left -= used;
      // A handler that answers `arrive` with another walk of no length would never let time pass.
      if (used === 0 && walk !== this.walk) mayWalk = false;
      if (due < Infinity) runTimers(this, announced, used);
      events.deliver();
      if (left <= 0) return;
    }
  }

  private wear(body: CheckedBody): void {
    this.senses = sensesOf(this.liveMap.mask.palette, body.channel);
    this.body = body;
    this.adoptBody();
    this.disturb();
  }

  checkPresent(): void {
    this.world.checkWritable();
    if (this.isRemoved) throw new MaskmapError('actor-removed', `Actor ${quote(this.id)} has been removed.`);
  }

  /** Starts a call from the game. False if the actor has been removed. */
  begin(isSilent?: boolean): boolean {
    this.world.checkWritable();
    this.isSilent = isSilent === true;
    if (this.isRemoved) return false;
    if (!isSilent) this.world.events.addOwed();
    return true;
  }
}
