import { segmentsTouching } from '../../collision/gather.js';
import type { Outline } from '../../collision/outline.js';
import { findOverlap } from '../../collision/overlap.js';
import type { BodyShape } from '../../core/shapes.js';
import { Collider } from '../../geometry/collider.js';
import { resize } from '../../geometry/sizes.js';
import { CENTRE_MARGIN, POINT_MARGIN, SHRINK } from '../tolerances.js';

/** The label of a place where the body's centre cannot be. Any other has a bit for each layer of areas that covers it. */
export const BLOCKED = -1;

/** An outline grown by a circle or a box. */
export interface Obstacle {
  outline: Outline;
  collider: Collider;
  /** A margin is a small circle whose corners are left sharp. */
  isMargin: boolean;
  /** What it adds to the label of a place that it covers. With 0, paths may bend round it, but it bounds nothing. */
  label: number;
  /** For ground that is worth crossing: how far apart the places on its edge are where a path may turn into it. */
  fordSpacing: number;
}

/** What the whole shape keeps off, with `margin` to spare. */
export function wallFor(shape: BodyShape, scale: number, outline: Outline, margin = 0): Obstacle {
  const wider = resize(shape, (across) => across + 2 * margin * scale);
  const collider = new Collider(SHRINK).setShape(wider, scale);
  if (collider.isPoint) return marginRound(outline, BLOCKED, 0, POINT_MARGIN);
  return { outline, collider, isMargin: false, label: BLOCKED, fordSpacing: 0 };
}

/** What only the centre minds. */
export function marginRound(
  outline: Outline,
  label: number,
  fordSpacing = 0,
  margin: number = CENTRE_MARGIN,
): Obstacle {
  return { outline, collider: new Collider(SHRINK).setCircle(margin), isMargin: true, label, fordSpacing };
}

/** Asks the mover's own overlap test which obstacles cover a place. */
export function labelAt(obstacles: readonly Obstacle[], x: number, y: number): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  let bits = 0;
  for (const { outline, collider, label } of obstacles) {
    if ((bits | label) === bits) continue;
    collider.x = x;
    collider.y = y;
    const isOnPixel = outline.blockers[outline.grid.at(column, row)] && (outline.holds?.(column, row) ?? true);
    if (isOnPixel || findOverlap(collider, segmentsTouching(collider, outline))) bits |= label;
  }
  return bits;
}
