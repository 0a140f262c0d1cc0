import type { AreaGraph, Reachable } from '../area-graph.js';
import type { Ground } from '../ground.js';
import type { Navmesh } from '../mesh/navmesh.js';
import { CORNER, SOFTNESS } from '../mesh/offsets.js';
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
  targets: Int32Array = new Int32Array(256);
  /** The lengths, weighted by the ground crossed. Empty on even ground, where working a length out beats fetching it. */
  costs: Float64Array;
  /** By edge, the components in areas that it crosses. Empty where there are no areas. */
  private readonly crossings: (number[] | null)[] = [null];
  private edgeCount = 1;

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
    this.costs = new Float64Array(ground.isUneven ? this.targets.length : 0);
  }

  connect(corner: number): void {
    const { sight, ground } = this;
    const { corners } = this.mesh;
    const x = corners[corner * CORNER];
    const y = corners[corner * CORNER + 1];
    sight.lookAlong(corner);
    const { seen, count } = sight;
    if (this.edgeCount + count > this.targets.length) this.grow(2 * (this.edgeCount + count));
    const range = this.isThinned ? this.rangeOfNeighbours(x, y) : Infinity;
    for (let way = 0; way < 2; way++) {
      this.runs[corner * RUNS + way] = this.edgeCount;
      for (let i = 0; i < count; i++) {
        const toX = corners[seen[i] * CORNER];
        const toY = corners[seen[i] * CORNER + 1];
        const dx = toX - x;
        const dy = toY - y;
        if (wayRound(corners, corner, dx, dy) !== way || !isTangent(corners, corner, dx, dy)) continue;
        const distance = Math.abs(dx) + Math.abs(dy);
        if (distance < SLIVER || (distance >= range && corners[seen[i] * CORNER + SOFTNESS])) continue;
        if (ground.isUneven) this.costs[this.edgeCount] = ground.costOf(x, y, toX, toY, false, false);
        if (this.areaGraph.mesh.hasAreas) this.crossings.push(this.areaGraph.crossedBy(x, y, toX, toY));
        this.targets[this.edgeCount++] = seen[i];
      }
    }
    this.runs[corner * RUNS + 2] = this.edgeCount;
  }

  /** Whether an edge keeps to what a query can reach. Ask only where there are areas. */
  isWithin(edge: number, reachable: Reachable): boolean {
    const crossed = this.crossings[edge];
    if (crossed) for (const component of crossed) if (!reachable.has(component)) return false;
    return true;
  }

  isConnected(corner: number): boolean {
    return this.runs[corner * RUNS] !== 0;
  }

  /** The smallest power of two within which enough of the corners just seen lie. */
  private rangeOfNeighbours(x: number, y: number): number {
    const { corners } = this.mesh;
    const { seen, count } = this.sight;
    const byBits = new Int32Array(33);
    for (let i = 0; i < count; i++) {
      byBits[32 - Math.clz32(Math.abs(corners[seen[i] * CORNER] - x) + Math.abs(corners[seen[i] * CORNER + 1] - y))]++;
    }
    let bits = 0;
    for (let within = byBits[0]; within < NEIGHBOURS && bits < 30; within += byBits[bits]) bits++;
    return 1 << bits;
  }

  private grow(capacity: number): void {
    const { targets, costs } = this;
    this.targets = new Int32Array(capacity);
    this.targets.set(targets);
    this.costs = new Float64Array(this.ground.isUneven ? capacity : 0);
    this.costs.set(costs);
  }
}

/** Which way a tangent goes round a corner: 0 with the wall on its right on screen, 1 on its left. */
export function wayRound(corners: Float64Array, corner: number, dx: number, dy: number): number {
  const i = corner * CORNER;
  return +((corners[i + 2] + corners[i + 4]) * dy <= (corners[i + 3] + corners[i + 5]) * dx);
}
