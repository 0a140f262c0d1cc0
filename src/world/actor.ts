import type { MoveOptions } from '../collision/move.js';
import type { Body, Point } from '../core/shapes.js';
import type { Surface } from '../palette/surface.js';
import type { Place, Region, RegionData } from './region.js';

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

export interface WalkOptions {
  /** Map pixels a second, on plain ground. The default is 256. */
  speed?: number;
  /** The surfaces to go round where there is a way, as for `findPath`. */
  avoid?: readonly string[];
}

/** What stopped an actor: a wall, or with `region` a lock. */
export interface Blockage<Data extends object = RegionData> {
  surface: Surface;
  normalX: number;
  normalY: number;
  region: Region<Data> | null;
}

export type RouteStatus = 'found' | 'closest' | 'none';

/** The way that a walk will take. */
export interface Route {
  status: RouteStatus;
  /** The waypoints after the start. Where one is on a teleport, the next follows on from that teleport's spawn. */
  points: Place[];
  /** The distance to walk, in map pixels. */
  length: number;
}
