import { clamp } from '../../core/clamp.js';
import { SHELVES } from '../mesh/band.js';
import { Field } from './field.js';
import type { Graph } from './graph.js';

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
    const { size } = graph;
    // A thinned graph has one-way edges, on which the bounds would not hold.
    if (graph.isThinned) return;
    this.credit += work;
    for (; this.connected < size && this.credit >= CONNECT_WORK; this.connected++)
      if (graph.connect(this.connected)) this.credit -= CONNECT_WORK;
    const worthwhile = Math.min(MAX_EDGE_VISITS / graph.edgeCount, size / CORNERS_PER_LANDMARK);
    const wanted = this.connected < size ? 0 : clamp(Math.floor(worthwhile), MIN_LANDMARKS, MAX_LANDMARKS);
    for (; this.count < wanted && this.credit >= size; this.credit -= size) this.add();
  }

  /** Adds a landmark to every component at once, at its corner furthest from the earlier ones. */
  private add(): void {
    const { graph } = this;
    const { size, mesh } = graph;
    if (this.count === 0) {
      this.distances = new Int32Array(size * MAX_LANDMARKS);
      this.isolation = new Float64Array(size).fill(Infinity);
    }
    const { distances, isolation } = this;
    const { starts, items } = mesh.shelves;
    const chosen = new Int32Array(mesh.components.length).fill(-1);
    for (let trapezoid = 0; trapezoid < chosen.length; trapezoid++) {
      const component = mesh.components[trapezoid];
      for (let item = starts[trapezoid * SHELVES]; item < starts[(trapezoid + 1) * SHELVES]; item++) {
        const best = chosen[component];
        if (best < 0 || isolation[items[item]] > isolation[best]) chosen[component] = items[item];
      }
    }
    const landmarks = [...chosen.filter((corner) => corner >= 0)].map((corner) => mesh.located(graph.placeOf(corner)));
    const field = new Field(graph, landmarks);
    field.spread(Infinity);
    for (let corner = 0; corner < size; corner++) {
      const distance = field.costs[corner] < Infinity ? field.costs[corner] : 0;
      distances[corner * MAX_LANDMARKS + this.count] = Math.min(FARTHEST, distance * UNITS);
      isolation[corner] = Math.min(isolation[corner], distance);
    }
    this.count++;
  }
}

function larger(a: number, b: number): number {
  const lead = (a - b) | 0;
  return (a - (lead & (lead >> 31))) | 0;
}
