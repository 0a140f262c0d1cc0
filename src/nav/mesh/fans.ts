import { segmentsTouching } from '../../collision/gather.js';
import type { Outline } from '../../collision/outline.js';
import { lengthOf, nearestOn, type Point } from '../../core/shapes.js';
import { Collider } from '../../geometry/collider.js';
import { ARC_COSINE, ARC_OUTSET } from '../tolerances.js';

/** The way round a convex corner, as the unit normals of its tangents in turn. */
export type Fan = Point[];

/** Directions closer than this are one. */
const PARALLEL = 1e-9;
const AXES: Point[] = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];

const across: Collider = /* @__PURE__ */ new Collider();

/** Whether one normal turns into the next as they do round a convex corner. */
export function isConvex(from: Point, to: Point): boolean {
  return from.x * to.y - from.y * to.x > PARALLEL;
}

/** Puts a normal into its place in a fan, if it lies strictly between two of them. */
function insertNormal(fan: Fan, normal: Point): void {
  const next = fan.findIndex((after, i) => i > 0 && isConvex(fan[i - 1], normal) && isConvex(normal, after));
  if (next > 0) fan.splice(next, 0, normal);
}

/** Adds the sides of a rectangular core. */
export function addAxes(fan: Fan): void {
  for (const axis of AXES) insertNormal(fan, axis);
}

/** Adds tangents until the fan is close to an arc. */
export function addArc(fan: Fan): void {
  for (let i = 1; i < fan.length; ) {
    const sum = { x: fan[i - 1].x + fan[i].x, y: fan[i - 1].y + fan[i].y };
    const unit = (part: number): number => (Math.abs(part) < PARALLEL ? 0 : part / lengthOf(sum));
    if (fan[i - 1].x * fan[i].x + fan[i - 1].y * fan[i].y >= ARC_COSINE) i++;
    else fan.splice(i, 0, { x: unit(sum.x), y: unit(sum.y) });
  }
}

/** A polygon round a corner is wider than its arc. A side that faces each wall a tight squeeze away keeps the gap open. */
export function addThroats(fan: Fan, corner: Point, radius: number, outline: Outline): void {
  const widest = 2 * ARC_OUTSET * radius;
  across.setCircle(widest);
  across.x = corner.x;
  across.y = corner.y;
  const segments = segmentsTouching(across, outline);
  for (let i = segments.first; i < segments.end; i++) {
    const { startX, startY, endX, endY, normalX, normalY } = segments.at(i);
    const fraction = nearestOn({ x: startX, y: startY }, { x: endX, y: endY }, corner);
    const gap = {
      x: startX - corner.x + (endX - startX) * fraction,
      y: startY - corner.y + (endY - startY) * fraction,
    };
    const width = lengthOf(gap);
    if (width < 2 * radius || width > widest) continue;
    const isFace = fraction > 0 && fraction < 1;
    insertNormal(fan, isFace ? { x: 0 - normalX, y: 0 - normalY } : { x: gap.x / width, y: gap.y / width });
  }
}

/** Where two tangents of the unit circle meet. On an axis that is exactly 1, which rounding must not spoil. */
export function mitre(a: Point, b: Point): Point {
  const spread = 1 + a.x * b.x + a.y * b.y;
  return {
    x: a.y === 0 ? a.x : b.y === 0 ? b.x : (a.x + b.x) / spread,
    y: a.x === 0 ? a.y : b.x === 0 ? b.y : (a.y + b.y) / spread,
  };
}
