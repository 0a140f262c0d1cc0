import type { Contact } from '../../collision/contact.js';
import type { MoveOptions } from '../../collision/move.js';
import type { Body, Point } from '../../core/shapes.js';
import type { ActorBody } from '../level/definition.js';
import type { Place, Region, RegionData } from '../regions/region.js';

/** A spawn, as `map/spawn`, or a point. Without `map`, the point is on the actor's map. */
export type Target = string | Readonly<Point & { map?: string }>;

/** What an actor's `data` is taken to hold when it is given no type. */
export type ActorData = Record<string, unknown>;

/** What steers an actor keeps here what it must remember. */
export type ControllerState = Record<string, number | string | boolean>;

export interface ActorMoveOptions extends MoveOptions {
  /** Shoves the solid actors in its way, as far as they can go. */
  push?: boolean;
  /** False makes the terrain's speed count for nothing, as for knock-back. */
  terrain?: boolean;
  /** Fires no events, for replaying moves in client prediction. */
  silent?: boolean;
}

/** A body in a world. It can be passed wherever a body is only read, as to `fits` or `overlaps`. */
export interface Actor<Data extends object = RegionData, Own extends object = ActorData> extends Readonly<Body> {
  readonly id: string;
  readonly map: string;
  readonly channel: string;
  readonly solid: boolean | string;
  readonly sense: 'centre' | 'body';
  /** The game's own plain JSON, which snapshots keep. */
  data: Own;
  readonly isWalking: boolean;
  /** The region under its centre, if that affects its channel. */
  readonly region: Region<Data> | null;
  /** Stops or slides, transports and fires events. Returns the lock or else the first wall or actor that it met, or null. */
  move(dx: number, dy: number, options?: ActorMoveOptions): Blockage<Data, Own> | null;
  /** Lays changes over its body. Returns false, and changes nothing, if it would not fit. */
  setBody(changes: ActorBody, options?: { silent?: boolean }): boolean;
  /** Starts a walk, in place of any other, which `world.update` advances. */
  walkTo(target: Target, options?: WalkOptions): Route;
  /** Starts a walk that follows another actor, across maps too, until `stop` or until that actor is removed. */
  chase(target: Pick<Actor, 'id'>, options?: ChaseOptions): void;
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

export interface ChaseOptions extends WalkOptions {
  /** It waits while the target is in view and their centres are this near, in map pixels. The default is 0. */
  within?: number;
}

/** A contact with a wall or, with `actor`, with an actor. `surface` is then the ground where they touch. */
export interface Hit<Data extends object = RegionData, Own extends object = ActorData> extends Contact {
  actor: Actor<Data, Own> | null;
}

/** What stopped an actor: a wall, a solid `actor`, or with `region` a lock. */
export interface Blockage<Data extends object = RegionData, Own extends object = ActorData> extends Hit<Data, Own> {
  region: Region<Data> | null;
}

export interface CastOptions<Data extends object = RegionData, Own extends object = ActorData> {
  /** Which actors it can meet. The default is all of them. */
  filter?: (actor: Actor<Data, Own>) => boolean;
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
