import FlatQueue from 'flatqueue';
import { distanceBetween, type Point } from '../../core/shapes.js';
import { Collider } from '../../geometry/collider.js';
import { detourRound } from '../../nav/search/detour.js';
import type { Finder } from '../../nav/search/finder.js';
import type { Place } from '../regions/region.js';
import type { Walker } from '../routes/walk-state.js';
import { areaAround, blockEachOther, separationOf } from './crowd.js';
import { sizeOf } from './shapes.js';

/** A detour goes round no more actors than this, the nearest first. */
const MAX_OBSTACLES = 96;

/** A goal is shared if two other walkers within this many of its sizes have it. */
const COMPANY = 16;

/** It goes by the world's state and not by what is cached, so that a restored world chooses alike. */
export function sharesGoal(actor: Walker, { map, x, y }: Place): boolean {
  if (!actor.solid) return false;
  const goals = neighboursOf(actor, actor, COMPANY * sizeOf(actor)).map(({ walk }) => walk?.state.goal);
  return goals.filter((goal) => goal?.x === x && goal.y === y && goal.map === map).length > 1;
}

export function isStanding({ walk }: Walker): boolean {
  return !walk?.state.steering || walk.state.steering.isResting || walk.state.points.length === 0;
}

/** Those who would block the actor, within `gap` of another's body or of its own. */
export function neighboursOf(actor: Walker, around: Walker, gap: number): Walker[] {
  const { solids } = actor.liveMap.crowd;
  const area = areaAround(around);
  area.halfWidth += gap;
  area.halfHeight += gap;
  const count = solids.find(area, actor.slot);
  return (solids.found.slice(0, count) as Walker[]).filter(
    (other) => other !== around && blockEachOther(actor.body, other.body) && separationOf(around, other).distance < gap,
  );
}

/** The standing actors that are joined to `seeds` by gaps of under `gap`, those nearest to `place` first. */
export function* clusterOf(actor: Walker, seeds: readonly Walker[], gap: number, place: Point): Generator<Walker> {
  const queue = new FlatQueue<Walker>();
  const seen = new Set<Walker>();
  const add = (other: Walker): void => {
    if (isStanding(other) && seen.size < seen.add(other).size) queue.push(other, distanceBetween(other, place));
  };
  seeds.forEach(add);
  for (let member = queue.pop(); member; member = queue.pop()) {
    yield member;
    neighboursOf(actor, member, gap).forEach(add);
  }
}

/** Finds ways that keep off some actors. */
export function detourFor(actor: Walker, standers: Iterable<Walker>): Finder {
  const { scale } = actor.liveMap.mask;
  const obstacles: Collider[] = [];
  for (const other of standers) if (obstacles.push(new Collider(0).set(other, scale)) === MAX_OBSTACLES) break;
  return detourRound(obstacles, new Collider(0).set(actor, scale));
}
