import { clamp } from '../../core/clamp.js';
import { DisjointSets } from '../../core/disjoint-sets.js';
import { type Bounds, type Point, unite } from '../../core/shapes.js';
import { NEAR } from '../tolerances.js';
import { BAND_HEIGHT, type Band, SHELVES } from './band.js';
import { CORNER } from './grow.js';
import type { Lists } from './lists.js';
import { TRAPEZOID } from './trapezoids.js';

/** The portals on one side of every trapezoid: number `t` has those from `ranges[2t]` up to `ranges[2t + 1]`. */
interface Portals {
  ranges: Int32Array;
  /** The trapezoid beyond each portal. */
  beyond: Int32Array;
}

/** A place in a navmesh, with the trapezoids that hold it. */
export interface Located extends Point {
  holders: readonly number[];
}

/** Every place that a body's centre can be, as trapezoids joined by horizontal portals. It never changes: paint replaces it. */
export class Navmesh {
  readonly bounds: Bounds;
  readonly trapezoids: Float64Array;
  readonly corners: Float64Array;
  readonly shelves: Lists;
  /** The number of each band's first trapezoid. */
  readonly firsts: number[] = [];
  readonly up: Portals;
  readonly down: Portals;
  /** The left and right end of each portal. */
  readonly portalEnds: Float64Array;
  /** The connected component of each trapezoid, which goes by its first one. An area's edge divides components. */
  readonly components: Int32Array;
  /** By trapezoid, a bit for each layer of areas that covers it. */
  readonly layers: Int32Array;
  /** Pairs of trapezoids that adjoin across an area's edge. */
  readonly borders: number[] = [];

  constructor(readonly bands: readonly Band[]) {
    const total = (size: (band: Band) => number): number => bands.reduce((sum, band) => sum + size(band), 0);
    const count = total(({ cut }) => cut.layers.length);
    this.bounds = unite(bands[0].bounds, bands[bands.length - 1].bounds);
    this.trapezoids = new Float64Array(count * TRAPEZOID);
    this.corners = new Float64Array(total(({ corners }) => corners.length));
    this.layers = new Int32Array(count);
    const byTop = new Int32Array(count);
    const starts = new Int32Array(count * SHELVES + 1);
    const items = new Int32Array(total(({ shelves }) => shelves.items.length));
    this.shelves = { starts, items };
    let [first, corner, item] = [0, 0, 0];
    for (const { cut, corners, shelves } of bands) {
      this.firsts.push(first);
      this.trapezoids.set(cut.trapezoids, first * TRAPEZOID);
      this.layers.set(cut.layers, first);
      this.corners.set(corners, corner * CORNER);
      copyRenumbered(cut.byTop, first, byTop, first);
      copyRenumbered(shelves.starts, item, starts, first * SHELVES);
      copyRenumbered(shelves.items, corner, items, item);
      first += cut.layers.length;
      corner += corners.length / CORNER;
      item += shelves.items.length;
    }

    // Trapezoids and their portals form a plane graph with no triangles, which has under two edges for each vertex.
    this.up = { ranges: new Int32Array(2 * count), beyond: new Int32Array(2 * count) };
    this.down = { ranges: new Int32Array(2 * count), beyond: new Int32Array(2 * count) };
    this.portalEnds = new Float64Array(4 * count);
    this.components = this.connect(byTop);
  }

  bandAt(y: number): number {
    return clamp((y - this.bounds.top) / BAND_HEIGHT, 0, this.bands.length - 1) | 0;
  }

  located({ x, y }: Point): Located {
    const holders: number[] = [];
    for (let band = this.bandAt(y - NEAR), last = this.bandAt(y + NEAR); band <= last; band++)
      this.bands[band].locate(x, y, this.firsts[band], holders);
    return { x, y, holders };
  }

  /** The x of a trapezoid's left (0) or right (1) side at a height. */
  sideAt(trapezoid: number, side: number, y: number): number {
    const { trapezoids } = this;
    const i = trapezoid * TRAPEZOID;
    const fraction = (y - trapezoids[i]) / (trapezoids[i + 1] - trapezoids[i]);
    return trapezoids[i + 2 + side] + (trapezoids[i + 4 + side] - trapezoids[i + 2 + side]) * fraction;
  }

  /** A trapezoid's vertices, clockwise from its top left and round again. */
  vertexOf(trapezoid: number, index: number): Point {
    const isLow = (index >> 1) & 1;
    const i = trapezoid * TRAPEZOID;
    return { x: this.trapezoids[i + 2 + ((index & 3) ^ isLow)], y: this.trapezoids[i + isLow] };
  }

  /** Whether the straight way between two places stays in the navmesh. */
  isInSight(from: Located, to: Located): boolean {
    const { trapezoids, portalEnds } = this;
    const isDown = to.y > from.y;
    const { ranges, beyond } = isDown ? this.down : this.up;
    const slope = (to.x - from.x) / (to.y - from.y);
    for (let trapezoid of from.holders) {
      while (trapezoid >= 0) {
        if (to.holders.includes(trapezoid)) return true;
        const y = trapezoids[trapezoid * TRAPEZOID + +isDown];
        if (isDown ? y > to.y : y < to.y) break;
        const x = from.x + (y - from.y) * slope;
        let portal = ranges[2 * trapezoid];
        const end = ranges[2 * trapezoid + 1];
        while (portal < end && portalEnds[2 * portal + 1] + NEAR < x) portal++;
        trapezoid = portal < end && portalEnds[2 * portal] - NEAR <= x ? beyond[portal] : -1;
      }
    }
    return false;
  }

  /** Goes through the bottom sides and the top sides together, both sorted, and joins those that overlap. */
  private connect(byTop: Int32Array): Int32Array {
    const { trapezoids, layers, up, down, portalEnds } = this;
    const sets = new DisjointSets(layers.length);
    const join = (one: number, other: number): void => {
      if (layers[one] === layers[other]) sets.join(one, other);
      else this.borders.push(one, other);
    };
    for (const { holders } of this.bands.flatMap(({ cut }) => cut.seams.map((seam) => this.located(seam))))
      for (const one of holders) for (const other of holders) if (one < other) join(one, other);
    for (let upper = 0, next = 0, portal = 0; upper < layers.length && next < layers.length; ) {
      const lower = byTop[next];
      const above = upper * TRAPEZOID;
      const below = lower * TRAPEZOID;
      const drop = trapezoids[below] - trapezoids[above + 1];
      const left = Math.max(trapezoids[above + 4], trapezoids[below + 2]);
      const right = Math.min(trapezoids[above + 5], trapezoids[below + 3]);
      if (drop === 0 && right - left > NEAR) {
        addPortal(down, upper, lower, portal);
        addPortal(up, lower, upper, portal);
        portalEnds[2 * portal] = left;
        portalEnds[2 * portal++ + 1] = right;
        join(upper, lower);
      }
      if ((drop || trapezoids[below + 3] - trapezoids[above + 5]) > 0) upper++;
      else next++;
    }
    return layers.map((_, trapezoid) => sets.componentOf(trapezoid));
  }
}

function copyRenumbered(numbers: Int32Array, first: number, into: Int32Array, at: number): void {
  for (let i = 0; i < numbers.length; i++) into[at + i] = first + numbers[i];
}

function addPortal({ ranges, beyond }: Portals, from: number, to: number, portal: number): void {
  if (ranges[2 * from + 1] === 0) ranges[2 * from] = portal;
  ranges[2 * from + 1] = portal + 1;
  beyond[portal] = to;
}
