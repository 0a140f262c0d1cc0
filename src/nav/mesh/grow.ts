import type { Outline } from '../../collision/outline.js';
import { CHUNK_SIZE } from '../../collision/window.js';
import { type Bounds, distanceBetween, type Point, pointBetween } from '../../core/shapes.js';
import { ARC_OUTSET, NEAR } from '../tolerances.js';
import { isLineBuried, isSquareBuried } from './buried.js';
import { addArc, addAxes, addThroats, type Fan, isConvex, mitre } from './fans.js';
import { BLOCKED, type Obstacle } from './obstacle.js';
import { Line } from './trapezoids.js';

/** A corner is a place where a path can bend: x, y, the normals before and after, and `SOFTNESS`. */
export const CORNER = 7;
/** The field of a corner that is 0 on a wall. Elsewhere it tells how many edges the corner tends to bring. */
export const SOFTNESS = 6;
/** Areas seldom lie so close together as traps do. */
const AREA_SOFTNESS = 0.25;
/** A ford is a corner with no normals, so it has edges in every direction. */
const FORD_SOFTNESS = 4;
/** Costly ground gives a band at most about this many corners. A speckle of traps has no way round worth finding. */
const MAX_SOFT_CORNERS = 2048;
/** Segments to a pixel, times the body's half width and half height, from which lines and whole chunks are worth testing. */
const DENSE = 0.5;
const DENSE_CHUNK = 4;

/** A segment of an outline, and the line along which the centre runs beside it. */
interface Face {
  start: Point;
  end: Point;
  normal: Point;
  from: Point;
  to: Point;
  /** Another that starts at the same place. */
  sibling?: Face;
  /** The normal from which a fan last led into it. */
  entry: Point | null;
}

/** Adds the lines and corners along which a centre runs, in one band, while its shape touches an outline. */
export function grow(obstacle: Obstacle, { top, bottom }: Bounds, lines: Line[], corners: number[]): void {
  const { outline, collider, isMargin, label, fordSpacing } = obstacle;
  const { halfLength, halfBreadth, radius, halfWidth, halfHeight } = collider;
  const softness = label === BLOCKED ? 0 : label ? AREA_SOFTNESS : 1;
  const range = halfHeight * 1.5 + 1;
  const offset = ({ x, y }: Point, out: Point): Point => ({
    x: x + halfLength * Math.sign(out.x) + radius * out.x,
    y: y + halfBreadth * Math.sign(out.y) + radius * out.y,
  });
  const { faces, byStart, density } = listFaces(obstacle, top - range, bottom + range, offset);
  const isDense = density * halfWidth * halfHeight > DENSE;

  const addLine = (from: Point, to: Point, normal: Point): void => {
    if (Math.max(from.y, to.y) <= top || Math.min(from.y, to.y) >= bottom) return;
    if (label && !(isDense && isLineBuried(obstacle, from, to)))
      lines.push(new Line(from, to, normal, label === BLOCKED));
  };

  /** Joins two faces by one tangent for each normal of a fan. The first and last tangents are their own lines. */
  const roundCorner = (before: Face, after: Face): void => {
    const { end } = before;
    const fan: Fan = [before.normal, after.normal];
    const bendAt = (i: number): Point => offset(end, mitre(fan[i - 1], fan[i] ?? fan[i - 1]));
    if (halfLength > 0) addAxes(fan);
    if (radius > 0 && !isMargin) {
      addArc(fan);
      const isTangentBuried = (normal: Point, i: number): boolean =>
        isLineBuried(obstacle, i ? bendAt(i) : offset(end, normal), bendAt(i + 1));
      if (isDense && fan.every(isTangentBuried)) return;
      addThroats(fan, end, radius, outline);
    }
    let last = bendAt(1);
    if (isAhead(before, before.to, last)) before.to = last;
    for (let i = 1; i < fan.length; i++) {
      const bend = i > 1 ? bendAt(i) : last;
      if (i > 1) addLine(last, bend, fan[i - 1]);
      if (bend.y >= top - NEAR && bend.y <= bottom + NEAR)
        corners.push(bend.x, bend.y, fan[i - 1].x, fan[i - 1].y, fan[i].x, fan[i].y, softness);
      last = bend;
    }
    if (isAhead(after, last, after.from)) after.from = last;
  };

  /** Adds a ford wherever a face crosses a line of a square lattice, of the lines that it meets more squarely. */
  const addFords = ({ start, end, normal }: Face, spacing: number): void => {
    const [from, to] = Math.abs(normal.y) > Math.abs(normal.x) ? [start.x, end.x] : [start.y, end.y];
    const first = (Math.ceil(Math.min(from, to) / spacing - 0.5) + 0.5) * spacing;
    for (let at = first; at < Math.max(from, to); at += spacing) {
      const { x, y } = offset(pointBetween(start, end, (at - from) / (to - from)), normal);
      if (y >= top && y < bottom) corners.push(x, y, 0, 0, 0, 0, FORD_SOFTNESS);
    }
  };

  for (let i = 0; i < faces.length; i += label ? 1 : Math.ceil(faces.length / MAX_SOFT_CORNERS)) {
    const face = faces[i];
    const { end, normal } = face;
    if (fordSpacing) addFords(face, fordSpacing);
    if (end.y < top - range || end.y > bottom + range) continue;
    for (let next = byStart.get(latticeKey(end)); next; next = next.sibling) {
      if (!isConvex(normal, next.normal) || isPinch(outline, end)) continue;
      // Chords in line with each other can end at one corner, whose fan is wanted once.
      if (!next.entry || !isInLine(next.entry, normal)) roundCorner(face, next);
      next.entry = normal;
    }
  }
  for (const { from, to, normal } of faces) addLine(from, to, normal);
}

/** The faces between two heights. Each chunk lists the chords that touch it, so of those in line from one start, one is kept. */
function listFaces(
  obstacle: Obstacle,
  top: number,
  bottom: number,
  offset: (place: Point, out: Point) => Point,
): { faces: Face[]; byStart: Map<number, Face>; density: number } {
  const {
    outline,
    collider: { halfWidth, halfHeight },
  } = obstacle;
  const half = CHUNK_SIZE / 2 + ARC_OUTSET * Math.max(halfWidth, halfHeight) + 1;
  let count = 0;
  const faces: Face[] = [];
  const byStart = new Map<number, Face>();
  const { firstRow, lastRow } = outline.chunksIn(0, Math.floor(top) - 1, 0, Math.floor(bottom));
  for (let row = firstRow; row <= lastRow; row++) {
    for (let column = 0; column < outline.columns; column++) {
      const list = outline.listAt(column, row);
      const { pool } = outline;
      const isDense = (pool[list] / 4) * halfWidth * halfHeight > DENSE_CHUNK * CHUNK_SIZE * CHUNK_SIZE;
      count += pool[list] / 4;
      if (isDense && isSquareBuried(obstacle, (column + 0.5) * CHUNK_SIZE, (row + 0.5) * CHUNK_SIZE, half)) continue;
      for (let i = list + 1; i <= list + pool[list]; i += 4) {
        if (Math.max(pool[i + 1], pool[i + 3]) < top || Math.min(pool[i + 1], pool[i + 3]) > bottom) continue;
        const start = { x: pool[i], y: pool[i + 1] };
        const end = { x: pool[i + 2], y: pool[i + 3] };
        const length = distanceBetween(start, end);
        const normal = { x: (end.y - start.y) / length, y: (start.x - end.x) / length };
        const sibling = byStart.get(latticeKey(start));
        let twin = sibling;
        while (twin && !isInLine(twin.normal, normal)) twin = twin.sibling;
        if (!twin) {
          const face = {
            start,
            end,
            normal,
            from: offset(start, normal),
            to: offset(end, normal),
            sibling,
            entry: null,
          };
          byStart.set(latticeKey(start), face);
          faces.push(face);
        } else if (isAhead(twin, twin.end, end)) [twin.end, twin.to] = [end, offset(end, normal)];
      }
    }
  }
  return { faces, byStart, density: count / (outline.grid.width * (lastRow - firstRow + 1) * CHUNK_SIZE) };
}

function latticeKey({ x, y }: Point): number {
  return (y * 32_771 + x) | 0;
}

function isInLine(normal: Point, other: Point): boolean {
  return Math.abs(normal.x - other.x) + Math.abs(normal.y - other.y) < 1e-9;
}

/** Whether going from one place to another is going along a face, and not back. */
function isAhead({ normal }: Face, from: Point, to: Point): boolean {
  return (to.y - from.y) * normal.x >= (to.x - from.x) * normal.y;
}

/** Whether two wall pixels meet only at this corner, where the outline turns inwards on both sides. */
function isPinch({ grid, blockers, holds }: Outline, { x, y }: Point): boolean {
  return (
    !holds &&
    blockers[grid.at(x, y)] === blockers[grid.at(x - 1, y - 1)] &&
    blockers[grid.at(x - 1, y)] === blockers[grid.at(x, y - 1)]
  );
}
