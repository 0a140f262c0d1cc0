import FlatQueue from 'flatqueue';
import { distanceBetween, type Point } from '../core/shapes.js';
import type { Reachable } from './area-graph.js';
import { costOfLine, eachEdge, isInSight, placeOf } from './search/edges.js';
import type { Graph } from './search/graph.js';
import { type Anchor, type Finder, USUAL_DETOUR, USUAL_SIDESTEP } from './search/search.js';

/** The fields kept for each graph, at 12 bytes a corner. The one longest unused makes way. */
const MAX_FIELDS = 24;
/** How much further the search goes at a time, in mask pixels. */
const RING = 32;

const fieldsByGraph = new WeakMap<Graph, Map<string, GoalField>>();

/** Reads a way from the one search that all queries with these goals share. Who asked before makes no difference to it. */
export const readGoalField: Finder = (graph, starts, goals, reachable) => {
  const fields = fieldsByGraph.get(graph) ?? new Map<string, GoalField>();
  const key = `${goals.map(({ x, y, cost }) => [x, y, cost])} ${[...reachable].sort()}`;
  const field = fields.get(key) ?? new GoalField(graph, goals, new Set(reachable));
  fields.delete(key);
  fieldsByGraph.set(graph, fields.set(key, field));
  if (fields.size > MAX_FIELDS) fields.delete(fields.keys().next().value as string);
  return field.wayFrom(starts, goals);
};

/** Dijkstra's search outward from a goal over the graph of corners. It goes only as far as its readers need. */
class GoalField {
  /** By corner, the cost to the goal, and the next corner or `~i` for goal `i`. */
  private readonly costs: Float64Array;
  private readonly next: Int32Array;
  private readonly queue = new FlatQueue<number>();

  constructor(
    private readonly graph: Graph,
    goals: readonly Anchor[],
    private readonly reachable: Reachable,
  ) {
    this.costs = new Float64Array(graph.size).fill(Infinity);
    this.next = new Int32Array(graph.size);
    for (const [i, goal] of goals.entries()) {
      graph.sight.lookRound(goal, goal.cells);
      for (const corner of graph.sight.seen.subarray(0, graph.sight.count)) {
        this.relax(corner, ~i, goal.cost + costOfLine(graph, reachable, placeOf(graph, corner), goal, false, true));
      }
    }
  }

  wayFrom(starts: readonly Anchor[], goals: readonly Anchor[]): Point[] | null {
    const { graph, reachable, next } = this;
    let way: Point[] | null = null;
    let best = Infinity;
    for (const start of starts) {
      for (const goal of goals) {
        if (!isInSight(graph, start, goal)) continue;
        const cost = start.cost + costOfLine(graph, reachable, start, goal, true, true) + goal.cost;
        if (cost < best) [way, best] = [[start, goal], cost];
      }
      // Looking all round is most of the work, so it first looks only as far as a nearly straight way could go.
      const usual = distanceBetween(start, goals[0]) * USUAL_DETOUR + USUAL_SIDESTEP;
      let first: [number, number] | undefined;
      for (const longest of goals.length === 1 ? [usual, Infinity] : [Infinity]) {
        const bound = Math.min(longest, (first?.[1] ?? best) / graph.ground.leastWeight);
        graph.sight.lookRound(start, start.cells, goals.length === 1 ? goals[0] : undefined, bound + 1);
        first = this.bestInView(start, best);
        if ((first?.[1] ?? best) <= longest * graph.ground.leastWeight) break;
      }
      if (!first) continue;
      let [corner] = first;
      best = first[1];
      for (way = [start]; corner >= 0; corner = next[corner]) way.push(placeOf(graph, corner));
      way.push(goals[~corner]);
    }
    return way;
  }

  /** Of the corners just seen, the one by which the way costs least, if under `limit`, and that cost. */
  private bestInView(start: Anchor, limit: number): [number, number] | undefined {
    const { graph, costs } = this;
    const seen = graph.sight.seen.slice(0, graph.sight.count);
    const leastTo: number[] = [];
    for (const corner of seen) {
      const { x, y } = placeOf(graph, corner);
      const length = Math.sqrt((x - start.x) * (x - start.x) + (y - start.y) * (y - start.y));
      leastTo.push(start.cost + length * graph.ground.leastWeight);
    }
    for (let best: [number, number] | undefined; ; ) {
      const front = this.queue.peekValue() ?? Infinity;
      let pick = -1;
      let least = best?.[1] ?? limit;
      for (let i = 0; i < seen.length; i++) {
        const bound = leastTo[i] + Math.min(front, costs[seen[i]]);
        if (bound >= least) continue;
        pick = i;
        least = bound;
      }
      if (pick < 0) return best;
      const corner = seen[pick];
      if (costs[corner] >= front) {
        this.spread(front + RING);
        continue;
      }
      leastTo[pick] = Infinity;
      const cost =
        start.cost + costOfLine(graph, this.reachable, start, placeOf(graph, corner), true, false) + costs[corner];
      if (cost < (best?.[1] ?? limit)) best = [corner, cost];
    }
  }

  /** Settles every corner that costs less than `limit`. */
  private spread(limit: number): void {
    const { queue, costs } = this;
    while (queue.length > 0 && queue.values[0] < limit) {
      const spent = queue.values[0];
      const corner = queue.pop() as number;
      if (spent === costs[corner])
        eachEdge(this.graph, this.reachable, corner, (to, cost) => this.relax(to, corner, spent + cost));
    }
  }

  private relax(corner: number, next: number, cost: number): void {
    if (cost >= this.costs[corner]) return;
    this.costs[corner] = cost;
    this.next[corner] = next;
    this.queue.push(corner, cost);
  }
}
