import { NEAR } from '../tolerances.js';

export const SIDE = 5;
export const LEVEL = 3;
export const CORNER = 7;
/** The field of a corner that is 0 on a wall. On costly ground it tells how many edges the corner tends to bring. */
export const SOFTNESS = 6;
/** A ford has edges in every direction, and a corner only along its tangents. */
const FORD_SOFTNESS = 4;

/** Lines that include every edge of the space open to a body's centre, and others that are buried in walls. */
export class Offsets {
  /** Top, bottom, x at the top, x gained for each y, and 1 if the open side is to the right or else 0. */
  readonly sides: number[] = [];
  /** Level lines: y, left, right. */
  readonly levels: number[] = [];
  /** Where a path can bend: x, y, the normals before and after, and `SOFTNESS`. */
  readonly corners: number[] = [];

  constructor(
    readonly top: number,
    readonly bottom: number,
  ) {}

  addLine(x0: number, y0: number, x1: number, y1: number, normalX: number, normalY: number): void {
    if (Math.max(y0, y1) <= this.top || Math.min(y0, y1) >= this.bottom) return;
    if (normalX === 0) this.levels.push(y0, Math.min(x0, x1), Math.max(x0, x1));
    else if (y0 !== y1) {
      this.sides.push(Math.min(y0, y1), Math.max(y0, y1), y0 < y1 ? x0 : x1, -normalY / normalX, normalX > 0 ? 1 : 0);
    }
  }

  addCorner(x: number, y: number, normals: number[], i: number, isSoft: boolean): void {
    if (y < this.top - NEAR || y > this.bottom + NEAR) return;
    this.corners.push(x, y, normals[i], normals[i + 1], normals[i + 2], normals[i + 3], +isSoft);
  }

  /** A place on the edge of slow ground where a path may bend any way. It is a corner with no normals. */
  addFord(x: number, y: number): void {
    if (y >= this.top && y < this.bottom) this.corners.push(x, y, 0, 0, 0, 0, FORD_SOFTNESS);
  }
}
