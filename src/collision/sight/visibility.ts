import { invalidArgument } from '../../core/errors.js';
import { checkPoint, lengthOf, type Point } from '../../core/shapes.js';
import { checkMask, type Mask } from '../../mask/mask.js';
import { snapToEdge } from '../../mask/traversal.js';
import { OUTSIDE } from '../../palette/surface.js';
import { wallBitsOf } from '../wall-bits.js';
import { ALL_ROUND, type Sector, sectorsOf } from './cone.js';
import { Fan, SAME_PLACE } from './fan.js';
import { ShadowCaster } from './shadows.js';

export interface VisibilityOptions {
  /** How far the eye sees. By default, and at `Infinity`, it sees past the furthest corner of the map. */
  radius?: number;
  /** The middle of a cone, as a vector of any length. Without it the eye sees all round. */
  direction?: Point;
  /** The cone's whole width, in radians. The default is a right angle. */
  angle?: number;
  /** The default is `sight`. */
  channel?: string;
}

/** The polygon that an eye sees, clockwise on the screen. It has no points if the eye is inside a wall. */
export function visibility(mask: Mask, eye: Point, options?: VisibilityOptions): Point[] {
  checkMask(mask);
  checkPoint('eye', eye);
  const { radius = Infinity, direction, angle = Math.PI / 2, channel = 'sight' } = options ?? {};
  if (!(typeof radius === 'number' && radius >= 0)) throw invalidArgument('radius', radius, 'a number, 0 or more');
  const sectors = sectorsFor(direction, angle);
  const bits = wallBitsOf(mask, channel);
  const { scale, grid } = mask;
  const { width, height } = grid;
  const [x, y] = [eye.x, eye.y].map((at) => (scale === 1 ? at : snapToEdge(at / scale)));
  if (bits.blockers[OUTSIDE] && !(x >= 0 && y >= 0 && x <= width && y <= height)) return [];

  const toCorner = { x: Math.max(x, width - x), y: Math.max(y, height - y) };
  const farthest = radius < Infinity ? radius / scale : 1.01 * lengthOf(toCorner);
  const within = (at: number, size: number): number => Math.max(-1, Math.min(size + 1, at)) | 0;
  // Sides that block are left to the fan. Open ones keep their rim, which stands for all beyond it.
  const rim = bits.blockers[OUTSIDE];
  const range = {
    left: Math.max(rim - 1, within(Math.floor(x - farthest) - 1, width)),
    top: within(Math.floor(y - farthest) - 1, height),
    right: Math.min(width + 1 - rim, within(Math.ceil(x + farthest) + 1, width)),
    bottom: within(Math.ceil(y + farthest) + 1, height),
  };
  bits.refresh(range);
  const centre = { x: eye.x, y: eye.y };
  const sides = bits.blockers[OUTSIDE] ? { left: -x, right: width - x } : null;
  const caster = new ShadowCaster(bits, range, { x, y }, new Fan(centre, farthest, scale, sides));
  const edges = sectors.map((sector) => caster.cast(sector));
  return joinUp(sectors === ALL_ROUND ? edges : [[centre], ...edges]);
}

function sectorsFor(direction: Point | undefined, angle: number): readonly Sector[] {
  if (!(typeof angle === 'number' && angle >= 0 && angle <= 2 * Math.PI + 1e-6)) {
    throw invalidArgument('angle', angle, 'the width of the cone in radians, from 0 to 2π');
  }
  if (direction === undefined) return ALL_ROUND;
  checkPoint('direction', direction);
  if (direction.x === 0 && direction.y === 0) {
    throw invalidArgument('The length of direction', 0, 'the way that the eye faces, or no direction to see all round');
  }
  return angle < 2 * Math.PI - 1e-9 ? sectorsOf(direction, angle) : ALL_ROUND;
}

/** Makes one polygon of its parts, with no point twice where they meet. */
function joinUp(parts: Point[][]): Point[] {
  const edges = parts.filter((edge) => edge.length > 0);
  let end = edges.at(-1)?.at(-1) as Point;
  for (const edge of edges) {
    const isRepeated = Math.abs(edge[0].x - end.x) + Math.abs(edge[0].y - end.y) < SAME_PLACE;
    end = edge[edge.length - 1];
    if (isRepeated) edge.shift();
  }
  const points = ([] as Point[]).concat(...edges);
  return points.length < 3 ? [] : points;
}
