import { OUTSIDE } from '../palette/surface.js';
import { CELL_SIZE, type Clearance } from './clearance.js';
import { Traversal } from './traversal.js';

/** A constant of this module's own, which V8 folds. */
const CELL = CELL_SIZE;

/**
 * Finds the first wanted pixel that a segment enters, in mask pixels. Merely touching one does not count, but a corner
 * shared by two does. A segment along a pixel edge runs in the pixels below it or to its right.
 */
export class Ray extends Traversal {
  /** After a hit, the surface of the current pixel. */
  surface = 0;
  private clearance: Clearance | null = null;

  private readonly resistance = (column: number, row: number): number =>
    this.clearance?.wanted[this.clearance.grid.at(column, row)] ?? 0;

  cast(clearance: Clearance): boolean {
    this.clearance = clearance;
    const isHit = this.run(clearance);
    // A ray is kept for reuse, and must not keep a map alive.
    this.clearance = null;
    return isHit;
  }

  private run(clearance: Clearance): boolean {
    const { grid, wanted } = clearance;
    const { width, height } = grid;
    this.start(width, height, true);
    const { flipX, flipY } = this;
    const quadrant = (flipX & 1) | (flipY & 2);
    for (;;) {
      const { u, v } = this;
      const column = u ^ flipX;
      const row = v ^ flipY;
      let farU = u;
      let farV = v;
      if ((column | row) >= 0 && column < width && row < height) {
        const side = clearance.squareAt(column, row, quadrant) * CELL;
        if (side > 0) {
          farU = (u & -CELL) + side - 1;
          farV = (v & -CELL) + side - 1;
        } else {
          this.surface = grid.inside(column, row);
          if (wanted[this.surface]) return true;
        }
      } else {
        this.surface = OUTSIDE;
        if (wanted[OUTSIDE]) return true;
        if (column >= 0 && column < width) farU = this.lastU;
        else farV = this.lastV;
      }
      if (farU > u || farV > v) {
        if (!this.leap(farU, farV)) return false;
        if (this.u !== u || this.v !== v) continue;
      }
      if (!this.step(this.resistance)) return false;
    }
  }
}
