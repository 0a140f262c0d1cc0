import type { Point } from '../core/shapes.js';
import type { Collider } from '../geometry/collider.js';
import type { Segments } from '../geometry/segments.js';
import { Sweep } from '../geometry/sweep.js';
import { NOTCH_DEPTH, SWEEP_SLACK } from '../geometry/tolerances.js';
import type { Contact } from './contact.js';
import { colliderFits } from './fits.js';
import type { Motion } from './motion.js';
import { findOverlap, isWithin } from './overlap.js';
import type { Scene } from './scene.js';
import { NEGLIGIBLE, SKIN } from './tolerances.js';
import type { Workspace } from './workspace.js';

// A body can fit the pixels and yet overlap the outline, by standing in a notch of the stairs under a chord. Such a body
// collides with the bare pixels there, and its first hit lifts it back onto the chord.

/** The most that leaving a stair notch adds to the distance asked for, in map pixels. */
const MAX_LIFT = 1;
/** Chords can cross, so leaving one may lead under another. */
const MAX_LIFTS = 4;
/** A body this near to a skin's distance from a chord has come to rest on it, and does not sink into its notches. */
const RESTING = 1e-7;
/** A body that does not slide backs out the way it came, if it came at least this squarely. */
const MIN_BACKING_APPROACH = 0.5;

/** The first hit of a move that does not slide; or null if it ends in a notch under that chord, and can step straight in. */
export function stopShortOfNotch({ scene, collider, sweep, motion }: Workspace, hit: Segments): Segments | null {
  const isResting = Math.abs(sweep.distance * sweep.approach - SKIN) < RESTING;
  if (motion.isProbe || isResting || !hit.isWall || !sweep.isSlanted) return hit;
  const chord = hit.at(hit.hit);
  const [dx, dy] = [sweep.directionX * motion.remaining, sweep.directionY * motion.remaining];
  if (chord.depthOf(collider) - dx * chord.normalX - dy * chord.normalY > NOTCH_DEPTH) return hit;
  const end = collider.at(collider.x + dx, collider.y + dy);
  if (!(isWithin(end, chord) && colliderFits(scene.walls, end))) return hit;
  const start = scene.notched;
  scene.openNotches([end, ...(start ?? [])]);
  if (!scene.cast(collider, new Sweep().aim(dx, dy))) return null;
  scene.openNotches(start);
  return scene.near;
}

/**
 * Lifts a body that was stopped inside a notch towards the chord, and gives the sweep and the contact the chord's normal.
 * False if the body is in no notch or has to stay in it.
 */
export function leaveNotch({ scene, collider, sweep, motion }: Workspace, contact: Contact): boolean {
  const here = collider.at(collider.x, collider.y);
  scene.openNotches(null);
  const found = findOverlap(collider, scene.gatherAround(collider, 0));
  if (!found) return false;
  const chord = found.copy();
  const { directionX, directionY, isSliding } = motion;
  const approach = -(directionX * chord.normalX + directionY * chord.normalY);
  const isBacking = !isSliding && (directionX === 0 || directionY === 0 || approach > MIN_BACKING_APPROACH);
  const lifted = isSliding || approach > NEGLIGIBLE ? liftedPlace(scene, collider, isBacking ? motion : null) : null;
  scene.openNotches([here]);
  if (!lifted) return false;

  const lift = new Sweep().aim(lifted.x - collider.x, lifted.y - collider.y);
  const allowed = motion.remaining + MAX_LIFT / scene.scale - SKIN;
  const isWhole = lift.distance <= allowed;
  if (scene.cast(collider, lift) || !(isWhole || isSliding)) return false;
  motion.markTurn(collider, scene.scale);
  const distance = Math.min(lift.distance, allowed);
  collider.x += lift.directionX * distance;
  collider.y += lift.directionY * distance;
  motion.remaining = Math.min(motion.remaining, allowed - distance);
  scene.openNotches(null);
  const { normalX, normalY, length } = chord;
  Object.assign(sweep, { normalX, normalY, faceX: normalX, faceY: normalY, half: length / 2, along: 0 });
  if (approach > NEGLIGIBLE) Object.assign(contact, { normalX, normalY });
  return true;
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
