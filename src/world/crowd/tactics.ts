import type { Steering, Walker } from '../routes/walk-state.js';
import { placeAhead } from './course.js';
import type { Plane, Planes } from './planes.js';
import { lengthOf } from './shapes.js';

// Each of these picks the step that a hindered walker wants, in place of the one along its heading.

/** One who comes is passed on the left only if the sine of the angle to it, to the right, is more than this. */
const LEFTISH = 0.5;
/** While it passes one who comes, it presses on by this fraction of its stride. */
const ONWARD = 0.7;
const [DRIFT_COSINE, DRIFT_SINE] = [0.6, 0.8];
/** Of a sixteenth of a circle. */
const [TURN_COSINE, TURN_SINE] = [0.9238795325112867, 0.3826834323650898];

/** In two-way traffic, those who are held up drift to their own side, so that lanes form and a doorway keeps a way out. */
export function keepRight(planes: Planes): void {
  const { wantedX, wantedY } = planes;
  planes.wantedX = wantedX * DRIFT_COSINE - wantedY * DRIFT_SINE;
  planes.wantedY = wantedY * DRIFT_COSINE + wantedX * DRIFT_SINE;
}

/** Turns along a neighbour's side: the nearer way round one who stands, and to the right of one who comes. */
export function sidestep(
  planes: Planes,
  plane: Plane,
  actor: Walker,
  other: Walker,
  steering: Steering,
  isStill: boolean,
): void {
  const { headingX, headingY, held } = steering;
  const dx = other.x - actor.x;
  const dy = other.y - actor.y;
  const distance = lengthOf(dx, dy);
  // Whoever stands on the goal is not to be circled.
  if (isStill && steering.precedence - steering.deference < 1.5 * distance) return;
  let side = headingX * dy - headingY * dx > (isStill ? 0 : LEFTISH * distance) ? -1 : 1;
  if (!isStill && Math.floor(held) % 2 === 1) side = -side;
  const x = plane.normalY * side;
  const y = -plane.normalX * side;
  if (isStill && x * headingX + y * headingY < -0.5) return;
  const onward = isStill ? 0 : ONWARD;
  planes.wantedX = (x + onward * headingX) * planes.stride;
  planes.wantedY = (y + onward * headingY) * planes.stride;
}

/** Pressing on a jam would keep it wedged. If going back is not enough, it tries each side in turn. */
export function backOff(planes: Planes, { headingX, headingY, held }: Steering): void {
  const side = held < 1 ? 0 : 2 * (Math.floor(held) % 2) - 1;
  planes.wantedX = (-headingX / 2 - headingY * side) * planes.stride;
  planes.wantedY = (-headingY / 2 + headingX * side) * planes.stride;
}

/**
 * The route of the walker at the head of a jam shows the way out of it, round any bend. With `sign` -1, it goes against
 * that route. Returns false if it is not on it.
 */
export function leadOut(planes: Planes, actor: Walker, { jam }: Steering, sign: number): boolean {
  const head = actor.world.actorsById.get(jam as string) as Walker | undefined;
  const ahead = head?.walk && placeAhead(actor, [head, ...head.walk.state.points.toReversed()]);
  if (!ahead) return false;
  const scale = (sign * planes.stride) / lengthOf(ahead.x - actor.x, ahead.y - actor.y);
  planes.wantedX = (ahead.x - actor.x) * scale;
  planes.wantedY = (ahead.y - actor.y) * scale;
  // Giving room is what drove it into a corner.
  for (const plane of planes.all) plane.least = Math.min(plane.least, -plane.gap);
  return true;
}

/** Turns ever further from its heading until the step is free. */
export function spiral(planes: Planes, { headingX, headingY, spiral: side }: Steering): void {
  let x = headingX * planes.stride;
  let y = headingY * planes.stride;
  for (let turns = 1; turns <= 8; turns++) {
    const turnedX = x * TURN_COSINE - y * TURN_SINE * side;
    y = y * TURN_COSINE + x * TURN_SINE * side;
    x = turnedX;
    if (turns > 1 && planes.allows(x, y)) break;
  }
  planes.wantedX = x;
  planes.wantedY = y;
}
