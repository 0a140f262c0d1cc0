import { invalidArgument } from '../../core/errors.js';
import type { Point } from '../../core/shapes.js';
import { checkMask, type Mask } from '../../mask/mask.js';
import { wallBitsOf } from '../wall-bits.js';
import { RunEdges } from './edges.js';
import { simplifyRings } from './simplify.js';

/** One piece of wall. No ring repeats its first point at the end. */
export interface WallPolygon {
  /** Its outline, clockwise on the screen. */
  points: Point[];
  /** The outline of each open place in it, anticlockwise. */
  holes: Point[][];
}

export interface TraceOptions {
  /** The default is `ground`. */
  channel?: string;
  /** How far a ring may stray from the pixels' edges, in map pixels. The default is 1. */
  tolerance?: number;
}

/** Below this tolerance, in mask pixels, no stairs can be made a slope, so the rings are left exact. */
const LEAST_TOLERANCE = 0.5;
/** How far each side of a shared corner moves along both axes, in mask pixels. A power of two keeps the sums exact. */
const BRIDGE = 1 / 8;

/** The walls as simple rings that never cross, for a physics engine. What lies off the map is left out. */
export function traceWalls(mask: Mask, options?: TraceOptions): WallPolygon[] {
  checkMask(mask);
  const { channel = 'ground', tolerance = 1 } = options ?? {};
  if (!(Number.isFinite(tolerance) && tolerance >= 0)) {
    throw invalidArgument('tolerance', tolerance, 'a finite number, 0 or more');
  }
  const { scale, grid } = mask;
  const isExact = tolerance / scale < LEAST_TOLERANCE;
  const walls = collectPolygons(new RunEdges(wallBitsOf(mask, channel), isExact ? 0 : BRIDGE), isExact);
  const rings = walls.flatMap(({ points, holes }) => [points, ...holes]);
  if (!isExact) simplifyRings(rings, grid, tolerance / scale, BRIDGE * Math.SQRT2);
  for (const point of scale === 1 ? [] : rings.flat()) {
    point.x *= scale;
    point.y *= scale;
  }
  return walls;
}

function collectPolygons(edges: RunEdges, mayTouch: boolean): WallPolygon[] {
  const walls: WallPolygon[] = [];
  const owners = new Int32Array(edges.next.length).fill(-1);
  for (let first = 0; first < owners.length; first++) {
    if (owners[first] >= 0) continue;
    // In reading order, a wall is first met where a run starts, and a hole where a run of the wall round it ends.
    const owner = first & 1 ? owners[first - 1] : walls.push({ points: [], holes: [] }) - 1;
    const corners: Point[] = [];
    for (let edge = first; owners[edge] < 0; edge = edges.next[edge]) {
      owners[edge] = owner;
      edges.addCorners(edge, corners);
    }
    // The first corner is the top left one, so the ring that keeps it is the outermost.
    for (const loop of mayTouch ? cutLoops(corners) : []) walls[owner].holes.push(loop);
    if (first & 1) walls[owner].holes.push(corners);
    else walls[owner].points = corners;
  }
  return walls;
}

/** Wherever a ring comes back to a corner, takes out the loop between the two visits. Each is a hole. */
function cutLoops(ring: Point[]): Point[][] {
  const loops: Point[][] = [];
  const places = new Map<number, number>();
  const keyOf = ({ x, y }: Point): number => y * 65_536 + x;
  for (const corner of ring.splice(0)) {
    const earlier = places.get(keyOf(corner));
    if (earlier !== undefined) {
      const loop = ring.splice(earlier);
      for (const point of loop) places.delete(keyOf(point));
      loops.push(loop);
    }
    places.set(keyOf(corner), ring.push(corner) - 1);
  }
  return loops;
}
