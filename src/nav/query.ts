import { nearestFit } from '../collision/nearest-fit.js';
import { type Body, type Point, shapeOf, turningRadius } from '../core/shapes.js';
import type { Mask } from '../mask/mask.js';
import { traversePixels } from '../mask/traverse.js';
import type { Reachable } from './area-graph.js';
import { type Areas, LOCKED, OPEN, PAD, type QueryFilter } from './areas.js';
import { CELL } from './mesh/slabs.js';
import { nearestInComponents, nearestOnBorders, type Spot } from './nearest.js';
import type { Anchor, Finder } from './search/search.js';
import { Snapper } from './snapper.js';
import { type Space, searchOf } from './space.js';
import { SAME_LENGTH } from './tolerances.js';

/** A goal further off the map than this, in mask pixels, is aimed at from nearer, where sums are still precise. */
const FAR = 1e7;
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

/** The ways from where a body stands, through one space and under one filter. Places are in mask pixels. */
export class Query {
  /** All that the body can get to, short of stepping on a pad. */
  reachable: Reachable;
  private readonly start: Snapper;
  private starts: Anchor[];
  private isWide = false;

  constructor(
    private readonly mask: Mask,
    readonly space: Space,
    private readonly areas: Areas,
    private readonly filter: QueryFilter,
    private readonly body: Body,
    private readonly finder?: Finder,
  ) {
    const place = { x: body.x / mask.scale, y: body.y / mask.scale };
    this.start = new Snapper(mask, space, areas, filter, body, place, false);
    this.starts = this.start.snap();
    this.reachable = this.reachableOf(this.starts);
  }

  /** Whether the body can go nowhere, as in a cell of exactly its size. */
  get isStuck(): boolean {
    const { cells, down } = this.space.areaGraph.mesh;
    return [...this.reachable].every((cell) => {
      const i = cell * CELL;
      return cells[i + 1] - cells[i] + cells[i + 5] - cells[i + 4] < SAME_LENGTH && down.ranges[2 * cell + 1] === 0;
    });
  }

  /** The same query from another place. */
  from({ x, y }: Point): Query {
    const { mask, space, areas, filter, body } = this;
    return new Query(mask, space, areas, filter, {
      ...shapeOf(body),
      channel: body.channel,
      x: x * mask.scale,
      y: y * mask.scale,
    });
  }

  /** Whether a query from another place would find the same connected, a pad under either of them aside. */
  speaksFor({ x, y }: Point): boolean {
    const { areaGraph } = this.space;
    const { components, layers } = areaGraph.mesh;
    // From a pad that joins two rooms, more is connected than from either.
    if (this.start.own && [...this.reachable].filter((component) => !layers[component]).length > 1) return false;
    return areaGraph.mesh
      .locate(x, y)
      .some((cell) => this.reachable.has(components[cell]) || areaGraph.isEnclosedBy(components[cell], this.reachable));
  }

  /** Takes in the components that only a notch joins to the start. */
  widen(): this {
    if (this.isWide) return this;
    this.isWide = true;
    this.starts = this.start.snapWidely();
    this.reachable = this.reachableOf(this.starts);
    return this;
  }

  /** The cheapest way to a goal, from the start itself; null if there is none. */
  wayTo(goal: Point, mayWiden = true): Point[] | null {
    const end = this.snapperAt(goal);
    let way = this.connect(end, end.snap());
    if (!way && mayWiden) way = this.widen().connect(end, end.snapWidely());
    const exit = way && this.start.own && this.accessAt(this.start.place) !== OPEN && this.exitBeforeReturn(way);
    if (exit && this.accessAt(goal) === OPEN) {
      const rest = this.from(exit[exit.length - 1]).wayTo(goal);
      if (rest) return [...exit, ...rest.slice(1)];
    }
    return way ?? (mayWiden && this.accessAt(goal) !== LOCKED ? this.start.wayStraightTo(end) : null);
  }

  /** From a stair notch of avoided ground no way round is in view. These ways first step a pixel away from it. */
  *waysFromNotch(goal: Point): Generator<Point[]> {
    const { ground } = this.space;
    const { place } = this.start;
    for (const [dx, dy] of ground.isAvoidedAt(place) ? [] : SIDES) {
      if (!ground.isAvoidedAt({ x: place.x - dx, y: place.y - dy })) continue;
      const out = { x: place.x + dx, y: place.y + dy };
      const way = this.start.costOf(place, out) < Infinity && !ground.isAvoidedAt(out) && this.from(out).wayTo(goal);
      if (way) yield [place, ...way];
    }
  }

  /** Whether there is a way to a goal, which takes no search. */
  leadsTo(goal: Point): boolean {
    const end = this.snapperAt(goal);
    end.snap();
    return this.admit(end, end.snapWidely()).goals.length > 0;
  }

  /** For a goal on a pad, the way to the nearest place where the body fits, if that is on a pad too. */
  wayOntoPad(goal: Point): Point[] | null {
    const { mask, body } = this;
    if (this.accessAt(goal) !== PAD) return null;
    const shape = { radius: turningRadius(body), width: body.width, height: body.height, channel: body.channel };
    const fit = nearestFit(mask, { ...shape, x: goal.x * mask.scale, y: goal.y * mask.scale });
    const place = fit && { x: fit.x / mask.scale, y: fit.y / mask.scale };
    return place && this.accessAt(place) === PAD ? this.wayTo(place) : null;
  }

  /** The places within reach that are nearest to a goal: one, or several that are as near. */
  nearestTo({ x, y }: Point): Spot[] {
    const shrink = Math.min(1, FAR / Math.max(Math.abs(x), Math.abs(y)));
    const place = shrink > 0 ? { x: x * shrink, y: y * shrink } : { x: 0, y: 0 };
    return nearestInComponents(this.space.areaGraph.mesh, place, this.reachable);
  }

  /** The nearest place to a goal, within `range` and reachable, that is off avoided ground. */
  nearestSafe(goal: Point, range: number): Spot[] {
    const { areaGraph, ground } = this.space;
    return nearestOnBorders(areaGraph.mesh, goal, range, this.reachable, (place) => !ground.isAvoidedNear(place));
  }

  /** The way to whichever of some spots is cheapest, or else as far as the navmesh. */
  wayToAny(spots: Spot[]): Point[] {
    const goals = spots.map((spot) => this.start.anchorAt(spot, spot.cell, [], 0));
    return this.search(goals, this.reachable) ?? [...this.starts[0].way, this.starts[0]];
  }

  private snapperAt(goal: Point): Snapper {
    return new Snapper(this.mask, this.space, this.areas, this.filter, this.body, goal, true);
  }

  private accessAt({ x, y }: Point): number {
    return this.filter(Math.floor(x), Math.floor(y));
  }

  private reachableOf(anchors: Anchor[]): Reachable {
    const { areaGraph } = this.space;
    if (anchors.length === 1 && !this.start.own) return areaGraph.reachableFrom(anchors[0].component, this.filter);
    const reachable: Reachable = new Set();
    for (const { component } of anchors) reachable.add(component);
    if (this.start.own) areaGraph.spreadWithin(reachable, this.filter, this.start.own);
    return areaGraph.spreadInOpen(reachable, this.filter);
  }

  /** Those of a goal's anchors that the body can get to, and what it may cross on the way: a goal's pad too. */
  private admit(end: Snapper, anchors: Anchor[]): { goals: Anchor[]; reachable: Reachable } {
    const { areaGraph } = this.space;
    const access = end.own && this.accessAt(end.place);
    let { reachable } = this;
    if (!access && anchors.length === 1 && reachable.has(anchors[0].component)) return { goals: anchors, reachable };
    for (const { component } of access === PAD ? anchors : []) {
      const pad = [...areaGraph.spreadWithin(new Set([component]), this.filter, end.own)];
      if (pad.some((part) => areaGraph.adjoins(part, this.reachable))) reachable = new Set([...reachable, ...pad]);
    }
    const isUsable = ({ component }: Anchor): boolean =>
      reachable.has(component) && (access !== LOCKED || !areaGraph.isOpen(component, this.filter));
    return { goals: anchors.filter(isUsable), reachable };
  }

  private connect(end: Snapper, anchors: Anchor[]): Point[] | null {
    const { goals, reachable } = this.admit(end, anchors);
    const way = this.search(goals, reachable);
    if (way && way.length > 2 && (way[way.length - 2] as Anchor).way?.length === 1)
      this.straighten(way.reverse(), end).reverse();
    return way;
  }

  /** A closed area that the body has left is closed to it too. Returns a way up to its exit, if it comes back after that. */
  private exitBeforeReturn(way: Point[]): Point[] | null {
    const { grid } = this.mask;
    let exit: Point[] | null = null;
    for (let i = 1; i < way.length; i++) {
      const [from, to] = [way[i - 1], way[i]];
      let done = 0;
      const isClean = traversePixels(grid, from, to, (column, row, fraction) => {
        const middle = done + fraction / 2;
        done += fraction;
        if (this.filter(column, row) !== OPEN) return !exit;
        if (fraction > 0)
          exit ??= [...way.slice(0, i), { x: from.x + (to.x - from.x) * middle, y: from.y + (to.y - from.y) * middle }];
        return true;
      });
      if (!isClean) return exit;
    }
    return null;
  }

  private search(goals: Anchor[], reachable: Reachable): Point[] | null {
    if (goals.length === 0) return null;
    const search = searchOf(this.space);
    const found = this.finder
      ? this.finder(search.graph, this.starts, goals, reachable)
      : search.run(this.starts, goals, reachable);
    if (!found) return null;
    const [first, last] = [found[0] as Anchor, found[found.length - 1] as Anchor];
    if (first.way.length + last.way.length === 0) return found;
    const way = [...first.way, ...found, ...last.way.toReversed()];
    return first.way.length === 1 && this.start.fits ? this.straighten(way, this.start) : way;
  }

  /** Drops the step onto the navmesh at the head of a way, if the mover can do without it at no more cost. */
  private straighten(way: Point[], end: Snapper): Point[] {
    const [from, by, to] = way;
    const { ground, isCareful } = this.space;
    if (isCareful) return way;
    const bent =
      ground.costOf(from.x, from.y, by.x, by.y, true, false) +
      ground.costOf(by.x, by.y, to.x, to.y, false, way.length === 3);
    if (end.costOf(from, to) <= bent + SAME_LENGTH) way.splice(1, 1);
    return way;
  }
}
