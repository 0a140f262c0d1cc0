import type { BodyShape, Bounds, Point } from '../../core/shapes.js';
import { Collider } from '../../geometry/collider.js';
import { addObstacle } from '../../geometry/obstacle.js';
import { Segments } from '../../geometry/segments.js';
import { Separation, separate } from '../../geometry/separation.js';
import { Sweep, sweepSegments } from '../../geometry/sweep.js';
import { SWEEP_SLACK } from '../../geometry/tolerances.js';
import { BLOCK_MASK, BLOCK_SHIFT, MIXED } from '../../mask/grid.js';
import { pixelOf } from '../../mask/traversal.js';
import type { Region } from '../regions/region.js';
import { regionOn, type Sensor } from './crossing.js';

/** A part of a straight way, in fractions of it, along which a shape overlaps a region. */
export interface Span {
  region: Region;
  enter: number;
  /** Infinity if it still does at the end. */
  exit: number;
}

/** A rectangle of one region's pixels. */
interface Tile extends Bounds {
  region: Region;
}

const collider: Collider = /* @__PURE__ */ new Collider();
const box: Collider = /* @__PURE__ */ new Collider(0);
const segments: Segments = /* @__PURE__ */ new Segments();
const separation: Separation = /* @__PURE__ */ new Separation();
const sweep: Sweep = /* @__PURE__ */ new Sweep();

/** Every span of a short way in map pixels, in the order of entering. Touching is not overlapping. */
export function findSpans(sensor: Sensor, shape: BodyShape, start: Point, end: Point): Span[] {
  const { grid, scale } = sensor.liveMap.mask;
  const { halfWidth, halfHeight } = collider.setShape(shape, scale);
  const from = { x: start.x / scale, y: start.y / scale };
  const to = { x: end.x / scale, y: end.y / scale };
  const [left, top] = [Math.min(from.x, to.x) - halfWidth, Math.min(from.y, to.y) - halfHeight];
  const [right, bottom] = [Math.max(from.x, to.x) + halfWidth, Math.max(from.y, to.y) + halfHeight];
  // Far from the map, numbers are too coarse to sweep with.
  if (right < 0 || bottom < 0 || left > grid.width || top > grid.height) {
    const region = regionOn(sensor, -1, -1);
    return region ? [{ region, enter: 0, exit: Infinity }] : [];
  }
  const tiles = findTiles(sensor, { left, top, right, bottom });
  const pieces: Span[] = [];
  for (const { region, left, top, right, bottom } of tiles) {
    box.setBox((right - left) / 2, (bottom - top) / 2);
    box.x = (left + right) / 2;
    box.y = (top + bottom) / 2;
    const [isInAtStart, isInAtEnd] = [overlapsAt(from), overlapsAt(to)];
    const enter = isInAtStart ? 0 : (fractionToHit(from, to) ?? (isInAtEnd ? 1 : undefined));
    if (enter === undefined) continue;
    pieces.push({ region, enter, exit: isInAtEnd ? Infinity : Math.max(enter, 1 - (fractionToHit(to, from) ?? 1)) });
  }
  const spans: Span[] = [];
  for (const piece of pieces.sort((a, b) => a.enter - b.enter)) {
    const last = spans.findLast(({ region }) => region === piece.region);
    if (last && last.exit >= piece.enter) last.exit = Math.max(last.exit, piece.exit);
    else spans.push(piece);
  }
  return spans;
}

function overlapsAt({ x, y }: Point): boolean {
  collider.x = x;
  collider.y = y;
  return separate(collider, box, separation).distance < -SWEEP_SLACK;
}

function fractionToHit(from: Point, to: Point): number | undefined {
  const { distance } = sweep.aim(to.x - from.x, to.y - from.y);
  if (distance === 0) return undefined;
  collider.x = from.x;
  collider.y = from.y;
  addObstacle(segments.reset(), collider, box);
  return sweepSegments(collider, segments, sweep) ? sweep.distance / distance : undefined;
}

/** The regions' pixels within some bounds: runs along rows, joined where the next row repeats them. */
function findTiles({ liveMap, senses }: Sensor, bounds: Bounds): Tile[] {
  const { grid } = liveMap.mask;
  const { width, height } = grid;
  const [first, last] = [pixelOf(bounds.left, width), pixelOf(bounds.right, width)];
  const tiles: Tile[] = [];
  let above: Tile[] = [];
  for (let y = pixelOf(bounds.top, height), end = pixelOf(bounds.bottom, height); y <= end; y++) {
    const row: Tile[] = [];
    for (let x = first; x <= last; x++) {
      const isOnMap = (x | y) >= 0 && x < width && y < height;
      const uniform = isOnMap ? grid.uniformAt(x >> BLOCK_SHIFT, y >> BLOCK_SHIFT) : MIXED;
      const surface = uniform === MIXED ? grid.at(x, y) : uniform;
      if (!senses.regions[surface]) {
        if (uniform !== MIXED) x = Math.min(x | BLOCK_MASK, width - 1);
        continue;
      }
      const region = liveMap.regionOfPixel(x, y, surface);
      const run = row.at(-1);
      if (run?.region === region && run.right === x) run.right++;
      else row.push({ region, left: x, top: y, right: x + 1, bottom: y + 1 });
    }
    for (const [i, run] of row.entries()) {
      const twin = above.find(
        ({ region, left, right }) => left === run.left && right === run.right && region === run.region,
      );
      if (twin) row[i] = Object.assign(twin, { bottom: y + 1 });
      else tiles.push(run);
    }
    above = row;
  }
  // All that lies beyond one edge has counted as a single pixel.
  for (const tile of tiles) {
    if (tile.left < 0) tile.left = bounds.left - 1;
    if (tile.top < 0) tile.top = bounds.top - 1;
    if (tile.right > width) tile.right = bounds.right + 1;
    if (tile.bottom > height) tile.bottom = bounds.bottom + 1;
  }
  return tiles;
}
