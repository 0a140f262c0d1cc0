import { distanceBetween, type Point, pointBetween } from '../core/shapes.js';
import type { Grid } from '../mask/grid.js';
import { traversePixels } from '../mask/traverse.js';
import type { Reachable } from './area-graph.js';
import { LOCKED, OPEN, PAD } from './areas.js';
import { type Spot, spotsOutwards } from './mesh/nearest.js';
import type { Finder } from './search/finder.js';
import { type Anchor, anchorAt, joinTrails, type Snapped, snap, trailAt, wayOffNavmesh, widen } from './snap.js';
import { searchOf } from './space.js';
import { type Asker, costOfStep, sidesteps, straighten } from './steps.js';
import { SAME_LENGTH } from './tolerances.js';

/** A goal further off the map than this, in mask pixels, is aimed at from nearer, where sums are still precise. */
const FAR = 1e7;
/** Spots whose distances differ by less than this are as near as each other, as on both sides of a wall. */
const TIE = 1e-6;
const MAX_TIES = 8;

/** The ways from where a body stands. Places are in mask pixels. */
export class Query {
  readonly start: Snapped;

  constructor(
    readonly asker: Asker,
    place: Point,
    private readonly finder?: Finder,
  ) {
    this.start = snap(asker, place, false);
  }

  /** All that the body can get to, short of stepping on a pad. */
  get reachable(): Reachable {
    const sets = this.start.anchors.map((anchor) => this.reachableFrom(anchor));
    return sets.length === 1 ? sets[0] : new Set(sets.flatMap((set) => [...set]));
  }

  /** Whether the body can go nowhere, as in a hole of exactly its size. */
  get isStuck(): boolean {
    const { mesh } = this.asker.space.areaGraph;
    return [...this.reachable].every((first) => {
      const [top, right, left] = [0, 2, 3].map((vertex) => mesh.vertexOf(first, vertex));
      return left.y - top.y + right.x - left.x < SAME_LENGTH && mesh.down.ranges[2 * first + 1] === 0;
    });
  }

  /** The cheapest way to a goal, from the start itself; null if there is none. */
  wayTo(goal: Point, mayWiden = true): Point[] | null {
    const { asker, start } = this;
    const { filter } = asker;
    const end = snap(asker, goal, true);
    let way = this.search(end.anchors, end);
    if (!way && mayWiden) {
      widen(start);
      way = this.search(widen(end).anchors, end);
    }
    if (way && start.own && filter(start.place) !== OPEN && filter(goal) === OPEN) {
      // A closed area that the body has left is closed to it too.
      const [, exit, outside, back] = splitWay(asker.mask.grid, way, (place) => filter(place) !== OPEN);
      const rest = back && new Query(asker, outside[0]).wayTo(goal);
      if (rest) return [...exit, ...rest.slice(1)];
    }
    return way ?? (mayWiden && filter(goal) !== LOCKED ? wayOffNavmesh(start, end) : null);
  }

  /** From a stair notch of avoided ground no way round is in view. These ways step out of one at either end, or both. */
  *waysByNotches(goal: Point): Generator<Point[]> {
    const { asker, start } = this;
    const lasts = sidesteps(snap(asker, goal, true));
    for (const first of [start.place, ...sidesteps(start)]) {
      for (const last of first === start.place ? lasts : [goal, ...lasts]) {
        const way = new Query(asker, first).wayTo(last);
        if (way) yield [start.place, ...way, ...(last === goal ? [] : [goal])];
      }
    }
  }

  /** Whether there is a way to a goal, which takes no search. */
  leadsTo(goal: Point): boolean {
    const end = widen(snap(this.asker, goal, true));
    return this.start.anchors.some((start) => end.anchors.some((anchor) => this.admit(start, anchor, end)));
  }

  /** The reachable places that are nearest to a goal: one, or several that are as near. The body must not be stuck. */
  nearestTo({ x, y }: Point): Spot[] {
    const { reachable } = this;
    const shrink = Math.min(1, FAR / Math.max(Math.abs(x), Math.abs(y)));
    const place = shrink > 0 ? { x: x * shrink, y: y * shrink } : { x: 0, y: 0 };
    const [spots] = spotsOutwards(this.asker.space.areaGraph.mesh, place, Infinity, (one) => reachable.has(one));
    const ties: Spot[] = [];
    for (const spot of spots) {
      if (spot.distance > spots[0].distance + TIE || ties.length === MAX_TIES) break;
      if (ties.every((other) => Math.abs(other.x - spot.x) + Math.abs(other.y - spot.y) > 1)) ties.push(spot);
    }
    return ties;
  }

  /** The way to whichever of some spots is cheapest, or else as far as the navmesh. */
  wayToAny(spots: Spot[]): Point[] {
    const goals = spots.map((spot) => anchorAt(this.asker.space, trailAt(spot), spot.trapezoid));
    const [first] = this.start.anchors;
    return this.search(goals) ?? [...first.before, first];
  }

  private reachableFrom({ component }: Anchor): Reachable {
    return this.asker.space.areaGraph.reachableFrom(component, this.asker.filter, this.start.own);
  }

  /** What the body may cross between two anchors, a goal's pad too; null if there is no way. */
  private admit(start: Anchor, { component }: Anchor, end?: Snapped): Reachable | null {
    const { space, filter } = this.asker;
    const { areaGraph } = space;
    const reachable = this.reachableFrom(start);
    const access = end?.own ? filter(end.place) : OPEN;
    if (end && access === PAD) {
      const pad = [...areaGraph.areaRound(component, filter, end.own)];
      const adjoins = pad.some((part) => [...areaGraph.neighboursOf(part)].some((other) => reachable.has(other)));
      if (adjoins) return new Set([...reachable, ...pad]);
    }
    return reachable.has(component) && (access !== LOCKED || !areaGraph.isOpen(component, filter)) ? reachable : null;
  }

  private search(goals: readonly Anchor[], end?: Snapped): Point[] | null {
    let way: Point[] | null = null;
    let limit = Infinity;
    let offCost = 0;
    for (const start of this.start.anchors) {
      for (const goal of goals) {
        const reachable = this.admit(start, goal, end);
        if (!reachable) continue;
        const search = searchOf(this.asker.space);
        const trip = { start, goal, reachable };
        const spare = limit - start.cost - goal.cost;
        const bends = this.finder ? this.finder(search.graph, trip, spare) : search.run(trip, spare);
        if (!bends) continue;
        way = joinTrails(start, bends.points, goal);
        offCost = start.cost + goal.cost;
        limit = offCost + bends.cost;
      }
    }
    if (!way || offCost === 0) return way;
    // Two ends off the navmesh may be nearer to each other than to it, and a single step onto it is often needless.
    const [first, last] = [way[0], way[way.length - 1]];
    if (distanceBetween(first, last) < offCost && costOfStep(this.start, first, last) <= offCost) return [first, last];
    if (way.length > 2 && isFirstStep(way[1])) straighten(this.start, way);
    if (way.length > 2 && end && isFirstStep(way[way.length - 2])) straighten(end, way.reverse()).reverse();
    return way;
  }
}

function isFirstStep(place: Point & Partial<Anchor>): boolean {
  return place.holders !== undefined && place.before?.length === 1;
}

/** Cuts a way where it steps on and off some ground. Each piece starts where the last ends; the even ones keep off it. */
export function splitWay(grid: Grid, way: readonly Point[], isOn: (place: Point) => boolean): Point[][] {
  let last = way[0];
  let piece = [last];
  const pieces = [piece];
  const pass = (place: Point): void => {
    const wasOff = pieces.length % 2 === 1;
    if (wasOff === isOn(place)) {
      const cut = wasOff ? last : place;
      piece.push(cut);
      piece = [cut];
      pieces.push(piece);
    }
    last = place;
  };
  for (const to of way.slice(1)) {
    const from = last;
    let done = 0;
    traversePixels(grid, from, to, (_column, _row, fraction) => {
      if (fraction > 0) pass(pointBetween(from, to, done + fraction / 2));
      done += fraction;
      return true;
    });
    pass(to);
    piece.push(to);
  }
  return pieces;
}
