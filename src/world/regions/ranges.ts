import type { Bounds } from '../../core/shapes.js';
import type { Region } from './region.js';

/** A `rect` entry in mask pixels. It makes one region for each surface that it covers. */
export interface Range {
  bounds: Bounds;
  bySurface: Region[];
}

/** Buckets along each side of the map. */
const BUCKETS = 32;
const NONE: readonly Range[] = [];

export function holds({ left, top, right, bottom }: Bounds, x: number, y: number): boolean {
  return x >= left && x < right && y >= top && y < bottom;
}

/** A map's ranges, sorted into square buckets so that a pixel need only be tried against those near it. */
export class RangeIndex {
  private readonly buckets: Range[][] = [];
  private readonly bucketSize: number;

  constructor(ranges: readonly Range[], mapSize: number) {
    const size = Math.ceil(mapSize / BUCKETS);
    const area = ({ bounds }: Range): number => (bounds.right - bounds.left) * (bounds.bottom - bounds.top);
    for (const range of ranges.toSorted((a, b) => area(a) - area(b))) {
      const { left, top, right, bottom } = range.bounds;
      for (let row = Math.floor(top / size); row * size < bottom; row++) {
        for (let column = Math.floor(left / size); column * size < right; column++) {
          this.buckets[row * BUCKETS + column] ??= [];
          this.buckets[row * BUCKETS + column].push(range);
        }
      }
    }
    this.bucketSize = size;
  }

  /** The smallest range over a pixel on the map. */
  at(x: number, y: number): Range | undefined {
    for (const range of this.near(x, y)) if (holds(range.bounds, x, y)) return range;
    return undefined;
  }

  /** A column after `x`, and no later than `limit`, before which no range starts or ends on row `y`. */
  nextEdge(x: number, y: number, limit: number): number {
    if (this.buckets.length === 0) return limit;
    let end = Math.min(limit, x - (x % this.bucketSize) + this.bucketSize);
    for (const { bounds } of this.near(x, y)) {
      const edge = bounds.left > x ? bounds.left : bounds.right;
      if (edge > x && edge < end && y >= bounds.top && y < bounds.bottom) end = edge;
    }
    return end;
  }

  private near(x: number, y: number): readonly Range[] {
    return this.buckets[((y / this.bucketSize) | 0) * BUCKETS + ((x / this.bucketSize) | 0)] ?? NONE;
  }
}
