import { checkPoint, type Point } from '../core/shapes.js';
import { Clearance } from '../mask/clearance.js';
import { checkMask, type Mask } from '../mask/mask.js';
import { Ray } from '../mask/ray.js';
import { CORNER_TOLERANCE, snapToEdge } from '../mask/traversal.js';
import { OUTSIDE, type Surface } from '../palette/surface.js';
import { Slope } from './sight/slope.js';
import { type Walls, wallsOf } from './walls.js';

export interface RayHit<Name extends string = string> {
  /** Where the ray meets the pixel's edge. */
  x: number;
  y: number;
  distance: number;
  surface: Surface<Name | 'outside'>;
  /** A unit vector that points out of the wall as it was drawn, and against the ray. */
  normalX: number;
  normalY: number;
  /** The middle of the pixel that was hit. */
  pixelX: number;
  pixelY: number;
}

export interface RayOptions {
  /** The default is `sight`. */
  channel?: string;
}

/** A hit further than this from a pixel's corner plainly lies on the side that the ray crossed last. */
const NEAR_CORNER = 1e-5;

const ray: Ray = /* @__PURE__ */ new Ray();
const slope: Slope = /* @__PURE__ */ new Slope();

/** The first blocking pixel on the way from one place to another, or null. To bounce, pass a hit as `from`. */
export function raycast<Name extends string>(
  mask: Mask<Name>,
  from: Point | RayHit<Name>,
  to: Point,
  options?: RayOptions,
): RayHit<Name> | null {
  checkMask(mask);
  checkPoint('from', from);
  checkPoint('to', to);
  const walls = wallsOf(mask, options?.channel ?? 'sight');
  const clearance = aim(mask, walls, from, to);
  if (!ray.cast(clearance)) return null;
  if ('pixelX' in from && liftOffStairs(walls, from) && !ray.cast(clearance)) return null;
  return describeHit(mask, walls, from);
}

/** How much of the way lies before `raycast`'s hit, or null. It needs no outline, nor the code that finds a normal. */
export function fractionToWall(mask: Mask, channel: string, from: Point, to: Point): number | null {
  return ray.cast(aim(mask, wallsOf(mask, channel), from, to)) ? ray.fraction : null;
}

/** Sets the ray's ends, and returns what to cast it on. */
function aim({ scale }: Mask, walls: Walls, from: Point, to: Point): Clearance {
  // A start on a pixel's edge, such as a hit, must be there again after the division.
  ray.x = scale === 1 ? from.x : snapToEdge(from.x / scale);
  ray.y = scale === 1 ? from.y : snapToEdge(from.y / scale);
  ray.toX = scale === 1 ? to.x : to.x / scale;
  ray.toY = scale === 1 ? to.y : to.y / scale;
  walls.clearance ??= new Clearance(walls.grid, walls.blockers);
  return walls.clearance;
}

function describeHit<Name extends string>(mask: Mask<Name>, walls: Walls, from: Point): RayHit<Name> {
  const { scale, grid } = mask;
  const { fraction, column, row, isAcross } = ray;
  const surface = grid.at(column, row);
  const isAtStart = fraction === 0;
  const dx = ray.toX - ray.x;
  const dy = ray.toY - ray.y;
  const x = ray.x + dx * fraction;
  const y = ray.y + dy * fraction;
  const toEdgeX = Math.floor(x + 0.5) - x;
  const toEdgeY = Math.floor(y + 0.5) - y;
  slope.dx = dx;
  slope.dy = dy;

  if (!isAtStart && Math.abs(toEdgeX) + Math.abs(toEdgeY) > NEAR_CORNER) {
    const faceX = (+(dx < 0) - +(dx > 0)) & -isAcross;
    const faceY = (+(dy < 0) - +(dy > 0)) & (isAcross - 1);
    slope.x = x + toEdgeX * isAcross;
    slope.y = y + toEdgeY * (1 - isAcross);
    slope.normalX = faceX;
    slope.normalY = faceY;
    // The map's edge is straight, whatever stairs lean on it.
    if (surface !== OUTSIDE) slope.findAt(walls.outline, 2 * column + 1 + faceX, 2 * row + 1 + faceY);
  } else {
    slope.x = snapToEdge(x);
    slope.y = snapToEdge(y);
    if (findFace(walls) && surface !== OUTSIDE) slope.find(walls.outline);
  }
  const runX = slope.x * scale - from.x;
  const runY = slope.y * scale - from.y;
  return {
    x: isAtStart ? from.x : slope.x * scale,
    y: isAtStart ? from.y : slope.y * scale,
    distance: isAtStart ? 0 : Math.sqrt(runX * runX + runY * runY),
    surface: mask.lookup[surface],
    normalX: slope.normalX,
    normalY: slope.normalY,
    pixelX: ((isAtStart ? startPixel(x, column, grid.width) : column) + 0.5) * scale,
    pixelY: ((isAtStart ? startPixel(y, row, grid.height) : row) + 0.5) * scale,
  };
}

/** The true pixel, even off the map, where a traversal knows only which side it is on. */
function startPixel(at: number, pixel: number, size: number): number {
  return pixel < 0 ? Math.min(pixel, Math.floor(at)) : pixel < size ? pixel : Math.floor(at);
}

/**
 * Gives `slope` the normal of the pixel's own face, for a hit at a corner or at the start. False for a ray that starts
 * inside a wall, which just faces back.
 */
function findFace({ grid, blockers }: Walls): boolean {
  const { x, y, dx, dy } = slope;
  const [signX, signY] = [Math.sign(dx), Math.sign(dy)];
  let faceX = Math.abs(x - Math.round(x)) <= 2 * CORNER_TOLERANCE ? signX : 0;
  let faceY = Math.abs(y - Math.round(y)) <= 2 * CORNER_TOLERANCE ? signY : 0;
  if (!((faceX || faceY) && x >= 0 && y >= 0 && x <= grid.width && y <= grid.height)) {
    const length = Math.sqrt(dx * dx + dy * dy);
    const isAimed = length > 0 && length < Infinity;
    slope.normalX = isAimed ? 0 - dx / length : 0;
    slope.normalY = isAimed ? 0 - dy / length : -1;
    return false;
  }
  let size = 1;
  if (faceX && faceY) {
    // At a corner of pixels, a wall on one side only is flat. With both or neither, it is the wall's own corner.
    const column = Math.floor(x + signX / 2);
    const row = Math.floor(y + signY / 2);
    const isUpright = blockers[grid.at(column, row - signY)];
    if (isUpright === blockers[grid.at(column - signX, row)]) size = Math.SQRT1_2;
    else if (isUpright) faceY = 0;
    else faceX = 0;
  }
  slope.normalX = 0 - faceX * size;
  slope.normalY = 0 - faceY * size;
  return true;
}

/** Lifts a ray that leaves an earlier hit onto the slope as drawn, if it was caught in the stairs under that slope. */
function liftOffStairs({ grid, outline }: Walls, { normalX, normalY }: RayHit): boolean {
  const start = { x: ray.x, y: ray.y };
  const end = { x: ray.toX, y: ray.toY };
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  if (!(dx * normalX + dy * normalY > 0)) return false;
  Object.assign(slope, start, { dx: -dx, dy: -dy, normalX, normalY });
  const isOnMap = start.x >= 0 && start.y >= 0 && start.x <= grid.width && start.y <= grid.height;
  if (!(isOnMap && slope.find(outline))) return false;
  if (slope.depthOf({ x: ray.x + dx * ray.fraction, y: ray.y + dy * ray.fraction }) < -CORNER_TOLERANCE) return false;
  const [lift, endLift] = [start, end].map((place) => Math.max(0, slope.depthOf(place) + 4 * CORNER_TOLERANCE));
  ray.x += lift * slope.normalX;
  ray.y += lift * slope.normalY;
  ray.toX += endLift * slope.normalX;
  ray.toY += endLift * slope.normalY;
  return true;
}
