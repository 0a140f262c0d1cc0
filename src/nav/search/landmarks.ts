import FlatQueue from 'flatqueue';
import { SHELVES } from '../mesh/band.js';
import { CORNER } from '../mesh/offsets.js';
import { type Graph, RUNS } from './graph.js';

const MAX_LANDMARKS = 16;
/** Each landmark costs a pass over every edge. On a graph this dense, straight lines are good guesses, and fewer will do. */
const MAX_EDGE_VISITS = 6e6;
/** On a small graph, consulting many landmarks costs more than it saves. */
const CORNERS_PER_LANDMARK = 48;
const MIN_LANDMARKS = 2;
/** Finding a corner's edges costs about as much as this many steps of a search. */
const CONNECT_WORK = 4;
/** Distances are whole numbers of these to a pixel, so that bounds need no branches. */
export const UNITS = 256;
const FARTHEST = 1 << 28;

/**
 * Distances from a few far-flung corners of each component, which bound the distance left in a search far better than a
 * straight line. They only make searches quicker: the path found is the same with any number of them.
 */
export class Landmarks {
  private count = 0;
  private wanted = MAX_LANDMARKS;
  /** `MAX_LANDMARKS` for each corner. */
  private distances: Int32Array = new Int32Array(0);
  /** By landmark, the least that the way from it to the goal can be, and the most by which a corner can be further. */
  private readonly bounds: Int32Array = new Int32Array(2 * MAX_LANDMARKS);
  private credit = 0;
  private connected = 0;
  /** By corner, the distance to the nearest landmark so far. */
  private isolation: Float64Array = new Float64Array(0);

  constructor(private readonly graph: Graph) {}

  forgetGoal(): void {
    for (let k = 0; k < this.count; k++) {
      this.bounds[2 * k] = 2 * FARTHEST;
      this.bounds[2 * k + 1] = -FARTHEST;
    }
  }

  /** Takes in a corner from which the goal is `units` away in a straight line, rounded down. */
  addExit(corner: number, units: number): void {
    const { bounds, distances, count } = this;
    for (let k = 0, i = corner * MAX_LANDMARKS; k < count; k++, i++) {
      bounds[2 * k] = -larger(-bounds[2 * k] | 0, (-distances[i] - units) | 0);
      bounds[2 * k + 1] = larger(bounds[2 * k + 1], (distances[i] - units) | 0);
    }
  }

  /** In `UNITS`, a length that no way from a corner to the goal is shorter than. */
  leastLeft(corner: number): number {
    const { bounds, distances, count } = this;
    let before = 0;
    let beyond = 0;
    for (let k = 0, i = corner * MAX_LANDMARKS; k < count; k++, i++) {
      before = larger(before, (bounds[2 * k] - distances[i]) | 0);
      beyond = larger(beyond, (distances[i] - bounds[2 * k + 1]) | 0);
    }
    // Rounding the distances down can have added one.
    return larger(before, beyond) - 1;
  }

  /** Does about as much work as searches have done, so that building pays for itself and never comes all at once. */
  invest(work: number): void {
    const { graph } = this;
    // A thinned graph has one-way edges, on which the bounds would not hold.
    if (this.count === this.wanted || graph.isThinned) return;
    this.credit += work;
    for (; this.connected < graph.size && this.credit >= CONNECT_WORK; this.connected++) {
      if (graph.isConnected(this.connected)) continue;
      graph.connect(this.connected);
      this.credit -= CONNECT_WORK;
    }
    while (this.connected === graph.size && this.count < this.wanted && this.credit >= graph.size) {
      this.credit -= graph.size;
      this.add();
    }
  }

  /** Adds a landmark to every component at once, at its corner furthest from the earlier ones. */
  private add(): void {
    const { size, mesh, sight, runs, targets } = this.graph;
    const { corners } = mesh;
    if (this.count === 0) {
      this.distances = new Int32Array(size * MAX_LANDMARKS);
      this.isolation = new Float64Array(size).fill(Infinity);
    }
    const found = new Float64Array(size).fill(Infinity);
    const queue = new FlatQueue<number>();
    const relax = (from: number, to: number): void => {
      if (found[to] <= found[from]) return;
      const dx = corners[to * CORNER] - corners[from * CORNER];
      const dy = corners[to * CORNER + 1] - corners[from * CORNER + 1];
      const further = found[from] + Math.sqrt(dx * dx + dy * dy);
      if (further >= found[to]) return;
      found[to] = further;
      queue.push(to, further);
    };
    for (const landmark of this.choose()) {
      const x = corners[landmark * CORNER];
      const y = corners[landmark * CORNER + 1];
      found[landmark] = 0;
      queue.push(landmark, 0);
      sight.lookRound({ x, y }, mesh.locate(x, y));
      for (let i = 0; i < sight.count; i++) relax(landmark, sight.seen[i]);
    }
    let visits = 0;
    while (queue.length > 0) {
      const distance = queue.peekValue() as number;
      const corner = queue.pop() as number;
      if (distance > found[corner]) continue;
      const end = runs[corner * RUNS + 2];
      visits += end - runs[corner * RUNS];
      for (let edge = runs[corner * RUNS]; edge < end; edge++) relax(corner, targets[edge]);
    }
    for (let corner = 0; corner < size; corner++) {
      const distance = found[corner] < Infinity ? found[corner] : 0;
      this.distances[corner * MAX_LANDMARKS + this.count] = Math.min(FARTHEST, distance * UNITS);
      this.isolation[corner] = Math.min(this.isolation[corner], distance);
    }
    this.count++;
    const worthwhile = Math.floor(Math.min(MAX_EDGE_VISITS / visits, size / CORNERS_PER_LANDMARK));
    this.wanted = Math.max(this.count, MIN_LANDMARKS, Math.min(MAX_LANDMARKS, worthwhile));
  }

  private choose(): Int32Array {
    const { components, cellCorners } = this.graph.mesh;
    const { isolation } = this;
    const chosen = new Int32Array(components.length).fill(-1);
    for (let cell = 0; cell < components.length; cell++) {
      for (let item = cellCorners.starts[cell * SHELVES]; item < cellCorners.starts[(cell + 1) * SHELVES]; item++) {
        const corner = cellCorners.items[item];
        const best = chosen[components[cell]];
        if (best < 0 || isolation[corner] > isolation[best]) chosen[components[cell]] = corner;
      }
    }
    return chosen.filter((corner) => corner >= 0);
  }
}

function larger(a: number, b: number): number {
  const lead = (a - b) | 0;
  return (a - (lead & (lead >> 31))) | 0;
}
