import type { Collider } from '../geometry/collider.js';
import type { Segment } from '../geometry/segments.js';
import type { Sweep } from '../geometry/sweep.js';
import * as geometry from '../geometry/tolerances.js';
import type { Motion } from './motion.js';
import { nudge } from './nudge.js';
import type { Scene } from './scene.js';
import * as tolerances from './tolerances.js';

const { SWEEP_SLACK } = geometry;
const { GRAZE, NEGLIGIBLE, SLIDE_STEP } = tolerances;

/** Contacts that a slide may make without getting anywhere. */
const MAX_IDLE_CONTACTS = 4;
/** Sweeps allowed to any slide, and on top of them for each pixel of its length, so that every move ends. */
const BASE_SWEEPS = 64;
const SWEEPS_PER_PIXEL = 8;
/** How far a slide runs on past the end of a chord, or round a corner, before it heads for the wall again. */
const OVERRUN = 1.5;
const OVERRUN_PER_RADIUS = 0.125;

/**
 * Spends what is left of a move whose collider has been advanced to a hit. Without `isSliding` it only skims along
 * what it grazes. Returns whether it was stopped.
 */
export function slide(scene: Scene, collider: Collider, sweep: Sweep, motion: Motion, first: Segment): boolean {
  const { directionX, directionY } = motion;
  const { width, height } = scene.walls.grid;
  const maxSweeps = BASE_SWEEPS + SWEEPS_PER_PIXEL * Math.min(motion.remaining, width + height);
  let hit: Segment | null = first;
  let lastNormalX = 0;
  let lastNormalY = 0;
  let idle = 0;
  for (let sweeps = 0; sweeps < maxSweeps; sweeps++) {
    if (motion.remaining <= SWEEP_SLACK) return false;
    motion.markTurn(collider, scene.scale);
    // A sweep runs along a unit vector, at `speed` times the asked one, for at most `limit`.
    let headingX = directionX;
    let headingY = directionY;
    let speed = 1;
    let limit = Infinity;
    const { normalX, normalY } = sweep;
    const into = -(directionX * normalX + directionY * normalY);
    if (hit !== null) {
      if (!motion.isSliding && into > GRAZE) return true;
      const tangential = directionY * normalX - directionX * normalY;
      const sign = 1 - 2 * +(tangential < 0);
      if (into > 0) {
        // Keep the part of the asked direction that runs along the wall.
        headingX = -normalY * sign;
        headingY = normalX * sign;
        speed = tangential * sign;
        limit = runAlong(collider, sweep, hit, sign);
      }
      const isHeadOn = speed < SWEEP_SLACK;
      const isWedged =
        isHeadOn || headingX * lastNormalX + headingY * lastNormalY < -SWEEP_SLACK || idle > MAX_IDLE_CONTACTS;
      lastNormalX = normalX;
      lastNormalY = normalY;
      // A round body rolls round a corner by itself, where a box meets it with a flat side.
      const isFlat = isHeadOn || (collider.radius === 0 && (normalX === 0 || normalY === 0));
      const mayNudge = (isFlat || (isWedged && collider.radius > 0)) && idle <= MAX_IDLE_CONTACTS + 1;
      if (mayNudge && hit.isWall && nudge(scene, collider, sweep, motion, hit, isFlat)) {
        headingX = sweep.directionX;
        headingY = sweep.directionY;
        speed = headingX * directionX + headingY * directionY;
        limit = SLIDE_STEP;
      } else if (isWedged) return true;
    }

    const isLast = motion.remaining * speed < limit;
    sweep.directionX = headingX;
    sweep.directionY = headingY;
    sweep.distance = isLast ? motion.remaining * speed : limit;
    hit = scene.cast(collider, sweep);
    if (hit === null) {
      collider.x += headingX * sweep.distance;
      collider.y += headingY * sweep.distance;
      if (isLast) return false;
    } else {
      scene.advance(collider, sweep, hit);
      if (hit.owner !== null) motion.trace?.meet?.(hit.owner, sweep, false);
    }
    motion.remaining -= sweep.distance / speed;
    if (hit?.owner === null) motion.trace?.meetWall?.(hit, sweep, motion);
    idle = sweep.distance > NEGLIGIBLE ? 0 : idle + 1;
    if (idle === 0) lastNormalX = lastNormalY = 0;
  }
  return true;
}

/** Running on far past the end of a chord, or along a corner's tangent, would launch the body off the wall. */
function runAlong(collider: Collider, { normalX, normalY, along }: Sweep, hit: Segment, sign: number): number {
  if (normalX === 0 || normalY === 0) return SLIDE_STEP;
  const isOnFace = normalX === hit.normalX && normalY === hit.normalY;
  const ahead = isOnFace ? (hit.length + sign * (hit.length - 2 * along)) / 2 : 0;
  return Math.min(SLIDE_STEP, ahead + OVERRUN + OVERRUN_PER_RADIUS * (collider.radius + hit.radius));
}
