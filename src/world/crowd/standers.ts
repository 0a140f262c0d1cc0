import FlatQueue from 'flatqueue';
import { distanceBetween, type Point } from '../../core/shapes.js';
import type { Place } from '../regions/region.js';
import type { Walker } from '../routes/walk-state.js';
import { separationOf } from './crowd.js';

/** A goal is shared if two other walkers within this many of its sizes have it. */
const COMPANY = 16;

/** It goes by the world's state and not by what is cached, so that a restored world chooses alike. */
export function sharesGoal(actor: Walker, { map, x, y }: Place): boolean {
  const goals = neighboursOf(actor, COMPANY * actor.size).map(({ walk }) => walk?.state.goal);
  return goals.filter((goal) => goal?.x === x && goal.y === y && goal.map === map).length > 1;
}

export function isStanding({ walk }: Walker): boolean {
  return !walk?.state.steering || walk.state.steering.isResting || walk.state.points.length === 0;
}

/** Those who would block the actor, within `gap` of its body or of another's. */
export function neighboursOf(actor: Walker, gap: number, around: Walker = actor): Walker[] {
  const near = actor.liveMap.crowd.blockersOf(actor, around, gap) as Walker[];
  return near.filter((other) => separationOf(around, other).distance < gap);
}

/** Those who stand, and would block the actor, in a square round a place. */
export function standersAround(actor: Walker, { x, y }: Point, half: number): Walker[] {
  return (actor.liveMap.crowd.blockersOf(actor, { x, y }, half) as Walker[]).filter(isStanding);
}

/** The standing actors that are joined to `seeds` by gaps too narrow for the actor, those nearest to `place` first. */
export function* clusterOf(actor: Walker, seeds: readonly Walker[], place: Point): Generator<Walker> {
  const queue = new FlatQueue<Walker>();
  const seen = new Set<Walker>();
  const add = (other: Walker): void => {
    if (isStanding(other) && seen.size < seen.add(other).size) queue.push(other, distanceBetween(other, place));
  };
  seeds.forEach(add);
  for (let member = queue.pop(); member; member = queue.pop()) {
    yield member;
    neighboursOf(actor, 2 * actor.size, member).forEach(add);
  }
}
