import FlatQueue from 'flatqueue';
import { distanceBetween, type Point } from '../../core/shapes.js';
import { UNSET } from '../../core/unset.js';
import type { Reachable } from '../area-graph.js';
import { bytesOf } from '../mesh/lists.js';
import { CORNER } from '../mesh/offsets.js';
import { NEAR } from '../tolerances.js';
import { costOfLine, isInSight, type Located, placeOf } from './edges.js';
import { type Graph, RUNS, wayRound } from './graph.js';
import { Landmarks, UNITS } from './landmarks.js';

/** A place in the mesh where a path may start or end, and the cost between it and the real start or goal. */
export interface Anchor extends Located {
  cost: number;
  /** In the navmesh that is cut along the areas' edges. */
  component: number;
  /** From the real start or goal, up to but not including the anchor. */
  way: Point[];
}

/** Another way to find a path over the graph, in place of `Search.run`. */
export type Finder = (
  graph: Graph,
  starts: readonly Anchor[],
  goals: readonly Anchor[],
  reachable: Reachable,
) => Point[] | null;

/** Each corner costs up to twice this much more, by its place, so that equal paths are chosen alike in every search. */
const TOLL = 1e-7;

/**
 * With more corners than this to a pixel, countless paths are all but equal, and proving one the shortest is most of the
 * work. So a first search there takes any path within `HASTE` of the shortest, if that is within `NEARLY_STRAIGHT` of
 * the straight line. It uses no landmarks, so that its choice does not depend on how many there are.
 */
const CLUTTERED = 0.1;
const HASTE = 1.009;
const NEARLY_STRAIGHT = 1.05;

/**
 * On open ground, looking all round from the two ends is most of a query. So a first search looks only as far as a path
 * could go that is this many times the straight line, plus this many pixels. The path found is the same.
 */
export const USUAL_DETOUR = 1.1;
export const USUAL_SIDESTEP = 64;
/** Among rooms it would fail and be wasted, so it is made only while this fraction of recent paths were that short. */
const OPEN_GROUND = 0.75;
const RECENT_SEARCHES = 16;
/** Looks go this much further than they must, for rounding. */
const LOOK_MARGIN = 0.01;

/** A path may bend away from a wall by this much, for rounding. */
const SLACK = -4 * NEAR;

/** What a search knows of a corner, in one cache line. */
const STATE = 8;
const X = 0;
const Y = 1;
/** The search that last reached it; negative while its estimate is only the straight line. */
const VISIT = 2;
const SPENT = 3;
const LEFT = 4;
/** The corner before, or `~i` for start `i`. */
const PARENT = 5;
/** The last search in which a goal was in view, and the cost from here to it. */
const EXIT_VISIT = 6;
const EXIT_COST = 7;

/** A* over the graph of corners. */
export class Search {
  readonly landmarks: Landmarks;
  private readonly states: Float64Array;
  private readonly exitGoals: Int32Array;
  private readonly queue = new FlatQueue<number>();
  private visit = 0;
  private goalX = UNSET;
  private goalY = UNSET;
  /** How far the other goals lie from that one. */
  private spread = UNSET;
  /** The cost that `relax` is offered, and the estimated total of the corner being left. */
  private offer = UNSET;
  private front = UNSET;
  /** What a path must cost less than. */
  private limit = UNSET;
  /** What the path probably costs less than, and whether corners that only dearer paths use went unseen. */
  private hope = UNSET;
  private isInconclusive = false;
  /** Of the last path found. */
  private cost = UNSET;
  /** The fraction of recent paths that kept within the usual detour. */
  private usualFraction = 1;
  private reachable: Reachable = new Set();
  private readonly hasAreas: boolean;
  /** Whether every line of sight costs just its length. */
  private readonly isPlain: boolean;
  private isHasty = false;
  private readonly isCluttered: boolean;

  constructor(readonly graph: Graph) {
    this.landmarks = new Landmarks(graph);
    this.hasAreas = graph.areaGraph.mesh.hasAreas;
    this.isPlain = !this.hasAreas && !graph.ground.isUneven;
    this.states = new Float64Array(graph.size * STATE);
    this.exitGoals = new Int32Array(graph.size);
    this.isCluttered = graph.size > CLUTTERED * graph.mesh.pixels;
    for (let corner = 0; corner < graph.size; corner++) {
      this.states[corner * STATE + X] = graph.mesh.corners[corner * CORNER];
      this.states[corner * STATE + Y] = graph.mesh.corners[corner * CORNER + 1];
    }
  }

  /** The landmarks and the lines of sight take about twice what the states do, and crossings twice what targets do. */
  get bytes(): number {
    return 3 * bytesOf(this.states) + (this.hasAreas ? 3 : 1) * bytesOf(this.graph.targets) + bytesOf(this.graph.costs);
  }

  /** The cheapest path within `reachable` from any start to any goal, both included; null if there is none. */
  run(starts: readonly Anchor[], goals: readonly Anchor[], reachable: Reachable): Point[] | null {
    const { graph } = this;
    const { ground } = graph;
    this.reachable = reachable;
    const isOnlyPair = starts.length === 1 && goals.length === 1;
    let path: Point[] | null = null;
    let best = Infinity;
    const straight = distanceBetween(starts[0], goals[0]) * ground.leastWeight;
    for (const start of starts) {
      for (const goal of goals) {
        if (!isInSight(graph, start, goal)) continue;
        const cost = costOfLine(graph, reachable, start, goal, true, true);
        if (start.cost + cost + goal.cost >= best) continue;
        best = start.cost + cost + goal.cost;
        path = [start, goal];
        if (isOnlyPair && cost <= straight + NEAR) return path;
      }
    }

    this.hope = Infinity;
    const hasty = this.isCluttered && this.explore(starts, goals, Math.min(best, straight * NEARLY_STRAIGHT), true);
    if (hasty) return hasty;
    const usual = straight * USUAL_DETOUR + USUAL_SIDESTEP * ground.leastWeight;
    if (isOnlyPair && this.usualFraction > OPEN_GROUND) this.hope = usual;
    let found = this.explore(starts, goals, best, false);
    if (!found && this.isInconclusive) {
      this.hope = Infinity;
      found = this.explore(starts, goals, best, false);
    }
    this.usualFraction += (+(this.cost < usual) - this.usualFraction) / RECENT_SEARCHES;
    return found ?? path;
  }

  /** The cheapest path by way of corners, if it costs less than `limit`. */
  private explore(
    starts: readonly Anchor[],
    goals: readonly Anchor[],
    limit: number,
    isHasty: boolean,
  ): Point[] | null {
    const { states, queue } = this;
    const visit = ++this.visit;
    this.isHasty = isHasty;
    queue.clear();
    this.limit = limit;
    this.isInconclusive = false;
    this.markExits(starts, goals);
    this.enter(starts, goals);
    let best = this.isInconclusive ? this.hope : limit;
    let last = -1;
    let work = 1;
    while (queue.length > 0 && queue.values[0] < best) {
      this.front = queue.values[0];
      const corner = queue.pop() as number;
      if (corner < 0) {
        // A way from a start, which had only its length to go by until now.
        const seen = Math.floor(~corner / starts.length);
        this.offer = this.priceOf(seen, starts[~corner % starts.length], true);
        if (this.offer < best) this.relax(seen, ~(~corner % starts.length));
        continue;
      }
      const i = corner * STATE;
      if (this.front !== states[i + SPENT] + states[i + LEFT]) continue;
      if (states[i + VISIT] < 0 && this.sharpen(corner)) {
        queue.push(corner, states[i + SPENT] + states[i + LEFT]);
        continue;
      }
      if (states[i + EXIT_VISIT] === visit && states[i + SPENT] + states[i + EXIT_COST] < best) {
        const exit = this.isPlain ? states[i + EXIT_COST] : this.priceOf(corner, goals[this.exitGoals[corner]], false);
        if (states[i + SPENT] + exit < best) {
          best = states[i + SPENT] + exit;
          last = corner;
        }
      }
      this.leave(corner, starts);
      work++;
    }
    this.cost = best;
    if (!isHasty) this.landmarks.invest(work);
    return last >= 0 ? this.trace(last, starts, goals) : null;
  }

  private markExits(starts: readonly Anchor[], goals: readonly Anchor[]): void {
    const { states, visit, landmarks } = this;
    const { sight, ground } = this.graph;
    this.goalX = goals[0].x;
    this.goalY = goals[0].y;
    this.spread = 0;
    landmarks.forgetGoal();
    for (let index = 0; index < goals.length; index++) {
      const goal = goals[index];
      if (index > 0) this.spread = Math.max(this.spread, distanceBetween(goal, goals[0]));
      this.lookFrom(goal, starts);
      for (let seen = 0; seen < sight.count; seen++) {
        const corner = sight.seen[seen];
        const i = corner * STATE;
        const x = states[i + X];
        const y = states[i + Y];
        const length = Math.sqrt((goal.x - x) * (goal.x - x) + (goal.y - y) * (goal.y - y));
        // The way to a single goal is priced only if the search gets to the corner.
        const cost =
          this.isPlain || goals.length === 1
            ? goal.cost + length * ground.leastWeight
            : this.priceOf(corner, goal, false);
        if (states[i + EXIT_VISIT] === visit && states[i + EXIT_COST] <= cost) continue;
        states[i + EXIT_VISIT] = visit;
        states[i + EXIT_COST] = cost;
        this.exitGoals[corner] = index;
        landmarks.addExit(corner, (length * UNITS) | 0);
      }
    }
  }

  private enter(starts: readonly Anchor[], goals: readonly Anchor[]): void {
    const { states } = this;
    const { sight, ground } = this.graph;
    this.front = Infinity;
    for (let index = 0; index < starts.length; index++) {
      const start = starts[index];
      this.lookFrom(start, goals);
      for (let seen = 0; seen < sight.count; seen++) {
        const corner = sight.seen[seen];
        const x = states[corner * STATE + X];
        const y = states[corner * STATE + Y];
        const length = Math.sqrt((start.x - x) * (start.x - x) + (start.y - y) * (start.y - y));
        this.offer = start.cost + length * ground.leastWeight;
        if (this.isPlain) this.relax(corner, ~index);
        else {
          this.guess(corner);
          this.queue.push(~(corner * starts.length + index), this.offer + states[corner * STATE + LEFT]);
        }
      }
    }
  }

  private lookFrom(anchor: Anchor, ends: readonly Anchor[]): void {
    const { sight, ground } = this.graph;
    const longest = Math.min(this.limit, this.hope) / ground.leastWeight + LOOK_MARGIN;
    sight.lookRound(anchor, anchor.cells, ends.length === 1 ? ends[0] : undefined, longest);
    this.isInconclusive ||= sight.isPartial && this.hope < this.limit;
  }

  /** The cost between a corner and an end of the path, or Infinity across a closed area. */
  private priceOf(corner: number, end: Anchor, isStart: boolean): number {
    const { graph, reachable } = this;
    const place = placeOf(graph, corner);
    return end.cost + costOfLine(graph, reachable, isStart ? end : place, isStart ? place : end, isStart, !isStart);
  }

  private leave(corner: number, starts: readonly Anchor[]): void {
    const { graph, states, visit } = this;
    if (!graph.isConnected(corner)) graph.connect(corner);
    const { targets, costs, runs } = graph;
    const { isUneven } = graph.ground;
    const x = states[corner * STATE + X];
    const y = states[corner * STATE + Y];
    const mix = x * 0.754877 + y * 0.56984;
    const spent = states[corner * STATE + SPENT] + TOLL * (1 + (mix - Math.floor(mix)) * (mix - Math.floor(mix)));
    const parent = states[corner * STATE + PARENT] | 0;
    const inX = x - (parent < 0 ? starts[~parent].x : states[parent * STATE + X]);
    const inY = y - (parent < 0 ? starts[~parent].y : states[parent * STATE + Y]);
    const inLength = Math.abs(inX) + Math.abs(inY);
    // On even ground a shortest path keeps its way round a corner, and bends only towards the wall.
    const isTaut = !isUneven && inLength > 1e-6;
    const way = wayRound(graph.mesh.corners, corner, inX, inY);
    const towardsWall = isTaut ? 1 - 2 * way : 0;
    const end = runs[corner * RUNS + (isTaut ? way + 1 : 2)];
    for (let edge = runs[corner * RUNS + (isTaut ? way : 0)]; edge < end; edge++) {
      const i = targets[edge] * STATE;
      const dx = states[i + X] - x;
      const dy = states[i + Y] - y;
      const length = Math.sqrt(dx * dx + dy * dy);
      const offer = spent + (isUneven ? costs[edge] : length);
      const isSlack = +((inX * dy - inY * dx) * towardsWall < SLACK * (inLength + length));
      if (isSlack | (+(Math.abs(states[i + VISIT]) === visit) & +(offer >= states[i + SPENT]))) continue;
      if (this.hasAreas && !graph.isWithin(edge, this.reachable)) continue;
      this.offer = offer;
      this.relax(targets[edge], corner);
    }
  }

  private relax(corner: number, parent: number): void {
    const { states, offer } = this;
    const i = corner * STATE;
    if (Math.abs(states[i + VISIT]) !== this.visit) {
      states[i + VISIT] = this.isHasty ? this.visit : -this.visit;
      this.guess(corner);
      if (this.isHasty) states[i + LEFT] *= HASTE;
      // A corner that the straight line already puts behind the front may never need a better estimate.
      else if (offer + states[i + LEFT] <= this.front) this.sharpen(corner);
    } else if (offer >= states[i + SPENT]) return;
    states[i + SPENT] = offer;
    states[i + PARENT] = parent;
    if (offer + states[i + LEFT] > this.limit) return;
    this.queue.push(corner, offer + states[i + LEFT]);
    // One whole path is known now, so no corner that must cost more need be queued.
    if (states[i + EXIT_VISIT] === this.visit && this.isPlain && !this.isHasty) {
      this.limit = Math.min(this.limit, offer + states[i + EXIT_COST] + LOOK_MARGIN);
    }
  }

  /** Estimates what is left by the straight line. */
  private guess(corner: number): void {
    const dx = this.states[corner * STATE + X] - this.goalX;
    const dy = this.states[corner * STATE + Y] - this.goalY;
    this.states[corner * STATE + LEFT] = (Math.sqrt(dx * dx + dy * dy) - this.spread) * this.graph.ground.leastWeight;
  }

  /** Consults the landmarks. Returns whether they raised the corner's estimate. */
  private sharpen(corner: number): boolean {
    const { states } = this;
    const i = corner * STATE;
    const left = (this.landmarks.leastLeft(corner) / UNITS) * this.graph.ground.leastWeight;
    states[i + VISIT] = this.visit;
    if (left <= states[i + LEFT]) return false;
    states[i + LEFT] = left;
    return true;
  }

  private trace(last: number, starts: readonly Anchor[], goals: readonly Anchor[]): Point[] {
    const { states } = this;
    const path: Point[] = [goals[this.exitGoals[last]]];
    let corner = last;
    for (; corner >= 0; corner = states[corner * STATE + PARENT] | 0) {
      path.push({ x: states[corner * STATE + X], y: states[corner * STATE + Y] });
    }
    path.push(starts[~corner]);
    return path.reverse();
  }
}
