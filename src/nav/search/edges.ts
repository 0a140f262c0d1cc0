import type { Point } from '../../core/shapes.js';
import type { Reachable } from '../area-graph.js';
import { CORNER } from '../mesh/offsets.js';
import { type Graph, RUNS } from './graph.js';

/** A place in the navmesh, with the cells that hold it. */
export type Located = Point & { cells: readonly number[] };

export function placeOf({ mesh }: Graph, corner: number): Point {
  return { x: mesh.corners[corner * CORNER], y: mesh.corners[corner * CORNER + 1] };
}

export function isInSight({ sight }: Graph, from: Located, to: Located): boolean {
  return sight.isClear(from.x, from.y, from.cells, to.x, to.y, to.cells);
}

/** The cost of a line that meets no wall, or Infinity if it leaves what is reachable. */
export function costOfLine(
  graph: Graph,
  reachable: Reachable,
  from: Point,
  to: Point,
  isFirst: boolean,
  isLast: boolean,
): number {
  const { areaGraph, ground } = graph;
  if (areaGraph.mesh.hasAreas && areaGraph.crossedBy(from.x, from.y, to.x, to.y, reachable)) return Infinity;
  return ground.costOf(from.x, from.y, to.x, to.y, isFirst, isLast);
}

/** Calls `visit` with the far end and the cost of each edge of a corner that keeps to what is reachable. */
export function eachEdge(
  graph: Graph,
  reachable: Reachable,
  corner: number,
  visit: (to: number, cost: number) => void,
): void {
  if (!graph.isConnected(corner)) graph.connect(corner);
  const { runs, targets, costs, ground, areaGraph } = graph;
  const { corners } = graph.mesh;
  for (let edge = runs[corner * RUNS]; edge < runs[corner * RUNS + 2]; edge++) {
    if (areaGraph.mesh.hasAreas && !graph.isWithin(edge, reachable)) continue;
    const dx = corners[targets[edge] * CORNER] - corners[corner * CORNER];
    const dy = corners[targets[edge] * CORNER + 1] - corners[corner * CORNER + 1];
    visit(targets[edge], ground.isUneven ? costs[edge] : Math.sqrt(dx * dx + dy * dy));
  }
}
