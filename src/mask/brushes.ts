import { invalidArgument } from '../core/errors.js';
import { checkPoint, type Point } from '../core/shapes.js';

/** A circle, a capsule or a box about its centre, a polygon, a line with round ends, or the one pixel under a point. */
export type PaintShape =
  | { x: number; y: number; radius?: number; axis?: Point; width?: number; height?: number }
  | { points: readonly Point[] }
  | { from: Point; to: Point; width: number };

/** A shape in mask pixels, as the stretches that it covers on each horizontal line. */
export interface Brush {
  top: number;
  bottom: number;
  /** The left and right end of each stretch at height `y`, in pairs. A stretch holds its left end only. */
  spans(y: number): number[];
}

export function toBrush(shape: PaintShape, scale: number): Brush {
  if (typeof shape !== 'object' || shape === null) {
    throw invalidArgument('shape', shape, 'a circle, box, polygon or line');
  }
  const place = (name: string, point: Point): Point => {
    checkPoint(name, point);
    return { x: point.x / scale, y: point.y / scale };
  };
  const size = (name: string, value: unknown): number => {
    if (typeof value === 'number' && value >= 0 && value < Infinity) return value / scale;
    throw invalidArgument(`shape.${name}`, value, 'a finite number, 0 or more');
  };
  if ('points' in shape) {
    const { points } = shape;
    if (!Array.isArray(points) || points.length < 3) throw invalidArgument('shape.points', points, '3 points or more');
    return polygonBrush(points.map((point, i) => place(`shape.points[${i}]`, point)));
  }
  if ('from' in shape) {
    // Any thinner than a pixel, and a wall would have holes.
    const width = Math.max(1, size('width', shape.width));
    return lineBrush(place('shape.from', shape.from), place('shape.to', shape.to), width / 2);
  }
  const centre = place('shape', shape);
  if (shape.radius !== undefined) {
    const { x, y } = place('shape.axis', shape.axis ?? { x: 0, y: 0 });
    return lineBrush(
      { x: centre.x - x, y: centre.y - y },
      { x: centre.x + x, y: centre.y + y },
      size('radius', shape.radius),
    );
  }
  if (shape.width === undefined && shape.height === undefined) {
    return boxBrush(Math.floor(centre.x) + 0.5, Math.floor(centre.y) + 0.5, 0.5, 0.5);
  }
  return boxBrush(centre.x, centre.y, size('width', shape.width) / 2, size('height', shape.height) / 2);
}

function boxBrush(x: number, y: number, halfWidth: number, halfHeight: number): Brush {
  const span = [x - halfWidth, x + halfWidth];
  return { top: y - halfHeight, bottom: y + halfHeight, spans: () => span };
}

/** Filled by the even-odd rule. */
export function polygonBrush(points: readonly Point[]): Brush {
  return {
    top: points.reduce((least, { y }) => Math.min(least, y), Infinity),
    bottom: points.reduce((most, { y }) => Math.max(most, y), -Infinity),
    spans(y) {
      const crossings: number[] = [];
      let from = points[points.length - 1];
      for (const to of points) {
        if (from.y <= y !== to.y <= y) crossings.push(from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y));
        from = to;
      }
      return crossings.sort((a, b) => a - b);
    },
  };
}

/** Everything within `radius` of a segment. */
export function lineBrush(from: Point, to: Point, radius: number): Brush {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const ratio = radius / Math.sqrt(dx * dx + dy * dy);
  const beside = ({ x, y }: Point, side: number): Point => ({ x: x + side * dy * ratio, y: y - side * dx * ratio });
  const shaft = ratio < Infinity && polygonBrush([beside(from, 1), beside(to, 1), beside(to, -1), beside(from, -1)]);
  return {
    top: Math.min(from.y, to.y) - radius,
    bottom: Math.max(from.y, to.y) + radius,
    spans(y) {
      const ends = shaft ? shaft.spans(y) : [];
      for (const cap of [from, to]) {
        const half = Math.sqrt(radius * radius - (y - cap.y) * (y - cap.y));
        if (half >= 0) ends.push(cap.x - half, cap.x + half);
      }
      return ends.length > 0 ? [Math.min(...ends), Math.max(...ends)] : ends;
    },
  };
}

/** The first pixel whose centre is at or after `edge`, kept within `0` to `limit`. */
export function firstPixelFrom(edge: number, limit: number): number {
  return Math.max(0, Math.min(limit, Math.ceil(edge - 0.5))) | 0;
}
