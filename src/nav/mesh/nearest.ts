import { clamp } from '../../core/clamp.js';
import { distanceBetween, type Point, pointBetween } from '../../core/shapes.js';
import type { Navmesh } from './navmesh.js';
import { TRAPEZOID } from './trapezoids.js';

/** A search that widens looks this far at first, in mask pixels, and then twice as far, and so on. */
const FIRST_RANGE = 0.5;

/** A place on the border of a trapezoid, and its distance from the place asked about. */
export interface Spot extends Point {
  trapezoid: number;
  distance: number;
}

export type ComponentTest = (component: number) => boolean;

/** The point of a trapezoid's border that is nearest to a place. */
export function spotOn({ trapezoids }: Navmesh, trapezoid: number, { x, y }: Point): Spot {
  const i = trapezoid * TRAPEZOID;
  const best = { x, y, trapezoid, distance: Infinity };
  for (let side = 0; side < 4; side++) {
    // The top and bottom, then the left and right. Ends 0 and 1 are on top.
    const from = side < 2 ? 2 * side : side - 2;
    const to = side < 2 ? from + 1 : side;
    const fromX = trapezoids[i + 2 + from];
    const fromY = trapezoids[i + (from >> 1)];
    const spanX = trapezoids[i + 2 + to] - fromX;
    const spanY = trapezoids[i + (to >> 1)] - fromY;
    const fraction = clamp(((x - fromX) * spanX + (y - fromY) * spanY) / (spanX * spanX + spanY * spanY || 1), 0, 1);
    const nearX = fromX + spanX * fraction;
    const nearY = fromY + spanY * fraction;
    const distance = Math.sqrt((nearX - x) * (nearX - x) + (nearY - y) * (nearY - y));
    if (distance >= best.distance) continue;
    best.x = nearX;
    best.y = nearY;
    best.distance = distance;
  }
  return best;
}

/** The trapezoids of the wanted components that may be within `range` of a place. */
export function trapezoidsNear(mesh: Navmesh, { x, y }: Point, range: number, isWanted: ComponentTest): Set<number> {
  const { trapezoids, components } = mesh;
  const found = new Set<number>();
  for (let index = mesh.bandAt(y - range); index <= mesh.bandAt(y + range); index++) {
    const band = mesh.bands[index];
    const { starts, items } = band.buckets;
    const gap = y - clamp(y, band.bounds.top, band.bounds.bottom);
    const half = Math.sqrt(Math.max(0, range * range - gap * gap));
    for (let item = starts[band.bucketAt(x - half)], end = starts[band.bucketAt(x + half) + 1]; item < end; item++) {
      const trapezoid = mesh.firsts[index] + items[item];
      const isLevel =
        trapezoids[trapezoid * TRAPEZOID] <= y + range && trapezoids[trapezoid * TRAPEZOID + 1] >= y - range;
      if (isLevel && isWanted(components[trapezoid])) found.add(trapezoid);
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
