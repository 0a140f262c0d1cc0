import { Collider } from '../geometry/collider.js';
import type { Segment } from '../geometry/segments.js';
import { Sweep } from '../geometry/sweep.js';
import type { Mask } from '../mask/mask.js';
import { type Contact, contactAt } from './contact.js';
import { colliderFits, NONE, surfaceUnder } from './fits.js';
import { Motion } from './motion.js';
import { endInNotch, entersNotch, leaveNotch } from './notch.js';
import { findOverlap } from './overlap.js';
import { insetIn, settlePoint } from './point.js';
import { findWayOut } from './recover.js';
import { Scene } from './scene.js';
import { slide } from './slide.js';
import * as tolerances from './tolerances.js';

const { GRAZE, NEGLIGIBLE } = tolerances;

/** A move no longer than this, in mask pixels, gathers all that it could meet in one go. */
const SHORT_MOVE = 16;

/** The objects that one move works in. */
export class Workspace {
  readonly scene: Scene = new Scene();
  readonly collider: Collider = new Collider();
  readonly sweep: Sweep = new Sweep();
  readonly motion: Motion = new Motion();
}

/** Takes `motion` to its end, for the shape in `collider`, and returns the first contact. It sees no user's object. */
export function solve<Name extends string>(mask: Mask<Name>, workspace: Workspace): Contact<Name> | null {
  const { scene, collider, sweep, motion } = workspace;
  const { scale, walls, range, candidates } = scene;
  const dx = motion.dx / scale;
  const dy = motion.dy / scale;
  collider.x = motion.x / scale;
  collider.y = motion.y / scale;

  // Gather. However a move slides, it stays in the disc that has the move for a diameter.
  const length = Math.sqrt(dx * dx + dy * dy);
  const isShort = length <= SHORT_MOVE;
  range.x = collider.x + (isShort ? dx / 2 : 0);
  range.y = collider.y + (isShort ? dy / 2 : 0);
  range.travel = isShort ? length : 0;
  range.radius = range.travel / 2;
  const isCentreFree = scene.gather(collider) || !walls.isUnder(collider);
  if (isShort && isCentreFree && candidates.isEmpty) return land(motion);
  scene.isGathered = isShort;

  // Check the start.
  const isFree = collider.isPoint ? settlePoint(walls, collider) : isCentreFree;
  const isInNotch = findOverlap(collider, candidates.walls) !== null;
  if (!isFree || (isInNotch && !colliderFits(walls, collider))) return recover(mask, workspace);
  if (isInNotch) scene.openNotches([collider.at(collider.x, collider.y)]);
  if (!isShort && approachMap(mask, collider, motion)) return solve(mask, workspace);

  // Cast. A move too long to measure leaves the map at any scale.
  if (length === Infinity) sweep.aim(motion.dx, motion.dy);
  else if (collider.isPoint) aimPoint(workspace);
  else sweep.aim(dx, dy);
  motion.directionX = sweep.directionX;
  motion.directionY = sweep.directionY;
  motion.remaining = sweep.distance;
  const hit = scene.cast(collider, sweep);
  if (hit === null) return collider.isPoint ? landPoint(workspace) : land(motion);
  return collide(mask, workspace, hit, isInNotch);
}

/** Finishes a move whose sweep has hit something. */
function collide<Name extends string>(
  mask: Mask<Name>,
  workspace: Workspace,
  first: Segment,
  isInNotch: boolean,
): Contact<Name> | null {
  const { scene, collider, sweep, motion } = workspace;
  const { x, y } = collider;
  const { remaining: length, isSliding, isProbe, trace } = motion;
  const isLenient = !isSliding && !isProbe;
  const end = isLenient ? endInNotch(scene, collider, sweep, first, length) : null;
  // Looking into a notch reads other segments.
  let hit = isInNotch || end !== null ? first.copy() : first;
  if (end !== null && entersNotch(scene, collider, motion, end, isInNotch)) {
    return collider.isPoint ? landPoint(workspace) : land(motion);
  }
  const turnsBefore = trace?.turns?.length ?? 0;
  scene.advance(collider, sweep, hit);
  motion.remaining -= sweep.distance;
  const contact = contactAt(mask, scene.walls, sweep, hit);
  contact.fraction = sweep.distance / length;
  if (hit.owner !== null) trace?.meet?.(hit.owner, sweep, true);

  const chord = isInNotch && hit.isWall ? leaveNotch(scene, collider, sweep, motion) : null;
  if (chord !== null && sweep.approach > NEGLIGIBLE) {
    contact.normalX = chord.normalX;
    contact.normalY = chord.normalY;
  }
  hit = chord ?? hit;
  const isStopped =
    !(isSliding || (isLenient && isSkimming(motion, sweep, hit))) || slide(scene, collider, sweep, motion, hit);

  if (isStopped && chord === null && Math.abs(collider.x - x) + Math.abs(collider.y - y) < NEGLIGIBLE) {
    if (trace?.turns) trace.turns.length = turnsBefore;
    contact.fraction = 0;
    return contact;
  }
  if (collider.x !== x) motion.x = collider.x * scene.scale;
  if (collider.y !== y) motion.y = collider.y * scene.scale;
  if (collider.isPoint) keepInPixel(workspace);
  return contact;
}

/**
 * Whether a body that rests on a slanted wall is moving along it as it was drawn. Stopping that would glue a rolling ball
 * to the slope. A move along one axis always stops, so that a body can stand on any slope.
 */
function isSkimming({ directionX, directionY }: Motion, sweep: Sweep, hit: Segment): boolean {
  const isAlong = sweep.distance < NEGLIGIBLE && sweep.approach < GRAZE;
  return isAlong && hit.isSlanted && hit.owner === null && directionX !== 0 && directionY !== 0;
}

function land(motion: Motion): null {
  motion.x += motion.dx;
  motion.y += motion.dy;
  return null;
}

function aimPoint({ scene, collider, sweep, motion }: Workspace): void {
  const x = (motion.x + motion.dx) / scene.scale;
  const y = (motion.y + motion.dy) / scene.scale;
  const dx = motion.dx === 0 ? 0 : insetIn(Math.floor(x), x) - collider.x;
  const dy = motion.dy === 0 ? 0 : insetIn(Math.floor(y), y) - collider.y;
  sweep.aim(dx, dy);
}

function landPoint(workspace: Workspace): null {
  const { collider, motion } = workspace;
  collider.x += motion.directionX * motion.remaining;
  collider.y += motion.directionY * motion.remaining;
  land(motion);
  keepInPixel(workspace);
  return null;
}

/** A point keeps its exact place, unless that is on an edge where the next move would take it to be beyond a wall. */
function keepInPixel({ scene, collider, motion }: Workspace): void {
  const place = { x: motion.x / scene.scale, y: motion.y / scene.scale };
  const isFree = settlePoint(scene.walls, place);
  if (isFree && (Math.floor(place.x) === Math.floor(collider.x) || Math.floor(place.y) === Math.floor(collider.y)))
    return;
  if (!(Math.abs(place.x - collider.x) + Math.abs(place.y - collider.y) < NEGLIGIBLE)) return;
  if (motion.dx !== 0) motion.x = collider.x * scene.scale;
  if (motion.dy !== 0) motion.y = collider.y * scene.scale;
}

/** Takes a body out of the wall that it starts in, and then makes its move. With no way out, it stays put. */
function recover<Name extends string>(mask: Mask<Name>, workspace: Workspace): Contact<Name> {
  const { scene, collider, sweep, motion } = workspace;
  const { walls, scale } = scene;
  const under = surfaceUnder(walls.grid, walls.blockers, collider);
  const surface = mask.lookup[under === NONE ? walls.grid.under(collider) : under];
  const way = findWayOut(walls, collider, scale, motion.trace);
  if (way) sweep.aim(way.x - collider.x, way.y - collider.y);
  else sweep.aim(-motion.dx, -motion.dy);
  const normalY = sweep.distance > 0 ? sweep.directionY + 0 : -1;
  const contact = { surface, normalX: sweep.directionX + 0, normalY, x: motion.x, y: motion.y, fraction: 0 };
  if (!way) return contact;
  if (way.x !== collider.x) motion.x = way.x * scale;
  if (way.y !== collider.y) motion.y = way.y * scale;
  motion.trace?.turns?.push(motion.x, motion.y);
  return solve(mask, workspace) ?? contact;
}

/** Under an open sky a body may be any distance away. Jumps it to the map's side, where numbers are precise again. */
function approachMap(mask: Mask, { halfWidth, halfHeight }: Collider, motion: Motion): boolean {
  const margin = mask.width + mask.height + (halfWidth + halfHeight) * mask.scale;
  const gapX = Math.abs(motion.x) - 2 * margin;
  const gapY = Math.abs(motion.y) - 2 * margin;
  if (gapX < margin && gapY < margin) return false;
  const [gap, at, delta] = gapX > gapY ? [gapX, motion.x, motion.dx] : [gapY, motion.y, motion.dy];
  if (at * delta >= 0) return false;
  // Rounding must not carry a jump from very far away into the map, so such a jump stops short and is repeated.
  const fraction = Math.min(1, (gap * 0.999999) / Math.abs(delta));
  motion.x += motion.dx * fraction;
  motion.y += motion.dy * fraction;
  motion.dx -= motion.dx * fraction;
  motion.dy -= motion.dy * fraction;
  return true;
}
