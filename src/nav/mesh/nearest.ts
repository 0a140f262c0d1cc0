import { clamp } from '../../core/clamp.js';
import { distanceBetween, nearestOn, type Point, pointBetween } from '../../core/shapes.js';
import type { Navmesh } from './navmesh.js';

/** A search that widens looks this far at first, in mask pixels, and then twice as far, and so on. */
const FIRST_RANGE = 0.5;

/** A place on the border of a trapezoid, and its distance from the place asked about. */
export interface Spot extends Point {
  trapezoid: number;
  distance: number;
}

export type ComponentTest = (component: number) => boolean;

/** The point of a trapezoid's border that is nearest to a place. */
export function spotOn(mesh: Navmesh, trapezoid: number, place: Point): Spot {
  let best = { x: 0, y: 0, trapezoid, distance: Infinity };
  for (let side = 0; side < 4; side++) {
    const from = mesh.vertexOf(trapezoid, side);
    const to = mesh.vertexOf(trapezoid, side + 1);
    const near = pointBetween(from, to, nearestOn(from, to, place));
    const distance = distanceBetween(near, place);
    if (distance < best.distance) best = { x: near.x, y: near.y, trapezoid, distance };
  }
  return best;
}

/** The trapezoids of the wanted components that may be within `range` of a place. */
export function trapezoidsNear(mesh: Navmesh, { x, y }: Point, range: number, isWanted: ComponentTest): Set<number> {
  const found = new Set<number>();
  for (let index = mesh.bandAt(y - range); index <= mesh.bandAt(y + range); index++) {
    const band = mesh.bands[index];
    const { starts, items } = band.buckets;
    const gap = y - clamp(y, band.bounds.top, band.bounds.bottom);
    const half = Math.sqrt(Math.max(0, range * range - gap * gap));
    for (let item = starts[band.bucketAt(x - half)], end = starts[band.bucketAt(x + half) + 1]; item < end; item++) {
      const trapezoid = mesh.firsts[index] + items[item];
      const isLevel = mesh.vertexOf(trapezoid, 0).y <= y + range && mesh.vertexOf(trapezoid, 2).y >= y - range;
      if (isLevel && isWanted(mesh.components[trapezoid])) found.add(trapezoid);
    }
  }
  return found;
}

/** The nearest spot of each of those that is within `range`, nearest first. */
export function spotsNear(mesh: Navmesh, place: Point, range: number, isWanted: ComponentTest): Spot[] {
  return Array.from(trapezoidsNear(mesh, place, range, isWanted), (trapezoid) => spotOn(mesh, trapezoid, place))
    .filter(({ distance }) => distance < range)
    .sort((a, b) => a.distance - b.distance);
}

/** The same in ever wider rings, up to `limit` beyond where the navmesh's bounds begin. */
export function* spotsOutwards(mesh: Navmesh, place: Point, limit: number, isWanted: ComponentTest): Generator<Spot[]> {
  const { left, top, right, bottom } = mesh.bounds;
  const outside = distanceBetween(place, { x: clamp(place.x, left, right), y: clamp(place.y, top, bottom) });
  for (let inner = 0, range = FIRST_RANGE; range <= limit; inner = outside + range, range *= 2) {
    const spots = spotsNear(mesh, place, outside + range, isWanted).filter(({ distance }) => distance >= inner);
    if (spots.length > 0) yield spots;
  }
}

/** Tries the borders of some spots' trapezoids a pixel at a time, for the nearest place within `limit` that is allowed. */
export function nearestAllowed(
  mesh: Navmesh,
  place: Point,
  limit: number,
  isWanted: ComponentTest,
  isAllowed: (place: Point) => boolean,
): Spot | undefined {
  let best: Spot | undefined;
  for (const { trapezoid, distance: least } of spotsNear(mesh, place, limit, isWanted)) {
    for (let side = 0; side < 4 && least < (best?.distance ?? limit); side++) {
      const [from, to] = [mesh.vertexOf(trapezoid, side), mesh.vertexOf(trapezoid, side + 1)];
      for (let step = 0, steps = Math.ceil(distanceBetween(from, to)); step < steps; step++) {
        const at = pointBetween(from, to, step / steps);
        const distance = distanceBetween(at, place);
        if (distance < (best?.distance ?? limit) && isAllowed(at)) best = { ...at, trapezoid, distance };
      }
    }
  }
  return best;
}
