import { checkPoint, type Point } from '../core/shapes.js';
import { checkMask, type Mask } from '../mask/mask.js';
import { Ray } from '../mask/ray.js';
import type { Surface } from '../palette/surface.js';
import { wallsOf } from './walls.js';

export interface RayHit<Name extends string = string> {
  /** Where the ray meets the pixel's edge. */
  x: number;
  y: number;
  distance: number;
  surface: Surface<Name | 'outside'>;
}

export interface RayOptions {
  /** The default is `sight`. */
  channel?: string;
}

const ray: Ray = /* @__PURE__ */ new Ray();

/** The first blocking pixel on the way from one place to another, or null. */
export function raycast<Name extends string>(
  mask: Mask<Name>,
  from: Point,
  to: Point,
  options?: RayOptions,
): RayHit<Name> | null {
  checkMask(mask);
  checkPoint('from', from);
  checkPoint('to', to);
  const { scale } = mask;
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  ray.x = from.x / scale;
  ray.y = from.y / scale;
  ray.dx = dx / scale;
  ray.dy = dy / scale;
  if (!ray.cast(wallsOf(mask, options?.channel ?? 'sight').clearance)) return null;
  const runX = dx * ray.t;
  const runY = dy * ray.t;
  return {
    x: onEdge(from.x + runX, dx, ray.column, scale),
    y: onEdge(from.y + runY, dy, ray.row, scale),
    distance: Math.sqrt(runX * runX + runY * runY),
    surface: mask.lookup[ray.surface],
  };
}

/** Takes the rounding error out of a coordinate that lies on the near edge of the pixel hit. */
function onEdge(at: number, direction: number, pixel: number, scale: number): number {
  const edge = (direction < 0 ? pixel + 1 : pixel) * scale;
  return Math.abs(at - edge) < 1e-9 ? edge : at;
}
