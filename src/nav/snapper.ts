import { colliderFits, fits } from '../collision/fits.js';
import { move, travel } from '../collision/move.js';
import { clamp } from '../core/clamp.js';
import { type Body, type BodyShape, distanceBetween, type Point } from '../core/shapes.js';
import { Collider } from '../geometry/collider.js';
import { outerRadius, resize } from '../geometry/sizes.js';
import type { Mask } from '../mask/mask.js';
import { traversePixels } from '../mask/traverse.js';
import { type Areas, layersAt, OPEN, type QueryFilter } from './areas.js';
import type { Located } from './mesh/navmesh.js';
import { spotsNear, spotsOutwards } from './mesh/nearest.js';
import { TRAPEZOID } from './mesh/trapezoids.js';
import type { Space } from './space.js';
import { SAME_LENGTH } from './tolerances.js';

/** The navmesh is looked for this far from a stair notch, in mask pixels. */
const NOTCH_RANGE = 16;
/** The same from a place on a trap or pad, beyond the body's size, where those count as walls. */
const HAZARD_RANGE = 64;
/** How far a capsule may have to go before it can turn, in its own turning radii. */
const CAPSULE_RADII = 32;
/** Spots tried in vain from one place, and trails pushed on from. */
const MAX_TRIALS = 48;
/** The ways that a body is pushed to get it out of a gap that it fits only thanks to its notches. */
const PUSHES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, 1],
  [-1, -1],
  [1, -1],
  [-1, 1],
];
/** Pushes that end this near to each other found the same place. */
const TRAIL_SPACING = 0.05;

/** Who asks for ways, through which space and under which filter. */
export interface Asker {
  mask: Mask;
  shape: BodyShape;
  space: Space;
  areas: Areas;
  filter: QueryFilter;
}

/** Steps that the mover can make, from an end of the path outwards, and their cost. */
interface Trail extends Point {
  /** The places before this one, from the end itself. */
  before: Point[];
  cost: number;
}

/** A trail that has got to the navmesh. */
export interface Anchor extends Trail, Located {
  /** In the navmesh that is cut along the areas' edges. */
  component: number;
}

/** Whether the mover takes a body straight to a place. */
export function canStep(mask: Mask, body: Body, { x, y }: Point): boolean {
  // A move from inside a wall would first search for a way out.
  return fits(mask, body) && !move(mask, body, x - body.x, y - body.y, { slide: false });
}

/** An anchor at the end of a trail, in a trapezoid of the cut navmesh. `known` are all those that hold it. */
export function anchorAt(
  { mesh: whole, areaGraph }: Space,
  trail: Trail,
  trapezoid: number,
  known?: readonly number[],
): Anchor {
  const { mesh } = areaGraph;
  const component = mesh.components[trapezoid];
  // A place that is a rounding error outside would lie behind the corners along that side.
  const y = clamp(trail.y, mesh.trapezoids[trapezoid * TRAPEZOID], mesh.trapezoids[trapezoid * TRAPEZOID + 1]);
  const x = clamp(trail.x, mesh.sideAt(trapezoid, 0, y), mesh.sideAt(trapezoid, 1, y));
  let holders = known?.length === 1 && mesh === whole ? known : whole.located({ x, y }).holders;
  // Components may meet at a point, and rounding may leave a place in no trapezoid.
  if (mesh === whole && holders !== known)
    holders = [trapezoid, ...holders.filter((other) => other !== trapezoid && mesh.components[other] === component)];
  else if (holders.length === 0) holders = [spotsNear(whole, { x, y }, 1, () => true)[0].trapezoid];
  return { x, y, holders, component, before: trail.before, cost: trail.cost };
}

/** Joins one end of a path to the navmesh, which it may lie just off: in a stair notch, or against a corner or a lock. */
export class Snapper {
  /** The layers of the areas that the end stands in. */
  readonly own: number;
  /** The nearest ways on. */
  readonly anchors: Anchor[] = [];
  private trails: Trail[];
  private isWide = false;

  /** `place` is in mask pixels, as is everything here. */
  constructor(
    private readonly asker: Asker,
    readonly place: Point,
    private readonly isGoal: boolean,
  ) {
    const { mask, areas, space } = asker;
    const end = { x: place.x, y: place.y, before: [], cost: 0 };
    this.own = layersAt(mask.grid, areas, place);
    this.trails = [end];
    if (!this.addHolders(end)) this.explore(false);
    else if (space.ground.hasAvoided && !space.ground.isAvoidedAt(place)) this.addSidesteps(end);
  }

  /** Adds the ways onto every other component close by, which the mover may get to through a notch. */
  widen(): this {
    const { mesh } = this.asker.space.areaGraph;
    if (!this.isWide && spotsNear(mesh, this.place, NOTCH_RANGE, this.isWanted).length > 0) this.explore(true);
    this.isWide = true;
    return this;
  }

  /** Drops the first bend of a way from the end, if the mover can do without it at no more cost. */
  straighten(way: Point[]): Point[] {
    const [from, by, to] = way;
    const { ground, isCareful } = this.asker.space;
    const bent = ground.costOf(from, by, true) + ground.costOf(by, to);
    if (!isCareful && this.costOf(from, to) <= bent + SAME_LENGTH) way.splice(1, 1);
    return way;
  }

  /** Two places in one tight spot need no navmesh between them. */
  wayStraightTo(goal: Snapper): Point[] | null {
    if (this.anchors[0]?.before.length === 0 && goal.anchors.length > 0) return null;
    for (const last of goal.trails) {
      const first = this.trails.find((trail) => this.costOf(trail, last) < Infinity);
      if (first) return [...first.before, first, last, ...last.before.toReversed()];
    }
    return null;
  }

  private readonly isWanted = (component: number): boolean =>
    this.anchors.every((anchor) => anchor.component !== component) &&
    this.asker.space.areaGraph.isOpen(component, this.asker.filter, this.own);

  /** Anchors a trail where it ends. Returns whether it could. */
  private addHolders(trail: Trail, isWanted = this.isWanted): boolean {
    const { anchors } = this;
    const { space } = this.asker;
    const { mesh } = space.areaGraph;
    const { holders } = mesh.located(trail);
    const count = anchors.length;
    for (const holder of holders)
      if (isWanted(mesh.components[holder])) anchors.push(anchorAt(space, trail, holder, holders));
    return anchors.length > count;
  }

  /** From a stair notch of avoided ground no way round is in view, so a path may first step a pixel away from it. */
  private addSidesteps(end: Trail): void {
    const { ground } = this.asker.space;
    for (const [dx, dy] of PUSHES.slice(0, 4)) {
      if (!ground.isAvoidedAt({ x: end.x - dx, y: end.y - dy })) continue;
      const aside = this.extend(end, { x: end.x + dx, y: end.y + dy });
      if (aside) this.addHolders(aside, (component) => component === this.anchors[0].component);
    }
  }

  /** Anchors a trail by straight steps, to the nearest components or to all within range. */
  private addSteps(trail: Trail, wantsAll: boolean): void {
    const { space, shape, mask } = this.asker;
    const { mesh } = space.areaGraph;
    const count = this.anchors.length;
    const limit = space.isCareful ? HAZARD_RANGE + (2 * outerRadius(shape)) / mask.scale : NOTCH_RANGE;
    let misses = 0;
    for (const spots of spotsOutwards(mesh, trail, limit, this.isWanted)) {
      for (const spot of spots) {
        if (!this.isWanted(mesh.components[spot.trapezoid])) continue;
        const step = this.extend(trail, spot);
        if (step) this.anchors.push(anchorAt(space, step, spot.trapezoid));
        else if (++misses === MAX_TRIALS) return;
      }
      if (this.anchors.length > count && !wantsAll) return;
    }
  }

  /** Steps to the navmesh, or else lets the mover find its own way out of a place too tight to see it from. */
  private explore(wantsAll: boolean): void {
    const { anchors, asker } = this;
    const first = this.wayOut();
    this.trails = first ? [first] : [];
    if (!first) return;
    if (wantsAll || !this.addHolders(first)) this.addSteps(first, wantsAll);
    const size = outerRadius(asker.shape) / asker.mask.scale + 4;
    const longest = asker.shape.axis && !this.isGoal ? CAPSULE_RADII * size : size;
    for (let length = size; length <= longest; length *= 2) this.push(first, length, wantsAll && length === size);
    // The way out of a pocket under the outline may bend.
    for (let i = 1; i < Math.min(this.trails.length, MAX_TRIALS) && anchors.length === 0; i++)
      this.push(this.trails[i], size, false);
  }

  private push(from: Trail, length: number, wantsAll: boolean): void {
    const { mask, space } = this.asker;
    const { scale } = mask;
    for (const [dx, dy] of PUSHES) {
      if (this.anchors.length > 0 && !wantsAll) return;
      const turns: number[] = [];
      const body = this.bodyAt(from);
      travel(mask, body, dx * length * scale, dy * length * scale, undefined, { turns }, null);
      turns.push(body.x, body.y);
      for (let i = 0, last = from; i < turns.length; i += 2) {
        const trail = this.extend(last, { x: turns[i] / scale, y: turns[i + 1] / scale });
        if (!trail) break;
        if (this.trails.every((other) => distanceBetween(other, trail) > TRAIL_SPACING)) this.trails.push(trail);
        if (!this.addHolders(trail) && space.mesh.located(trail).holders.length === 0) this.addSteps(trail, false);
        last = trail;
      }
    }
  }

  /** The end, and for a start in a wall the place where its first move puts it. Null for an end that stays in a wall. */
  private wayOut(): Trail | null {
    const { place } = this;
    const { mask } = this.asker;
    const { grid, palette, scale } = mask;
    const body = this.bodyAt(place);
    const end = { x: place.x, y: place.y, before: [], cost: 0 };
    if (this.isGoal) {
      const blockers = palette.barriers(body.channel ?? 'ground');
      return colliderFits({ grid, blockers }, new Collider().set(body, scale)) ? end : null;
    }
    if (!move(mask, body, 0, 0)) return end;
    return fits(mask, body) ? { x: body.x / scale, y: body.y / scale, before: [place], cost: 0 } : null;
  }

  private extend(trail: Trail, { x, y }: Point): Trail | null {
    const cost = trail.cost + this.costOf(trail, { x, y });
    return cost < Infinity ? { x, y, before: [...trail.before, trail], cost } : null;
  }

  /** The cost of a straight step away from the end, or Infinity unless the mover itself can make it. */
  private costOf(near: Point, far: Point): number {
    const { isGoal } = this;
    const { mask, space } = this.asker;
    const [from, to] = isGoal ? [far, near] : [near, far];
    const isFree = canStep(mask, this.bodyAt(from), this.bodyAt(to)) && !this.entersClosed(near, far);
    return isFree ? space.ground.costOf(from, to, !isGoal, isGoal) : Infinity;
  }

  /** What the end stands in may be left, but nothing closed is entered, and no platform, which lets the mover up. */
  private entersClosed(near: Point, far: Point): boolean {
    const { mask, shape, space, areas, filter } = this.asker;
    const { grid, palette } = mask;
    const platforms = palette.platforms(shape.channel ?? 'ground');
    if (!(platforms || space.hasHazards || space.areaGraph.hasAreas)) return false;
    let isLeaving = true;
    return !traversePixels(grid, near, far, (x, y) => {
      const layers = filter({ x, y }) === OPEN ? 0 : layersAt(grid, areas, { x, y });
      const isOpen = layers === 0 && !platforms?.[grid.at(x, y)];
      isLeaving &&= !isOpen && (layers & ~this.own) === 0;
      return isOpen || isLeaving;
    });
  }

  /** A capsule leaves its start as it lies, but may have turned any way by its goal. */
  private bodyAt({ x, y }: Point): Body {
    const { shape, mask } = this.asker;
    const { radius, axis, width, height } = this.isGoal ? resize(shape) : shape;
    return { x: x * mask.scale, y: y * mask.scale, radius, axis, width, height, channel: shape.channel };
  }
}
