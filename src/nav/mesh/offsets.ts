import { NEAR } from '../tolerances.js';

export const SIDE = 5;
export const HORIZONTAL = 3;
export const CORNER = 7;
/** The field of a corner that is 0 on a wall. On costly ground it tells how many edges the corner tends to bring. */
export const SOFTNESS = 6;
/** A ford has edges in every direction, and a corner only along its tangents. */
const FORD_SOFTNESS = 4;

/** Areas seldom lie so close together as traps do. */
export const AREA_SOFTNESS = 0.25;
/** Which side of a line is open. An area's edge has open space on both. */
export const OPEN_LEFT = 0;
export const OPEN_RIGHT = 1;
export const OPEN_BOTH = 2;

/** Lines that include every edge of the space open to a body's centre, and others that are buried in walls. */
export class Offsets {
  /** Top, bottom, x at the top, x gained for each y, and which side is open. */
  readonly sides: number[] = [];
  /** Horizontal lines: y, left, right. */
  readonly horizontals: number[] = [];
  /** Where a path can bend: x, y, the normals before and after, and `SOFTNESS`. */
  readonly corners: number[] = [];

  constructor(
    readonly top: number,
    readonly bottom: number,
    readonly left: number,
    readonly right: number,
    public keepsCorners: boolean,
  ) {
    this.addLine(left, top, left, bottom, 1, 0);
    this.addLine(right, top, right, bottom, -1, 0);
  }

  dropCorners(): void {
    this.keepsCorners = false;
    this.corners.length = 0;
  }

  addLine(x0: number, y0: number, x1: number, y1: number, normalX: number, normalY: number, isAreaEdge = false): void {
    if (Math.max(y0, y1) <= this.top || Math.min(y0, y1) >= this.bottom) return;
    if (normalX === 0) this.horizontals.push(y0, Math.min(x0, x1), Math.max(x0, x1));
    else if (y0 !== y1) {
      const open = isAreaEdge ? OPEN_BOTH : normalX > 0 ? OPEN_RIGHT : OPEN_LEFT;
      this.sides.push(Math.min(y0, y1), Math.max(y0, y1), y0 < y1 ? x0 : x1, -normalY / normalX, open);
    }
  }

  addCorner(x: number, y: number, normals: number[], i: number, softness: number): void {
    if (!this.keepsCorners || y < this.top - NEAR || y > this.bottom + NEAR) return;
    this.corners.push(x, y, normals[i], normals[i + 1], normals[i + 2], normals[i + 3], softness);
  }

  /** A place on the edge of slow ground where a path may bend any way. It is a corner with no normals. */
  addFord(x: number, y: number): void {
    if (y >= this.top && y < this.bottom) this.corners.push(x, y, 0, 0, 0, 0, FORD_SOFTNESS);
  }
}
