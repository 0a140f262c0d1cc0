import { requireFinite } from '../core/errors.js';
import { setHidden } from '../core/hidden.js';
import type { Body, BodyShape, Point } from '../core/shapes.js';
import type { MoveOptions } from '../motion/move.js';
import { pixelOf } from './crossing.js';
import type { Blockage } from './events.js';
import type { Destination, Place, Region, RegionData } from './region.js';
import type { Room } from './room.js';
import type { Route } from './route.js';
import { MIN_REPEAT } from './schema.js';
import { type Senses, sensesOf } from './senses.js';
import { Stride } from './stride.js';
import { Walk, type WalkOptions } from './walk.js';
import type { LiveMap } from './world-map.js';

/** A spawn, as `map/spawn`, or a point. Without `map`, the point is on the actor's map. */
export type Target = string | Readonly<Point & { map?: string }>;

export interface ActorMoveOptions extends MoveOptions {
  /** Fires no events, for replaying moves in client prediction. */
  silent?: boolean;
}

/** A body in a world. It can be passed wherever a body is only read, as to `fits` or `overlaps`. */
export interface Actor<Data extends object = RegionData> extends Readonly<Body> {
  readonly id: string;
  readonly map: string;
  readonly channel: string;
  /** The region under its centre, if that affects its channel. */
  readonly region: Region<Data> | null;
  /** Stops or slides, transports and fires events. Returns the lock or else the first wall that it met, or null. */
  move(dx: number, dy: number, options?: ActorMoveOptions): Blockage<Data> | null;
  /** Starts a walk, in place of any other, which `world.update` advances. */
  walkTo(target: Target, options?: WalkOptions): Route;
  /** Ends its walk, with no `arrive`. */
  stop(): void;
  /** Puts it somewhere at once, and ends its walk. */
  place(target: Target, options?: { silent?: boolean }): void;
  /** Takes it out of the world. From then on its methods do nothing. */
  remove(): void;
}

/** Sums of tick lengths miss a whole period by about this much, in seconds. */
const TIME_TOLERANCE = 1e-9;
/** Repeats and turns of one actor in one update. Time beyond them is dropped. */
const MAX_STEPS = 100_000;

export class LiveActor implements Actor {
  map = '';
  x = 0.5;
  y = 0.5;
  radius: number | undefined;
  width: number | undefined;
  height: number | undefined;
  channel = 'ground';
  region: Region | null = null;
  declare readonly room: Room;
  /** The region that its events have put it in. Silent moves leave it behind. */
  declare announced: Region | null;
  /** After `restore`, the region that this world's handlers still believe it is in. No snapshot holds it. */
  declare heard: Region | null | undefined;
  /** Seconds until the trap that it is on fires again. */
  declare timer: number;
  declare terrainSpeed: number;
  declare walk: Walk | null;
  declare isSilent: boolean;
  declare isRemoved: boolean;
  declare liveMap: LiveMap;
  declare senses: Senses;
  declare readonly stride: Stride;

  constructor(
    room: Room,
    readonly id: string,
    shape: BodyShape,
  ) {
    this.setShape(shape);
    setHidden<LiveActor>(this, {
      room,
      announced: null,
      heard: undefined,
      timer: 0,
      terrainSpeed: 1,
      walk: null,
      isSilent: false,
      isRemoved: false,
      liveMap: undefined,
      senses: undefined,
      stride: new Stride(this),
    });
  }

  move(dx: number, dy: number, options?: ActorMoveOptions): Blockage | null {
    if (!Number.isFinite(dx)) requireFinite('dx', dx);
    if (!Number.isFinite(dy)) requireFinite('dy', dy);
    if (!this.begin(options?.silent)) return null;
    this.walk?.disturb();
    const blockage = this.stride.move(dx, dy, options);
    this.room.events.finish();
    return blockage;
  }

  walkTo(target: Target, options?: WalkOptions): Route {
    const walk = Walk.begin(this, this.room.locate(target, this.map), options ?? undefined);
    if (!this.begin()) return { status: 'none', points: [], length: 0 };
    const route = walk.plan();
    this.walk = walk;
    this.room.events.finish();
    return route;
  }

  stop(): void {
    if (this.begin(true)) this.walk = null;
  }

  place(target: Target, options?: { silent?: boolean }): void {
    const place = this.room.locate(target, this.map);
    if (!this.begin(options?.silent)) return;
    this.jump(place);
    this.walk = null;
    this.settle();
    this.room.events.finish();
  }

  remove(): void {
    if (!this.begin()) return;
    this.setRegion(null);
    this.room.dismiss(this);
    this.room.events.finish();
  }

  /** Gives its region by name. */
  toJSON(): object {
    const { id, map, x, y, radius, width, height, channel } = this;
    return { id, map, x, y, radius, width, height, channel, region: this.region?.name ?? null };
  }

  copyInto(room: Room): LiveActor {
    const copy = new LiveActor(room, this.id, this);
    copy.jump(this);
    copy.region = this.region;
    copy.announced = this.announced;
    copy.timer = this.timer;
    copy.walk = this.walk && new Walk(copy, this.walk.save());
    return copy;
  }

  setShape({ radius, width, height, channel }: BodyShape): void {
    this.radius = radius;
    this.width = radius === undefined ? width : undefined;
    this.height = radius === undefined ? height : undefined;
    this.channel = channel ?? 'ground';
  }

  /** Changes its position and nothing else. */
  jump({ map, x, y }: Place): void {
    const liveMap = this.room.maps[map];
    this.senses = sensesOf(liveMap.mask.palette, this.channel);
    this.liveMap = liveMap;
    this.stride.clearance = undefined;
    this.map = map;
    this.x = x;
    this.y = y;
  }

  /** Feels the ground where it stands, which may have been painted. This is a landing: nothing transports it. */
  settle(): void {
    const { liveMap, senses } = this;
    const { grid, scale } = liveMap.mask;
    const column = pixelOf(scale === 1 ? this.x : this.x / scale, grid.width);
    const row = pixelOf(scale === 1 ? this.y : this.y / scale, grid.height);
    const surface = grid.at(column, row);
    this.terrainSpeed = senses.speeds[surface];
    this.setRegion(senses.regions[surface] ? liveMap.regionOfPixel(column, row, surface) : null);
  }

  setRegion(region: Region | null): void {
    this.region = region;
    if ((region !== this.announced || this.heard !== undefined) && !this.isSilent) this.announce(region);
  }

  lastHeard(): Region | null {
    return this.heard === undefined ? this.announced : this.heard;
  }

  teleport(region: Region, to: Destination): void {
    const from = { map: this.map, x: this.x, y: this.y };
    try {
      this.jump(to);
    } catch (error) {
      // The other map's palette lacks its channel.
      this.room.events.fail(error);
      return;
    }
    this.setRegion(null);
    if (!this.isSilent) this.room.events.add('teleport', { actor: this, region, from, to });
    this.settle();
  }

  /** Lets time pass, delivering each event at the moment when it happens. */
  update(seconds: number): void {
    const { events, restores } = this.room;
    if (this.isRemoved) return;
    // What a silent move left unsaid waits for a move that is not silent.
    this.isSilent = this.region !== this.announced;
    this.settle();
    events.deliver();
    let left = seconds;
    let mayWalk = true;
    for (let step = 0; step < MAX_STEPS && !this.isRemoved && restores === this.room.restores; step++) {
      const { region, walk } = this;
      const period = region === this.announced ? periodOf(region) : 0;
      const slice = period > 0 ? Math.min(left, this.timer) : left;
      const used: number = walk && mayWalk ? walk.advance(slice) : slice;
      left -= used;
      // A handler that answers `arrive` with another walk of no length would never let time pass.
      if (used === 0 && walk !== this.walk) mayWalk = false;
      if (region && period > 0 && region === this.region) {
        this.timer -= used;
        if (this.timer < TIME_TOLERANCE) {
          this.timer += period;
          events.add('trap', { actor: this, region });
        }
      }
      events.deliver();
      if (left <= 0) return;
    }
  }

  private begin(isSilent?: boolean): boolean {
    this.room.checkWritable();
    this.isSilent = isSilent === true;
    if (this.isRemoved) return false;
    if (!isSilent) this.room.events.addOwed();
    return true;
  }

  private announce(region: Region | null): void {
    const { events } = this.room;
    const left = this.lastHeard();
    this.heard = undefined;
    if (left && left !== region) events.add('exit', { actor: this, region: left });
    if (region && left !== region) events.add('enter', { actor: this, region });
    // Catching up after `restore` must not spring a trap again or reset its timer.
    if (region === this.announced) return;
    this.announced = region;
    this.timer = periodOf(region);
    if (region?.kind === 'trap') events.add('trap', { actor: this, region });
  }
}

/** Seconds between a trap's firings, or 0 if it does not repeat. */
export function periodOf(region: Region | null): number {
  return region?.kind === 'trap' && region.repeat ? Math.max(MIN_REPEAT, region.repeat) : 0;
}
