import { clamp } from '../core/clamp.js';
import type { Body, Point } from '../core/shapes.js';
import { Collider } from '../geometry/collider.js';
import { BLOCK_SIZE } from '../mask/grid.js';
import { checkMask, type Mask } from '../mask/mask.js';
import { OUTSIDE } from '../palette/surface.js';
import { colliderFits, NONE, surfaceUnder } from './fits.js';
import type { Blocking } from './point.js';
import { restingHalf, restingPlace } from './resting.js';
import { SEARCH_PRECISION } from './tolerances.js';

/**
 * The most squares of a pixel or less that are split in vain. Only a long passage that a round body all but fits takes
 * so many. Beyond it, the search tries whole pixels, and every place where the body rests against their edges.
 */
const MAX_SPLITS = 512;

/** The closest place where the body fits, which is where it stands if it does; null if there is none. */
export function nearestFit(mask: Mask, body: Body): Point | null {
  checkMask(mask);
  const { grid, scale } = mask;
  const origin = new Collider().set(body, scale);
  const walls = { grid, blockers: mask.palette.blockers(body.channel ?? 'ground') };
  if (colliderFits(walls, origin)) return { x: body.x, y: body.y };
  const found = searchFit(walls, origin, scale);
  if (!found) return null;
  return { x: found.x === origin.x ? body.x : found.x * scale, y: found.y === origin.y ? body.y : found.y * scale };
}

/**
 * The place nearest to `origin`, within `limit`, where it fits and that `accepts` allows. Squares of possible centres are
 * split, nearest first, and dropped once they are too far or wholly blocked.
 */
export function searchFit(
  { grid, blockers }: Blocking,
  origin: Collider,
  scale: number,
  accepts: (place: Point) => boolean = () => true,
  limit = Infinity,
): Point | null {
  const { halfWidth, halfHeight } = origin;
  const isRound = origin.radius > 0;
  const whole = origin.at(0, 0);
  const inner = new Collider();
  const margin = blockers[OUTSIDE] ? 0 : Math.ceil(Math.max(halfWidth, halfHeight)) + 1;
  let best: Point | null = null;
  let bestDistance = 0;
  let splits = 0;
  /** Nothing fits within this distance. */
  let searched = 0;

  const distanceTo = (x: number, y: number): number =>
    Math.sqrt((x - origin.x) * (x - origin.x) + (y - origin.y) * (y - origin.y));
  const fitsAt = (x: number, y: number, trial = whole): boolean => {
    trial.x = x;
    trial.y = y;
    return surfaceUnder(grid, blockers, trial) === NONE;
  };

  const isHopeless = (left: number, top: number, size: number): boolean => {
    if (left + size <= -margin || top + size <= -margin) return true;
    if (left >= grid.width + margin || top >= grid.height + margin) return true;
    if (size <= 1 && blockers[grid.at(Math.floor(left), Math.floor(top))]) return true;
    if (size === BLOCK_SIZE && blockers[grid.uniformFrom(left, top)]) return true;
    if (!inner.setInside(origin, size / 2, size / 2)) return false;
    const middle = { x: left + size / 2, y: top + size / 2 };
    return !fitsAt(middle.x, middle.y, inner) || (!accepts(middle) && fitsAt(middle.x, middle.y));
  };

  /** The nearest coordinate in a range, and those in it where the body would rest against a pixel edge. */
  const coordinates = (nearest: number, from: number, size: number, half: number): number[] => {
    const rest = restingHalf(origin, half);
    const resting = [1, -1].map((normal) => restingPlace(Math.ceil(from - normal * rest), normal, rest, scale));
    return [clamp(nearest, from, from + size), ...resting.filter((at) => at <= from + size)];
  };

  const visit = (left: number, top: number, size: number): void => {
    const slack = best && isRound ? SEARCH_PRECISION : 0;
    const distance = distanceTo(clamp(origin.x, left, left + size), clamp(origin.y, top, top + size));
    if (distance >= bestDistance - slack || distance + Math.SQRT2 * size < searched) return;
    if (isHopeless(left, top, size)) return;
    if (size <= 1) {
      for (const y of coordinates(origin.y, top, size, halfHeight)) {
        for (const x of coordinates(origin.x, left, size, halfWidth)) {
          if (distanceTo(x, y) >= bestDistance || !fitsAt(x, y)) continue;
          if (!accepts({ x, y })) return;
          best = { x, y };
          bestDistance = distanceTo(x, y);
          splits = 0;
        }
      }
      // A box can only rest against pixel edges, so those places were all there is.
      if (!isRound || size <= SEARCH_PRECISION || ++splits > MAX_SPLITS) return;
    }
    const half = size / 2;
    // The quarter on the origin's side comes first, and the opposite one last.
    const first = +(origin.x > left + half) + 2 * +(origin.y > top + half);
    for (let i = 0; i < 4; i++) visit(left + ((i ^ first) & 1) * half, top + ((i ^ first) >> 1) * half, half);
  };

  let root = BLOCK_SIZE;
  while (root < Math.max(grid.width, grid.height) + margin) root *= 2;
  const farthest = Math.min(limit, distanceTo(0, 0) + 4 * root);
  // A growing radius keeps the search from wandering off before it has a distance to beat.
  for (let radius = 4; !best && searched < farthest; radius *= 2) {
    bestDistance = Math.min(radius, limit);
    visit(-root, -root, 2 * root);
    searched = bestDistance;
  }
  return best;
}
