import type { Point } from '../../core/shapes.js';
import { BLOCK_SHIFT, BLOCK_SIZE, type Grid } from '../../mask/grid.js';
import type { Mask } from '../../mask/mask.js';
import { pixelOf, Traversal } from '../../mask/traversal.js';
import type { Region } from '../regions/region.js';
import type { LiveMap } from '../world-map.js';
import type { Senses } from './senses.js';

/** How far from a pixel's edge a centre is put so as to be plainly on one side of it, in mask pixels. */
const EDGE_MARGIN = 1e-7;

const line: Traversal = /* @__PURE__ */ new Traversal();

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
  return senses.regions[surface] ? liveMap.mask.regionOfPixel(column, row, surface) : null;
}

/** Every crossing of a segment, whose start has this sensor. */
export function crossingsAlong(start: Sensor, from: Point, to: Point): Crossing[] {
  const { liveMap, senses } = start;
  const crossings: Crossing[] = [];
  let done = 0;
  for (let crossing = firstCrossing(start, from.x, from.y, to.x, to.y); crossing; ) {
    const { region, speed, after, fraction } = crossing;
    done += (1 - done) * fraction;
    crossings.push({ ...crossing, fraction: done });
    crossing = firstCrossing({ liveMap, senses, region, terrainSpeed: speed }, after.x, after.y, to.x, to.y);
  }
  return crossings;
}

/** The first crossing of a segment in map pixels, whose start has this sensor. */
export function firstCrossing(sensor: Sensor, x: number, y: number, toX: number, toY: number): Crossing | null {
  const { liveMap, senses, region, terrainSpeed } = sensor;
  const { grid, scale } = liveMap.mask;
  line.x = x / scale;
  line.y = y / scale;
  line.toX = toX / scale;
  line.toY = toY / scale;
  let column = pixelOf(line.x, grid.width);
  let row = pixelOf(line.y, grid.height);
  const endColumn = pixelOf(line.toX, grid.width);
  const endRow = pixelOf(line.toY, grid.height);
  // Neighbours of one surface share a region, unless a range or paint has come between them.
  const isDivisible = region !== null && (liveMap.layout.ranges.size > 0 || liveMap.mask.paintedRegions !== undefined);
  let previous = grid.at(column, row);
  if (!isDivisible && isAllOf(grid, previous, column, row, endColumn, endRow)) return null;

  // Nothing slips between two pixels of new regions, or between one and a wall.
  const resistance = (atX: number, atY: number): number => {
    const beside = regionOn(sensor, atX, atY);
    return beside !== null && beside !== region ? 1 : 2 * senses.blockers[grid.at(atX, atY)];
  };
  for (line.start(grid.width, grid.height, false); line.step(resistance); ) {
    let stepX = line.column - column;
    let stepY = line.row - row;
    column += stepX;
    row += stepY;
    const surface = grid.at(column, row);
    if (surface === previous && !isDivisible) continue;
    previous = surface;
    const next = regionOn(sensor, column, row);
    let speed = senses.speeds[surface];
    if (next === region && speed === terrainSpeed) continue;

    if (stepX && stepY && next !== null && next !== region) {
      // A corner of pixels along a region's straight side is no corner of the region.
      if (regionOn(sensor, column, row - stepY) === next) [row, stepY] = [row - stepY, 0];
      else if (regionOn(sensor, column - stepX, row) === next) [column, stepX] = [column - stepX, 0];
      speed = senses.speeds[grid.at(column, row)];
    }
    const { fraction } = line;
    const margin = (2 * EDGE_MARGIN) / Math.abs(stepX ? line.toX - line.x : line.toY - line.y);
    const back = Math.max(0, fraction - margin);
    const on = Math.min(1, fraction + margin);
    const before = keepWithin(liveMap.mask, x + (toX - x) * back, y + (toY - y) * back, column - stepX, row - stepY);
    const after = keepWithin(liveMap.mask, x + (toX - x) * on, y + (toY - y) * on, column, row);
    return { region: next, speed, fraction, before, after, stepX, stepY, column, row };
  }
  return null;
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
