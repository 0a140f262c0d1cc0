import FlatQueue from 'flatqueue';
import { fits } from '../../collision/fits.js';
import { move } from '../../collision/move.js';
import { nearestFit } from '../../collision/nearest-fit.js';
import { fractionToWall } from '../../collision/raycast.js';
import { distanceBetween, type Point } from '../../core/shapes.js';
import type { Mask } from '../../mask/mask.js';
import { snapToEdge } from '../../mask/traversal.js';
import { findPath } from '../../nav/find-path.js';
import type { ActorState } from '../actors/actor-state.js';

/** The compass, in the order in which snapshots hold it. The first four are along the axes. */
const STEP_X = [1, 0, -1, 0, 1, -1, -1, 1];
const STEP_Y = [0, 1, 0, -1, 1, 1, -1, -1];
/** How far a snapshot looks for walls, in mask pixels. */
const RANGE = 128;
const NO_WALL = -1;
/** How many mask pixels are searched for a place where a body fits. */
const MAX_SEARCHED = 65_536;

/** The walls round a place, and all that they depend on. */
export interface Survey extends Point {
  mask: Mask;
  channel: string;
  walls: readonly number[];
}

/**
 * How many steps of a map pixel it is to a wall of the unpainted map, for each point of the compass. Once a patch has
 * buried the actor, nothing else tells which side of the wall it was on.
 */
export function wallsAround(actor: ActorState & { survey?: Survey }): readonly number[] {
  const { x, y, channel, survey } = actor;
  const { mask } = actor.liveMap.layout;
  if (survey?.x === x && survey.y === y && survey.channel === channel && survey.mask === mask) return survey.walls;
  const range = RANGE * mask.scale;
  const walls = STEP_X.map((stepX, i) => {
    const fraction = fractionToWall(mask, channel, actor, { x: x + stepX * range, y: y + STEP_Y[i] * range });
    return fraction === null ? NO_WALL : Math.floor(snapToEdge(fraction * RANGE) * mask.scale);
  });
  actor.survey = { x, y, channel, mask, walls };
  return walls;
}

/**
 * Where an actor in a wall should go: to the nearest floor that joins its centre, or else that it could see when `walls`
 * were measured. If all of that is gone, a spawn is safer than whatever lies behind the nearest wall. With no word of its
 * side, floor from which a spawn can be reached is better than floor that is sealed off.
 */
export function findFloor(actor: ActorState, walls?: readonly number[]): Point | null {
  const { body, channel } = actor;
  const { mask, spawns } = actor.liveMap;
  const near = searchFrom(actor, [actor]);
  if (near) return near;
  const free = Object.values(spawns).filter((spawn) => fits(mask, { ...body, ...spawn }));
  free.sort((a, b) => distanceBetween(a, actor) - distanceBetween(b, actor));
  const isJoined = (place: Point): boolean =>
    free.length === 0 || free.some((spawn) => findPath(mask, { ...place, channel }, spawn).status === 'found');
  const floor = walls?.some(Boolean)
    ? (searchFrom(actor, floorInView(actor, walls)) ?? free[0])
    : searchFrom(
        actor,
        floorInView(
          actor,
          STEP_X.map(() => RANGE * mask.scale),
        ).filter(isJoined),
      );
  return floor ?? nearestFit(mask, actor);
}

/** The middles of the pixels at which lines that used to be clear come out of today's walls. Paint is as it was then. */
function floorInView({ x, y, senses, liveMap }: ActorState, walls: readonly number[]): Point[] {
  const { mask, layout } = liveMap;
  const { grid, scale } = mask;
  const places: Point[] = [];
  for (const [i, stepX] of STEP_X.entries()) {
    const steps = walls[i] === NO_WALL ? Infinity : walls[i] / scale;
    for (let step = 0, wasBlocked = 1; step < RANGE + grid.width + grid.height; step++) {
      const [column, row] = [Math.floor(x / scale + stepX * step), Math.floor(y / scale + STEP_Y[i] * step)];
      const surface = grid.at(column, row);
      const isBlocked = senses.blockers[surface];
      if (surface === layout.mask.grid.at(column, row) ? step >= steps : isBlocked) break;
      if (wasBlocked && !isBlocked) places.push(layout.placeOf(column, row));
      wasBlocked = isBlocked;
    }
  }
  return places;
}

/** Spreads over the floor from some places, by the shortest way from the actor, until it fits. Then slides it back. */
function searchFrom(actor: ActorState, seeds: readonly Point[]): Point | null {
  const { liveMap, body } = actor;
  const { mask, crowd } = liveMap;
  const { grid, scale } = mask;
  const own = liveMap.regionAt(actor.x, actor.y);
  // Conditions may read state that the game has yet to restore, so every lock that the actor is not in counts as shut.
  const isLocked = ({ x, y }: Point): boolean => {
    const region = liveMap.regionAt(x, y);
    return region?.when !== undefined && region !== own && region.surface.affects.includes(body.channel);
  };
  const isFree = (place: Point): boolean => crowd.isVacant(actor, place) && !isLocked(place);
  const queue = new FlatQueue<Point & { cost: number }>();
  const seen = new Set<string>();
  const add = (x: number, y: number, cost: number): void => {
    const isOpen = !actor.senses.blockers[grid.at(x, y)] && seen.size < seen.add(`${x} ${y}`).size;
    if (isOpen && !isLocked(liveMap.layout.placeOf(x, y))) queue.push({ x, y, cost }, cost);
  };
  for (const seed of seeds) add(Math.floor(seed.x / scale), Math.floor(seed.y / scale), distanceBetween(seed, actor));
  for (let pixel = queue.pop(); pixel && seen.size < MAX_SEARCHED; pixel = queue.pop()) {
    // The middle of a corridor is on a pixel's middle or on its edge.
    for (let i = 0; i < 4; i++) {
      const trial = { ...body, x: (pixel.x + (i & 1 ? 0 : 0.5)) * scale, y: (pixel.y + (i & 2 ? 0 : 0.5)) * scale };
      if (!fits(mask, trial) || !isFree(trial)) continue;
      const slid = { ...trial };
      move(mask, slid, actor.x - trial.x, actor.y - trial.y, { nudge: 0 });
      return isFree(slid) ? slid : trial;
    }
    for (let i = 0; i < 4; i++) add(pixel.x + STEP_X[i], pixel.y + STEP_Y[i], pixel.cost + scale);
  }
  return null;
}
