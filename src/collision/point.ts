import type { Point } from '../core/shapes.js';
import { POINT_HALF } from '../geometry/tolerances.js';
import type { Grid } from '../mask/grid.js';

// A point on a pixel's edge touches several pixels. It is swept from a hair inside the one that it counts as standing in.

const INSET = 2 * POINT_HALF;

/** The pixels that stop something. */
export interface Blocking {
  readonly grid: Grid;
  readonly blockers: Uint8Array;
}

/** Moves a place a hair inside its free pixel: its own, or one whose edge it lies on. False if it has none. */
export function settlePoint({ grid, blockers }: Blocking, place: Point): boolean {
  const { x, y } = place;
  for (let side = 0; side < 4; side++) {
    const column = side & 1 ? Math.ceil(x) - 1 : Math.floor(x);
    const row = side & 2 ? Math.ceil(y) - 1 : Math.floor(y);
    if (blockers[grid.at(column, row)]) continue;
    place.x = insetIn(column, x);
    place.y = insetIn(row, y);
    return true;
  }
  return false;
}

/** A coordinate, at least a hair inside a row or column. */
export function insetIn(pixel: number, at: number): number {
  return Math.max(pixel + INSET, Math.min(pixel + 1 - INSET, at));
}
