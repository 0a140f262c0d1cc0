import { distanceBetween, type Point } from '../core/shapes.js';
import { BAND_HEIGHT, BUCKET_WIDTH } from './mesh/band.js';
import type { Navmesh } from './mesh/navmesh.js';
import { CELL } from './mesh/slabs.js';

/** Spots whose distances differ by less than this are as near as each other, as on both sides of a wall. */
const TIE = 1e-6;
const MAX_TIES = 8;

/** A place in a mesh, and its distance from the place asked about. */
export interface Spot extends Point {
  cell: number;
  distance: number;
}

/** Visits the cells that may be within `range()` of a place, roughly from the nearest outwards, some more than once. */
export function visitCellsNear(
  mesh: Navmesh,
  { x, y }: Point,
  range: () => number,
  visit: (cell: number) => void,
): void {
  const visitBand = (index: number): boolean => {
    const band = mesh.bands[index];
    const top = mesh.top + index * BAND_HEIGHT;
    const gapY = Math.max(0, top - y, y - top - BAND_HEIGHT);
    if (!band || gapY > range()) return false;
    outwards(band.bucketAt(x), (bucket) => {
      const left = band.left + bucket * BUCKET_WIDTH;
      const gapX = Math.max(0, left - x, x - left - BUCKET_WIDTH);
      if (bucket < 0 || bucket >= band.bucketCount || gapX * gapX + gapY * gapY > range() * range()) return false;
      const { starts, items } = band.buckets;
      for (let item = starts[bucket]; item < starts[bucket + 1]; item++) visit(mesh.firstCells[index] + items[item]);
      return true;
    });
    return true;
  };
  outwards(mesh.bandAt(y), visitBand);
}

/** Steps away from `middle` on both sides in turn, and gives up on a side once `visit` is false there. */
function outwards(middle: number, visit: (index: number) => boolean): void {
  let goesUp = visit(middle);
  let goesDown = goesUp;
  for (let step = 1; goesUp || goesDown; step++) {
    goesUp &&= visit(middle + step);
    goesDown &&= visit(middle - step);
  }
}

/** The point of a cell's border that is nearest to a place, if it is nearer than `limit`. */
export function nearestOnCell({ cells }: Navmesh, cell: number, { x, y }: Point, limit: number): Spot | null {
  const i = cell * CELL;
  if (cells[i] - y >= limit || y - cells[i + 1] >= limit) return null;
  let best: Spot | null = null;
  for (let side = 0; side < 4; side++) {
    // The top and bottom, then the left and right. Ends 0 and 1 are on top.
    const from = side < 2 ? 2 * side : side - 2;
    const to = side < 2 ? from + 1 : side;
    const fromX = cells[i + 2 + from];
    const fromY = cells[i + (from >> 1)];
    const spanX = cells[i + 2 + to] - fromX;
    const spanY = cells[i + (to >> 1)] - fromY;
    const along = ((x - fromX) * spanX + (y - fromY) * spanY) / (spanX * spanX + spanY * spanY);
    const fraction = along > 0 ? Math.min(1, along) : 0;
    const nearX = fromX + spanX * fraction;
    const nearY = fromY + spanY * fraction;
    const distance = Math.sqrt((nearX - x) * (nearX - x) + (nearY - y) * (nearY - y));
    if (distance < (best ? best.distance : limit)) best = { x: nearX, y: nearY, cell, distance };
  }
  return best;
}

/** The spot of the given components that is nearest to a place outside them, and any others that are as near. */
export function nearestInComponents(mesh: Navmesh, place: Point, components: ReadonlySet<number>): Spot[] {
  // A component's number is that of one of its cells, which gives a first distance to beat.
  const [first] = components;
  let best = [nearestOnCell(mesh, first, place, Infinity) as Spot];
  const range = (): number => best[0].distance + TIE;
  visitCellsNear(mesh, place, range, (cell) => {
    const spot = components.has(mesh.components[cell]) ? nearestOnCell(mesh, cell, place, range()) : null;
    if (!spot) return;
    const isApart = (other: Spot): boolean => Math.abs(other.x - spot.x) + Math.abs(other.y - spot.y) > 1;
    if (spot.distance < best[0].distance) {
      best = [spot, ...best.filter((other) => other.distance < spot.distance + TIE && isApart(other))];
    } else if (best.length < MAX_TIES && best.every(isApart)) best.push(spot);
  });
  return best;
}

/** The nearest spot of each cell within `range` of a place, nearest first. */
export function spotsNear(mesh: Navmesh, place: Point, range: number): Spot[] {
  const spots = new Map<number, Spot>();
  visitCellsNear(
    mesh,
    place,
    () => range,
    (cell) => {
      const spot = nearestOnCell(mesh, cell, place, range);
      if (spot) spots.set(cell, spot);
    },
  );
  return [...spots.values()].sort((a, b) => a.distance - b.distance);
}

/** Tries the sides of the components' cells a pixel at a time, for the nearest spot within `limit` that `accepts` allows. */
export function nearestOnBorders(
  mesh: Navmesh,
  place: Point,
  limit: number,
  components: ReadonlySet<number>,
  accepts: (place: Point) => boolean,
): Spot[] {
  const { cells } = mesh;
  let best: Spot[] = [];
  const range = (): number => best[0]?.distance ?? limit;
  visitCellsNear(mesh, place, range, (cell) => {
    if (!components.has(mesh.components[cell]) || !nearestOnCell(mesh, cell, place, range())) return;
    const corners = [0, 1, 3, 2].map((end) => ({
      x: cells[cell * CELL + 2 + end],
      y: cells[cell * CELL + (end >> 1)],
    }));
    for (const [side, from] of corners.entries()) {
      const to = corners[(side + 1) % 4];
      for (let step = 0, steps = Math.ceil(distanceBetween(from, to)); step < steps; step++) {
        const at = { x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps };
        const distance = distanceBetween(at, place);
        if (distance < range() && accepts(at)) best = [{ ...at, cell, distance }];
      }
    }
  });
  return best;
}
