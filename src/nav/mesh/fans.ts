import { segmentsTouching } from '../../collision/gather.js';
import type { Outline } from '../../collision/outline.js';
import type { Collider } from '../../geometry/collider.js';
import { ARC_COSINE, SHRINK } from '../tolerances.js';

// A fan is the way round a convex corner, as the normals of its tangents in turn: x, y, x, y and so on.

/** The sine of the turn from one normal in a list to the next; positive round a convex corner. */
export function turnAt(normals: number[], i: number): number {
  return normals[i] * normals[i + 3] - normals[i + 1] * normals[i + 2];
}

/** Puts a normal into its place in a fan, if it lies strictly between two of them. */
function insertNormal(normals: number[], x: number, y: number): void {
  for (let i = 0; i + 2 < normals.length; i += 2) {
    if (normals[i] * y - normals[i + 1] * x > 1e-9 && x * normals[i + 3] - y * normals[i + 2] > 1e-9) {
      normals.splice(i + 2, 0, x, y);
      return;
    }
  }
}

export function addAxes(normals: number[]): void {
  insertNormal(normals, 1, 0);
  insertNormal(normals, 0, 1);
  insertNormal(normals, -1, 0);
  insertNormal(normals, 0, -1);
}

export function bisect(normals: number[]): void {
  for (let i = 0; i + 2 < normals.length; ) {
    const x = normals[i] + normals[i + 2];
    const y = normals[i + 1] + normals[i + 3];
    const length = Math.sqrt(x * x + y * y);
    if (normals[i] * normals[i + 2] + normals[i + 1] * normals[i + 3] >= ARC_COSINE) i += 2;
    else normals.splice(i + 2, 0, Math.abs(x) < 1e-9 ? 0 : x / length, Math.abs(y) < 1e-9 ? 0 : y / length);
  }
}

/** A polygon round a corner is wider than its arc. A side that faces each wall a tight squeeze away keeps the gap open. */
export function addThroats(normals: number[], outline: Outline, across: Collider, radius: number): void {
  const segments = segmentsTouching(across, outline);
  for (let i = segments.first; i < segments.end; i++) {
    const { startX, startY, endX, endY, normalX, normalY } = segments.at(i);
    const fromX = startX - across.x;
    const fromY = startY - across.y;
    const spanX = endX - startX;
    const spanY = endY - startY;
    const fraction = Math.max(0, Math.min(1, -(fromX * spanX + fromY * spanY) / (spanX * spanX + spanY * spanY)));
    const toX = fromX + spanX * fraction;
    const toY = fromY + spanY * fraction;
    const distance = Math.sqrt(toX * toX + toY * toY);
    if (distance < 2 * (radius - SHRINK) || distance > across.halfWidth) continue;
    if (fraction > 0 && fraction < 1) insertNormal(normals, 0 - normalX, 0 - normalY);
    else insertNormal(normals, toX / distance, toY / distance);
  }
}
