import type { Point } from '../../core/shapes.js';
import { createPlatformer, type Platformer } from '../../platformer/platformer.js';
import type { PlatformerState } from '../../platformer/state.js';
import type { PlatformerInput } from '../../platformer/step.js';
import { type Tuning, tune } from '../../platformer/tuning.js';
import type { Actor } from '../../world/actors/actor.js';
import type { LiveActor } from '../../world/actors/live-actor.js';
import type { Blueprint } from '../../world/level/blueprint.js';
import type { ActorBody } from '../../world/level/definition.js';
import type { Place, Region } from '../../world/regions/region.js';
import { World } from '../../world/world.js';
import { type Grain, grainOf, TICK } from './grain.js';

/** No keys are held for longer than this many ticks. */
export const LONGEST_HOLD: number = 120 / TICK;
/** A body that has not moved for this many ticks is up against something. */
const STALL = 2;

export type Keys = Required<PlatformerInput>;

export const NO_KEYS: Keys = { x: 0, y: 0, jump: false };

/** A moment of play, exactly, and how it came about: `keys` were held for `ticks` since `before`. */
export interface Pose extends Place {
  state: PlatformerState;
  before: Pose | null;
  keys: Keys;
  ticks: number;
  /** What cut the hold short. It has `left` by a trap, by falling off the map, or by a teleport that cannot be followed. */
  ending: 'teleport' | 'left' | null;
}

/** Plays one body in a real world with every lock open, so that whatever it does, a game can do again. */
export class Pilot {
  readonly tuning: Tuning;
  readonly grain: Grain;
  /** The first moment at which it was in each region. */
  readonly regions: Map<Region, Pose> = new Map();
  /** Ticks played so far. */
  ticks = 0;
  /** Whether the last hold took its centre over a ladder. */
  hasPassedLadder = false;
  private readonly world: World;
  /** A world for probes, whose events nobody hears. */
  private readonly spare: World;
  private readonly entered: Region[] = [];
  private player!: Platformer<Actor>;
  private actor!: LiveActor;
  private now: Pose | null = null;

  constructor(
    blueprint: Blueprint,
    readonly body: ActorBody,
    /** The names of the maps that it can be on. */
    private readonly maps: { has(name: string): boolean },
  ) {
    this.tuning = tune(body.platformer);
    this.grain = grainOf(body, this.tuning);
    const conditions = Object.fromEntries(blueprint.locks.map(({ when }) => [when, () => true]));
    this.world = new World(blueprint, { conditions });
    this.spare = this.world.clone();
    this.world.on('enter', ({ region }) => void this.entered.push(region));
  }

  /** Spawns the body afresh. Its first tick, which frees it from any wall, has no keys. */
  start({ map, x, y }: Place): Pose {
    this.player?.actor.remove();
    this.entered.length = 0;
    this.player = createPlatformer(this.world.spawn(this.body, { at: { map, x, y } }));
    this.actor = this.player.live;
    // In mid-air, a platformer has no state until it is used.
    this.player.speedX = 0;
    const spawned = this.pose(null, NO_KEYS, 0, null);
    for (const region of this.entered.splice(0)) if (!this.regions.has(region)) this.regions.set(region, spawned);
    return this.hold(spawned, NO_KEYS, 1);
  }

  /** Goes back to a moment and holds keys: for `most` ticks, or until it is done, stuck, transported or gone. */
  hold(from: Pose, keys: Keys, most: number, isDone?: (state: PlatformerState) => boolean): Pose {
    const { actor, entered } = this;
    if (from !== this.now) {
      actor.place(from);
      Object.assign(this.state, from.state);
      entered.length = 0;
    }
    const { state } = this;
    const { mask } = actor.liveMap;
    this.hasPassedLadder = false;
    let [ticks, stalls] = [0, 0];
    let ending: Pose['ending'] = null;
    while (ticks < most && stalls < STALL && ending === null) {
      const { x, y } = state;
      this.tick(keys);
      ticks++;
      if (entered.length > 0) ending = this.readRegions(from, keys, ticks);
      if (state.y - this.player.figure.size.halfHeight > mask.height) ending ??= 'left';
      if (this.player.figure.ladders) this.hasPassedLadder ||= mask.pickColor(state.x, state.y).kind === 'ladder';
      if (isDone?.(state)) break;
      stalls = state.x === x && state.y === y ? stalls + 1 : 0;
    }
    this.ticks += ticks;
    return this.pose(from, keys, ticks, ending);
  }

  /** Tells whether a body that is put at a place on a map is on a trap, or on a region that transports it. */
  sweepTest(map: string): (place: Point) => boolean {
    const probe = this.spare.spawn(this.body, { at: { map, x: 0, y: 0 } }) as unknown as LiveActor;
    return (place) => {
      probe.place(place);
      return probe.inside.some(({ kind, to }) => kind === 'trap' || to !== undefined);
    };
  }

  private get state(): PlatformerState {
    return this.actor.controller as PlatformerState;
  }

  private tick(keys: Keys): void {
    try {
      this.player.update(keys, TICK);
    } catch (error) {
      // A teleport fails if its map could not be read, or lacks the body's channel.
      if (!this.entered.some(({ to }) => to && !this.maps.has(to.map))) throw error;
    }
  }

  private readRegions(from: Pose, keys: Keys, ticks: number): Pose['ending'] {
    let ending: Pose['ending'] = null;
    for (const region of this.entered.splice(0)) {
      if (!this.regions.has(region)) this.regions.set(region, this.pose(from, keys, ticks, null));
      if (region.to) ending ??= this.maps.has(region.to.map) ? 'teleport' : 'left';
      else if (region.kind === 'trap') ending ??= 'left';
    }
    return ending;
  }

  private pose(before: Pose | null, keys: Keys, ticks: number, ending: Pose['ending']): Pose {
    const { map, x, y } = this.actor;
    this.now = { map, x, y, state: { ...this.state }, before, keys, ticks, ending };
    return this.now;
  }
}

/** The moments that led to one, from the spawn on. */
export function historyOf(last: Pose): Pose[] {
  const poses: Pose[] = [];
  for (let pose: Pose | null = last; pose; pose = pose.before) poses.push(pose);
  return poses.reverse();
}
