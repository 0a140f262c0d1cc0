import type { Point } from '../../core/shapes.js';
import type { Walker } from '../routes/walk-state.js';
import { isInView } from './course.js';
import { sizeOf } from './shapes.js';

/** How many bodies' widths from a taken spawn a walker may land. */
const LANDING_RINGS = 6;

/** After a teleport, steps to the nearest free place in view if somebody stands on the spawn. */
export function landClear(actor: Walker): void {
  const { crowd } = actor.liveMap;
  const isFree = (place: Point): boolean => crowd.isVacant(actor, place);
  if (!actor.solid || isFree(actor)) return;
  const size = sizeOf(actor);
  const places: Point[] = [];
  for (let row = -2 * LANDING_RINGS; row <= 2 * LANDING_RINGS; row++) {
    for (let column = -2 * LANDING_RINGS; column <= 2 * LANDING_RINGS; column++) places.push({ x: column, y: row });
  }
  const free = places
    .sort((a, b) => a.x * a.x + a.y * a.y - b.x * b.x - b.y * b.y)
    .map(({ x, y }) => ({ x: actor.x + x * size, y: actor.y + y * size }))
    .find((place) => isFree(place) && isInView(actor, null, place));
  if (free) actor.mover.followTo(free.x, free.y);
}
