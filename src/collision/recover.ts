import { distanceBetween, type Point, pointBetween } from '../core/shapes.js';
import { Collider } from '../geometry/collider.js';
import { colliderFits, unseenUnder } from './fits.js';
import type { Trace } from './motion.js';
import { searchFit } from './nearest-fit.js';
import type { Blocking } from './point.js';
import type { Walls } from './walls.js';

type Test = (place: Point) => boolean;

/** How far a way out may lead, in half sizes of the body, and then in mask pixels. */
const HALF_SIZES = 4;
const SPARE_PIXELS = 2;
/** A centre that is inside a wall has that to get through as well. */
const BURIED_PIXELS = 48;
/** Pixel stairs skew the way to the nearest exit by up to this slope, so floor is looked for at several. */
const MAX_SKEW = 0.5;
const TILTS = [0, -MAX_SKEW / 2, -MAX_SKEW];
/** The cosine below which two ways out lead in opposite directions, skewed as they may be. */
const OPPOSITE = -0.75;
/** Anything shorter than twice this is a speck, and no corridor's side. */
const MIN_WALL_HALF = 3;
/** A way is looked along at this interval, in mask pixels, which skips no gap between two walls. */
const INTERVAL = 1 / 2;
/** Keeps a place off the pixels' edges, from where a line would touch the wall behind it. */
const HAIR = 1e-3;
const MAX_DEAD_ENDS = 1024;

/** The nearest place nearby where a body that overlaps a wall fits, reached in a straight line through no other wall. */
export function findWayOut(walls: Walls, collider: Collider, scale: number, trace: Trace | null = null): Point | null {
  const key = Object.values(collider).join();
  if (walls.deadEnds.has(key)) return null;
  const isAdmitted: Test = (place) => trace?.admits?.({ x: place.x * scale, y: place.y * scale }) ?? true;
  const way = search(walls, collider, scale, () => true);
  if (way) return isAdmitted(way) ? way : (search(walls, collider, scale, isAdmitted) ?? way);
  if (walls.deadEnds.size === MAX_DEAD_ENDS) walls.deadEnds.clear();
  walls.deadEnds.add(key);
  return null;
}

function search(walls: Walls, collider: Collider, scale: number, isAdmitted: Test): Point | null {
  const { grid } = walls;
  const isBuried = walls.isUnder(collider);
  const half = Math.max(collider.halfWidth, collider.halfHeight);
  const limit = HALF_SIZES * half + (isBuried ? BURIED_PIXELS : SPARE_PIXELS);
  const nearestWhere = (accepts: Test): Point | null => searchFit(walls, collider, scale, accepts, limit);

  // The centre may pass through the wall that it is in, as long as that is of a surface which the body overlaps.
  const others = { grid, blockers: unseenUnder(grid, walls.blockers, collider) };
  const isReachable = (place: Point, mayCross?: Test): boolean => {
    let isInWall = true;
    const out = advance(collider, place, (at) => {
      isInWall &&= walls.isUnder(at);
      return isInWall || mayCross?.(at) === true;
    });
    return isClear(others, collider, out) && isClear(walls, out, place) && isAdmitted(place);
  };

  const nearest = nearestWhere(isReachable);
  // A centre in a crack or among specks may also cross what lies under the body. One in a tight corridor may not.
  if (!nearest && isMostlyBuried(walls, collider)) {
    return nearestWhere((place) =>
      isReachable(place, ({ x, y }) => collider.holds(x - collider.x, y - collider.y, -1)),
    );
  }
  const floor = nearest && isBuried && findFloorBeside(walls, collider, nearest, limit, isReachable);
  if (!floor) return nearest;
  const way = nearestWhere((place) => isReachable(place) && isClear(walls, floor, place)) ?? floor;
  // Floor that lies straight back from the nearest exit is no corridor, but the far side of the same wall.
  const { x, y } = collider;
  const along = (nearest.x - x) * (way.x - x) + (nearest.y - y) * (way.y - y);
  return along < OPPOSITE * distanceBetween(collider, nearest) * distanceBetween(collider, way) ? nearest : way;
}

function isMostlyBuried(walls: Walls, collider: Collider): boolean {
  const margin = Math.min(collider.halfWidth, collider.halfHeight) / 2;
  const core = collider.at(collider.x, collider.y);
  return !core.setInside(collider, margin, margin) || !colliderFits(walls, core);
}

/**
 * A door of the same paint as its corridor is one patch with the corridor's sides. What tells a side from the door is
 * that it runs on, with floor behind it. Returns a place on that floor, if the way to `exit` passes such a wall.
 */
function findFloorBeside(
  walls: Walls,
  collider: Collider,
  exit: Point,
  limit: number,
  isReachable: Test,
): Point | null {
  const { x, y } = collider;
  const distance = distanceBetween(collider, exit);
  const [aheadX, aheadY] = [(exit.x - x) / distance, (exit.y - y) / distance];
  const half = Math.max(collider.halfWidth, collider.halfHeight, MIN_WALL_HALF);
  const trial = collider.at(0, 0);
  for (const tilt of TILTS) {
    for (const side of [1, -1]) {
      const placeAt = (aside: number, ahead = tilt * aside): Point => ({
        x: x - aheadY * side * aside + aheadX * ahead,
        y: y + aheadX * side * aside + aheadY * ahead,
      });
      let offset = 1 + HAIR;
      while (offset <= limit && !colliderFits(walls, Object.assign(trial, placeAt(offset)))) offset++;
      if (offset > limit || !isReachable(placeAt(offset))) continue;
      // From that floor, a wall must lie squarely across the way out, and hide the exit.
      const [near, further] = [offset + 1, offset + 2 * half].map((aside) => {
        const [from, to] = [placeAt(aside, tilt * offset), placeAt(aside, distance + MAX_SKEW * offset)];
        const wall = advance(from, to, (at) => !walls.isUnder(at));
        return wall === to || walls.isUnder(from) ? Number.NaN : tilt * offset + distanceBetween(from, wall);
      });
      const isAcross = Math.abs(near - further) < 2 * half;
      if (isAcross && !isClear(walls, placeAt(offset + 1, near - 1), exit)) return placeAt(offset);
    }
  }
  return null;
}

/** The first place on a straight way that fails a test, or else `to`. */
function advance(from: Point, to: Point, holds: Test): Point {
  const length = distanceBetween(from, to);
  for (let along = HAIR; along < length; along += INTERVAL) {
    const at = pointBetween(from, to, along / length);
    if (!holds(at)) return at;
  }
  return to;
}

/** Whether a straight way touches no wall, not even at a corner. */
function isClear(walls: Blocking, from: Point, to: Point): boolean {
  const line = new Collider().setCapsule(0, (to.x - from.x) / 2, (to.y - from.y) / 2);
  line.x = (from.x + to.x) / 2;
  line.y = (from.y + to.y) / 2;
  return colliderFits(walls, line);
}
