import { NONE, surfaceUnder } from '../../collision/fits.js';
import { type Point, pointBetween } from '../../core/shapes.js';
import { Collider } from '../../geometry/collider.js';
import type { Obstacle } from './obstacle.js';

// Where walls are dense beside the body's size, most lines are buried in other walls, and would cross each other endlessly.
// These tests are true only where that is sure.

/** What is buried is at least this deep in a wall. */
const DEPTH = 0.01;

const trial: Collider = /* @__PURE__ */ new Collider();

export function isLineBuried(obstacle: Obstacle, from: Point, to: Point): boolean {
  const { halfWidth, halfHeight } = obstacle.collider;
  const middle = pointBetween(from, to, 0.5);
  const halfX = Math.abs(to.x - middle.x);
  const halfY = Math.abs(to.y - middle.y);
  if (halfX <= halfWidth / 2 && halfY <= halfHeight / 2) return isBuried(obstacle, middle.x, middle.y, halfX, halfY);
  return isLineBuried(obstacle, from, middle) && isLineBuried(obstacle, middle, to);
}

export function isSquareBuried(obstacle: Obstacle, x: number, y: number, half: number): boolean {
  if (isBuried(obstacle, x, y, half, half)) return true;
  const step = half / 2;
  const isQuarterBuried = (i: number): boolean =>
    isSquareBuried(obstacle, x + (i & 1 ? step : -step), y + (i & 2 ? step : -step), step);
  const { halfWidth, halfHeight } = obstacle.collider;
  const isWorthSplitting = half > Math.max(0.25, halfWidth / 64, halfHeight / 64);
  return isWorthSplitting && isBuried(obstacle, x, y, 0, 0) && [0, 1, 2, 3].every(isQuarterBuried);
}

/** A smaller body at the middle of a rectangle lies inside the body anywhere in it. */
function isBuried({ outline, collider }: Obstacle, x: number, y: number, halfX: number, halfY: number): boolean {
  trial.x = x;
  trial.y = y;
  return (
    trial.setInside(collider, halfX + DEPTH, halfY + DEPTH) &&
    surfaceUnder(outline.grid, outline.blockers, trial) !== NONE
  );
}
