import { setHidden } from '../core/hidden.js';
import type { BodyShape } from '../core/shapes.js';
import type { Actor, ActorMoveOptions, Blockage, Route, Target, WalkOptions } from './actor.js';
import { pixelOf } from './crossing.js';
import type { Destination, Place, Region } from './region.js';
import { MIN_REPEAT } from './schema.js';
import { type Senses, sensesOf } from './senses.js';
import type { LiveMap } from './world-map.js';
import type { WorldState } from './world-state.js';

/** Where an actor is, and what it has been told about the region there. Moves and routes need no more of it. */
export abstract class ActorState implements Actor {
  map = '';
  x = 0.5;
  y = 0.5;
  radius: number | undefined;
  width: number | undefined;
  height: number | undefined;
  channel = 'ground';
  region: Region | null = null;
  declare readonly world: WorldState;
  /** The region that its events have put it in. Silent moves leave it behind. */
  declare announced: Region | null;
  /** After `restore`, the region that this world's handlers still believe it is in. No snapshot holds it. */
  declare heard: Region | null | undefined;
  /** Seconds until the trap that it is on fires again. */
  declare timer: number;
  declare terrainSpeed: number;
  declare isSilent: boolean;
  declare isRemoved: boolean;
  declare liveMap: LiveMap;
  declare senses: Senses;

  constructor(
    world: WorldState,
    readonly id: string,
    shape: BodyShape,
  ) {
    this.setShape(shape);
    setHidden<ActorState>(this, { world, liveMap: undefined, senses: undefined, terrainSpeed: 1, isRemoved: false });
    setHidden<ActorState>(this, { announced: null, heard: undefined, timer: 0, isSilent: false });
  }

  abstract move(dx: number, dy: number, options?: ActorMoveOptions): Blockage | null;
  abstract walkTo(target: Target, options?: WalkOptions): Route;
  abstract stop(): void;
  abstract place(target: Target, options?: { silent?: boolean }): void;
  abstract remove(): void;

  /** Gives its region by name. */
  toJSON(): object {
    const { id, map, x, y, radius, width, height, channel } = this;
    return { id, map, x, y, radius, width, height, channel, region: this.region?.name ?? null };
  }

  setShape({ radius, width, height, channel }: BodyShape): void {
    this.radius = radius;
    this.width = radius === undefined ? width : undefined;
    this.height = radius === undefined ? height : undefined;
    this.channel = channel ?? 'ground';
  }

  /** Changes its position and nothing else. */
  jump({ map, x, y }: Place): void {
    const liveMap = this.world.maps[map];
    this.senses = sensesOf(liveMap.mask.palette, this.channel);
    this.liveMap = liveMap;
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
      this.world.events.fail(error);
      return;
    }
    this.setRegion(null);
    if (!this.isSilent) this.world.events.add('teleport', { actor: this, region, from, to });
    this.settle();
  }

  private announce(region: Region | null): void {
    const { events } = this.world;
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
