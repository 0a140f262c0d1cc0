import { clamp } from '../core/clamp.js';
import { remember } from '../core/collections.js';
import { boundsAround, type Point, pointBetween } from '../core/shapes.js';
import { OPEN, type QueryFilter } from './areas.js';
import type { Navmesh } from './mesh/navmesh.js';
import { TRAPEZOID } from './mesh/trapezoids.js';
import { NEAR } from './tolerances.js';

/** The components that one query may use. */
export type Reachable = ReadonlySet<number>;

/** How the components of a navmesh that is cut along the areas' edges adjoin. Any query filter can be laid over it. */
export class AreaGraph {
  readonly hasAreas: boolean;
  private readonly neighbours = new Map<number, Set<number>>();
  /** By component and by a layer's bit, a pixel of the area that covers it, of which to ask a filter. */
  private readonly pixels = new Map<number, Map<number, Point>>();
  /** By band, the trapezoids in areas: the left, right and number of each. */
  private readonly covered: number[][];
  private readonly known = new WeakMap<QueryFilter, Map<number, Reachable>>();

  constructor(
    readonly mesh: Navmesh,
    layersAt: (pixel: Point) => number,
  ) {
    const { components, borders, layers } = mesh;
    for (let i = 0; i < borders.length; i++) this.neighboursOf(components[borders[i]]).add(components[borders[i ^ 1]]);
    this.covered = mesh.bands.map(() => []);
    const settled = new Set<number>();
    for (let trapezoid = 0; trapezoid < layers.length; trapezoid++) {
      if (!layers[trapezoid]) continue;
      const component = components[trapezoid];
      const { left, top, right, bottom } = boundsAround([0, 1, 2, 3].map((index) => mesh.vertexOf(trapezoid, index)));
      const y = (top + bottom) / 2;
      const x = (mesh.sideAt(trapezoid, 0, y) + mesh.sideAt(trapezoid, 1, y)) / 2;
      this.covered[mesh.bandAt(top)].push(left, right, trapezoid);
      const pixels = remember(this.pixels, component, () => new Map());
      // A trapezoid on an area's rim has a pixel of the area next to its own.
      for (let i = 0; i < 9 && !settled.has(component); i++) {
        const pixel = { x: Math.floor(x) + ((i + 1) % 3) - 1, y: Math.floor(y) + (((i / 3 + 1) % 3) | 0) - 1 };
        const found = layersAt(pixel);
        // A pixel in the very same layers is the component's own; any other may be a neighbour's.
        if (found === layers[trapezoid]) settled.add(component);
        for (let bits = found & layers[trapezoid]; bits; bits &= bits - 1)
          if (settled.has(component) || !pixels.has(bits & -bits)) pixels.set(bits & -bits, pixel);
      }
    }
    this.hasAreas = this.pixels.size > 0;
  }

  neighboursOf(component: number): Set<number> {
    return remember(this.neighbours, component, () => new Set());
  }

  /** Whether a filter leaves a component open, apart from its areas in the layers `own`. */
  isOpen(component: number, filter: QueryFilter, own = 0): boolean {
    if (!this.mesh.layers[component]) return true;
    for (const [bit, pixel] of this.pixels.get(component) ?? [])
      if (!(bit & own) && filter(pixel) !== OPEN) return false;
    return true;
  }

  /** A component, and the rest of its areas in the layers `own`. */
  areaRound(component: number, filter: QueryFilter, own: number): Set<number> {
    const { layers } = this.mesh;
    return this.spread(
      component,
      (from, to) => (layers[from] & layers[to] & own) !== 0 && this.isOpen(to, filter, own),
    );
  }

  /** All that a body can get to from a component, while it stands in the layers `own`. */
  reachableFrom(component: number, filter: QueryFilter, own: number): Reachable {
    if (!own) {
      const known = remember(this.known, filter, () => new Map<number, Reachable>());
      return remember(known, component, () => this.spread(component, (_, to) => this.isOpen(to, filter)));
    }
    const area = [...this.areaRound(component, filter, own)];
    const exits = area.flatMap((part) => [...this.neighboursOf(part)]).filter((exit) => this.isOpen(exit, filter));
    return new Set([...area, ...exits.flatMap((exit) => [...this.reachableFrom(exit, filter, 0)])]);
  }

  /** A pixel of each area that is reachable or next to what is, or next to such an area's rim. */
  pixelsBeside(reachable: Reachable): Point[] {
    const widen = (components: Iterable<number>): number[] =>
      [...components].flatMap((one) => [one, ...this.neighboursOf(one)]).filter((one) => this.pixels.has(one));
    return widen(new Set(widen(reachable))).flatMap((component) => [...(this.pixels.get(component)?.values() ?? [])]);
  }

  /** The components in areas that a segment enters, or only the first that is not in `reachable`; null if there are none. */
  crossedBy(from: Point, to: Point, reachable?: Reachable): number[] | null {
    const { mesh } = this;
    const { x, y } = from;
    const dx = to.x - x;
    const dy = to.y - y;
    const last = mesh.bandAt(Math.max(y, y + dy) + NEAR);
    let crossed: number[] | null = null;
    for (let band = mesh.bandAt(Math.min(y, y + dy) - NEAR); band <= last; band++) {
      const covered = this.covered[band];
      if (covered.length === 0) continue;
      const { top, bottom } = mesh.bands[band].bounds;
      const enter = x + dx * clamp((top - 1 - y) / dy, 0, 1);
      const exit = x + dx * clamp((bottom + 1 - y) / dy, 0, 1);
      const left = Math.min(enter, exit) - 1;
      const right = Math.max(enter, exit) + 1;
      for (let i = 0; i < covered.length; i += 3) {
        if (covered[i] > right || covered[i + 1] < left) continue;
        const trapezoid = covered[i + 2] | 0;
        const fraction = middleWithin(mesh.trapezoids, trapezoid * TRAPEZOID, x, y, dx, dy);
        const component = mesh.components[trapezoid];
        if (fraction < 0 || reachable?.has(component) || crossed?.includes(component)) continue;
        // Running along a wall is entering; along the area's edge it is not.
        const { holders } = mesh.located(pointBetween(from, to, fraction));
        if (holders.length === 0 || holders.some((other) => mesh.layers[trapezoid] & ~mesh.layers[other])) continue;
        if (reachable) return [component];
        crossed ??= [];
        crossed.push(component);
      }
    }
    return crossed;
  }

  private spread(seed: number, leads: (from: number, to: number) => boolean): Set<number> {
    const found = new Set([seed]);
    for (const from of found)
      for (const to of this.neighboursOf(from)) if (!found.has(to) && leads(from, to)) found.add(to);
    return found;
  }
}

/** Clips a segment to a trapezoid's four sides in turn. Gives the fraction at the middle of what is left, or -1. */
function middleWithin(trapezoids: Float64Array, i: number, x: number, y: number, dx: number, dy: number): number {
  let enter = 0;
  let exit = 1;
  for (let side = 0; side < 4 && enter <= exit; side++) {
    const sign = side & 1 ? -1 : 1;
    const slope =
      side < 2 ? 0 : (trapezoids[i + side + 2] - trapezoids[i + side]) / (trapezoids[i + 1] - trapezoids[i]);
    const depth = sign * ((side < 2 ? y : x) - trapezoids[i + side] - slope * (y - trapezoids[i])) + NEAR;
    const gain = sign * (side < 2 ? dy : dx - slope * dy);
    if (gain > 0) enter = Math.max(enter, -depth / gain);
    else if (gain < 0) exit = Math.min(exit, -depth / gain);
    else if (depth < 0) return -1;
  }
  return enter > exit ? -1 : (enter + exit) / 2;
}
