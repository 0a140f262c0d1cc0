import type { Point } from '../core/shapes.js';
import { type Figure, SLIDE } from './figure.js';
import type { PlatformerState } from './state.js';

/** A push leaves its skin, so it may move the rider this much more or less than the lift. */
const SKIN = 0.01;

/** Moves the figure as the actor under it has moved since the last update. Walls stop it as they stop any move. */
export function ride(figure: Figure, state: PlatformerState, carrier: Point): void {
  const dx = owed(carrier.x - state.carrierX, figure.x - state.x);
  const dy = owed(carrier.y - state.carrierY, figure.y - state.y);
  if (dx === 0 && dy === 0) return;
  figure.move(dx, dy, SLIDE);
  figure.mark();
}

/** A rising lift has pushed its rider along already. Any other move was not the lift's, and ends the ride on that axis. */
function owed(carried: number, moved: number): number {
  const isPartOfIt = moved > Math.min(0, carried) - SKIN && moved < Math.max(0, carried) + SKIN;
  return isPartOfIt ? carried - moved : 0;
}
