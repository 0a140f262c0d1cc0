import { boundsAround, type Point } from '../../core/shapes.js';
import { type Brush, lineBrush, polygonBrush } from '../../mask/brushes.js';
import { apply, chain, corners, shift, type Transform, turn } from '../transform.js';
import type { Fields } from './fields.js';

/** An object's outline. A point has none. */
export interface Shape {
  points: readonly Point[];
  isLine: boolean;
}

/** Wide enough to hold every pixel that a line passes through. */
const LINE_RADIUS = 1;

/** From the object's own position, before it is turned. */
function readShape(object: Fields): Shape {
  for (const key of ['polygon', 'polyline']) {
    if (!object.has(key)) continue;
    const points = object.list(key, 'point').map((point) => ({ x: point.number('x'), y: point.number('y') }));
    return { points, isLine: key === 'polyline' };
  }
  const [width, height] = [object.number('width', 0), object.number('height', 0)];
  const radius = Math.min(Math.abs(width), Math.abs(height)) / 2;
  let points = corners(width, height);
  // Before Tiled 1.1, a point was a rectangle of no size.
  if (object.flag('point') || object.has('text') || (width === 0 && height === 0)) points = [];
  else if (object.flag('ellipse')) points = rounded(points, width / 2, height / 2);
  else if (object.flag('capsule')) points = rounded(points, radius * Math.sign(width), radius * Math.sign(height));
  return { points, isLine: false };
}

/** A rectangle's corners as quarter ellipses, within a fiftieth of a pixel. */
function rounded(box: Point[], radiusX: number, radiusY: number): Point[] {
  const steps = Math.min(256, 4 + Math.ceil(4 * Math.sqrt(Math.max(Math.abs(radiusX), Math.abs(radiusY)))));
  return box.flatMap((corner, quarter) => {
    const x = corner.x + (quarter === 0 || quarter === 3 ? radiusX : -radiusX);
    const y = corner.y + (quarter < 2 ? radiusY : -radiusY);
    return Array.from({ length: steps + 1 }, (_, step) => {
      const [cos, sin] = turn(90 * (quarter + 2 + step / steps));
      return { x: x + cos * radiusX, y: y + sin * radiusY };
    });
  });
}

/** Turns an object about its position on the screen, and puts it there. */
export function anchorOf(object: Fields, projection: Transform): Transform {
  const { x, y } = apply(projection, { x: object.number('x', 0), y: object.number('y', 0) });
  return chain(turn(object.number('rotation', 0)), shift(x, y));
}

/** A shape slants with an isometric grid before it is turned. */
export function placeShape(object: Fields, projection: Transform): Shape {
  const [a, b, c, d] = projection;
  return moveShape(readShape(object), chain([a, b, c, d, 0, 0], anchorOf(object, projection)));
}

export function moveShape<Moved extends Shape>(shape: Moved, transform: Transform): Moved {
  return { ...shape, points: shape.points.map((point) => apply(transform, point)) };
}

/** A shape under a pixel thick could miss every pixel's centre, so it is drawn as a line. */
export function brushesOf({ points, isLine }: Shape): Brush[] {
  const edges = (path: readonly Point[]): Brush[] => path.slice(1).map((to, i) => lineBrush(path[i], to, LINE_RADIUS));
  if (isLine || points.length < 3) return edges(points);
  const { left, top, right, bottom } = boundsAround(points);
  const area = points.reduce((sum, { x, y }, i) => {
    const next = points[(i + 1) % points.length];
    return sum + ((x - next.x) * (y + next.y - 2 * top)) / 2;
  }, 0);
  const isThin = Math.abs(area) < 0.999 * Math.max(right - left, bottom - top);
  return [polygonBrush(points), ...(isThin ? edges([...points, points[0]]) : [])];
}
