import { fits } from '../collision/fits.js';
import { move } from '../collision/move.js';
import type { Body, BodyShape, Point } from '../core/shapes.js';
import { resize } from '../geometry/sizes.js';
import type { Mask } from '../mask/mask.js';
import { traversePixels } from '../mask/traverse.js';
import { type Areas, layersAt, OPEN, type QueryFilter } from './areas.js';
import type { Space } from './space.js';
import { SAME_LENGTH } from './tolerances.js';

// An end of a path may lie just off the navmesh: in a stair notch, or against a corner or a lock. There the mover decides.

/** Towards the eight pixels round one, the four beside it first. */
export const DIRECTIONS: readonly number[][] = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, 1],
  [-1, -1],
  [1, -1],
  [-1, 1],
];

/** Who asks for ways, through which space and under which filter. */
export interface Asker {
  mask: Mask;
  shape: BodyShape;
  space: Space;
  areas: Areas;
  filter: QueryFilter;
}

/** The start or the goal of a path. Places are in mask pixels. */
export interface End {
  asker: Asker;
  place: Point;
  isGoal: boolean;
  /** The layers of the areas that it stands in. */
  own: number;
}

/** Whether the mover takes a body straight to a place, in map pixels. */
export function canStep(mask: Mask, body: Body, { x, y }: Point): boolean {
  // A move from inside a wall would first search for a way out.
  return fits(mask, body) && !move(mask, body, x - body.x, y - body.y, { slide: false });
}

/** A capsule leaves its start as it lies, but may have turned any way by its goal. */
export function bodyAt({ asker: { shape, mask }, isGoal }: End, { x, y }: Point): Body {
  const { radius, axis, width, height, channel } = isGoal ? resize(shape) : shape;
  return { x: x * mask.scale, y: y * mask.scale, radius, axis, width, height, channel };
}

/** The cost of a straight step away from an end, or Infinity unless the mover itself can make it. */
export function costOfStep(end: End, near: Point, far: Point): number {
  const { asker, isGoal } = end;
  const [from, to] = isGoal ? [far, near] : [near, far];
  const isFree = canStep(asker.mask, bodyAt(end, from), bodyAt(end, to)) && !entersClosed(end, near, far);
  return isFree ? asker.space.ground.costOf(from, to, !isGoal, isGoal) : Infinity;
}

/** Drops the first bend of a way from an end, if the mover can do without it at no more cost. */
export function straighten(end: End, way: Point[]): Point[] {
  const [from, by, to] = way;
  const { ground, isCareful } = end.asker.space;
  const bent = ground.costOf(from, by, true) + ground.costOf(by, to);
  if (!isCareful && costOfStep(end, from, to) <= bent + SAME_LENGTH) way.splice(1, 1);
  return way;
}

/** The places a pixel from an end that lead away from avoided ground beside it. */
export function sidesteps(end: End): Point[] {
  const { x, y } = end.place;
  const { ground } = end.asker.space;
  return (ground.isAvoidedAt(end.place) ? [] : DIRECTIONS)
    .filter(([dx, dy]) => ground.isAvoidedAt({ x: x - dx, y: y - dy }))
    .map(([dx, dy]) => ({ x: x + dx, y: y + dy }))
    .filter((place) => !ground.isAvoidedAt(place) && costOfStep(end, end.place, place) < Infinity);
}

/** What the end stands in may be left, but nothing closed is entered, and no platform, which lets the mover up. */
function entersClosed({ asker: { mask, shape, space, areas, filter }, own }: End, near: Point, far: Point): boolean {
  const { grid, palette } = mask;
  const platforms = palette.platforms(shape.channel ?? 'ground');
  if (!(platforms || space.hasHazards || space.areaGraph.hasAreas)) return false;
  let isLeaving = true;
  return !traversePixels(grid, near, far, (x, y) => {
    const layers = filter({ x, y }) === OPEN ? 0 : layersAt(grid, areas, { x, y });
    const isOpen = layers === 0 && !platforms?.[grid.at(x, y)];
    isLeaving &&= !isOpen && (layers & ~own) === 0;
    return isOpen || isLeaving;
  });
}
