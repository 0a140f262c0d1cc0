import type { Point } from '../core/shapes.js';
import type { Collider } from '../geometry/collider.js';
import type { Segment } from '../geometry/segments.js';
import { Sweep } from '../geometry/sweep.js';
import { SWEEP_SLACK } from '../geometry/tolerances.js';
import { colliderFits } from './fits.js';
import type { Motion } from './motion.js';
import { findOverlap, isWithin } from './overlap.js';
import type { Scene } from './scene.js';
import { MAX_LIFT, NEGLIGIBLE, NOTCH_DEPTH, SKIN } from './tolerances.js';

// A body can fit the pixels and yet overlap the outline, by standing in a notch of the stairs under a chord. Such a body
// collides with the bare pixels there, and its first hit lifts it back onto the chord.

/** Chords can cross, so leaving one may lead under another. */
const MAX_LIFTS = 4;
/** A body this near to a skin's distance from a chord has come to rest on it, and does not sink into its notches. */
const RESTING = 1e-7;
/** A body that does not slide backs out the way it came, if it came at least this squarely. */
const MIN_BACKING_APPROACH = 0.5;

/** After a hit: where the move, of this length, would end, if that is in a notch under the chord that it hit. */
export function endInNotch(
  scene: Scene,
  collider: Collider,
  sweep: Sweep,
  hit: Segment,
  length: number,
): Collider | null {
  if (!hit.isWall || !hit.isSlanted || Math.abs(sweep.distance * sweep.approach - SKIN) < RESTING) return null;
  const [dx, dy] = [sweep.directionX * length, sweep.directionY * length];
  if (hit.depthOf(collider) - dx * hit.normalX - dy * hit.normalY > NOTCH_DEPTH) return null;
  const end = collider.at(collider.x + dx, collider.y + dy);
  return isWithin(end, hit) && colliderFits(scene.walls, end) ? end : null;
}

/** Whether the body can step straight into the notch at the end of its motion. */
export function entersNotch(
  scene: Scene,
  collider: Collider,
  motion: Motion,
  end: Collider,
  startsInNotch: boolean,
): boolean {
  const { directionX, directionY, remaining } = motion;
  const start = startsInNotch ? [collider.at(collider.x, collider.y)] : null;
  scene.openNotches([end, ...(start ?? [])]);
  if (!scene.cast(collider, new Sweep().aim(directionX * remaining, directionY * remaining))) return true;
  scene.openNotches(start);
  return false;
}

/**
 * Lifts a body that was stopped inside a notch towards the chord, and gives the sweep the chord's normal.
 * Returns that chord, or null if the body is in no notch or has to stay in it.
 */
export function leaveNotch(scene: Scene, collider: Collider, sweep: Sweep, motion: Motion): Segment | null {
  const here = collider.at(collider.x, collider.y);
  scene.openNotches(null);
  const found = findOverlap(collider, scene.gatherAround(collider, 0));
  if (!found) return null;
  const chord = found.copy();
  const { directionX, directionY } = motion;
  const approach = -(directionX * chord.normalX + directionY * chord.normalY);
  const isBacking = !motion.isSliding && (directionX === 0 || directionY === 0 || approach > MIN_BACKING_APPROACH);
  const lifted =
    motion.isSliding || approach > NEGLIGIBLE ? liftedPlace(scene, collider, isBacking ? motion : null) : null;
  scene.openNotches([here]);
  if (!lifted) return null;

  const lift = new Sweep().aim(lifted.x - collider.x, lifted.y - collider.y);
  const allowed = motion.remaining + MAX_LIFT / scene.scale - SKIN;
  const isWhole = lift.distance <= allowed;
  if (scene.cast(collider, lift) || !(isWhole || motion.isSliding)) return null;
  motion.markTurn(collider, scene.scale);
  const distance = Math.min(lift.distance, allowed);
  collider.x += lift.directionX * distance;
  collider.y += lift.directionY * distance;
  motion.remaining = Math.min(motion.remaining, allowed - distance);
  scene.openNotches(null);
  sweep.normalX = chord.normalX;
  sweep.normalY = chord.normalY;
  sweep.along = chord.length / 2;
  return chord;
}

/** The place a skin clear of the outline, straight out of a notch or back along a motion. Null if there is none. */
function liftedPlace(scene: Scene, collider: Collider, back: Motion | null): Point | null {
  const lifted = collider.at(collider.x, collider.y);
  for (let lifts = 0; lifts <= MAX_LIFTS; lifts++) {
    const chord = findOverlap(lifted, scene.gatherAround(lifted, 0));
    if (!chord) return lifted;
    const outX = back ? -back.directionX : chord.normalX;
    const outY = back ? -back.directionY : chord.normalY;
    const distance = (chord.depthOf(lifted) + SKIN) / (outX * chord.normalX + outY * chord.normalY);
    if (!chord.isSlanted || !(distance > SWEEP_SLACK && distance < 4 * NOTCH_DEPTH)) break;
    lifted.x += outX * distance;
    lifted.y += outY * distance;
  }
  return null;
}
