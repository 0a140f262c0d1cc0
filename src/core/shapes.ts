import { clamp } from './clamp.js';
import { invalidArgument, requireFinite } from './errors.js';
import { MAX_BODY_SIZE } from './limits.js';

export interface Point {
  x: number;
  y: number;
}

/** A circle (`radius`), a capsule (`radius` and `axis`), a box (`width` and `height`) or a point (none of them). */
export interface BodyShape {
  radius?: number;
  /** A capsule's round ends are centred this far to either side of its own centre. */
  axis?: Point;
  width?: number;
  height?: number;
  /** Which surfaces stop it. The default is `ground`. */
  channel?: string;
}

/** A shape whose centre is at `x`, `y`. Plain data: any object with these fields will do. */
export interface Body extends Point, BodyShape {}

/** In whole mask pixels unless stated; `right` and `bottom` are exclusive. */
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

/** How far apart two bounds are, along the axis on which they are furthest apart. Negative if they overlap. */
export function gapBetween(a: Bounds, b: Bounds): number {
  return Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
}

export function boundsAround(points: readonly Point[]): Bounds {
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    bounds.left = Math.min(bounds.left, x);
    bounds.top = Math.min(bounds.top, y);
    bounds.right = Math.max(bounds.right, x);
    bounds.bottom = Math.max(bounds.bottom, y);
  }
  return bounds;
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
export function checkShape(name: string, { radius, axis, width, height }: BodyShape): void {
  if (radius !== undefined) {
    checkExtent(name, 'radius', radius, 0, MAX_BODY_SIZE / 2);
    if (axis != null) checkAxis(`${name}.axis`, axis, radius);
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

export function checkAxis(name: string, axis: Point, radius: number): void {
  checkPoint(name, axis);
  const most = MAX_BODY_SIZE / 2 - radius;
  if (lengthOf(axis) > most) throw invalidArgument(`The length of ${name}`, lengthOf(axis), `at most ${most}`);
}

export function lengthOf({ x, y }: Point): number {
  return Math.sqrt(x * x + y * y);
}

export function distanceBetween(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

export function pointBetween(from: Point, to: Point, fraction: number): Point {
  return { x: from.x + (to.x - from.x) * fraction, y: from.y + (to.y - from.y) * fraction };
}

/** The fraction of the way along a segment that is nearest to a place. */
export function nearestOn(from: Point, to: Point, { x, y }: Point): number {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  return clamp(((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
}

/** A copy of the fields that give a body its shape, and of no others. */
export function shapeOf({ radius, axis, width, height }: BodyShape): BodyShape {
  if (radius === undefined) return width === undefined ? {} : { width, height };
  return axis == null ? { radius } : { radius, axis: { x: axis.x, y: axis.y } };
}

/** The radius that paths and the validator plan for: a capsule may turn, so it counts as the circle round it. */
export function turningRadius({ radius, axis }: BodyShape): number | undefined {
  return radius === undefined || axis == null ? radius : radius + lengthOf(axis);
}

function checkExtent(name: string, field: string, value: number | undefined, least: number, most: number): void {
  if (typeof value === 'number' && value >= least && value <= most) return;
  throw invalidArgument(`${name}.${field}`, value, `a number ${least > 0 ? 'above 0, up' : 'from 0'} to ${most}`);
}
