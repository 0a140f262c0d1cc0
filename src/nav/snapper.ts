import { colliderFits, fits } from '../collision/fits.js';
import { type MoveOptions, move, travel } from '../collision/move.js';
import { type Body, type BodyShape, distanceBetween, type Point, shapeOf, turningRadius } from '../core/shapes.js';
import { Collider } from '../geometry/collider.js';
import type { Mask } from '../mask/mask.js';
import { traversePixels } from '../mask/traverse.js';
import { type Areas, layersAt, OPEN, type QueryFilter } from './areas.js';
import { clampInto } from './mesh/slabs.js';
import { type Spot, spotsNear } from './nearest.js';
import type { Anchor } from './search/search.js';
import type { Space } from './space.js';

/** The navmesh is looked for this far from a stair notch, in mask pixels, and then twice as far, and so on. */
const FIRST_RANGE = 0.5;
const NOTCH_RANGE = 16;
/** The same from a place on a trap or pad, beyond the body's size, where those count as walls. */
const HAZARD_RANGE = 64;
/** How far a capsule may have to go before it has room to turn, in its own turning radii. */
const CAPSULE_RADII = 32;
/** Spots tried at each range. */
const MAX_TRIALS = 48;
/** The ways that a body is pushed to get it out of a gap that only its notches leave room in. */
const PUSHES = [1, 0, -1, 0, 0, 1, 0, -1, 1, 1, -1, -1, 1, -1, -1, 1];
/** Pushes that end this near to each other found the same place. */
const TRAIL_SPACING = 0.05;
const NO_WAY: Point[] = [];
const STOP_DEAD: MoveOptions = { slide: false };

/** Steps that the mover can make, from an end of the path outwards. */
interface Trail {
  way: Point[];
  cost: number;
}

/** Joins one end of a path to the navmesh, which it may lie just off: in a stair notch, or against a corner or a lock. */
export class Snapper {
  /** The layers of the areas that the end stands in. */
  readonly own: number;
  private trial?: Body;
  private trails?: Trail[];
  private readonly anchors: Anchor[] = [];

  /** `place` is in mask pixels, as is everything here. */
  constructor(
    private readonly mask: Mask,
    private readonly space: Space,
    private readonly areas: Areas,
    private readonly filter: QueryFilter,
    private readonly shape: BodyShape,
    readonly place: Point,
    private readonly isGoal: boolean,
  ) {
    this.own = this.hasAreas ? layersAt(mask.grid, areas, Math.floor(place.x), Math.floor(place.y)) : 0;
  }

  get fits(): boolean {
    const { grid, palette, scale } = this.mask;
    return colliderFits(
      { grid, blockers: palette.barriers(this.channel) },
      new Collider().set(this.putAt(this.place), scale),
    );
  }

  /** The nearest way on. */
  snap(): Anchor[] {
    const { place, anchors } = this;
    if (this.addHolders(NO_WAY, place, 0)) return anchors;
    const way = this.wayOut();
    if (way && !this.addHolders(way.slice(0, -1), way[way.length - 1], 0)) this.addSteps(way, 0, false);
    if (way && anchors.length === 0) this.addPushes(way, false);
    return anchors;
  }

  /** Also the ways onto every other component close by, which the mover may get to through a notch. */
  snapWidely(): Anchor[] {
    const { mesh } = this.space.areaGraph;
    const isNew = ({ cell }: Spot): boolean => this.isWanted(mesh.components[cell]);
    const way = spotsNear(mesh, this.place, NOTCH_RANGE).some(isNew) && this.wayOut();
    if (way) {
      this.addSteps(way, 0, true);
      this.addPushes(way, true);
    }
    return this.anchors;
  }

  /** Two places in one tight spot need no navmesh between them. Ask once both ends are snapped. */
  wayStraightTo(goal: Snapper): Point[] | null {
    if (this.anchors[0]?.way.length === 0 && goal.anchors.length > 0) return null;
    for (const { way: last } of goal.trails ?? (goal.fits ? [{ way: [goal.place] }] : [])) {
      for (const { way } of this.trails ?? [{ way: [this.place] }]) {
        if (this.costOf(way[way.length - 1], last[last.length - 1]) < Infinity) return [...way, ...last.toReversed()];
      }
    }
    return null;
  }

  /** An anchor at a place in a cell of the cut navmesh. `holders` are all the cells there, if they are known. */
  anchorAt(place: Point, cell: number, way: Point[], cost: number, holders?: number[]): Anchor {
    const { mesh: whole, areaGraph } = this.space;
    const { mesh } = areaGraph;
    const component = mesh.components[cell];
    const inside = clampInto(mesh.cells, cell, place);
    let cells = holders && inside === place && mesh === whole ? holders : whole.locate(inside.x, inside.y);
    // Components may meet at a point, and rounding may leave a place in no cell.
    if (mesh === whole && (cells.length !== 1 || cells[0] !== cell)) {
      cells = [cell, ...cells.filter((other) => other !== cell && mesh.components[other] === component)];
    } else if (cells.length === 0) cells = [spotsNear(whole, inside, FIRST_RANGE)[0].cell];
    return { x: inside.x, y: inside.y, cells, component, way, cost };
  }

  /** The cost of a straight step away from the end, or Infinity unless the mover itself can make it. */
  costOf(near: Point, far: Point): number {
    const { mask, isGoal } = this;
    const [from, to] = isGoal ? [far, near] : [near, far];
    const body = this.putAt(from);
    // A move from inside a wall would first search for a way out.
    if (!fits(mask, body) || move(mask, body, to.x * mask.scale - body.x, to.y * mask.scale - body.y, STOP_DEAD))
      return Infinity;
    if (this.entersClosed(near, far)) return Infinity;
    return this.space.ground.costOf(from.x, from.y, to.x, to.y, !isGoal, isGoal);
  }

  /** What the end stands in may be left, but nothing closed is entered, and no platform, which lets the mover up. */
  private entersClosed(near: Point, far: Point): boolean {
    const { grid, palette } = this.mask;
    const [blockers, barriers] = [palette.blockers(this.channel), palette.barriers(this.channel)];
    if (!this.hasAreas && blockers === barriers) return false;
    let isLeaving = this.own !== 0 || barriers[grid.under(near)] !== 0;
    return !traversePixels(grid, near, far, (column, row) => {
      const surface = grid.at(column, row);
      const layers = this.filter(column, row) === OPEN ? 0 : layersAt(grid, this.areas, column, row);
      const isOpen = layers === 0 && barriers[surface] === blockers[surface];
      isLeaving &&= !isOpen && (layers & ~this.own) === 0;
      return isOpen || isLeaving;
    });
  }

  private get hasAreas(): boolean {
    return this.space.hasHazards || this.space.areaGraph.mesh.hasAreas;
  }

  private get size(): number {
    const { width = 0, height = 0 } = this.shape;
    return (turningRadius(this.shape) ?? Math.max(width, height)) / this.mask.scale;
  }

  private get channel(): string {
    return this.shape.channel ?? 'ground';
  }

  /** The end, and for a start in a wall the place where its first move puts it. Null for an end that stays in a wall. */
  private wayOut(): Point[] | null {
    const { mask, place } = this;
    if (this.isGoal) return this.fits ? [place] : null;
    const body = this.putAt(place);
    if (!move(mask, body, 0, 0)) return [place];
    return fits(mask, body) ? [place, { x: body.x / mask.scale, y: body.y / mask.scale }] : null;
  }

  private isWanted(component: number): boolean {
    for (const anchor of this.anchors) if (anchor.component === component) return false;
    return this.space.areaGraph.isOpen(component, this.filter, this.own);
  }

  /** Anchors a place where it is, with the way that leads there. Returns whether it could. */
  private addHolders(way: Point[], place: Point, cost: number): boolean {
    const { mesh } = this.space.areaGraph;
    const cells = mesh.locate(place.x, place.y);
    const count = this.anchors.length;
    for (const cell of cells) {
      if (this.isWanted(mesh.components[cell])) this.anchors.push(this.anchorAt(place, cell, way, cost, cells));
    }
    return this.anchors.length > count;
  }

  /** Anchors a way by straight steps from its last place, to the nearest components or to all within range. */
  private addSteps(way: Point[], spent: number, wantsAll: boolean): void {
    const { mesh } = this.space.areaGraph;
    const place = way[way.length - 1];
    const { width, height } = this.mask.grid;
    const offMap = Math.max(0, -place.x, -place.y, place.x - width, place.y - height);
    const count = this.anchors.length;
    const limit = 2 * offMap + (this.space.isCareful ? HAZARD_RANGE + 2 * this.size : NOTCH_RANGE);
    for (let range = FIRST_RANGE + offMap; range <= limit && range < Infinity; range *= 2) {
      let trials = 0;
      for (const spot of spotsNear(mesh, place, range)) {
        if (!this.isWanted(mesh.components[spot.cell])) continue;
        if (trials++ === MAX_TRIALS) break;
        const anchor = this.anchorAt(spot, spot.cell, way, 0);
        anchor.cost = spent + this.costOf(place, anchor);
        if (anchor.cost < Infinity) this.anchors.push(anchor);
      }
      if (this.anchors.length > count && !wantsAll) return;
    }
  }

  /** Lets the mover find its own way between the navmesh and a place too tight to see it from. */
  private addPushes(start: Point[], wantsAll: boolean): void {
    const { anchors } = this;
    const size = this.size + 4;
    const longest = this.shape.axis && !this.isGoal ? CAPSULE_RADII * size : size;
    this.trails = [{ way: start, cost: 0 }];
    for (let length = size; length === size || (length <= longest && anchors.length === 0); length *= 2)
      this.push(this.trails[0], length, wantsAll);
    // The way out of a pocket under the outline may bend.
    for (let i = 1; i < Math.min(this.trails.length, MAX_TRIALS) && anchors.length === 0; i++)
      this.push(this.trails[i], size, false);
  }

  private push(trail: Trail, length: number, wantsAll: boolean): void {
    const { mask, anchors, trails = [] } = this;
    const { scale } = mask;
    for (let push = 0; push < PUSHES.length && (wantsAll || anchors.length === 0); push += 2) {
      const turns: number[] = [];
      let { way, cost } = trail;
      const body = this.putAt(way[way.length - 1]);
      travel(mask, body, PUSHES[push] * length * scale, PUSHES[push + 1] * length * scale, undefined, { turns }, null);
      turns.push(body.x, body.y);
      for (let i = 0; i < turns.length; i += 2) {
        const next = { x: turns[i] / scale, y: turns[i + 1] / scale };
        cost += this.costOf(way[way.length - 1], next);
        if (cost === Infinity) break;
        way = [...way, next];
        if (trails.every(({ way }) => distanceBetween(way[way.length - 1], next) > TRAIL_SPACING))
          trails.push({ way, cost });
        const isHeld = this.space.mesh.locate(next.x, next.y).length > 0;
        if (!this.addHolders(way.slice(0, -1), next, cost) && !isHeld) this.addSteps(way, cost, false);
      }
    }
  }

  /** A capsule leaves its start as it lies, but may have turned any way by its goal. */
  private putAt({ x, y }: Point): Body {
    const { shape, mask } = this;
    const radius = this.isGoal ? turningRadius(shape) : undefined;
    this.trial ??= { x, y, ...(radius === undefined ? shapeOf(shape) : { radius }), channel: shape.channel };
    this.trial.x = x * mask.scale;
    this.trial.y = y * mask.scale;
    return this.trial;
  }
}
