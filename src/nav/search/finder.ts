import { distanceBetween, type Point } from '../../core/shapes.js';
import type { Reachable } from '../area-graph.js';
import type { Located } from '../mesh/navmesh.js';
import { NEAR } from '../tolerances.js';
import type { Graph } from './graph.js';

/**
 * On open ground, looking all round from an end is most of a query. So a first try looks only as far as a way could go
 * that is this many times the straight line, plus this many pixels. The way found is the same.
 */
const USUAL_DETOUR = 1.1;
const USUAL_SIDESTEP = 64;
/** Indoors it would fail and be wasted, so it is made only while this fraction of recent ways were that short. */
const OPEN_GROUND = 0.75;
const RECENT_WAYS = 16;

/** Two places in the navmesh to find a way between. */
export interface Trip {
  start: Located;
  goal: Located;
  reachable: Reachable;
}

/** The places where a way bends between its ends, and what it costs. */
export interface Bends {
  points: Point[];
  cost: number;
}

/** Finds the cheapest way over a graph, if that costs less than `limit`. */
export type Finder = (graph: Graph, trip: Trip, limit: number) => Bends | null;

/** The straight way or the cheapest that `byCorners` finds under a limit. No way can cost less than `least`. */
export function straightOr(
  graph: Graph,
  trip: Trip,
  limit: number,
  byCorners: (limit: number, least: number) => Bends | null,
): Bends | null {
  const { start, goal, reachable } = trip;
  const { leastWeight } = graph.ground;
  const least = distanceBetween(start, goal) * leastWeight;
  const cost = graph.mesh.isInSight(start, goal) ? graph.costOfLine(reachable, start, goal, true, true) : Infinity;
  const straight = cost < limit ? { points: [], cost } : null;
  const bound = Math.min(limit, cost);
  if (bound <= least + NEAR) return straight;
  const usual = least * USUAL_DETOUR + USUAL_SIDESTEP * leastWeight;
  const found = (graph.directness > OPEN_GROUND && usual < bound && byCorners(usual, least)) || byCorners(bound, least);
  graph.directness += (+((found?.cost ?? bound) < usual) - graph.directness) / RECENT_WAYS;
  return found ?? straight;
}
