import type { Collider } from '../geometry/collider.js';
import type { Sweep } from '../geometry/sweep.js';
import * as geometry from '../geometry/tolerances.js';
import type { Mask } from '../mask/mask.js';
import { type Contact, contactAt } from './contact.js';
import type { Motion } from './motion.js';
import { leaveNotch, stopShortOfNotch } from './notch.js';
import { nudge } from './nudge.js';
import { restingPlace } from './resting.js';
import type { Scene } from './scene.js';
import * as tolerances from './tolerances.js';
import type { Workspace } from './workspace.js';

const SWEEP_SLACK = geometry.SWEEP_SLACK;
const NEGLIGIBLE = tolerances.NEGLIGIBLE;
const SKIN = tolerances.SKIN;

/** The most that a grazing move backs up to gain its skin. */
const MAX_BACKOFF = 0.02;
/** How far a slide runs before the asked direction is tried again, in case the wall has ended. */
const SLIDE_STEP = 8;
/** The sine of 5°, which a chord may differ by from the wall as drawn. A move within it runs along that wall. */
const GRAZE = 0.0872;
/** Contacts that a slide may make without getting anywhere. */
const MAX_IDLE_CONTACTS = 4;
/** Sweeps allowed to any slide, and on top of them for each pixel of its length, so that every move ends. */
const BASE_SWEEPS = 64;
const SWEEPS_PER_PIXEL = 8;
/** How far a slide runs on past the end of a chord, or round a corner, before it heads for the wall again. */
const OVERRUN = 1.5;
const OVERRUN_PER_RADIUS = 0.125;
/** The cosine within which two walls face each other. */
const FACING = 0.9;
/** As a global, `Infinity` would make V8 box the numbers that share a variable with it. */
const NO_LIMIT = Number.MAX_VALUE;

/**
 * Takes the collider along the sweep, and then along whatever it meets, until the move is spent or wedged. Returns the
 * first contact. With none, the collider stays where it is, so that the caller can land it exactly.
 */
export function slide<Name extends string>(mask: Mask<Name>, workspace: Workspace): Contact<Name> | null {
  const { scene, collider, sweep, motion } = workspace;
  const { x, y, radius } = collider;
  const { directionX, directionY, distance: length } = sweep;
  const { isSliding, trace } = motion;
  motion.directionX = directionX;
  motion.directionY = directionY;
  motion.remaining = length;

  // The first hit gives the contact.
  let hit = scene.cast(collider, sweep);
  if (hit !== null && isSliding !== true) hit = stopShortOfNotch(workspace, hit);
  if (hit === null) return null;
  const turnsBefore = trace === null ? 0 : (trace.turns?.length ?? 0);
  advance(collider, sweep, scene);
  const contact = contactAt(mask, scene.walls, sweep, hit.owner);
  contact.fraction = sweep.distance / length;
  motion.remaining = length - sweep.distance;
  if (hit.owner !== null) trace?.meet?.(hit.owner, sweep, true);
  let isLifted = false;
  if (scene.notched !== null && hit.isWall) {
    isLifted = leaveNotch(workspace, contact);
    hit = scene.near;
  }

  // What is left of the move turns along each wall, and heads for it again once it has run its course.
  const goesOn = isSliding === true || (hit.owner === null && isSkimming(workspace));
  let lastNormalX = 0;
  let lastNormalY = 0;
  for (let sweeps = 0, idle = 0; goesOn && (sweeps < BASE_SWEEPS || sweeps < maxSweeps(mask, motion)); sweeps++) {
    if (motion.remaining <= SWEEP_SLACK) return contact;
    if (trace !== null) motion.markTurn(collider, scene.scale);
    // A sweep runs along a unit vector, at `speed` times the asked one, for at most `limit`.
    let headingX = directionX;
    let headingY = directionY;
    let speed = 1;
    let limit = NO_LIMIT;
    if (hit !== null) {
      const { normalX, normalY } = sweep;
      const into = -(directionX * normalX + directionY * normalY);
      if (isSliding !== true && into > GRAZE) break;
      if (into > 0) {
        // Keep the part of the asked direction that runs along the wall.
        const tangential = directionY * normalX - directionX * normalY;
        const sign = 1 - 2 * +(tangential < 0);
        headingX = -normalY * sign;
        headingY = normalX * sign;
        speed = Math.abs(tangential);
        limit = SLIDE_STEP;
        if (normalX * normalY !== 0) {
          // Running on far past the end of a chord, or along a corner's tangent, would launch the body off the wall.
          const ahead = normalX === sweep.faceX ? sweep.half - sign * sweep.along : 0;
          const run = ahead + OVERRUN + OVERRUN_PER_RADIUS * (radius + hit.radius);
          limit = (run + limit - Math.abs(run - limit)) / 2;
        }
      }
      const isHeadOn = speed < SWEEP_SLACK;
      const isWedged =
        isHeadOn || headingX * lastNormalX + headingY * lastNormalY < -SWEEP_SLACK || idle > MAX_IDLE_CONTACTS;
      // A round body rolls round a corner by itself, but for the jambs of a door. A box meets one with a flat side.
      const isFlat = isHeadOn || (radius === 0 && normalX * normalY === 0);
      const isPinched = isWedged && radius > 0 && normalX * lastNormalX + normalY * lastNormalY < -FACING;
      const mayNudge = (isFlat ? into + SWEEP_SLACK >= speed : isPinched) && idle <= MAX_IDLE_CONTACTS + 1;
      lastNormalX = normalX;
      lastNormalY = normalY;
      if (mayNudge && hit.isWall && nudge(workspace, isFlat)) {
        headingX = sweep.directionX;
        headingY = sweep.directionY;
        speed = headingX * directionX + headingY * directionY;
        limit = SLIDE_STEP;
      } else if (isWedged) break;
    }

    const distance = motion.remaining * speed;
    sweep.directionX = headingX;
    sweep.directionY = headingY;
    sweep.distance = Math.min(distance, limit);
    hit = scene.cast(collider, sweep);
    if (hit === null) {
      collider.x += headingX * sweep.distance;
      collider.y += headingY * sweep.distance;
      if (distance < limit) return contact;
    } else advance(collider, sweep, scene);
    motion.remaining -= sweep.distance / speed;
    if (trace !== null && hit !== null) {
      if (hit.owner === null) trace.meetWall?.(sweep, motion);
      else trace.meet?.(hit.owner, sweep, false);
    }
    idle = sweep.distance > NEGLIGIBLE ? 0 : idle + 1;
    if (idle === 0) lastNormalX = lastNormalY = 0;
  }

  // A body that is stopped having got nowhere is put back, and so rests exactly.
  if (isLifted || Math.abs(collider.x - x) + Math.abs(collider.y - y) >= NEGLIGIBLE) return contact;
  if (trace?.turns) trace.turns.length = turnsBefore;
  collider.x = x;
  collider.y = y;
  contact.fraction = 0;
  return contact;
}

/** Moves the collider up to its hit: flush with a horizontal or vertical side, and a skin short of anything else. */
const advance = (collider: Collider, sweep: Sweep, { scale }: Scene): void => {
  const { directionX, directionY, normalX, normalY } = sweep;
  const isFlush = normalX * normalY === 0 && !collider.isPoint;
  const backoff = (isFlush ? SWEEP_SLACK : SKIN) / -(directionX * normalX + directionY * normalY);
  const distance = sweep.distance - Math.min(backoff, MAX_BACKOFF);
  if (distance > SWEEP_SLACK) {
    sweep.distance = distance;
    collider.x += directionX * distance;
    collider.y += directionY * distance;
  } else sweep.distance = 0;
  if (!isFlush) return;
  const isVertical = normalY === 0;
  const side = isVertical ? sweep.x : sweep.y;
  const place = restingPlace(side, normalX + normalY, isVertical ? collider.halfWidth : collider.halfHeight, scale);
  if (isVertical) collider.x = place;
  else collider.y = place;
};

function maxSweeps({ grid }: Mask, { dx, dy }: Motion): number {
  return BASE_SWEEPS + SWEEPS_PER_PIXEL * Math.min(Math.abs(dx) + Math.abs(dy), grid.width + grid.height);
}

/**
 * Whether a body that rests on a slanted wall is moving along it as it was drawn. Stopping that would glue a rolling ball
 * to the slope. A move along one axis always stops, so that a body can stand on any slope.
 */
function isSkimming({ sweep, motion: { directionX, directionY, isProbe } }: Workspace): boolean {
  const isAlong = !isProbe && sweep.distance < NEGLIGIBLE && sweep.approach < GRAZE;
  return isAlong && sweep.isSlanted && directionX !== 0 && directionY !== 0;
}
