import { type BodyShape, type Point, pointBetween } from '../../core/shapes.js';
import { Collider } from '../../geometry/collider.js';
import { addObstacle } from '../../geometry/obstacle.js';
import { Segments } from '../../geometry/segments.js';
import { Separation, separate } from '../../geometry/separation.js';
import { Sweep, sweepSegments } from '../../geometry/sweep.js';
import { SWEEP_SLACK } from '../../geometry/tolerances.js';
import { findRects, setRect } from '../regions/rects.js';
import type { Region } from '../regions/region.js';
import { regionOn, type Sensor } from './crossing.js';
import type { Regions } from './presence.js';
import { clearanceAround } from './senses.js';

/** A long way is searched this many mask pixels at a time, or the shape's extent if that is more. */
const PIECE = 16;

/** A part of a straight way, in fractions of it, along which a shape overlaps a region. */
export interface Span {
  region: Region;
  enter: number;
  /** Infinity if it still does at the end. */
  exit: number;
}

/** Where a shape starts or ceases to overlap a region, as a fraction of its way. */
interface Edge {
  region: Region;
  fraction: number;
  isEntry: boolean;
}

const collider: Collider = /* @__PURE__ */ new Collider();
const box: Collider = /* @__PURE__ */ new Collider(0);
const segments: Segments = /* @__PURE__ */ new Segments();
const separation: Separation = /* @__PURE__ */ new Separation();
const sweep: Sweep = /* @__PURE__ */ new Sweep();

/** The edges along a straight way of any length, in order, for a shape that is taken to start in the regions `held`. */
export function* edgesAlong(sensor: Sensor, shape: BodyShape, from: Point, to: Point, held: Regions): Generator<Edge> {
  const { width, height, scale } = sensor.liveMap.mask;
  const { halfWidth, halfHeight } = collider.setShape(shape, 1);
  const extent = Math.max(halfWidth, halfHeight);
  const size = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  for (let done = 0, start = from; done < 1; ) {
    // Beyond the map nothing changes, so it can go as far as the map is away.
    const away = Math.max(-start.x, start.x - width, -start.y, start.y - height);
    const clear = Math.max(away / 2, clearanceAround(sensor, start)) - extent;
    const next = Math.min(1, done + Math.max(Math.max(PIECE * scale, extent, clear) / size, done * Number.EPSILON * 2));
    const end = next === 1 ? to : pointBetween(from, to, next);
    const spans = away <= 0 && clear > (next - done) * size ? [] : findSpans(sensor, shape, start, end);
    const edges: Edge[] = [];
    const add = (region: Region, at: number, isEntry: boolean): number =>
      edges.push({ region, fraction: done + (next - done) * at, isEntry });
    for (const region of held)
      if (!spans.some((span) => span.region === region && span.enter === 0)) add(region, 0, false);
    for (const { region, enter, exit } of spans) {
      if (enter > 0 || !held.includes(region)) add(region, enter, true);
      if (exit <= 1) add(region, exit, false);
    }
    yield* edges.sort((a, b) => a.fraction - b.fraction);
    held = spans.filter(({ exit }) => exit > 1).map(({ region }) => region);
    [done, start] = [next, end];
  }
}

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
  const pieces: Span[] = [];
  for (const rect of findRects(sensor.liveMap.mask, sensor.senses.regions, { left, top, right, bottom })) {
    // A pixel beyond an edge of the map stands for all that lies there.
    if (rect.left < 0) rect.left = left - 1;
    if (rect.top < 0) rect.top = top - 1;
    if (rect.right > grid.width) rect.right = right + 1;
    if (rect.bottom > grid.height) rect.bottom = bottom + 1;
    setRect(box, rect, 1);
    const { region } = rect;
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
