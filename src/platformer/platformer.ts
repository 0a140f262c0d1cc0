import type { Source } from '../collision/candidates.js';
import { clamp } from '../core/clamp.js';
import { invalidArgument, requireFinite } from '../core/errors.js';
import { setHidden } from '../core/hidden.js';
import type { Actor, ActorMoveOptions } from '../world/actors/actor.js';
import { calmAround, staysWithin } from '../world/actors/calm-move.js';
import { LiveActor } from '../world/actors/live-actor.js';
import type { PlatformerOptions } from '../world/level/definition.js';
import { Figure } from './figure.js';
import { groundProbe, standOn } from './ground.js';
import { ride } from './ride.js';
import { createState, type PlatformerState } from './state.js';
import { MAX_STEP_TIME, type PlatformerInput, step } from './step.js';
import { type Tuning, tune } from './tuning.js';

/** Steps in one update. Time beyond them, nearly an hour, is dropped. */
const MAX_STEPS = 100_000;
/** At its making, a body this near to the ground stands on it. */
const NEAR_GROUND = 0.01;
/** The controller has applied the terrain's speed already. */
const AS_GIVEN: ActorMoveOptions = { terrain: false, nudge: 0 };

/** Runs, jumps and climbs with an actor. Its options are laid over those of the actor's body. */
export function createPlatformer<A extends Pick<Actor, 'id'>>(
  actor: A,
  options: PlatformerOptions = {},
): Platformer<A> {
  if (!(actor instanceof LiveActor)) throw invalidArgument('actor', actor, 'the result of world.spawn');
  if (typeof options !== 'object' || options === null) throw invalidArgument('options', options, 'an object');
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  actor.setBody({ platformer: { ...actor.platformer, ...Object.fromEntries(given) } });
  return new Platformer<A>(actor);
}

/** A side-view controller. All that it remembers is kept by its actor, and so by snapshots and clones. */
export class Platformer<A = Actor> {
  /** @internal */
  declare readonly live: LiveActor;
  /** @internal */
  declare readonly figure: Figure;
  /** @internal */
  declare readonly solids: Source;
  /** @internal What was read last, to see whether a restore, `setBody` or paint has changed it. */
  declare readonly known: Known;

  /** @internal */
  constructor(live: LiveActor) {
    const solids: Source = {
      gather: (candidates, collider, range) => live.liveMap.crowd.gatherSolids(live, candidates, collider, range),
    };
    const known = { body: live.body, tuning: tune(live.platformer), state: null, revision: 0 };
    setHidden<Platformer<A>>(this, { live, figure: new Figure(), solids, known });
    this.figure.admits = (place) => live.mayStepTo(place);
    if (live.controller !== null) return;
    const figure = this.pose();
    const ground = figure.move(0, NEAR_GROUND, groundProbe(known.tuning));
    if (ground !== null && standOn(figure, this.state, known.tuning, ground, false)) this.noteCarrier();
  }

  get actor(): A {
    return this.live as A;
  }

  get isGrounded(): boolean {
    return this.state.stance === 'ground';
  }

  get isClimbing(): boolean {
    return this.state.stance === 'ladder';
  }

  /** In map pixels a second. Set it for a blast. */
  get speedX(): number {
    return this.state.speedX;
  }

  set speedX(speed: number) {
    this.launch('speedX', speed);
  }

  /** Down is positive. Set it for a spring. */
  get speedY(): number {
    return this.state.speedY;
  }

  set speedY(speed: number) {
    this.launch('speedY', speed);
  }

  /** Lets `dt` seconds pass with these keys held. With `silent` it fires no events, for rollback. */
  update(input: PlatformerInput, dt: number, options?: { silent?: boolean }): void {
    if (typeof input !== 'object' || input === null)
      throw invalidArgument('input', input, 'an object such as { x: 1 }');
    const keys = { x: readStick('input.x', input.x), y: readStick('input.y', input.y), jump: Boolean(input.jump) };
    if (!(Number.isFinite(dt) && dt >= 0)) throw invalidArgument('dt', dt, 'seconds, 0 or more');
    const { live } = this;
    const { restores } = live.world;
    const steps = Math.ceil(dt / MAX_STEP_TIME);
    for (let i = 0; i < Math.min(steps, MAX_STEPS) && restores === live.world.restores; i++) {
      if (!live.begin(options?.silent)) return;
      this.advance(keys, dt / steps);
      live.world.events.finish();
    }
  }

  private get state(): PlatformerState {
    const { live, known } = this;
    if (known.state === null || live.controller !== known.state) {
      known.state = createState(live.x, live.y, live.controller);
      live.controller = known.state;
    }
    return known.state;
  }

  private launch(axis: 'speedX' | 'speedY', speed: number): void {
    requireFinite(axis, speed);
    const { state } = this;
    state[axis] = speed + 0;
    if (state.stance === 'ladder' && speed !== 0) state.stance = 'air';
  }

  /** The figure, where the actor is. */
  private pose(): Figure {
    const { live, figure } = this;
    figure.put(live.liveMap.mask, live.body, live.x, live.y);
    figure.solids = live.body.solid ? this.solids : null;
    return figure;
  }

  private advance(keys: Required<PlatformerInput>, dt: number): void {
    const { live, known, state } = this;
    const figure = this.pose();
    const { revision } = figure.mask.grid;
    if (revision !== known.revision || live.body !== known.body || live.x !== state.x || live.y !== state.y) {
      // It may have been painted over or put in a wall. The step's trial moves must not be what frees it.
      if (figure.move(0, 0) !== null) figure.mark();
      if (live.body !== known.body && live.platformer) known.tuning = tune(live.platformer);
      known.body = live.body;
      known.revision = revision;
    }
    const carrier = state.carrier === '' ? undefined : live.world.actorsById.get(state.carrier);
    if (carrier?.map === live.map) ride(figure, state, carrier);
    step(figure, state, known.tuning, keys, dt);
    this.follow();
    this.noteCarrier();
  }

  /** Takes the actor the way that the figure went, feeling the ground. */
  private follow(): void {
    const { live, figure } = this;
    const { mover } = live;
    const { way, stops } = figure;
    live.disturb();
    mover.begin(AS_GIVEN);
    if (staysWithin(way, live.x, live.y, calmAround(live))) {
      live.x = figure.x;
      live.y = figure.y;
      live.terrainSpeed = 1;
      live.refile();
    } else if (!this.feelWay()) return;
    for (let i = 0; i < stops.length; i++) {
      const { contact, owner } = stops[i];
      if (owner instanceof LiveActor) mover.bump(owner, contact);
      else if (mover.blockage === null) mover.block(contact, null, null, false);
    }
  }

  /** Returns false if a teleport or a lock cuts the way short. */
  private feelWay(): boolean {
    const { live, figure, state } = this;
    const { mover } = live;
    const { way } = figure;
    for (let i = 0; i < way.length; i += 2) {
      const ending = mover.followTo(way[i], way[i + 1]);
      if (ending === 'whole') continue;
      state.stance = 'air';
      const lock = ending === 'lock' ? mover.blockage : null;
      if (lock === null || mover.advance(figure.x - live.x, figure.y - live.y, AS_GIVEN)) return false;
      if (lock.normalX !== 0) state.speedX = 0;
      else state.speedY = state.jumpSpeed = 0;
      if (lock.normalY < 0 || (lock.normalY === 0 && state.speedY === 0)) state.stance = 'ground';
      return false;
    }
    return true;
  }

  private noteCarrier(): void {
    const { live, state } = this;
    const { groundOwner } = this.figure;
    const carrier = state.stance === 'ground' && groundOwner instanceof LiveActor ? groundOwner : null;
    state.x = live.x;
    state.y = live.y;
    state.carrier = carrier?.id ?? '';
    state.carrierX = carrier?.x ?? 0;
    state.carrierY = carrier?.y ?? 0;
  }
}

interface Known {
  body: object;
  tuning: Tuning;
  state: PlatformerState | null;
  revision: number;
}

function readStick(name: string, value = 0): number {
  requireFinite(name, value);
  return clamp(value, -1, 1);
}
