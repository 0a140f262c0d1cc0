import FlatQueue from 'flatqueue';
import type { Reachable } from '../area-graph.js';
import type { Located } from '../mesh/navmesh.js';
import { type Graph, RUNS } from './graph.js';

/** Dijkstra's search outward over the graph of corners. It goes only as far as it is told to. */
export class Field {
  /** By corner, the cost to the nearest source, and the next corner on the way there or -1. */
  readonly costs: Float64Array;
  readonly next: Int32Array;
  private readonly queue = new FlatQueue<number>();

  /** With no `reachable`, it measures bare lengths, and nothing is closed. */
  constructor(
    private readonly graph: Graph,
    sources: readonly Located[],
    private readonly reachable?: Reachable,
  ) {
    const { sight, size } = graph;
    this.costs = new Float64Array(size).fill(Infinity);
    this.next = new Int32Array(size);
    for (const source of sources) {
      sight.lookRound(source);
      for (const corner of sight.seen.subarray(0, sight.count)) {
        const place = graph.placeOf(corner);
        this.relax(
          corner,
          -1,
          reachable
            ? graph.costOfLine(reachable, place, source, false, true)
            : graph.distance(corner, source.x, source.y),
        );
      }
    }
  }

  /** Every cost below this is final. */
  get front(): number {
    return this.queue.peekValue() ?? Infinity;
  }

  /** Moves the front to `limit`. */
  spread(limit: number): void {
    const { graph, queue, costs, reachable } = this;
    const isWeighted = reachable && graph.ground.isUneven;
    while (queue.length > 0 && queue.values[0] < limit) {
      const spent = queue.values[0];
      const corner = queue.pop() as number;
      if (spent > costs[corner]) continue;
      graph.connect(corner);
      const { runs, targets } = graph;
      const { x, y } = graph.placeOf(corner);
      for (let edge = runs[corner * RUNS], end = runs[corner * RUNS + 2]; edge < end; edge++) {
        const to = targets[edge];
        if (costs[to] <= spent || (reachable && !graph.isWithin(edge, reachable))) continue;
        this.relax(to, corner, spent + (isWeighted ? graph.costs[edge] : graph.distance(to, x, y)));
      }
    }
  }

  private relax(corner: number, next: number, cost: number): void {
    if (cost >= this.costs[corner]) return;
    this.costs[corner] = cost;
    this.next[corner] = next;
    this.queue.push(corner, cost);
  }
}
