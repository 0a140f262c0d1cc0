import FlatQueue from 'flatqueue';
import type { Point } from '../../core/shapes.js';
import { UNSET } from '../../core/unset.js';
import { NEAR } from '../tolerances.js';
import { type Bends, straightOr, type Trip } from './finder.js';
import { type Graph, RUNS, wayRound } from './graph.js';
import { Landmarks, UNITS } from './landmarks.js';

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

/** A path may bend away from a wall by this much, for rounding. */
const SLACK = -4 * NEAR;

/** What a search knows of a corner, in one cache line. */
const STATE = 8;
const X = 0;
const Y = 1;
/** The search that last got to it; negative while its estimate is only the straight line. */
const VISIT = 2;
const SPENT = 3;
const LEFT = 4;
/** The corner before, or -1 for the start. */
const PARENT = 5;
/** The last search in which the goal was in view. */
const EXIT = 6;

/** A* over the graph of corners. */
export class Search {
  readonly landmarks: Landmarks;
  private readonly states: Float64Array;
  private readonly queue = new FlatQueue<number>();
  private visit = 0;
  private goalX = UNSET;
  private goalY = UNSET;
  /** The cost that `relax` is offered, and the estimated total of the corner being left. */
  private offer = UNSET;
  private front = UNSET;
  /** No corner is queued whose estimated total is more. */
  private limit = UNSET;
  private isHasty = false;
  /** Whether every line of sight costs just its length. */
  private readonly isPlain: boolean;
  private readonly isCluttered: boolean;

  constructor(readonly graph: Graph) {
    const { left, top, right, bottom } = graph.mesh.bounds;
    this.landmarks = new Landmarks(graph);
    this.isPlain = !graph.areaGraph.hasAreas && !graph.ground.isUneven;
    this.isCluttered = graph.size > CLUTTERED * (right - left) * (bottom - top);
    this.states = new Float64Array(graph.size * STATE);
    for (let corner = 0; corner < graph.size; corner++) {
      const { x, y } = graph.placeOf(corner);
      this.states[corner * STATE + X] = x;
      this.states[corner * STATE + Y] = y;
    }
  }

  /** The cheapest way, if it costs less than `limit`. */
  run(trip: Trip, limit: number): Bends | null {
    return straightOr(this.graph, trip, limit, (bound, least) => {
      const hasty = this.isCluttered && this.explore(trip, Math.min(bound, least * NEARLY_STRAIGHT), true);
      return hasty || this.explore(trip, bound, false);
    });
  }

  private explore(trip: Trip, limit: number, isHasty: boolean): Bends | null {
    const { states, queue, graph } = this;
    const { start, goal, reachable } = trip;
    this.isHasty = isHasty;
    this.limit = limit;
    this.begin(trip);
    let cost = limit;
    let last = -1;
    let work = 1;
    while (queue.length > 0 && queue.values[0] < cost) {
      this.front = queue.values[0];
      const corner = queue.pop() as number;
      if (corner < 0) {
        // A way from the start, which had only its length to go by until now.
        this.offer = graph.costOfLine(reachable, start, graph.placeOf(~corner), true, false);
        if (this.offer < cost) this.relax(~corner, -1);
        continue;
      }
      const i = corner * STATE;
      const spent = states[i + SPENT];
      if (this.front !== spent + states[i + LEFT]) continue;
      if (states[i + VISIT] < 0 && this.sharpen(corner)) {
        queue.push(corner, spent + states[i + LEFT]);
        continue;
      }
      if (states[i + EXIT] === this.visit) {
        const left = this.isPlain
          ? this.lengthToGoal(corner)
          : graph.costOfLine(reachable, graph.placeOf(corner), goal, false, true);
        if (spent + left < cost) {
          cost = spent + left;
          last = corner;
        }
      }
      this.leave(corner, trip);
      work++;
    }
    if (!isHasty) this.landmarks.invest(work);
    const points: Point[] = [];
    for (let corner = last; corner >= 0; corner = states[corner * STATE + PARENT] | 0)
      points.push(graph.placeOf(corner));
    return last < 0 ? null : { points: points.reverse(), cost };
  }

  /** Marks the corners in view of the goal, and queues those in view of the start. */
  private begin({ start, goal }: Trip): void {
    const { states, landmarks, graph } = this;
    const { sight } = graph;
    const { leastWeight } = graph.ground;
    const longest = this.limit / leastWeight;
    this.visit++;
    this.queue.clear();
    this.front = Infinity;
    this.goalX = goal.x;
    this.goalY = goal.y;
    landmarks.forgetGoal();
    sight.lookRound(goal, start, longest);
    for (let i = 0; i < sight.count; i++) {
      states[sight.seen[i] * STATE + EXIT] = this.visit;
      landmarks.addExit(sight.seen[i], (this.lengthToGoal(sight.seen[i]) * UNITS) | 0);
    }
    sight.lookRound(start, goal, longest);
    for (let i = 0; i < sight.count; i++) {
      const corner = sight.seen[i];
      this.offer = graph.distance(corner, start.x, start.y) * leastWeight;
      if (this.isPlain) this.relax(corner, -1);
      else this.queue.push(~corner, this.offer + this.lengthToGoal(corner) * leastWeight);
    }
  }

  private leave(corner: number, { start, reachable }: Trip): void {
    const { graph, states, visit, isPlain } = this;
    graph.connect(corner);
    const { targets, costs, runs } = graph;
    const { isUneven } = graph.ground;
    const x = states[corner * STATE + X];
    const y = states[corner * STATE + Y];
    const mix = x * 0.754877 + y * 0.56984;
    const spent = states[corner * STATE + SPENT] + TOLL * (1 + (mix - Math.floor(mix)) * (mix - Math.floor(mix)));
    const parent = states[corner * STATE + PARENT] | 0;
    const inX = x - (parent < 0 ? start.x : states[parent * STATE + X]);
    const inY = y - (parent < 0 ? start.y : states[parent * STATE + Y]);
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
      this.offer = offer;
      if (isPlain || graph.isWithin(edge, reachable)) this.relax(targets[edge], corner);
    }
  }

  private relax(corner: number, parent: number): void {
    const { states, offer, isHasty, visit } = this;
    const i = corner * STATE;
    if (Math.abs(states[i + VISIT]) !== visit) {
      states[i + VISIT] = isHasty ? visit : -visit;
      states[i + LEFT] = this.lengthToGoal(corner) * this.graph.ground.leastWeight * (isHasty ? HASTE : 1);
      // A corner that the straight line already puts behind the front may never need a better estimate.
      if (!isHasty && offer + states[i + LEFT] <= this.front) this.sharpen(corner);
    } else if (offer >= states[i + SPENT]) return;
    states[i + SPENT] = offer;
    states[i + PARENT] = parent;
    const total = offer + states[i + LEFT];
    if (total <= this.limit) this.queue.push(corner, total);
  }

  private lengthToGoal(corner: number): number {
    const dx = this.states[corner * STATE + X] - this.goalX;
    const dy = this.states[corner * STATE + Y] - this.goalY;
    return Math.sqrt(dx * dx + dy * dy);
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
}
