import type { Collider } from '../geometry/collider.js';
import type { Mask } from '../mask/mask.js';
import * as cells from './cells.js';
import type { Contact } from './contact.js';
import { colliderFits, NONE, surfaceUnder } from './fits.js';
import type { Motion } from './motion.js';
import { findOverlap } from './overlap.js';
import { insetIn, settlePoint } from './point.js';
import { findWayOut } from './recover.js';
import { slide } from './slide.js';
import * as tolerances from './tolerances.js';
import type { Workspace } from './workspace.js';

const OPEN = cells.OPEN;
const SHORT_MOVE = tolerances.SHORT_MOVE;

/**
 * Takes `motion` to its end, for the shape in `collider`, and returns the first contact. `start` is its list in the
 * walls' cells, if that has been looked up. It sees no user's object.
 */
export function solve<Name extends string>(
  mask: Mask<Name>,
  workspace: Workspace,
  start?: number,
): Contact<Name> | null {
  const { scene, collider, sweep, motion } = workspace;
  const { scale, walls, near, range } = scene;

  // Gather. However a move slides, it stays in the disc that has the move for a diameter.
  const x = motion.x / scale;
  const y = motion.y / scale;
  const dx = motion.dx / scale;
  const dy = motion.dy / scale;
  const length = Math.sqrt(dx * dx + dy * dy);
  const isShort = length <= SHORT_MOVE;
  collider.x = x;
  collider.y = y;
  // A point is settled first, since a source adds what suits the very place where it stands.
  const { isPoint } = collider;
  const isSettled = isPoint && settlePoint(walls, collider);
  if (isShort) range.set(x + dx / 2, y + dy / 2, length / 2, length);
  else range.around(collider, 0);
  scene.notched = null;
  scene.isGathered = isShort;
  scene.gather(collider, start);

  // Check the start.
  const isFree = isPoint ? isSettled : near.isResting === true || start === OPEN || !walls.isUnder(collider);
  if (!isFree) return recover(mask, workspace);
  if (near.isEmpty && isShort && scene.otherCount === 0) return land(motion);
  if (near.mayOverlap === true && findOverlap(collider, near) !== null) {
    if (!colliderFits(walls, collider)) return recover(mask, workspace);
    scene.openNotches([collider.at(collider.x, collider.y)]);
  }
  if (!isShort && approachMap(mask, collider, motion)) return solve(mask, workspace);

  // Slide. A move too long to measure leaves the map at any scale.
  if (isPoint && length < Infinity) return slidePoint(mask, workspace);
  if (length === Infinity) sweep.aim(motion.dx, motion.dy);
  else sweep.aim(dx, dy);
  const contact = slide(mask, workspace);
  if (contact === null) return land(motion);
  if (collider.x !== x) motion.x = collider.x * scale;
  if (collider.y !== y) motion.y = collider.y * scale;
  return contact;
}

function land(motion: Motion): null {
  motion.x += motion.dx;
  motion.y += motion.dy;
  return null;
}

/** A point goes from a hair inside one pixel to a hair inside another. */
function slidePoint<Name extends string>(mask: Mask<Name>, workspace: Workspace): Contact<Name> | null {
  const { scene, collider, sweep, motion } = workspace;
  const { x, y } = collider;
  const toX = (motion.x + motion.dx) / scene.scale;
  const toY = (motion.y + motion.dy) / scene.scale;
  const dx = motion.dx === 0 ? 0 : insetIn(Math.floor(toX), toX) - x;
  const dy = motion.dy === 0 ? 0 : insetIn(Math.floor(toY), toY) - y;
  sweep.aim(dx, dy);
  const contact = slide(mask, workspace);
  if (contact === null) {
    collider.x += dx;
    collider.y += dy;
    land(motion);
  } else {
    if (collider.x !== x) motion.x = collider.x * scene.scale;
    if (collider.y !== y) motion.y = collider.y * scene.scale;
  }
  keepInPixel(workspace);
  return contact;
}

/** A point keeps its exact place, unless that is on an edge where the next move would take it to be beyond a wall. */
function keepInPixel({ scene, collider, motion }: Workspace): void {
  const place = { x: motion.x / scene.scale, y: motion.y / scene.scale };
  const isFree = settlePoint(scene.walls, place);
  if (isFree && (Math.floor(place.x) === Math.floor(collider.x) || Math.floor(place.y) === Math.floor(collider.y)))
    return;
  if (!(Math.abs(place.x - collider.x) + Math.abs(place.y - collider.y) < tolerances.NEGLIGIBLE)) return;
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
