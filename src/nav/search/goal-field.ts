import { remember } from '../../core/collections.js';
import type { Point } from '../../core/shapes.js';
import { Field } from './field.js';
import { type Bends, type Finder, straightOr, type Trip } from './finder.js';
import type { Graph } from './graph.js';

/** The fields kept for each graph, at 12 bytes a corner. The one longest unused makes way. */
const MAX_FIELDS = 24;
/** How much further a field spreads at a time, in mask pixels. */
const RING = 32;

const fieldsByGraph = new WeakMap<Graph, Map<string, Field>>();

/** Reads a way from the one search that all queries with this goal share. Who asked before makes no difference to it. */
export const readGoalField: Finder = (graph, trip, limit) =>
  straightOr(graph, trip, limit, (bound) => {
    const { goal, reachable } = trip;
    const fields = remember(fieldsByGraph, graph, () => new Map<string, Field>());
    const key = `${goal.x} ${goal.y} ${[...reachable].sort()}`;
    const field = fields.get(key) ?? new Field(graph, [goal], reachable);
    fields.delete(key);
    fields.set(key, field);
    if (fields.size > MAX_FIELDS) fields.delete(fields.keys().next().value as string);
    return readField(graph, field, trip, bound);
  });

/** Of the corners in view, prices the one that promises most, or spreads the field to it, until none promises more. */
function readField(graph: Graph, field: Field, { start, goal, reachable }: Trip, limit: number): Bends | null {
  const { sight, ground } = graph;
  const { costs, next } = field;
  sight.lookRound(start, goal, limit / ground.leastWeight);
  const seen = sight.seen.slice(0, sight.count);
  const leastTo: number[] = [];
  for (const corner of seen) leastTo.push(graph.distance(corner, start.x, start.y) * ground.leastWeight);
  let first = -1;
  let cost = limit;
  for (;;) {
    const { front } = field;
    let pick = -1;
    for (let i = 0, least = cost; i < seen.length; i++) {
      const bound = leastTo[i] + Math.min(front, costs[seen[i]]);
      if (bound >= least) continue;
      pick = i;
      least = bound;
    }
    if (pick < 0) break;
    const corner = seen[pick];
    if (costs[corner] >= front) field.spread(front + RING);
    else {
      leastTo[pick] = Infinity;
      const total = graph.costOfLine(reachable, start, graph.placeOf(corner), true, false) + costs[corner];
      if (total < cost) [first, cost] = [corner, total];
    }
  }
  const points: Point[] = [];
  for (let corner = first; corner >= 0; corner = next[corner]) points.push(graph.placeOf(corner));
  return first < 0 ? null : { points, cost };
}
