import type { Point } from '../core/shapes.js';
import { OPEN, type QueryFilter } from './areas.js';
import type { Navmesh } from './mesh/navmesh.js';
import { CELL, middleOf } from './mesh/slabs.js';
import { NEAR } from './tolerances.js';

/** The components that one query may use. */
export type Reachable = Set<number>;

/** A cell on an area's rim has a pixel of the area this near. */
const AROUND = [0, 0, 1, 0, -1, 0, 0, 1, 0, -1, 1, 1, -1, -1, 1, -1, -1, 1];

/** A component that lies in areas. */
interface Covered {
  component: number;
  cells: number[];
  /** By a layer's bit, a pixel of the area. */
  pixels: Map<number, Point>;
  /** Whether no other pixels would be better. */
  isSure?: boolean;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** How the components of a navmesh that is cut along the areas' edges adjoin. Any query filter can be laid over it. */
export class AreaGraph {
  private readonly covered = new Map<number, Covered>();
  /** By band, the covered components in it. */
  private readonly byBand: Covered[][];
  /** The last one found under each filter. */
  private readonly reaches = new WeakMap<QueryFilter, { component: number; reachable: Reachable }>();
  private readonly neighbours = new Map<number, Set<number>>();

  constructor(
    readonly mesh: Navmesh,
    layersAt: (column: number, row: number) => number,
  ) {
    const { components, borders, layers } = mesh;
    this.byBand = mesh.bands.map(() => []);
    if (!mesh.hasAreas) return;
    for (let i = 0; i < borders.length; i++) {
      const component = components[borders[i]];
      const known = this.neighbours.get(component) ?? new Set();
      this.neighbours.set(component, known.add(components[borders[i ^ 1]]));
    }
    for (let cell = 0; cell < layers.length; cell++) if (layers[cell]) this.addCell(cell, layersAt);
    for (const covered of this.covered.values()) {
      const last = mesh.bandAt(covered.bottom);
      for (let band = mesh.bandAt(covered.top); band <= last; band++) this.byBand[band].push(covered);
    }
  }

  /** Whether a filter leaves a component open, apart from its areas in the layers `own`. */
  isOpen(component: number, filter: QueryFilter, own = 0): boolean {
    if (!this.mesh.layers[component]) return true;
    for (const [bit, { x, y }] of (this.covered.get(component) as Covered).pixels) {
      if (!(bit & own) && filter(x, y) !== OPEN) return false;
    }
    return true;
  }

  /** Adds the rest of the areas in the layers `own` that some components lie in. */
  spreadWithin(reachable: Reachable, filter: QueryFilter, own: number): Reachable {
    const { layers } = this.mesh;
    return this.spread(
      reachable,
      (from, to) => (layers[from] & layers[to] & own) !== 0 && this.isOpen(to, filter, own),
    );
  }

  spreadInOpen(reachable: Reachable, filter: QueryFilter): Reachable {
    return this.spread(reachable, (_, to) => this.isOpen(to, filter));
  }

  /** What is reachable from a component in no area. Queries share it, so it must not be changed. */
  reachableFrom(component: number, filter: QueryFilter): Reachable {
    const known = this.reaches.get(filter);
    if (known?.component === component) return known.reachable;
    const reachable = this.spreadInOpen(new Set([component]), filter);
    this.reaches.set(filter, { component, reachable });
    return reachable;
  }

  adjoins(component: number, reachable: Reachable): boolean {
    for (const other of this.neighbours.get(component) ?? []) if (reachable.has(other)) return true;
    return false;
  }

  isEnclosedBy(component: number, reachable: Reachable): boolean {
    return (
      this.covered.has(component) &&
      [...(this.neighbours.get(component) ?? [-1])].every((other) => reachable.has(other))
    );
  }

  /** A pixel of each area that is reachable or next to what is, or next to such an area's rim. */
  pixelsBeside(reachable: Reachable): Point[] {
    const near = [...reachable].flatMap((component) => [component, ...(this.neighbours.get(component) ?? [])]);
    const rims = near.flatMap((one) => (this.covered.has(one) ? [one, ...(this.neighbours.get(one) ?? [])] : []));
    return [...new Set(rims)].flatMap((component) => [...(this.covered.get(component)?.pixels.values() ?? [])]);
  }

  /** The covered components that a segment enters, leaving out those in `reachable`; null if there are none. */
  crossedBy(x: number, y: number, toX: number, toY: number, reachable?: Reachable): number[] | null {
    const { mesh } = this;
    const left = Math.min(x, toX);
    const right = Math.max(x, toX);
    const top = Math.min(y, toY);
    const bottom = Math.max(y, toY);
    let crossed: number[] | null = null;
    for (let first = mesh.bandAt(top), band = first, last = mesh.bandAt(bottom); band <= last; band++) {
      for (const covered of this.byBand[band]) {
        if (covered.left > right || covered.right < left || covered.top > bottom || covered.bottom < top) continue;
        // Twice the distance from the line to the box's middle, against the box's own breadth across the line.
        const across =
          (covered.left + covered.right - 2 * x) * (toY - y) - (covered.top + covered.bottom - 2 * y) * (toX - x);
        if (
          Math.abs(across) >
          (covered.right - covered.left) * (bottom - top) + (covered.bottom - covered.top) * (right - left)
        )
          continue;
        if ((band > first && mesh.bandAt(covered.top) < band) || reachable?.has(covered.component)) continue;
        if (!entersAny(mesh, covered.cells, x, y, toX - x, toY - y)) continue;
        crossed ??= [];
        crossed.push(covered.component);
      }
    }
    return crossed;
  }

  private spread(reachable: Reachable, leads: (from: number, to: number) => boolean): Reachable {
    if (!this.mesh.hasAreas) return reachable;
    for (const from of reachable) {
      for (const to of this.neighbours.get(from) ?? []) if (!reachable.has(to) && leads(from, to)) reachable.add(to);
    }
    return reachable;
  }

  private addCell(cell: number, layersAt: (column: number, row: number) => number): void {
    const { cells, components, layers } = this.mesh;
    const component = components[cell];
    const covered: Covered = this.covered.get(component) ?? {
      component,
      cells: [],
      pixels: new Map(),
      left: Infinity,
      top: Infinity,
      right: -Infinity,
      bottom: -Infinity,
    };
    this.covered.set(component, covered);
    const i = cell * CELL;
    covered.cells.push(cell);
    covered.top = Math.min(covered.top, cells[i] - NEAR);
    covered.bottom = Math.max(covered.bottom, cells[i + 1] + NEAR);
    covered.left = Math.min(covered.left, cells[i + 2] - NEAR, cells[i + 4] - NEAR);
    covered.right = Math.max(covered.right, cells[i + 3] + NEAR, cells[i + 5] + NEAR);

    if (covered.isSure) return;
    const middle = middleOf(cells, cell);
    for (let step = 0; step < AROUND.length; step += 2) {
      const pixel = { x: Math.floor(middle.x) + AROUND[step], y: Math.floor(middle.y) + AROUND[step + 1] };
      const found = layersAt(pixel.x, pixel.y);
      // A pixel in the very same layers is the component's own; any other may be a neighbour's.
      for (let bits = found & layers[cell]; bits; bits &= bits - 1) {
        if (found === layers[cell] || !covered.pixels.has(bits & -bits)) covered.pixels.set(bits & -bits, pixel);
      }
      covered.isSure = found === layers[cell];
      if (covered.isSure) return;
    }
  }
}

/** Clips a segment to each cell's four sides in turn. Running along a wall is entering; along the area's edge it is not. */
function entersAny(mesh: Navmesh, list: number[], x: number, y: number, dx: number, dy: number): boolean {
  const { cells, layers } = mesh;
  for (const cell of list) {
    const i = cell * CELL;
    let from = 0;
    let to = 1;
    for (let side = 0; side < 4 && from <= to; side++) {
      const sign = side & 1 ? -1 : 1;
      const slope = side < 2 ? 0 : (cells[i + side + 2] - cells[i + side]) / (cells[i + 1] - cells[i]);
      const depth = sign * (side < 2 ? y - cells[i + side] : x - cells[i + side] - slope * (y - cells[i])) + NEAR;
      const gain = sign * (side < 2 ? dy : dx - slope * dy);
      if (gain > 0) from = Math.max(from, -depth / gain);
      else if (gain < 0) to = Math.min(to, -depth / gain);
      else if (depth < 0) to = -1;
    }
    if (from > to) continue;
    const holders = mesh.locate(x + (dx * (from + to)) / 2, y + (dy * (from + to)) / 2);
    if (holders.length > 0 && holders.every((other) => (layers[cell] & ~layers[other]) === 0)) return true;
  }
  return false;
}
