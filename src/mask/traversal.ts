import { UNSET } from '../core/unset.js';

/** A line that cuts less than this through a pixel's corner only touches the pixel, in mask pixels. */
const TOLERANCE = 1e-6;
export const CORNER_TOLERANCE: number = TOLERANCE;
/** The fraction of an edge that the segment ends before. */
const NEVER = 2;

/** 0 for a pixel that is open. */
export type Resistance = (column: number, row: number) => number;

/** All that lies beyond one edge counts as a single pixel, so that no segment is longer than the map. */
export function pixelOf(position: number, size: number): number {
  return position < 0 ? -1 : position < size ? position | 0 : size;
}

/** Takes the rounding error out of a coordinate that lies on a pixel's edge. */
export function snapToEdge(at: number): number {
  const edge = Math.floor(at + 0.5);
  return Math.abs(at - edge) < 1e-9 ? edge : at;
}

/**
 * Follows a segment from pixel to pixel. It works in a mirror image in which the segment runs right and down, where the
 * pixel at `column`, `row` is at `u`, `v`. Which way it steps next is a coin toss to the processor, so that has no branch.
 */
export class Traversal {
  /** The segment, in mask pixels. Set these, then call `start`. */
  x: number = UNSET;
  y: number = UNSET;
  toX: number = UNSET;
  toY: number = UNSET;
  /** How much of the segment lies before the current pixel. */
  fraction: number = UNSET;
  /** 1 if the segment entered the current pixel from the side, and 0 if from above or below. */
  isAcross = 0;
  /** -1 along an axis that is mirrored, else 0. */
  protected flipX = 0;
  protected flipY = 0;
  protected u = 0;
  protected v = 0;
  protected lastU = 0;
  protected lastV = 0;
  protected startU: number = UNSET;
  protected startV: number = UNSET;
  protected lengthU: number = UNSET;
  protected lengthV: number = UNSET;
  /** The fraction that a pixel takes. */
  protected perU: number = UNSET;
  protected perV: number = UNSET;
  /** `CORNER_TOLERANCE` as a fraction. */
  protected tolerance: number = UNSET;

  get column(): number {
    return this.u ^ this.flipX;
  }

  get row(): number {
    return this.v ^ this.flipY;
  }

  /**
   * An end on an edge is in the pixel below it or to its right. With `isOpen`, the ends themselves do not count, so the
   * first and last pixels are the ones that the segment runs in.
   */
  start(width: number, height: number, isOpen: boolean): void {
    const { x, y, toX, toY } = this;
    const flipX = -(toX < x) | 0;
    const flipY = -(toY < y) | 0;
    const lengthU = Math.abs(toX - x);
    const lengthV = Math.abs(toY - y);
    this.flipX = flipX;
    this.flipY = flipY;
    this.startU = x * (flipX | 1);
    this.startV = y * (flipY | 1);
    this.lengthU = lengthU;
    this.lengthV = lengthV;
    this.perU = 1 / (lengthU + 1e-300);
    this.perV = 1 / (lengthV + 1e-300);
    this.tolerance = TOLERANCE / (lengthU + lengthV + 2 * TOLERANCE);
    this.fraction = 0;
    const column = pixelOf(x, width);
    const row = pixelOf(y, height);
    const lastColumn = endPixelOf(toX, width);
    const lastRow = endPixelOf(toY, height);
    this.u = column ^ flipX;
    this.v = row ^ flipY;
    this.lastU = lastColumn ^ flipX;
    this.lastV = lastRow ^ flipY;
    if (!isOpen) return;
    if (column === x && x >= 0) this.u -= flipX;
    if (row === y && y >= 0) this.v -= flipY;
    if (lastColumn === toX && toX > x && toX >= 0) this.lastU--;
    if (lastRow === toY && toY > y && toY >= 0) this.lastV--;
  }

  /**
   * Goes on to the next pixel, or returns false in the last. Through a corner it goes diagonally, since touching a pixel
   * is not entering it. But nothing slips between two pixels that both resist: it enters the one that resists less.
   */
  step(resistance: Resistance): boolean {
    const { u, v, tolerance } = this;
    if (u >= this.lastU && v >= this.lastV) return false;
    const exitU = this.exitU(u);
    const exitV = this.exitV(v);
    let stepU = +(exitU <= exitV + tolerance);
    let stepV = +!(exitU + tolerance < exitV);
    if (stepU & stepV) {
      const across = resistance((u + 1) ^ this.flipX, this.row);
      const down = resistance(this.column, (v + 1) ^ this.flipY);
      if (across > 0 && across < down) stepV = 0;
      else if (across > 0 && down > 0) stepU = 0;
    }
    this.fraction = stepV * exitV + (1 - stepV) * exitU;
    this.isAcross = 1 - stepV;
    this.u = u + stepU;
    this.v = v + stepV;
    return true;
  }

  private exitU(u: number): number {
    return u < this.lastU ? (u + 1 - this.startU) * this.perU : NEVER;
  }

  private exitV(v: number): number {
    return v < this.lastV ? (v + 1 - this.startV) * this.perV : NEVER;
  }
}

/** `pixelOf` with no branch at the map's edges, which the far end of a segment is as likely to lie beyond as not. */
function endPixelOf(position: number, size: number): number {
  if (!(Math.abs(position) < 1e9)) return pixelOf(position, size);
  const beyond = ((Math.floor(position) | 0) - size) | 0;
  const pixel = (size + (beyond & (beyond >> 31))) | 0;
  return pixel | (pixel >> 31);
}
