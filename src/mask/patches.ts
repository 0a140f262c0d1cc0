import { withCapacity } from '../core/arrays.js';
import { DisjointSets } from '../core/disjoint-sets.js';
import type { Bounds, Point } from '../core/shapes.js';
import { BLOCK_SHIFT, BLOCK_SIZE, type Grid, MIXED } from './grid.js';

const NONE = -1;
/** Stands for the label of a block that must be read pixel by pixel. */
const VARIED = -2;

/** The size of a set of mask pixels. `x`, `y` is one of them, near its middle. */
export interface Extent extends Bounds, Point {
  pixels: number;
}

export interface Patch extends Extent {
  surface: number;
}

/** Takes the pixels from `left` up to `right` on row `y`. */
export type RunVisitor<Owner> = (owner: Owner, y: number, left: number, right: number) => void;

/** A grid's patches as horizontal runs of pixels, numbered in reading order. Later paint does not change them. */
export class Patches {
  constructor(
    /** The surface, or label, of each patch; its length is their number. */
    readonly surfaces: readonly number[],
    private readonly rowStarts: Int32Array,
    /** Left, right and patch of each run. */
    private readonly runs: Int32Array,
  ) {}

  /** The number of the patch that holds a whole mask pixel, or -1. */
  indexAt(x: number, y: number): number {
    const { rowStarts, runs } = this;
    if (!(y >= 0 && y < rowStarts.length - 1)) return -1;
    let low = rowStarts[y] / 3;
    let high = rowStarts[y + 1] / 3;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (x < runs[middle * 3]) high = middle;
      else if (x >= runs[middle * 3 + 1]) low = middle + 1;
      else return runs[middle * 3 + 2];
    }
    return -1;
  }

  /** Visits every run in reading order, with its patch's number. */
  forEachRun(visit: RunVisitor<number>): void {
    const { rowStarts, runs } = this;
    for (let y = 0; y < rowStarts.length - 1; y++) {
      for (let i = rowStarts[y]; i < rowStarts[y + 1]; i += 3) visit(runs[i + 2], y, runs[i], runs[i + 1]);
    }
  }

  /** Measures every patch, in order. */
  list(): Patch[] {
    const extents = measureRuns<number>((visit) => this.forEachRun(visit));
    return Array.from(extents, ([index, extent]) => ({ ...extent, surface: this.surfaces[index] }));
  }
}

/** The 8-connected patches of each surface that `wanted` flags. Two surfaces never share a patch. */
export function findPatches(grid: Grid, wanted: ArrayLike<number>): Patches {
  return findComponents(
    grid,
    Int16Array.from(wanted, (flag, surface) => (flag ? surface : NONE)),
  );
}

/** The 8-connected patches of pixels whose surfaces have the same label. A label of -1 leaves a surface out. */
export function findComponents(grid: Grid, labels: Int16Array): Patches {
  const rowStarts = new Int32Array(grid.height + 1);
  const sets = new DisjointSets();
  // Until the last pass, a run's third number is its label.
  let runs = new Int32Array(192);
  let length = 0;
  let above = 0;
  let y = 0;

  const addRun = (left: number, right: number, label: number): void => {
    if (label === NONE) return;
    if (length + 3 > runs.length) runs = withCapacity(runs, length + 3);
    runs[length] = left;
    runs[length + 1] = right;
    runs[length + 2] = label;
    length += 3;
    const added = sets.add();
    while (above < rowStarts[y] && runs[above + 1] < left) above += 3;
    for (let run = above; run < rowStarts[y] && runs[run] <= right; run += 3) {
      if (runs[run + 2] === label) sets.join(run / 3, added);
    }
  };

  for (let row = 0; row < grid.rows; row++) {
    const stretches = stretchesOf(grid, row, labels);
    for (const endY = Math.min(grid.height, y + BLOCK_SIZE); y < endY; rowStarts[++y] = length) {
      above = rowStarts[Math.max(0, y - 1)];
      let [left, current] = [0, NONE];
      for (let i = 0; i < stretches.length; i += 2) {
        const isMixed = stretches[i + 1] === VARIED;
        const end = Math.min(grid.width, stretches[i] + (isMixed ? BLOCK_SIZE : 1));
        for (let x = stretches[i]; x < end; x++) {
          const label = isMixed ? labels[grid.inside(x, y)] : stretches[i + 1];
          if (label === current) continue;
          addRun(left, x, current);
          left = x;
          current = label;
        }
      }
      addRun(left, grid.width, current);
    }
  }

  const surfaces: number[] = [];
  for (let i = 0; i < length; i += 3) {
    const first = 3 * sets.componentOf(i / 3);
    runs[i + 2] = first === i ? surfaces.push(runs[i + 2]) - 1 : runs[first + 2];
  }
  return new Patches(surfaces, rowStarts, runs.slice(0, length));
}

/** A row of blocks as pairs: where a stretch starts, and its label. */
function stretchesOf(grid: Grid, row: number, labels: Int16Array): number[] {
  const stretches: number[] = [];
  for (let column = 0; column < grid.columns; column++) {
    const surface = grid.uniformAt(column, row);
    const label = surface === MIXED ? labelOf(grid.readBlock(column, row), labels) : labels[surface];
    if (label === VARIED || label !== stretches.at(-1)) stretches.push(column << BLOCK_SHIFT, label);
  }
  return stretches;
}

function labelOf(pixels: Uint8Array, labels: Int16Array): number {
  const label = labels[pixels[0]];
  for (let i = 1; i < pixels.length; i++) if (labels[pixels[i]] !== label) return VARIED;
  return label;
}

/** The extent of each owner of runs that come in reading order. */
export function measureRuns<Owner>(forEachRun: (visit: RunVisitor<Owner>) => void): Map<Owner, Extent> {
  const extents = new Map<Owner, Extent>();
  forEachRun((owner, y, left, right) => {
    let extent = extents.get(owner);
    if (!extent) {
      extent = { left, top: y, right, bottom: y, pixels: 0, x: left, y };
      extents.set(owner, extent);
    }
    extent.left = Math.min(extent.left, left);
    extent.right = Math.max(extent.right, right);
    extent.bottom = y + 1;
    extent.pixels += right - left;
  });
  forEachRun((owner, y, left, right) => {
    const extent = extents.get(owner) as Extent;
    const middle = (extent.top + extent.bottom) >> 1;
    if (Math.abs(y - middle) > Math.abs(extent.y - middle)) return;
    extent.x = (left + right) >> 1;
    extent.y = y;
  });
  return extents;
}
