import { MAX_BODY_SIZE } from '../core/limits.js';
import { type Body, type BodyShape, checkAxis, checkPoint, checkShape, type Point } from '../core/shapes.js';
import { UNSET } from '../core/unset.js';
import * as tolerances from './tolerances.js';

const POINT_HALF = tolerances.POINT_HALF;
const SWEEP_SLACK = tolerances.SWEEP_SLACK;
const MAX_USUAL_SIZE = MAX_BODY_SIZE / 2;

/**
 * A body in mask pixels. Every shape is a core, which is a rectangle at any angle, grown by a radius: a box has no radius,
 * a circle has no core, and a capsule's core has no breadth.
 */
export class Collider {
  x: number = UNSET;
  y: number = UNSET;
  /** The direction of the core's length. */
  unitX: number = UNSET;
  unitY: number = UNSET;
  halfLength: number = UNSET;
  halfBreadth: number = UNSET;
  radius: number = UNSET;
  /** From the centre to the middle of one end of the core. */
  axisX: number = UNSET;
  axisY: number = UNSET;
  /** Half the bounding box, with no slack taken off. */
  halfWidth: number = UNSET;
  halfHeight: number = UNSET;

  /** `slack` is taken off all round. With none, a point has no size at all. */
  constructor(readonly slack: number = SWEEP_SLACK) {}

  get hasCore(): boolean {
    return this.halfLength > 0;
  }

  get isPoint(): boolean {
    return this.halfWidth <= POINT_HALF && this.halfHeight <= POINT_HALF;
  }

  /** Reads each field of a body once, and throws if it is not one. */
  set(body: Body, scale: number, name = 'body'): this {
    if (typeof body !== 'object' || body === null) checkPoint(name, body);
    const { x, y } = body;
    if (!(Number.isFinite(x) && Number.isFinite(y))) checkPoint(name, { x, y });
    this.x = x / scale;
    this.y = y / scale;
    return this.setShape(body, scale, name);
  }

  setShape(shape: BodyShape, scale: number, name = 'body'): this {
    const { radius } = shape;
    if (radius === undefined) {
      const { width, height } = shape;
      if (!(isUsualSize(width) && isUsualSize(height))) checkShape(name, { width, height });
      return this.setBox((width ?? 0) / (2 * scale), (height ?? 0) / (2 * scale));
    }
    const { axis } = shape;
    if (!isUsualSize(radius)) checkShape(name, { radius });
    return axis == null ? this.setCircle(radius / scale) : this.readCapsule(name, radius, axis, scale);
  }

  private readCapsule(name: string, radius: number, axis: Point, scale: number): this {
    const { x, y } = readAxis(`${name}.axis`, axis, radius);
    return this.setCapsule(radius / scale, x / scale, y / scale);
  }

  setBox(halfWidth: number, halfHeight: number): this {
    const least = this.slack > 0 ? POINT_HALF : 0;
    this.halfWidth = Math.max(halfWidth, least);
    this.halfHeight = Math.max(halfHeight, least);
    this.halfLength = this.axisX = this.halfWidth - this.slack;
    this.halfBreadth = this.halfHeight - this.slack;
    this.unitX = 1;
    this.unitY = this.axisY = this.radius = 0;
    return this;
  }

  setCircle(radius: number): this {
    if (radius <= POINT_HALF) return this.setBox(0, 0);
    this.halfWidth = this.halfHeight = radius;
    this.radius = radius - this.slack;
    this.unitX = 1;
    this.unitY = this.axisX = this.axisY = this.halfLength = this.halfBreadth = 0;
    return this;
  }

  setCapsule(radius: number, axisX: number, axisY: number): this {
    const halfLength = Math.sqrt(axisX * axisX + axisY * axisY);
    if (halfLength === 0) return this.setCircle(radius);
    this.setCircle(Math.max(radius, 2 * POINT_HALF));
    this.halfLength = halfLength;
    this.axisX = axisX;
    this.axisY = axisY;
    this.unitX = axisX / halfLength;
    this.unitY = axisY / halfLength;
    this.halfWidth += Math.abs(axisX);
    this.halfHeight += Math.abs(axisY);
    return this;
  }

  setSegment(startX: number, startY: number, endX: number, endY: number, radius = 0): this {
    this.x = (startX + endX) / 2;
    this.y = (startY + endY) / 2;
    this.setCapsule(radius, endX - this.x, endY - this.y).radius = radius;
    return this;
  }

  /** Becomes a shape that lies inside `outer` wherever within `x`, `y` of it that stands. False if nothing is left. */
  setInside(outer: Collider, x: number, y: number): boolean {
    const radius = outer.radius + outer.slack - Math.sqrt(x * x + y * y);
    if (outer.radius === 0) this.setBox(outer.halfWidth - x, outer.halfHeight - y);
    else this.setCapsule(radius, outer.axisX, outer.axisY);
    return (outer.radius === 0 ? Math.min(outer.halfWidth - x, outer.halfHeight - y) : radius) > POINT_HALF;
  }

  /** The same shape, at another place. */
  at(x: number, y: number): Collider {
    const copy = Object.assign(new Collider(), this);
    copy.x = x;
    copy.y = y;
    return copy;
  }

  /** How far the shape extends from its centre along a unit vector. */
  support(normalX: number, normalY: number): number {
    return this.radius + (Math.abs(normalX * this.axisX + normalY * this.axisY) + Math.abs(normalY) * this.halfBreadth);
  }

  /** How far along a line with this normal, from the foot of its centre, the shape first touches that line. */
  lean(normalX: number, normalY: number): number {
    const { axisX, axisY } = this;
    const lengthwise = signOf(normalX * axisX + normalY * axisY) * (normalY * axisX - normalX * axisY);
    return lengthwise - signOf(normalY) * normalX * this.halfBreadth;
  }

  /** Whether a place, given from the centre, lies more than `depth` inside the shape. */
  holds(x: number, y: number, depth: number): boolean {
    const lengthwise = Math.abs(x * this.unitX + y * this.unitY) - this.halfLength;
    const crosswise = Math.abs(y * this.unitX - x * this.unitY) - this.halfBreadth;
    const radius = this.radius - depth;
    if (lengthwise <= 0 || crosswise <= 0) return Math.max(lengthwise, crosswise) < radius;
    return radius > 0 && lengthwise * lengthwise + crosswise * crosswise < radius * radius;
  }

  /** How far right of its centre the shape extends between two heights from the centre. Negate both to get the left. */
  extentBetween(low: number, high: number): number {
    const { radius } = this;
    if (radius === 0) return this.halfLength;
    const axisX = Math.abs(this.unitX) * this.halfLength;
    const axisY = (this.unitX < 0 ? -this.unitY : this.unitY) * this.halfLength;
    const y = Math.max(low, Math.min(high, axisY));
    // The disc along the core that extends furthest at that height.
    const sideY = -radius * Math.sign(axisY) * Math.abs(this.unitX);
    const along = axisY === 0 ? 1 : Math.max(-1, Math.min(1, (y - sideY) / axisY));
    const rise = y - along * axisY;
    return along * axisX + Math.sqrt(Math.max(0, radius * radius - rise * rise));
  }
}

/** A checked copy. */
export function readAxis(name: string, axis: Point, radius: number): Point {
  const copy = typeof axis === 'object' && axis !== null ? { x: axis.x, y: axis.y } : axis;
  checkAxis(name, copy, radius);
  return copy;
}

/** Unlike `Math.sign`, it has no branch. */
const signOf = (value: number): number => +(value > 0) - +(value < 0);

const isUsualSize = (size: unknown): size is number => typeof size === 'number' && size > 0 && size <= MAX_USUAL_SIZE;
