import type { Point } from '../../core/shapes.js';
import { type Crossing, regionOn } from '../sensing/crossing.js';
import type { ActorState } from './actor-state.js';

/** How far a step along a lock's edge goes into the next row or column, in mask pixels. */
export const STEP_OVERSHOOT = 0.01;
/** How much of a lock's edge shows its slope, in mask pixels. */
const LOOK_AHEAD = 6;

/** A slanted lock's edge is a flight of pixel stairs. Finds a one-pixel step sideways that gets the move on. */
export function findStepAlongLock(
  actor: ActorState,
  { stepX, stepY, column, row }: Crossing,
  dx: number,
  dy: number,
): Point | undefined {
  const { scale } = actor.liveMap.mask;
  const [forward, sideways] = stepX ? [Math.abs(dx), dy] : [Math.abs(dy), dx];
  const isOpen = (x: number, y: number): boolean => !actor.isLockedOut(regionOn(actor, x, y));
  const [ownColumn, ownRow] = [column - stepX, row - stepY];
  const isOpenAt = (ahead: number, aside: number): boolean =>
    stepX ? isOpen(ownColumn + ahead * stepX, ownRow + aside) : isOpen(ownColumn + aside, ownRow + ahead * stepY);
  const size = Math.max(forward, Math.abs(sideways));
  for (const side of sideways < 0 ? [-1, 1] : [1, -1]) {
    if (!isOpenAt(0, side) || !isOpenAt(1, side)) continue;
    // Stepping against the move pays only where the edge runs on ahead of a line square to the move.
    const [ahead, aside] = [Math.abs(sideways), forward].map((part) => Math.round((LOOK_AHEAD * part) / size));
    if (side * sideways < 0 && !isOpenAt(ahead + 1, side * aside)) continue;
    const edge = (stepX ? ownRow : ownColumn) + side + (side > 0 ? STEP_OVERSHOOT : 1 - STEP_OVERSHOOT);
    const gap = Math.abs(edge * scale - (stepX ? actor.y : actor.x));
    // A step against the move is taken whole, or the next move would undo it.
    const step = side * (side * sideways < 0 ? gap : Math.min(gap, size));
    return stepX ? { x: 0, y: step } : { x: step, y: 0 };
  }
  return undefined;
}
