import type { Point } from '../../core/shapes.js';
import { type Figure, PROBE_THROUGH } from '../../platformer/figure.js';
import type { Tuning } from '../../platformer/tuning.js';
import { type Ground, type Ledge, type Stand, spanOf } from './ground.js';

/** A jump that misses by more than this many times its own height or range is no near miss. */
const FARTHEST = 3;
/** Of the jumps that miss by least, this many are tried for a clear way. */
const MAX_TRIED = 200;
/** A flight is tried this far above both its ends, in map pixels. */
const LIFT = 0.5;
/** Places on a goal that are compared with each place on the ground. */
const MAX_TARGETS = 64;

/** A full, running jump that has a clear way to a place, and how far it falls short in map pixels. */
export interface Shortfall {
  from: Stand;
  to: Point;
  up: number;
  across: number;
  distance: number;
}

/** How far a full jump goes across until it has come down to `rise` above where it began. */
function rangeOf({ speed, jump, gravity, takeOffSpeed, maxFall }: Tuning, rise: number): number {
  const depth = Math.max(0, jump - rise);
  const speedingUp = Math.min(depth, (maxFall * maxFall) / (2 * gravity));
  return speed * (takeOffSpeed / gravity + Math.sqrt((2 * speedingUp) / gravity) + (depth - speedingUp) / maxFall);
}

function farthestMiss(tuning: Tuning): number {
  return FARTHEST * Math.max(tuning.jump, rangeOf(tuning, 0));
}

/** Tells whether a ledge is near enough to any of some others for a jump between them to be a near miss. */
export function nearnessTo(ground: Ground, ledges: Iterable<Ledge>): (ledge: Ledge) => boolean {
  const { left, right } = spanOf(ground, ledges);
  const farthest = farthestMiss(ground.pilot.tuning);
  return ({ stands }) => stands[0].x < right + farthest && stands[stands.length - 1].x > left - farthest;
}

/** The jump from a ledge that `isFrom` that comes nearest to one of some places, which run from left to right. */
export function findShortfall(
  ground: Ground,
  places: readonly Point[],
  isFrom: (ledge: Ledge) => boolean,
): Shortfall | undefined {
  const { tuning } = ground.pilot;
  const farthest = farthestMiss(tuning);
  const stride = Math.ceil(places.length / MAX_TARGETS);
  const targets = places.filter((_, i) => i % stride === 0 || i === places.length - 1);
  const misses: Shortfall[] = [];
  for (const from of ground.standsBetween(places[0].x - farthest, places[places.length - 1].x + farthest)) {
    if (!isFrom(from.ledge)) continue;
    let best: Shortfall | undefined;
    let least = Infinity;
    for (const to of targets) {
      const width = Math.abs(to.x - from.x);
      if (width > farthest) continue;
      const up = Math.max(0, from.y - to.y - tuning.jump);
      const across = Math.max(0, width - rangeOf(tuning, from.y - to.y));
      const distance = Math.sqrt(up * up + across * across);
      // Of equal misses, the shortest jump is the one that the level means.
      const cost = distance + width / 1000;
      if (cost < least && distance < farthest) [best, least] = [{ from, to, up, across, distance }, cost];
    }
    if (best) misses.push(best);
  }
  const widthOf = ({ from, to }: Shortfall): number => Math.abs(to.x - from.x);
  return misses
    .sort((a, b) => a.distance - b.distance + (widthOf(a) - widthOf(b)) / 1000)
    .slice(0, MAX_TRIED)
    .find(({ from, to }) =>
      [Math.min(from.y, to.y) - LIFT, Math.min(from.y - tuning.jump, to.y - tuning.step)].some((top) =>
        isClear(ground.figure, from, top, to),
      ),
    );
}

/** Whether the body can go straight up to `top`, across, and straight down. */
function isClear(figure: Figure, from: Point, top: number, to: Point): boolean {
  figure.x = from.x;
  figure.y = from.y;
  return (
    figure.move(0, top - from.y, PROBE_THROUGH) === null &&
    figure.move(to.x - from.x, 0, PROBE_THROUGH) === null &&
    figure.move(0, to.y - top - LIFT, PROBE_THROUGH) === null
  );
}
