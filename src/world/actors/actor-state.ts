import { invalidArgument } from '../../core/errors.js';
import { setHidden } from '../../core/hidden.js';
import type { Point } from '../../core/shapes.js';
import { UNSET } from '../../core/unset.js';
import { pixelOf } from '../../mask/traversal.js';
import { areaAround, type Member, unfile } from '../crowd/crowd.js';
import type { SpatialGrid } from '../crowd/spatial-grid.js';
import type { ActorBody, PlatformerOptions } from '../level/definition.js';
import type { Destination, Place, Region } from '../regions/region.js';
import { type Feeler, feelPlace } from '../sensing/body-sense.js';
import { NOWHERE, type Regions, setInside } from '../sensing/presence.js';
import { type Senses, sensesOf } from '../sensing/senses.js';
import type { LiveMap } from '../world-map.js';
import type { WorldState } from '../world-state.js';
import type {
  Actor,
  ActorData,
  ActorMoveOptions,
  Blockage,
  ChaseOptions,
  ControllerState,
  Route,
  Target,
  WalkOptions,
} from './actor.js';
import { BODY_KEYS, type CheckedBody, senseOf } from './body.js';

/** An actor shows its body's fields as its own. Writing one changes the body wholly, or throws. */
const BODY_FIELDS: PropertyDescriptorMap = /* @__PURE__ */ describeBody();

/** Where an actor is, and what it has been told about the region there. Moves and routes need no more of it. */
export abstract class ActorState implements Member, Feeler {
  map = '';
  x: number = UNSET;
  y: number = UNSET;
  declare readonly radius: number | undefined;
  declare readonly axis: Point | undefined;
  declare readonly width: number | undefined;
  declare readonly height: number | undefined;
  declare readonly channel: string;
  declare readonly solid: boolean | string;
  declare readonly sense: 'centre' | 'body';
  declare readonly platformer: Readonly<PlatformerOptions> | undefined;
  data: ActorData = {};
  region: Region | null = null;
  declare readonly world: WorldState;
  declare inside: Regions;
  declare announced: Regions;
  declare timers: number[];
  declare heard: Regions | undefined;
  declare unheardTraps: Regions;
  /** Half the lesser side of the box round it, or a mask pixel if that is more; and half the greater side. */
  declare size: number;
  declare extent: number;
  declare senseRadius: number;
  declare terrainSpeed: number;
  declare isSilent: boolean;
  declare isRemoved: boolean;
  declare liveMap: LiveMap;
  declare senses: Senses;
  declare body: CheckedBody;
  /** The state of whatever steers it, which snapshots and clones keep. */
  declare controller: ControllerState | null;
  declare rank: number;
  declare grid: SpatialGrid<Member> | null;
  declare slot: number;

  constructor(
    world: WorldState,
    readonly id: string,
    body: CheckedBody,
  ) {
    Object.defineProperties(this, BODY_FIELDS);
    // Those that every move reads come first, and so lie together.
    setHidden<ActorState>(this, { body, world, liveMap: undefined, senses: undefined, grid: null, slot: 0, rank: 0 });
    setHidden<ActorState>(this, {
      inside: NOWHERE,
      announced: NOWHERE,
      heard: undefined,
      senseRadius: 0,
      isSilent: false,
    });
    setHidden<ActorState>(this, {
      isRemoved: false,
      size: 0,
      extent: 0,
      terrainSpeed: 1,
      controller: null,
      timers: [],
      unheardTraps: NOWHERE,
    });
  }

  abstract move(dx: number, dy: number, options?: ActorMoveOptions): Blockage | null;
  abstract walkTo(target: Target, options?: WalkOptions): Route;
  abstract chase(target: Pick<Actor, 'id'>, options?: ChaseOptions): void;
  abstract readonly isWalking: boolean;
  abstract setBody(changes: ActorBody): boolean;
  abstract mayStepTo(place: Point): boolean;
  /** Makes its walk plan again. */
  abstract disturb(): void;
  abstract stop(): void;
  abstract place(target: Target, options?: { silent?: boolean }): void;
  abstract remove(): void;

  /** Gives its region by name. */
  toJSON(): object {
    return { ...this, region: this.region?.name ?? null };
  }

  /** Changes its position and nothing else. */
  jump({ map, x, y }: Place): void {
    const liveMap = this.world.maps[map];
    this.senses = sensesOf(liveMap.mask.palette, this.channel);
    this.liveMap = liveMap;
    this.map = map;
    this.x = x;
    this.y = y;
    this.adoptBody();
  }

  /** Call it whenever its body or its map has changed. */
  protected adoptBody(): void {
    const { body, liveMap } = this;
    const { halfWidth, halfHeight } = areaAround(this);
    this.size = Math.max(liveMap.mask.scale, Math.min(halfWidth, halfHeight));
    this.extent = Math.max(halfWidth, halfHeight);
    this.senseRadius = senseOf(body) === 'body' ? this.extent : 0;
    liveMap.crowd.file(this);
  }

  /** Tells its map's crowd where it now is. */
  refile(): void {
    if (this.grid !== null) this.grid.update(this.slot, this);
  }

  dismiss(): void {
    this.isRemoved = true;
    unfile(this);
  }

  /** Feels the ground where it stands, which may have been painted. Nothing transports it. */
  settle(isLanding = false): void {
    const { liveMap, senses } = this;
    const { grid, scale } = liveMap.mask;
    this.refile();
    const column = pixelOf(scale === 1 ? this.x : this.x / scale, grid.width);
    const row = pixelOf(scale === 1 ? this.y : this.y / scale, grid.height);
    const surface = grid.at(column, row);
    this.terrainSpeed = senses.speeds[surface];
    this.setRegion(senses.regions[surface] ? liveMap.mask.regionOfPixel(column, row, surface) : null);
    if (this.senseRadius > 0) feelPlace(this, isLanding);
  }

  /** Whether a lock keeps its centre out of a region. One that it is in already does not. */
  isLockedOut(region: Region | null): boolean {
    return region !== null && region !== this.region && !this.world.isOpen(region, this);
  }

  /** Sets the region under its centre. */
  setRegion(region: Region | null): void {
    const { inside } = this;
    this.region = region;
    if (this.senseRadius > 0) return;
    const isSame = region === null ? inside === NOWHERE : inside.length === 1 && inside[0] === region;
    setInside(this, isSame ? inside : region ? [region] : NOWHERE);
  }

  leaveRegions(): void {
    this.region = null;
    setInside(this, NOWHERE);
  }

  teleport(region: Region, to: Destination): void {
    const from = { map: this.map, x: this.x, y: this.y };
    try {
      this.jump(to);
    } catch (error) {
      // The other map's palette lacks its channel.
      this.world.events.fail(error);
      return;
    }
    this.leaveRegions();
    if (!this.isSilent) this.world.events.add('teleport', { actor: this, region, from, to });
    this.settle(true);
  }
}

function describeBody(): PropertyDescriptorMap {
  // One getter for all would look its key up on every move.
  const getters: Record<keyof ActorBody, () => unknown> & ThisType<ActorState> = {
    radius() {
      return this.body.radius;
    },
    axis() {
      return this.body.axis;
    },
    width() {
      return this.body.width;
    },
    height() {
      return this.body.height;
    },
    channel() {
      return this.body.channel;
    },
    solid() {
      return this.body.solid;
    },
    sense() {
      return senseOf(this.body);
    },
    platformer() {
      return this.body.platformer;
    },
  };
  const describe = (key: keyof ActorBody): PropertyDescriptor => ({
    enumerable: true,
    configurable: true,
    get: getters[key],
    set(this: ActorState, value: unknown): void {
      if (this.setBody({ [key]: value })) return;
      throw invalidArgument(key, value, 'one with which the actor fits, or call setBody, which says whether it does');
    },
  });
  return Object.fromEntries(BODY_KEYS.map((key) => [key, describe(key)]));
}
