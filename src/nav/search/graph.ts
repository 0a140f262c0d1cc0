import { withCapacity } from '../../core/arrays.js';
import type { Point } from '../../core/shapes.js';
import type { AreaGraph, Reachable } from '../area-graph.js';
import type { Ground } from '../ground.js';
import { CORNER, SOFTNESS } from '../mesh/grow.js';
import type { Navmesh } from '../mesh/navmesh.js';
import { SLIVER } from '../tolerances.js';
import { isTangent, Sight } from './sight.js';

/** A corner's edges are in two runs, one for each way round it, which three numbers bound. The first is 0 until then. */
export const RUNS = 3;

/** Costly ground hides nothing, so all its corners are in view of each other. Past this many, that is too many edges. */
const MAX_SOFT = 2000;
/** Where there are more, a corner is joined to at least this many of the nearest. */
const NEIGHBOURS = 48;

/**
 * The straight ways between corners that only touch the wall at both ends, which are all that a shortest path can use.
 * They are found for each corner when a search first leaves it.
 */
export class Graph {
  readonly size: number;
  readonly isThinned: boolean;
  readonly sight: Sight;
  readonly runs: Int32Array;
  targets: Int32Array = new Int32Array(0);
  /** The lengths, weighted by the ground crossed. Empty on even ground, where working a length out beats fetching it. */
  costs: Float64Array = new Float64Array(0);
  edgeCount = 1;
  /** The fraction of recent ways that were nearly straight. */
  directness = 1;
  /** By edge, the components in areas that it crosses. Empty where there are no areas. */
  private readonly crossings: (number[] | null)[] = [null];

  constructor(
    readonly mesh: Navmesh,
    readonly ground: Ground,
    readonly areaGraph: AreaGraph,
  ) {
    this.size = mesh.corners.length / CORNER;
    let soft = 0;
    for (let i = SOFTNESS; i < mesh.corners.length; i += CORNER) soft += mesh.corners[i];
    this.isThinned = soft > MAX_SOFT;
    this.sight = new Sight(mesh);
    this.runs = new Int32Array(this.size * RUNS);
  }

  /** Of the edges, and of the tables that searches keep by corner, which take about three times what the corners do. */
  get bytes(): number {
    return (
      this.targets.byteLength + this.costs.byteLength + 8 * this.crossings.length + 3 * this.mesh.corners.byteLength
    );
  }

  placeOf(corner: number): Point {
    const { corners } = this.mesh;
    return { x: corners[corner * CORNER], y: corners[corner * CORNER + 1] };
  }

  distance(corner: number, x: number, y: number): number {
    const dx = this.mesh.corners[corner * CORNER] - x;
    const dy = this.mesh.corners[corner * CORNER + 1] - y;
    return Math.sqrt(dx * dx + dy * dy);
  }

  /** The cost of a line that meets no wall, or Infinity if it leaves what is reachable. */
  costOfLine(reachable: Reachable, from: Point, to: Point, leavesStart: boolean, meetsGoal: boolean): number {
    const { areaGraph, ground } = this;
    if (areaGraph.hasAreas && areaGraph.crossedBy(from, to, reachable)) return Infinity;
    return ground.costOf(from, to, leavesStart, meetsGoal);
  }

  /** Whether an edge keeps to what a query can reach. */
  isWithin(edge: number, reachable: Reachable): boolean {
    const crossed = this.areaGraph.hasAreas && this.crossings[edge];
    if (crossed) for (const component of crossed) if (!reachable.has(component)) return false;
    return true;
  }

  /** Finds a corner's edges, unless they are known. Returns whether it had to. */
  connect(corner: number): boolean {
    const isNew = this.runs[corner * RUNS] === 0;
    if (isNew) this.addEdges(corner);
    return isNew;
  }

  private addEdges(corner: number): void {
    const { sight, ground, areaGraph, runs } = this;
    const { corners } = this.mesh;
    const from = this.placeOf(corner);
    sight.lookAlong(corner);
    const { seen, count } = sight;
    this.targets = withCapacity(this.targets, this.edgeCount + count);
    if (ground.isUneven) this.costs = withCapacity(this.costs, this.edgeCount + count);
    const range = this.isThinned ? this.rangeOfNeighbours(from) : Infinity;
    for (let way = 0; way < 2; way++) {
      runs[corner * RUNS + way] = this.edgeCount;
      for (let i = 0; i < count; i++) {
        const dx = corners[seen[i] * CORNER] - from.x;
        const dy = corners[seen[i] * CORNER + 1] - from.y;
        if (wayRound(corners, corner, dx, dy) !== way || !isTangent(corners, corner, dx, dy)) continue;
        const distance = Math.abs(dx) + Math.abs(dy);
        if (distance < SLIVER || (distance >= range && corners[seen[i] * CORNER + SOFTNESS])) continue;
        if (ground.isUneven) this.costs[this.edgeCount] = ground.costOf(from, this.placeOf(seen[i]));
        if (areaGraph.hasAreas) this.crossings.push(areaGraph.crossedBy(from, this.placeOf(seen[i])));
        this.targets[this.edgeCount++] = seen[i];
      }
    }
    runs[corner * RUNS + 2] = this.edgeCount;
  }

  /** The smallest power of two within which enough of the corners just seen lie. */
  private rangeOfNeighbours(from: Point): number {
    const { seen, count } = this.sight;
    const byBits = new Int32Array(33);
    for (let i = 0; i < count; i++) {
      const { x, y } = this.placeOf(seen[i]);
      byBits[32 - Math.clz32(Math.abs(x - from.x) + Math.abs(y - from.y))]++;
    }
    let bits = 0;
    for (let within = byBits[0]; within < NEIGHBOURS && bits < 30; within += byBits[bits]) bits++;
    return 1 << bits;
  }
}

/** Which way a tangent goes round a corner: 0 with the wall on its right on screen, 1 on its left. */
export function wayRound(corners: Float64Array, corner: number, dx: number, dy: number): number {
  const i = corner * CORNER;
  return +((corners[i + 2] + corners[i + 4]) * dy <= (corners[i + 3] + corners[i + 5]) * dx);
}
