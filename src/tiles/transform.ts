import type { Size } from '../core/rects.js';
import { type Bounds, boundsAround, type Point } from '../core/shapes.js';

/** The six numbers of a canvas's `transform`: x, y goes to a·x + c·y + e, b·x + d·y + f. */
export type Transform = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export function shift(x: number, y: number): Transform {
  return [1, 0, 0, 1, x, y];
}

export function stretch(x: number, y: number): Transform {
  return [x, 0, 0, y, 0, 0];
}

/** Clockwise, and exact for quarter turns. */
export function turn(degrees: number): Transform {
  const radians = ((degrees % 360) * Math.PI) / 180;
  // Engines differ in the last bits of a sine.
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)].map((value) => Math.round(value * 1e12) / 1e12);
  return [cos, sin, -sin, cos, 0, 0];
}

/** The steps one after another, first to last. */
export function chain(...steps: Transform[]): Transform {
  return steps.reduce(([a, b, c, d, e, f], [g, h, i, j, k, l]) => [
    g * a + i * b,
    h * a + j * b,
    g * c + i * d,
    h * c + j * d,
    g * e + i * f + k,
    h * e + j * f + l,
  ]);
}

export function shifted(t: Transform, x: number, y: number): Transform {
  return [t[0], t[1], t[2], t[3], t[4] + x, t[5] + y];
}

export function invert([a, b, c, d, e, f]: Transform): Transform {
  const area = a * d - b * c;
  return [d / area, -b / area, -c / area, a / area, (c * f - d * e) / area, (b * e - a * f) / area];
}

export function apply(t: Transform, { x, y }: Point): Point {
  return { x: t[0] * x + t[2] * y + t[4], y: t[1] * x + t[3] * y + t[5] };
}

export function corners(width: number, height: number): Point[] {
  return [
    { x: 0, y: 0 },
    { x: width, y: 0 },
    { x: width, y: height },
    { x: 0, y: height },
  ];
}

/** What a rectangle at 0, 0 covers once transformed. */
export function coverOf(t: Transform, { width, height }: Size): Bounds {
  return boundsAround(corners(width, height).map((corner) => apply(t, corner)));
}
