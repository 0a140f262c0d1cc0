import type { Point } from '../../core/shapes.js';
import type { RouteStatus } from '../actors/actor.js';
import type { ActorMover } from '../actors/actor-mover.js';
import type { ActorState } from '../actors/actor-state.js';
import type { Place } from '../regions/region.js';

/** An actor, as its own walk and those of its neighbours see it. */
export type Walker = ActorState & {
  readonly mover: ActorMover;
  walk: { readonly state: WalkState; readonly target?: Walker } | null;
};

/** All of a walk, as snapshots hold it. */
export interface WalkState {
  /** With `spawn`, it follows that spawn when a level patch moves it. */
  goal: Place & { spawn?: string };
  speed: number;
  avoid?: readonly string[];
  status: RouteStatus;
  /** The waypoints that are left before the next teleport, the nearest last. */
  points: Point[];
  /** The maps that the route crosses; the first is the actor's. More than one means that a teleport lies ahead. */
  maps: string[];
  /** The legs on the maps after the first, each from its spawn. */
  onward?: Point[][];
  /** Which locks were shut when the route was planned. */
  locks: string;
  stalls: number;
  isStale: boolean;
  /** Paint may have opened a way to a goal that was out of reach. */
  isHopeful?: boolean;
  /** The route starts in a wall. */
  isInWall?: boolean;
  /** Seconds before it may look for such a way. */
  retryIn?: number;
  steering?: Steering;
  chase?: Chase;
}

/** What a walk needs in order to leave its route and find it again. Solid actors and chasers have it. */
export interface Steering {
  /** Where the straight line to the next waypoint starts. */
  from: Point;
  /** The length of the route after that waypoint. */
  beyond: number;
  /** The length of the whole route that was left at its last step. */
  left: number;
  /** The length left plus `deference`, or that of someone who presses on it if that is less. The lesser has right of way. */
  precedence: number;
  /** What it adds to the length left, so as not to outrank those in front of it who have further to go. */
  deference: number;
  /** Seconds for which it keeps to the right, having met or heard of someone who comes the other way. */
  caution: number;
  /** The unit vector to the next waypoint. */
  headingX: number;
  headingY: number;
  /** Seconds until it next looks at how it is getting on. */
  reviewIn: number;
  /** The length left that it must get well under to be making headway. */
  mark: number;
  /** Seconds without headway. */
  held: number;
  /** The least length that has been left on any route, and the seconds that standing actors have barred it since then. */
  record: number;
  wasted: number;
  /** It has met a wall or a hazard since its last review. */
  hasBrushed: boolean;
  /** A chaser that has got as near as it can. */
  isResting: boolean;
  /** 1 while it spirals in to the right round those who have its goal, -1 to the left, and 0 once it has done so. */
  spiral?: number;
  /** Where an actor stands that its route goes round, so that the next detour does not lead back there. */
  plug?: Point;
}

export interface Chase {
  /** An actor's id. */
  target: string;
  within: number;
  /** Where the target came into its present square of the map. All its chasers agree on it, and so share a search. */
  beacon: Place;
  /** The target is in view, and the route is the straight line to it. */
  isDirect: boolean;
}

export function copyWalk(state: WalkState): WalkState {
  return JSON.parse(JSON.stringify(state));
}
