import { DisjointSets } from '../../core/disjoint-sets.js';
import { NEAR } from '../tolerances.js';
import { BAND_HEIGHT, type Band, BUCKET_WIDTH, SHELVES } from './band.js';
import type { Lists } from './lists.js';
import { CORNER } from './offsets.js';
import { CELL } from './slabs.js';

/** The portals on one side of every cell: cell `c` has those from `ranges[2c]` up to `ranges[2c + 1]`. */
export interface Portals {
  ranges: Int32Array;
  /** The cell beyond each portal. */
  beyond: Int32Array;
}

/** Every place that a body's centre can be, as trapezoids joined by horizontal portals. It never changes: paint replaces it. */
export class Navmesh {
  readonly cells: Float64Array;
  readonly corners: Float64Array;
  readonly cellCorners: Lists;
  /** The number of each band's first cell. */
  readonly firstCells: number[] = [];
  readonly up: Portals;
  readonly down: Portals;
  /** The left and right end of each portal. */
  readonly portalEnds: Float64Array;
  /** The connected component of each cell, which goes by its first cell. An area's edge divides components. */
  readonly components: Int32Array;
  /** By cell, a bit for each layer of areas that covers it. */
  readonly layers: Int32Array;
  readonly hasAreas: boolean;
  /** Pairs of cells that adjoin across an area's edge. */
  readonly borders: number[] = [];
  /** Roughly how many the bands cover, open or not. */
  readonly pixels: number;

  constructor(
    readonly bands: readonly Band[],
    readonly top: number,
  ) {
    const total = (size: (band: Band) => number): number => bands.reduce((sum, band) => sum + size(band), 0);
    const count = total((band) => band.byTop.length);
    this.pixels = total((band) => band.bucketCount * BUCKET_WIDTH * BAND_HEIGHT);
    this.cells = new Float64Array(count * CELL);
    this.corners = new Float64Array(total((band) => band.corners.length));
    this.cellCorners = {
      starts: new Int32Array(count * SHELVES + 1),
      items: new Int32Array(total((band) => band.cellCorners.items.length)),
    };
    this.layers = new Int32Array(count);
    const byTop = this.joinBands();
    this.hasAreas = this.layers.some((bits) => bits !== 0);

    // Trapezoids and their portals form a plane graph with no triangles, which has under two edges for each vertex.
    this.up = { ranges: new Int32Array(2 * count), beyond: new Int32Array(2 * count) };
    this.down = { ranges: new Int32Array(2 * count), beyond: new Int32Array(2 * count) };
    this.portalEnds = new Float64Array(4 * count);
    this.components = new Int32Array(count);
    this.addPortals(byTop);
  }

  bandAt(y: number): number {
    return Math.max(0, Math.min(this.bands.length - 1, Math.floor((y - this.top) / BAND_HEIGHT))) | 0;
  }

  /** The cells that hold a place. */
  locate(x: number, y: number): number[] {
    const found: number[] = [];
    for (let band = this.bandAt(y - NEAR), last = this.bandAt(y + NEAR); band <= last; band++) {
      this.bands[band].locate(x, y, this.firstCells[band], found);
    }
    return found;
  }

  private joinBands(): Int32Array {
    const byTop = new Int32Array(this.cells.length / CELL);
    const { starts, items } = this.cellCorners;
    let [cell, corner, item] = [0, 0, 0];
    for (const band of this.bands) {
      this.firstCells.push(cell);
      this.cells.set(band.cells, cell * CELL);
      this.layers.set(band.layers, cell);
      this.corners.set(band.corners, corner * CORNER);
      for (let i = 0; i < band.byTop.length; i++) byTop[cell + i] = cell + band.byTop[i];
      for (let i = 1; i <= band.byTop.length * SHELVES; i++)
        starts[cell * SHELVES + i] = item + band.cellCorners.starts[i];
      for (const own of band.cellCorners.items) items[item++] = corner + own;
      cell += band.byTop.length;
      corner += band.corners.length / CORNER;
    }
    return byTop;
  }

  /** Walks the cells' bottom sides and top sides together, both sorted, and joins those that overlap. */
  private addPortals(byTop: Int32Array): void {
    const { cells, components, up, down, portalEnds } = this;
    const sets = new DisjointSets(components.length);
    const join = (one: number, other: number): void => {
      if (this.layers[one] === this.layers[other]) sets.join(one, other);
      else this.borders.push(one, other);
    };
    for (const [band, { borders }] of this.bands.entries()) {
      for (let i = 0; i < borders.length; i += 2)
        join(this.firstCells[band] + borders[i], this.firstCells[band] + borders[i + 1]);
    }
    let portal = 0;
    for (let upper = 0, next = 0; upper < components.length && next < components.length; ) {
      const lower = byTop[next];
      const above = upper * CELL;
      const below = lower * CELL;
      if (cells[above + 1] !== cells[below]) {
        if (cells[above + 1] < cells[below]) upper++;
        else next++;
        continue;
      }
      const left = Math.max(cells[above + 4], cells[below + 2]);
      const right = Math.min(cells[above + 5], cells[below + 3]);
      if (right - left > NEAR) {
        addPortal(down, upper, lower, portal);
        addPortal(up, lower, upper, portal);
        portalEnds[2 * portal] = left;
        portalEnds[2 * portal + 1] = right;
        portal++;
        join(upper, lower);
      }
      if (cells[above + 5] < cells[below + 3]) upper++;
      else next++;
    }
    for (let cell = 0; cell < components.length; cell++) components[cell] = sets.componentOf(cell);
  }
}

function addPortal({ ranges, beyond }: Portals, from: number, to: number, portal: number): void {
  if (ranges[2 * from + 1] === 0) ranges[2 * from] = portal;
  ranges[2 * from + 1] = portal + 1;
  beyond[portal] = to;
}
