import { OUTSIDE } from '../palette/surface.js';
import type { Clearance } from './clearance.js';
import { Traversal } from './traversal.js';

// Why a run of leaps has stopped.
const HIT = 0;
const END = 1;
const UNMEASURED = 2;
const CORNER = 3;

/**
 * Finds the first wanted pixel that a segment enters, in mask pixels. Merely touching one does not count, but a corner
 * shared by two does. A segment along a pixel edge runs in the pixels below it or to its right.
 */
export class Ray extends Traversal {
  /** After a hit, the traversal is on that pixel. */
  cast(clearance: Clearance): boolean {
    const { grid } = clearance;
    this.start(grid.width, grid.height, true);
    for (;;) {
      const stop = this.leap(clearance);
      if (stop === HIT) return true;
      if (stop === UNMEASURED) clearance.measure(this.column, this.row);
      else if (stop === END || !this.passCorner(clearance)) return false;
    }
  }

  private passCorner({ grid, wanted }: Clearance): boolean {
    return this.step((column, row) => wanted[grid.at(column, row)]);
  }

  /**
   * Leaps from one free box to the next: a square of cells, one pixel of a cell that is not free, or all that lies beyond
   * an edge of the map. What is rare is left to `cast`, because a call in this loop would cost it its registers.
   */
  private leap({ grid, wanted, cells, columns }: Clearance): number {
    const { flipX, flipY, lastU, lastV, startU, startV, lengthU, lengthV, perU, perV, tolerance } = this;
    const { width, height } = grid;
    const quadrantShift = (flipX & 8) | (flipY & 16);
    const uPerV = lengthU * perV;
    const vPerU = lengthV * perU;
    const earlyU = startU + lengthU * tolerance;
    const earlyV = startV + lengthV * tolerance;
    let { u, v } = this;
    // The first column and row past the box.
    let endU = u;
    let endV = v;
    let stop = HIT;
    for (;;) {
      const column = u ^ flipX;
      const row = v ^ flipY;
      if (column >>> 0 < width >>> 0 && row >>> 0 < height >>> 0) {
        const index = (Math.imul(row >> 2, columns) + (column >> 2)) | 0;
        const cell = index < cells.length ? cells[index] : 0;
        if (cell > 0) {
          const side = ((cell >> quadrantShift) & 255) << 2;
          endU = ((u & -4) + side) | 0;
          endV = ((v & -4) + side) | 0;
        } else {
          if (cell === 0) {
            stop = UNMEASURED;
            break;
          }
          if ((cell >> (((row & 3) << 2) | (column & 3))) & 1) break;
          endU = (u + 1) | 0;
          endV = (v + 1) | 0;
          const lead = (endU - startU) * perU - (endV - startV) * perV;
          // Out of a single pixel, the side alone tells the next one.
          if (((lastU - endU) | (lastV - endV)) >= 0 && Math.abs(lead) > tolerance) {
            const isAcross = +(lead < 0);
            u = (u + isAcross) | 0;
            v = (endV - isAcross) | 0;
            continue;
          }
        }
      } else {
        if (wanted[OUTSIDE]) break;
        const isBeside = column < 0 || column >= width;
        if (isBeside ? u >= lastU : v >= lastV) return END;
        endU = (isBeside ? u : lastU) + 1;
        endV = (isBeside ? lastV : v) + 1;
      }
      // From here on a sign stands for a truth, since which way the segment leaves is a coin toss to the processor.
      const endsInBox = (lastU - endU) & (lastV - endV);
      if (endsInBox < 0) return END;
      // Where the segment is along each axis when it leaves the box along the other. Only the later one is cut short.
      u = within(earlyU + (endV - startV) * uPerV, u, endU);
      v = within(earlyV + (endU - startU) * vPerU, v, endV);
      const leavesOneSide = (u - endU) ^ (v - endV);
      const overshoots = (lastU - u) | (lastV - v);
      if ((leavesOneSide & ~overshoots) >= 0) {
        this.u = least(endU - 1, lastU);
        this.v = least(endV - 1, lastV);
        return CORNER;
      }
    }
    if (((u ^ this.u) | (v ^ this.v)) === 0) return stop;
    const isAcross = +(u === endU);
    this.fraction = isAcross * ((u - startU) * perU) + (1 - isAcross) * ((v - startV) * perV);
    this.isAcross = isAcross;
    this.u = u;
    this.v = v;
    return stop;
  }
}

function least(a: number, b: number): number {
  return (b + ((a - b) & ((a - b) >> 31))) | 0;
}

/** The pixel at a position, kept in a range, since rounding may point anywhere from absurdly far away. */
function within(position: number, low: number, high: number): number {
  return position > 1e9 ? high : position >= low ? least(Math.floor(position) | 0, high) : low;
}
