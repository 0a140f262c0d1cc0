import { invalidArgument, requireFinite } from './errors.js';
import { MAX_BODY_SIZE } from './limits.js';

export interface Point {
  x: number;
  y: number;
}

/** A circle (`radius`), a box (`width` and `height`) or a point (neither). */
export interface BodyShape {
  radius?: number;
  width?: number;
  height?: number;
  /** Which surfaces stop it. The default is `ground`. */
  channel?: string;
}

/** A shape whose centre is at `x`, `y`. Plain data: any object with these fields will do. */
export interface Body extends Point, BodyShape {}

/** Whole mask pixels; `right` and `bottom` are exclusive. */
export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The smallest bounds that hold both. */
export function unite(a: Bounds, b: Bounds): Bounds {
  const [left, top] = [Math.min(a.left, b.left), Math.min(a.top, b.top)];
  return { left, top, right: Math.max(a.right, b.right), bottom: Math.max(a.bottom, b.bottom) };
}

/** RGBA bytes, as in `ImageData`. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

export function checkPoint(name: string, point: Point): void {
  if (typeof point !== 'object' || point === null) throw invalidArgument(name, point, 'an object with x and y');
  if (Number.isFinite(point.x) && Number.isFinite(point.y)) return;
  requireFinite(`${name}.x`, point.x);
  requireFinite(`${name}.y`, point.y);
}

/** A radius wins over a width and height, because engines' circle objects carry all three. */
export function checkShape(name: string, { radius, width, height }: BodyShape): void {
  if (radius !== undefined) {
    checkExtent(name, 'radius', radius, 0, MAX_BODY_SIZE / 2);
  } else if (width !== undefined || height !== undefined) {
    const least = width === 0 && height === 0 ? 0 : Number.MIN_VALUE;
    checkExtent(name, 'width', width, least, MAX_BODY_SIZE);
    checkExtent(name, 'height', height, least, MAX_BODY_SIZE);
  }
}

export function checkBody(name: string, body: Body): void {
  checkPoint(name, body);
  checkShape(name, body);
}

function checkExtent(name: string, field: string, value: number | undefined, least: number, most: number): void {
  if (typeof value === 'number' && value >= least && value <= most) return;
  throw invalidArgument(`${name}.${field}`, value, `a number ${least > 0 ? 'above 0, up' : 'from 0'} to ${most}`);
}
