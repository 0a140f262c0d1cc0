import { clamp } from '../../core/clamp.js';
import type { BodyShape, Bounds } from '../../core/shapes.js';
import { outerRadius } from '../../geometry/sizes.js';
import type { Mask } from '../../mask/mask.js';
import { OUTSIDE } from '../../palette/surface.js';
import { NEAR } from '../tolerances.js';
import { CORNER } from './grow.js';
import { type Lists, toLists } from './lists.js';
import { type Cut, TRAPEZOID } from './trapezoids.js';

export const BAND_HEIGHT = 64;
const BUCKET_WIDTH = 32;
/** A trapezoid's corners are on three shelves: its top side, in between, and its bottom side. */
export const SHELVES = 3;

/** Where a shape's bands lie. Under an open sky they run on beyond the map, to where there is nothing left to go round. */
export function layOutBands(mask: Mask, shape: BodyShape): Bounds[] {
  const { grid, palette, scale } = mask;
  const isSkyOpen = !palette.barriers(shape.channel ?? 'ground')[OUTSIDE];
  const rim = isSkyOpen ? Math.floor((1.5 * outerRadius(shape)) / scale) + 3 : 0;
  const bands: Bounds[] = [];
  for (let top = 0 - rim, end = grid.height + rim; top < end; top += BAND_HEIGHT)
    bands.push({ left: 0 - rim, top, right: grid.width + rim, bottom: Math.min(top + BAND_HEIGHT, end) });
  return bands;
}

/** The open space in one strip across the whole map. It never changes: paint replaces it. */
export class Band {
  /** The trapezoids in each stretch of x. */
  readonly buckets: Lists;
  /** The corners that lie in open space, and which of them each trapezoid holds. */
  readonly corners: Float64Array;
  readonly shelves: Lists;

  constructor(
    readonly bounds: Bounds,
    readonly cut: Cut,
    corners: readonly number[] = [],
  ) {
    const { trapezoids, layers } = cut;
    const spans: number[] = [];
    for (let i = 0; i < trapezoids.length; i += TRAPEZOID) {
      const first = this.bucketAt(Math.min(trapezoids[i + 2], trapezoids[i + 4]) - 1e-6);
      const last = this.bucketAt(Math.max(trapezoids[i + 3], trapezoids[i + 5]) + 1e-6);
      for (let bucket = first; bucket <= last; bucket++) spans.push(bucket, i / TRAPEZOID);
    }
    this.buckets = toLists(spans, this.bucketAt(Infinity) + 1);

    const kept: number[] = [];
    const shelved: number[] = [];
    for (let i = 0; i < corners.length; i += CORNER) {
      const y = corners[i + 1];
      const holders = this.locate(corners[i], y, 0, []);
      for (const holder of holders) {
        const isOnTop = y <= trapezoids[holder * TRAPEZOID] + NEAR;
        const isOnBottom = y >= trapezoids[holder * TRAPEZOID + 1] - NEAR;
        shelved.push(holder * SHELVES + 1 - +isOnTop + +isOnBottom, kept.length / CORNER);
      }
      for (let field = 0; field < CORNER && holders.length > 0; field++) kept.push(corners[i + field]);
    }
    this.corners = new Float64Array(kept);
    this.shelves = toLists(shelved, layers.length * SHELVES);
  }

  bucketAt(x: number): number {
    const { left, right } = this.bounds;
    return ((clamp(x, left, right) - left) / BUCKET_WIDTH) | 0;
  }

  /** Adds to `found` the trapezoids that hold a place, numbered from `first`. On a border, several do. */
  locate(x: number, y: number, first: number, found: number[]): number[] {
    const { trapezoids } = this.cut;
    const { starts, items } = this.buckets;
    const bucket = this.bucketAt(x);
    for (let item = starts[bucket], end = starts[bucket + 1]; item < end; item++) {
      const i = items[item] * TRAPEZOID;
      if (y > trapezoids[i + 1] + NEAR || y < trapezoids[i] - NEAR) continue;
      const perHeight = 1 / (trapezoids[i + 1] - trapezoids[i]);
      const leftSlope = (trapezoids[i + 4] - trapezoids[i + 2]) * perHeight;
      const rightSlope = (trapezoids[i + 5] - trapezoids[i + 3]) * perHeight;
      const depth = y - trapezoids[i];
      if (x < trapezoids[i + 2] + depth * leftSlope - NEAR * (1 + Math.abs(leftSlope))) continue;
      if (x > trapezoids[i + 3] + depth * rightSlope + NEAR * (1 + Math.abs(rightSlope))) continue;
      found.push(first + items[item]);
    }
    return found;
  }
}
