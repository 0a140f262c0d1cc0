import type { Point } from '../core/shapes.js';
import { UNSET } from '../core/unset.js';
import type { Collider } from '../geometry/collider.js';
import type { Sweep } from '../geometry/sweep.js';

/** Hears how a move goes, for a caller that needs more than its end. */
export interface Trace {
  /** Receives the x and y of each turning point between the start and the end, in map pixels. */
  readonly turns: number[] | null;
  /** Called for each hit on a source's segment, in order. `isFirst` means that it is the contact which the move returns. */
  meet?(owner: object, sweep: Sweep, isFirst: boolean): void;
  /** Called for each hit on a wall after the first contact. */
  meetWall?(sweep: Sweep, motion: Motion): void;
  /** Whether a place, in map pixels, suits a body that has to leave a wall. If none does, it takes the nearest. */
  admits?(place: Point): boolean;
}

/** One move: what was asked, and what is left of it. */
export class Motion {
  /** The body's place, and the move asked for, in map pixels. The solver leaves the result in `x` and `y`. */
  x: number = UNSET;
  y: number = UNSET;
  dx: number = UNSET;
  dy: number = UNSET;
  isSliding = true;
  isProbe = false;
  /** In map pixels; negative for the default. */
  nudge: number = UNSET;
  trace: Trace | null = null;
  /** The asked direction as a unit vector, and how far along it is still to go, in mask pixels. */
  directionX: number = UNSET;
  directionY: number = UNSET;
  remaining: number = UNSET;

  markTurn(collider: Collider, scale: number): void {
    this.trace?.turns?.push(collider.x * scale, collider.y * scale);
  }
}
