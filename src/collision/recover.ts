import type { Point } from '../core/shapes.js';
import type { Collider } from '../geometry/collider.js';
import { Sweep } from '../geometry/sweep.js';
import { traversePixels } from '../mask/traverse.js';
import { colliderFits, NONE, surfaceUnder } from './fits.js';
import type { Trace } from './motion.js';
import { searchFit } from './nearest-fit.js';
import type { Walls } from './walls.js';

/** How far a way out may lead, in half sizes of the body, and then in mask pixels. */
const HALF_SIZES = 4;
const SPARE_PIXELS = 2;
/** A centre that is inside a wall has that to get through as well. */
const BURIED_PIXELS = 48;
/** Pixel stairs skew the way to the nearest exit by up to this slope, so floor is looked for at several. */
const MAX_SKEW = 0.5;
const TILTS = [0, -MAX_SKEW / 2, -MAX_SKEW];
/** Anything shorter than twice this is a speck, and no corridor's side. */
const MIN_WALL_HALF = 3;
const MAX_DEAD_ENDS = 1024;

/** The nearest place nearby where a body that overlaps a wall fits, reached in a straight line through no other wall. */
export function findWayOut(walls: Walls, collider: Collider, scale: number, trace: Trace | null = null): Point | null {
  const { x, y, halfLength, halfBreadth, radius, unitX, unitY } = collider;
  const key = `${x} ${y} ${halfLength} ${halfBreadth} ${radius} ${unitX} ${unitY}`;
  if (walls.deadEnds.has(key)) return null;
  const isAdmitted = (place: Point): boolean => trace?.admits?.({ x: place.x * scale, y: place.y * scale }) ?? true;
  const way = search(walls, collider, scale, () => true);
  if (way) return isAdmitted(way) ? way : (search(walls, collider, scale, isAdmitted) ?? way);
  if (walls.deadEnds.size === MAX_DEAD_ENDS) walls.deadEnds.clear();
  walls.deadEnds.add(key);
  return null;
}

function search(walls: Walls, collider: Collider, scale: number, isAdmitted: (place: Point) => boolean): Point | null {
  const { grid, blockers } = walls;
  const isBuried = walls.isUnder(collider);
  const half = Math.max(collider.halfWidth, collider.halfHeight);
  const limit = HALF_SIZES * half + (isBuried ? BURIED_PIXELS : SPARE_PIXELS);

  // The centre may pass through the wall that it is in, as long as that is of a surface which the body overlaps.
  const others = blockers.slice();
  for (let under = surfaceUnder(grid, others, collider); under !== NONE; under = surfaceUnder(grid, others, collider)) {
    others[under] = 0;
  }
  const crossesOnly = (place: Point, mayEnter: (column: number, row: number) => boolean): boolean => {
    let isOut = false;
    return traversePixels(grid, collider, place, (column, row) => {
      const surface = grid.at(column, row);
      isOut ||= !blockers[surface];
      return !(isOut ? blockers : others)[surface] || mayEnter(column, row);
    });
  };
  const isInReach = (place: Point): boolean => crossesOnly(place, () => false) && isAdmitted(place);
  const isUnderBody = (column: number, row: number): boolean =>
    collider.holds(column + 0.5 - collider.x, row + 0.5 - collider.y, -Math.SQRT1_2);

  const nearest = searchFit(walls, collider, scale, isInReach, limit);
  // A centre in a crack or among specks may also cross what lies under the body. One in a tight corridor may not.
  if (!nearest && isMostlyBuried(walls, collider)) {
    return searchFit(walls, collider, scale, (place) => crossesOnly(place, isUnderBody) && isAdmitted(place), limit);
  }
  const floor = nearest && isBuried && findFloorBeside(walls, collider, nearest, limit, isInReach);
  if (!floor) return nearest;
  return (
    searchFit(walls, collider, scale, (place) => isInReach(place) && clearFraction(walls, floor, place) === 1, limit) ??
    floor
  );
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
  isInReach: (place: Point) => boolean,
): Point | null {
  const { directionX, directionY, distance } = new Sweep().aim(exit.x - collider.x, exit.y - collider.y);
  const half = Math.max(collider.halfWidth, collider.halfHeight, MIN_WALL_HALF);
  const placeAt = (aside: number, ahead: number): Point => ({
    x: collider.x - directionY * aside + directionX * ahead,
    y: collider.y + directionX * aside + directionY * ahead,
  });
  const trial = collider.at(0, 0);
  for (const tilt of TILTS) {
    for (const side of [1, -1]) {
      const stepTo = (offset: number): Point => placeAt(side * offset, tilt * offset);
      let offset = 1;
      while (offset <= limit && !colliderFits(walls, Object.assign(trial, stepTo(offset)))) offset++;
      if (offset > limit || !isInReach(stepTo(offset))) continue;
      // From that floor, a wall must lie squarely across the way out, and hide the exit.
      const far = distance + MAX_SKEW * offset;
      const [near, further] = [1, 2 * half].map((extra) => {
        const [aside, from] = [side * (offset + extra), tilt * offset];
        const fraction = clearFraction(walls, placeAt(aside, from), placeAt(aside, far));
        return fraction > 0 && fraction < 1 ? from + fraction * (far - from) : Number.NaN;
      });
      const isAcross = Math.abs(near - further) < 2 * half;
      if (isAcross && clearFraction(walls, placeAt(side * (offset + 1), near - 1), exit) < 1) return stepTo(offset);
    }
  }
  return null;
}

/** How much of a straight way lies before its first wall. */
function clearFraction({ grid, blockers }: Walls, from: Point, to: Point): number {
  let clear = 0;
  const isClear = traversePixels(grid, from, to, (column, row, fraction) => {
    if (blockers[grid.at(column, row)]) return false;
    clear += fraction;
    return true;
  });
  return isClear ? 1 : clear;
}
