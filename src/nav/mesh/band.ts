import { NEAR } from '../tolerances.js';
import { bytesOf, type Lists, toLists } from './lists.js';
import { CORNER, type Offsets } from './offsets.js';
import { CELL, cutCells, type Labeller } from './slabs.js';

export const BAND_HEIGHT = 64;
export const BUCKET_WIDTH = 32;
/** A cell's corners are in three lists: on its top side, in between, and on its bottom side. */
export const SHELVES = 3;

/** The open space in one strip across the whole map. It never changes: paint replaces it. */
export class Band {
  readonly cells: Float64Array;
  readonly byTop: Int32Array;
  /** The cells that reach into each stretch of x. */
  readonly buckets: Lists;
  /** The corners that lie in open space, and which of them each cell holds. */
  readonly corners: Float64Array;
  readonly cellCorners: Lists;
  readonly bucketCount: number;

  /** As in `Cells`. */
  readonly layers: Int32Array;
  readonly borders: number[];
  readonly left: number;

  constructor(offsets: Offsets, label: Labeller) {
    const { left, right } = offsets;
    const { cells, byTop, layers, borders } = cutCells(offsets, label);
    this.left = left;
    this.cells = cells;
    this.byTop = byTop;
    this.layers = layers;
    this.borders = borders;
    this.bucketCount = Math.ceil((right - left) / BUCKET_WIDTH);

    const spans: number[] = [];
    for (let i = 0; i < cells.length; i += CELL) {
      const last = this.bucketAt(Math.max(cells[i + 3], cells[i + 5]) + 1e-6);
      for (let bucket = this.bucketAt(Math.min(cells[i + 2], cells[i + 4]) - 1e-6); bucket <= last; bucket++) {
        spans.push(bucket, i / CELL);
      }
    }
    this.buckets = toLists(spans, this.bucketCount);

    const corners: number[] = [];
    const holders: number[] = [];
    const found: number[] = [];
    for (let i = 0; i < offsets.corners.length; i += CORNER) {
      found.length = 0;
      this.locate(offsets.corners[i], offsets.corners[i + 1], 0, found);
      for (const cell of found) {
        const isOnTop = offsets.corners[i + 1] <= cells[cell * CELL] + NEAR;
        const isOnBottom = offsets.corners[i + 1] >= cells[cell * CELL + 1] - NEAR;
        holders.push(cell * SHELVES + 1 - +isOnTop + +isOnBottom, corners.length / CORNER);
      }
      for (let field = 0; field < CORNER && found.length > 0; field++) corners.push(offsets.corners[i + field]);
    }
    this.corners = new Float64Array(corners);
    this.cellCorners = toLists(holders, byTop.length * SHELVES);
  }

  get bytes(): number {
    const { cells, byTop, layers, corners, buckets, cellCorners } = this;
    return bytesOf(cells, byTop, layers, corners, ...Object.values(buckets), ...Object.values(cellCorners));
  }

  bucketAt(x: number): number {
    return Math.max(0, Math.min(this.bucketCount - 1, Math.floor((x - this.left) / BUCKET_WIDTH))) | 0;
  }

  /** Pushes `firstCell` plus the number of each cell that holds a place. On a border, several do. */
  locate(x: number, y: number, firstCell: number, found: number[]): void {
    const { cells } = this;
    const { starts, items } = this.buckets;
    const bucket = this.bucketAt(x);
    for (let item = starts[bucket], end = starts[bucket + 1]; item < end; item++) {
      const i = items[item] * CELL;
      if (y > cells[i + 1] + NEAR || y < cells[i] - NEAR) continue;
      const perHeight = 1 / (cells[i + 1] - cells[i]);
      const leftSlope = (cells[i + 4] - cells[i + 2]) * perHeight;
      const rightSlope = (cells[i + 5] - cells[i + 3]) * perHeight;
      const depth = y - cells[i];
      if (x < cells[i + 2] + depth * leftSlope - NEAR * (1 + Math.abs(leftSlope))) continue;
      if (x > cells[i + 3] + depth * rightSlope + NEAR * (1 + Math.abs(rightSlope))) continue;
      found.push(firstCell + items[item]);
    }
  }
}
