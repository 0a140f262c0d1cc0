import type { Point } from '../core/shapes.js';
import { BLOCK_SHIFT, BLOCK_SIZE, type Grid } from '../mask/grid.js';
import type { Mask } from '../mask/mask.js';
import type { Region } from './region.js';
import type { Senses } from './senses.js';
import type { LiveMap } from './world-map.js';

/** How far from a pixel's edge a centre is put so as to be plainly on one side of it, in mask pixels. */
const EDGE_MARGIN = 1e-7;
/** A line that passes a pixel's corner this closely goes through it, in mask pixels. */
const CORNER_TOLERANCE = 1e-6;

/** The ground under a centre, and who is feeling it. */
export interface Sensor {
  readonly liveMap: LiveMap;
  readonly senses: Senses;
  readonly region: Region | null;
  readonly terrainSpeed: number;
}

/** A step from one pixel to the next, where the region or the terrain's speed changes. */
export interface Crossing {
  region: Region | null;
  speed: number;
  /** The fraction of the segment that lies before it. */
  fraction: number;
  /** Just short of the edge and just past it, in map pixels. */
  before: Point;
  after: Point;
  /** The step, each -1, 0 or 1, and the mask pixel that it leads to. */
  stepX: number;
  stepY: number;
  column: number;
  row: number;
}

export function regionOn({ liveMap, senses }: Sensor, column: number, row: number): Region | null {
  const surface = liveMap.mask.grid.at(column, row);
  return senses.regions[surface] ? liveMap.regionOfPixel(column, row, surface) : null;
}

/** The first crossing of a segment in map pixels, whose start has this sensor. */
export function firstCrossing(sensor: Sensor, x: number, y: number, toX: number, toY: number): Crossing | null {
  const { liveMap, senses, region, terrainSpeed } = sensor;
  const { grid, scale } = liveMap.mask;
  const startX = x / scale;
  const startY = y / scale;
  const dx = toX / scale - startX;
  const dy = toY / scale - startY;
  let column = pixelOf(startX, grid.width);
  let row = pixelOf(startY, grid.height);
  const endColumn = pixelOf(toX / scale, grid.width);
  const endRow = pixelOf(toY / scale, grid.height);
  // Neighbours of one surface share a region, unless a range or paint has come between them.
  const isDivisible = region !== null && (liveMap.layout.ranges.size > 0 || liveMap.mask.paintedRegions !== undefined);
  let previous = grid.at(column, row);
  if (!isDivisible && isAllOf(grid, previous, column, row, endColumn, endRow)) return null;

  const signX = dx > 0 ? 1 : -1;
  const signY = dy > 0 ? 1 : -1;
  const tolerance = CORNER_TOLERANCE / Math.min(Math.abs(dx), Math.abs(dy));
  while (column !== endColumn || row !== endRow) {
    const fractionX = column === endColumn ? Infinity : (column + (dx > 0 ? 1 : 0) - startX) / dx;
    const fractionY = row === endRow ? Infinity : (row + (dy > 0 ? 1 : 0) - startY) / dy;
    let stepX = fractionX < fractionY ? signX : 0;
    let stepY = fractionX < fractionY ? 0 : signY;
    if (Math.abs(fractionX - fractionY) < tolerance) {
      const step = stepThroughCorner(sensor, column, row, signX, signY);
      stepX = step[0];
      stepY = step[1];
    }
    column += stepX;
    row += stepY;
    const surface = grid.at(column, row);
    if (surface === previous && !isDivisible) continue;
    previous = surface;
    const next = regionOn(sensor, column, row);
    const speed = senses.speeds[surface];
    if (next === region && speed === terrainSpeed) continue;

    const fraction = stepX ? fractionX : fractionY;
    const margin = (2 * EDGE_MARGIN) / Math.abs(stepX ? dx : dy);
    const back = Math.max(0, fraction - margin);
    const on = Math.min(1, fraction + margin);
    const before = keepWithin(liveMap.mask, x + (toX - x) * back, y + (toY - y) * back, column - stepX, row - stepY);
    const after = keepWithin(liveMap.mask, x + (toX - x) * on, y + (toY - y) * on, column, row);
    return { region: next, speed, fraction, before, after, stepX, stepY, column, row };
  }
  return null;
}

/** Grazing a region's corner is not entering it, but nothing slips between two pixels that share a corner. */
function stepThroughCorner(sensor: Sensor, column: number, row: number, signX: number, signY: number): number[] {
  const { blockers } = sensor.senses;
  const { grid } = sensor.liveMap.mask;
  const sideX = regionOn(sensor, column + signX, row);
  const sideY = regionOn(sensor, column, row + signY);
  const ahead = regionOn(sensor, column + signX, row + signY);
  const isNew = (region: Region | null): boolean => region !== null && region !== sensor.region;
  if (isNew(sideX) && (sideX === ahead || isNew(sideY) || blockers[grid.at(column, row + signY)])) return [signX, 0];
  if (isNew(sideY) && (sideY === ahead || blockers[grid.at(column + signX, row)])) return [0, signY];
  return [signX, signY];
}

/** All that lies beyond one edge counts as a single pixel, so that no segment is longer than the map. */
export function pixelOf(position: number, size: number): number {
  return position < 0 ? -1 : position < size ? position | 0 : size;
}

/** Moves a point into a pixel that rounding has put it just beside. */
function keepWithin({ grid, scale }: Mask, x: number, y: number, column: number, row: number): Point {
  const keep = (position: number, pixel: number, size: number): number => {
    const actual = pixelOf(position / scale, size);
    return actual === pixel ? position : (actual < pixel ? pixel + EDGE_MARGIN : pixel + 1 - EDGE_MARGIN) * scale;
  };
  return { x: keep(x, column, grid.width), y: keep(y, row, grid.height) };
}

/** Whether two pixels lie in neighbouring blocks that, with those between them, hold one surface alone. */
function isAllOf(grid: Grid, surface: number, x0: number, y0: number, x1: number, y1: number): boolean {
  if ((x0 | y0 | x1 | y1) < 0 || Math.max(x0, x1) >= grid.width || Math.max(y0, y1) >= grid.height) return false;
  if (Math.abs(x1 - x0) > BLOCK_SIZE || Math.abs(y1 - y0) > BLOCK_SIZE) return false;
  for (let i = 0; i < 4; i++) {
    if (grid.uniformAt((i & 1 ? x0 : x1) >> BLOCK_SHIFT, (i & 2 ? y0 : y1) >> BLOCK_SHIFT) !== surface) return false;
  }
  return true;
}
