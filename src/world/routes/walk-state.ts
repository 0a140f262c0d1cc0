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

/** All of a walk, as snapshots hold it. A new one has yet to be planned. */
export class WalkState {
  /** With `spawn`, it follows that spawn when a level patch moves it. */
  goal: Place & { spawn?: string } = { map: '', x: 0, y: 0 };
  speed = 0;
  avoid?: readonly string[] = undefined;
  status: RouteStatus = 'found';
  /** The waypoints that are left before the next teleport, the nearest last. */
  points: Point[] = [];
  /** The maps that the route crosses; the first is the actor's. More than one means that a teleport lies ahead. */
  maps: string[] = [];
  /** The legs on the maps after the first, each from its spawn. */
  onward?: Point[][] = undefined;
  /** Which locks were shut when the route was planned. */
  locks = '';
  stalls = 0;
  isStale = true;
  /** Paint may have opened a way to a goal that was out of reach. */
  isHopeful?: boolean = undefined;
  /** Seconds before it may look for such a way. */
  retryIn?: number = undefined;
  /** The route starts in a wall. */
  isInWall?: boolean = undefined;
  steering?: Steering = undefined;
  chase?: Chase = undefined;
}

/** What a walk needs in order to leave its route and find it again. Solid actors and chasers have it. */
export class Steering {
  /** Where the straight line to the next waypoint starts. */
  from: Point = { x: 0, y: 0 };
  /** The length of the route after that waypoint. */
  beyond = 0;
  /** The length of the whole route that was left at its last step. */
  left = 0;
  /** The length left plus `deference`, or that of someone who presses on it if that is less. The lesser has right of way. */
  precedence = 0;
  /** What it adds to the length left, so as not to outrank those in front of it who have further to go. */
  deference = 0;
  /** Seconds for which it keeps to the right, having met or heard of someone who comes the other way. */
  caution = 0;
  /** The unit vector to the next waypoint. */
  headingX = 0;
  headingY = 0;
  /** Seconds until it next looks at how it is getting on. */
  reviewIn = 0;
  /** The length left that it must get well under to be making headway. */
  mark = 0;
  /** Seconds without headway. */
  held = 0;
  /** The least length that has been left on any route, and the seconds that standing actors have barred it since then. */
  record = 0;
  wasted = 0;
  /** It has met a wall or a hazard since its last review. */
  hasBrushed = false;
  /** A chaser that has got as near as it can. */
  isResting = false;
  /** 1 while it spirals in to the right round those who have its goal, -1 to the left, and 0 once it has done so. */
  spiral?: number = undefined;
  /** Where an actor stands that its route goes round, so that the next detour does not lead back there. */
  plug?: Point = undefined;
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

/** JSON leaves out what is undefined. With those keys back in their places, later snapshots are the same text too. */
export function reviveWalk(saved: WalkState): WalkState {
  const state = Object.assign(new WalkState(), copyWalk(saved));
  state.steering &&= Object.assign(new Steering(), state.steering);
  return state;
}
