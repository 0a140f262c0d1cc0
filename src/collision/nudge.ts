import type { Collider } from '../geometry/collider.js';
import { Sweep } from '../geometry/sweep.js';
import type { Motion } from './motion.js';
import { restingHalf, restingPlace } from './resting.js';
import type { Scene } from './scene.js';
import { NEGLIGIBLE, SKIN } from './tolerances.js';
import type { Workspace } from './workspace.js';

/** How far past a corner the way must be open for a nudge, so that dents and slants cause none. */
const NUDGE_DEPTH = 2;
/** So short a nudge merely centres a circle in a door of its own width, and may go either way. */
const CENTRING = 0.01;
/** A nudge may go against the sideways part of a move only while that part is this small beside the forward part. */
const MAX_OPPOSED_RATIO = 0.25;

const trial: Sweep = /* @__PURE__ */ new Sweep();

/**
 * Steps sideways round a corner that stops the body on one axis, and aims the sweep along that axis. `isFlat` is for a
 * side that faces the way ahead; otherwise the jambs of a door have wedged a round body. False if there is no such step.
 */
export function nudge({ scene, collider, sweep, motion }: Workspace, isFlat: boolean): boolean {
  const isHorizontal = isFlat === Math.abs(sweep.normalX) > Math.abs(sweep.normalY);
  const forward = isHorizontal ? motion.directionX : motion.directionY;
  if (motion.nudge === 0 || Math.abs(forward) < NEGLIGIBLE) return false;
  const { width, height } = scene.walls.grid;
  const half = isHorizontal ? collider.halfHeight : collider.halfWidth;
  const asked =
    motion.nudge < 0 ? Math.max(half / 2, NEGLIGIBLE) : Math.min(motion.nudge / scene.scale, width + height);
  const limit = isFlat ? asked + SKIN : CENTRING;

  // It must get clear of what it hit.
  const offset = isHorizontal ? collider.y : collider.x;
  const span = sweep.isSlanted ? 0 : isHorizontal ? sweep.faceX : -sweep.faceY;
  const toMiddle = (isHorizontal ? sweep.y : sweep.x) - offset - span * sweep.along;
  if (Math.abs(toMiddle) - Math.abs(span) * sweep.half < half - (isFlat ? limit : 2 * limit)) return false;

  // What has been gathered rules out most steps. One that is left must pass all that a trial could meet.
  if (Number.isNaN(findStep(scene, collider, motion, isHorizontal, limit))) return false;
  scene.gatherAround(collider, 2 * limit + NUDGE_DEPTH + collider.radius);
  const target = findStep(scene, collider, motion, isHorizontal, limit);
  if (Number.isNaN(target)) return false;

  const reached = Math.max(offset - motion.remaining, Math.min(offset + motion.remaining, target));
  if (isHorizontal) collider.y = reached;
  else collider.x = reached;
  motion.remaining = Math.max(0, motion.remaining - Math.abs(target - offset));
  motion.markTurn(collider, scene.scale);
  sweep.aim(isHorizontal ? forward : 0, isHorizontal ? 0 : forward);
  return true;
}

/** The nearest coordinate across the way, within `limit`, from which the body clears a corner. NaN if there is none. */
function findStep(scene: Scene, collider: Collider, motion: Motion, isHorizontal: boolean, limit: number): number {
  const forward = isHorizontal ? motion.directionX : motion.directionY;
  const sideways = isHorizontal ? motion.directionY : motion.directionX;
  const position = isHorizontal ? collider.x : collider.y;
  const offset = isHorizontal ? collider.y : collider.x;
  const front = isHorizontal ? collider.halfWidth : collider.halfHeight;
  const half = isHorizontal ? collider.halfHeight : collider.halfWidth;
  const sign = forward < 0 ? -1 : 1;
  const mayOppose = Math.abs(sideways) <= MAX_OPPOSED_RATIO * Math.abs(forward);
  let best = Number.NaN;
  const { near: walls } = scene;
  const { rows } = walls.table;
  const across = +isHorizontal;
  for (let end = 2 * walls.first; end < 2 * walls.end; end++) {
    const row = walls.entries[end >> 1];
    const toEnd = 1 - 2 * (end & 1);
    const corner = rows[row + across] + toEnd * rows[row + 5 + across];
    const aside = Math.abs(corner - offset);
    if (+(aside < half - limit) | +(aside > half + CENTRING)) continue;
    const ahead = (rows[row + 1 - across] + toEnd * rows[row + 6 - across] - position) * sign;
    if (ahead < 0 || ahead > front + limit) continue;
    for (let side = -1; side <= 1; side += 2) {
      const target = restingPlace(corner, side, restingHalf(collider, half), scene.scale);
      const shift = target - offset;
      if (Math.abs(shift) > limit || Math.abs(shift) >= Math.abs(best - offset)) continue;
      if (shift * sideways < 0 && !mayOppose && Math.abs(shift) > CENTRING) continue;
      const run = Math.max(0, ahead - front + collider.radius) + NUDGE_DEPTH;
      if (isOpen(scene, collider, isHorizontal, target, sign * run)) best = target;
    }
  }
  return best;
}

/** Whether the body can step sideways to `target` and then go `run` forward. */
function isOpen(scene: Scene, collider: Collider, isHorizontal: boolean, target: number, run: number): boolean {
  const { x, y } = collider;
  const asideX = isHorizontal ? x : target;
  const asideY = isHorizontal ? target : y;
  collider.x = asideX;
  collider.y = asideY;
  const isBlocked = scene.castGathered(collider, trial.aim(isHorizontal ? run : 0, isHorizontal ? 0 : run));
  collider.x = x;
  collider.y = y;
  return !isBlocked && !scene.castGathered(collider, trial.aim(asideX - x, asideY - y));
}
