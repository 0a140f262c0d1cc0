import { Outline } from '../collision/outline.js';
import { WINDOW } from '../collision/window.js';
import type { Bounds, Point } from '../core/shapes.js';
import type { Grid } from '../mask/grid.js';
import { walkPixels } from '../mask/walk.js';

export const OPEN = 0;
/** Never entered. */
export const LOCKED = 1;
/** Entered only to end the path there. */
export const PAD = 2;

/** A world's view of its regions. Equal keys stand for equal overlays. */
export interface Closed {
  key: string;
  /** `PAD` for each surface that holds pads, in place of the teleports. The overlay may then change only those. */
  surfaces?: Uint8Array;
  /** `flags` comes row by row, `PAD` on pads and `OPEN` elsewhere. Only pixels of regions may be changed. */
  overlay?(bounds: Bounds, flags: Uint8Array): void;
}

/** The pixels that stop no body but that a path keeps the body's centre off. */
export class Fences {
  private readonly one: Uint8Array = new Uint8Array(1);

  /** `pads` holds `PAD` for each teleport surface, and `candidates` flags every surface that may be fenced. */
  constructor(
    private readonly grid: Grid,
    private readonly pads: Uint8Array,
    readonly candidates: Uint8Array,
    private readonly closed?: Closed,
  ) {}

  at(x: number, y: number): number {
    const surface = this.grid.at(x, y);
    if (!this.closed?.overlay || !this.candidates[surface]) return this.pads[surface];
    this.one[0] = this.pads[surface];
    this.closed.overlay({ left: x, top: y, right: x + 1, bottom: y + 1 }, this.one);
    return this.one[0];
  }

  under({ x, y }: Point): number {
    return this.at(Math.floor(x), Math.floor(y));
  }

  /** Whether a segment is fenced only where it leaves the path's start or steps onto the pad that holds its goal. */
  allow(from: Point, to: Point, leavesStart: boolean, meetsGoal: boolean): boolean {
    let isLeaving = leavesStart;
    let isArriving = false;
    return walkPixels(this.grid, from, to, (x, y) => {
      const fence = this.at(x, y);
      isLeaving &&= fence !== OPEN;
      if (isLeaving) return true;
      if (fence === OPEN) return !isArriving;
      isArriving = true;
      return fence === PAD && meetsGoal;
    });
  }

  toOutline(): Outline {
    const { grid, pads, closed } = this;
    if (!closed?.overlay) return new Outline(grid, this.candidates);
    const flags = new Uint8Array(WINDOW * WINDOW);
    return new Outline(grid, this.candidates, (bounds) => {
      grid.read(bounds, pads, flags);
      closed.overlay?.(bounds, flags);
      return flags;
    });
  }
}
