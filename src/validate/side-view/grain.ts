import { clamp } from '../../core/clamp.js';
import type { BodyShape } from '../../core/shapes.js';
import { Collider } from '../../geometry/collider.js';
import type { Tuning } from '../../platformer/tuning.js';

export const TICK: number = 1 / 60;
/** Changes of keys in a full jump. */
const SLICES_A_JUMP = 7;
const [LEAST_SLICE, MOST_SLICE] = [2, 30];
/** A smaller body is searched for as if it were this wide, in map pixels. */
const LEAST_WIDTH = 8;

/** How finely the search tells moments apart. It follows the body's size and its jump, so a level's scale does not matter. */
export interface Grain {
  /** Ticks between changes of keys in the air. */
  slice: number;
  /** In map pixels. */
  cellWidth: number;
  cellHeight: number;
  /** Ground that is narrower than this is not worth a finding. */
  leastLedge: number;
}

export function grainOf(shape: BodyShape, { speed, jump, gravity, takeOffSpeed }: Tuning): Grain {
  const width = Math.max(LEAST_WIDTH, 2 * new Collider(0).setShape(shape, 1).halfWidth);
  const seconds = Math.min((2 * takeOffSpeed) / gravity / SLICES_A_JUMP, (1.5 * width) / speed);
  const slice = clamp(Math.round(seconds / TICK), LEAST_SLICE, MOST_SLICE);
  const cellWidth = clamp(speed * slice * TICK, width / 2, 2 * width);
  return { slice, cellWidth, cellHeight: Math.max(cellWidth, Math.min(jump / 4, 2 * width)), leastLedge: width };
}
