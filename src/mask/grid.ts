import { withCapacity } from '../core/arrays.js';
import type { Bounds, Point } from '../core/shapes.js';
import { OUTSIDE as OUTSIDE_INDEX } from '../palette/surface.js';

// V8 folds a module's own constants into the code, but loads and checks an exported one at each use.
const OUTSIDE = OUTSIDE_INDEX;
const SHIFT = 4;
const MASK = (1 << SHIFT) - 1;

export const BLOCK_SHIFT: number = SHIFT;
export const BLOCK_SIZE: number = 1 << SHIFT;
export const BLOCK_MASK: number = MASK;
export const BLOCK_AREA: number = BLOCK_SIZE * BLOCK_SIZE;
/** What `uniformAt` gives for a block of several surfaces. */
export const MIXED = -1;

/** A cache derived from a grid's pixels. It builds its parts when they are first asked for. */
export interface Layer {
  /** Marks whatever depends on these pixels as stale. It must be cheap: rebuilding waits for the next query. */
  invalidate(changed: Bounds): void;
  /** A copy for a grid that is about to be painted, sharing whatever it never changes in place. */
  fork(grid: Grid): Layer;
}

let lastRevision = 0;

/**
 * Surface indices, one a mask pixel, in square blocks. A block's entry in `table` is where its pixels start: in `base`,
 * which never changes and opens with one uniform block for each surface, or, as `~offset`, in this grid's `painted`.
 * Blocks on the right and bottom edge are padded with copies of their last column and row.
 */
export class Grid {
  readonly columns: number;
  readonly rows: number;
  readonly table: Int32Array;
  /** Two grids with the same revision hold the same pixels. */
  revision: number = ++lastRevision;
  /** Set once several masks hold this grid; from then on its pixels never change. */
  shared = false;
  painted: Uint8Array = new Uint8Array(0);
  readonly layers: Map<unknown, Layer> = new Map();
  /** A shortcut past `layers` for the mover, which asks on every call. */
  recentLayer: Layer | null = null;
  private paintedBlocks = 0;
  private spareOffsets: number[] = [];

  /** By default it is all `outside`. */
  constructor(
    readonly width: number,
    readonly height: number,
    readonly surfaceCount: number,
    readonly base: Uint8Array = uniformBlocks(surfaceCount),
    table?: Int32Array,
  ) {
    this.columns = Math.ceil(width / BLOCK_SIZE);
    this.rows = Math.ceil(height / BLOCK_SIZE);
    this.table = table ?? new Int32Array(this.columns * this.rows);
  }

  /** The surface of any whole pixel, on the map or off it. */
  at(x: number, y: number): number {
    return x >= 0 && y >= 0 && x < this.width && y < this.height ? this.inside(x, y) : OUTSIDE;
  }

  under({ x, y }: Point): number {
    return x >= 0 && y >= 0 && x < this.width && y < this.height ? this.inside(x | 0, y | 0) : OUTSIDE;
  }

  /** The surface of a pixel known to be on the map. */
  inside(x: number, y: number): number {
    const offset = this.table[(y >> SHIFT) * this.columns + (x >> SHIFT)];
    const index = ((y & MASK) << SHIFT) | (x & MASK);
    return offset >= 0 ? this.base[offset + index] : this.painted[~offset + index];
  }

  /** The one surface of a block on the map, or `MIXED`. */
  uniformAt(column: number, row: number): number {
    const surface = this.table[row * this.columns + column] >>> (2 * SHIFT);
    return surface < this.surfaceCount ? surface : MIXED;
  }

  /** `uniformAt` for the block with this top left pixel, anywhere. A block across the map's edge is `MIXED`. */
  uniformFrom(left: number, top: number): number {
    if (left < 0 || top < 0 || left >= this.width || top >= this.height) return OUTSIDE;
    const isWhole = left + BLOCK_SIZE <= this.width && top + BLOCK_SIZE <= this.height;
    return isWhole ? this.uniformAt(left >> SHIFT, top >> SHIFT) : MIXED;
  }

  /** A view of a block's pixels, row by row, valid until the next write. Do not change it. */
  readBlock(column: number, row: number): Uint8Array {
    const offset = this.table[row * this.columns + column];
    return offset >= 0
      ? this.base.subarray(offset, offset + BLOCK_AREA)
      : this.painted.subarray(~offset, ~offset + BLOCK_AREA);
  }

  /** Replaces a block of an unshared grid. `pixels` gets its padding rewritten. Call `changed` after the last write. */
  writeBlock(column: number, row: number, pixels: Uint8Array): void {
    padBlock(pixels, this.width - column * BLOCK_SIZE, this.height - row * BLOCK_SIZE);
    const block = row * this.columns + column;
    if (isUniform(pixels)) {
      if (this.table[block] < 0) this.spareOffsets.push(~this.table[block]);
      this.table[block] = pixels[0] * BLOCK_AREA;
    } else {
      const offset = this.claim(block);
      this.painted.set(pixels, offset);
    }
  }

  /** For a new grid, which takes each block once and is then sealed. */
  setUniform(block: number, surface: number): void {
    this.table[block] = surface * BLOCK_AREA;
  }

  /** Likewise: makes a block share the pixels of one that is already set. */
  repeatBlock(block: number, original: number): void {
    this.table[block] = this.table[original];
  }

  /** Where in `painted` a block of an unshared grid lies. One that did not lie there before holds any pixels. */
  claim(block: number): number {
    if (this.table[block] >= 0) {
      this.table[block] = ~(this.spareOffsets.pop() ?? this.paintedBlocks++ * BLOCK_AREA);
      this.painted = withCapacity(this.painted, this.paintedBlocks * BLOCK_AREA);
    }
    return ~this.table[block];
  }

  changed(bounds: Bounds): void {
    this.revision = ++lastRevision;
    for (const layer of this.layers.values()) layer.invalidate(bounds);
  }

  /** The layer kept under `key`, created on first use. One key always stands for one type of layer. */
  layer<Key, Kept extends Layer>(key: Key, create: (grid: Grid, key: Key) => Kept): Kept {
    let layer = this.layers.get(key) as Kept | undefined;
    if (!layer) {
      layer = create(this, key);
      this.layers.set(key, layer);
    }
    return layer;
  }

  /** An unshared copy. */
  fork(): Grid {
    const copy = new Grid(this.width, this.height, this.surfaceCount, this.base, this.table.slice());
    copy.revision = this.revision;
    copy.painted = this.painted.slice(0, this.paintedBlocks * BLOCK_AREA);
    copy.paintedBlocks = this.paintedBlocks;
    copy.spareOffsets = this.spareOffsets.slice();
    for (const [key, layer] of this.layers) copy.layers.set(key, layer.fork(copy));
    return copy;
  }

  /** The same pixels, all in `base`, which forks share. It ends the making of a map: this grid is not to be used again. */
  seal(): Grid {
    const { table } = this;
    const start = this.base.length;
    const base = new Uint8Array(start + this.paintedBlocks * BLOCK_AREA);
    base.set(this.base);
    base.set(this.painted.subarray(0, base.length - start), start);
    for (let block = 0; block < table.length; block++) if (table[block] < 0) table[block] = start + ~table[block];
    return new Grid(this.width, this.height, this.surfaceCount, base, table);
  }
}

function uniformBlocks(surfaceCount: number): Uint8Array {
  const blocks = new Uint8Array(surfaceCount * BLOCK_AREA);
  for (let surface = 1; surface < surfaceCount; surface++)
    blocks.fill(surface, surface * BLOCK_AREA, (surface + 1) * BLOCK_AREA);
  return blocks;
}

export function indexInBlock(x: number, y: number): number {
  return ((y & MASK) << SHIFT) | (x & MASK);
}

/** Repeats the last column and row that are on the map, so that an edge block can still be uniform. */
function padBlock(pixels: Uint8Array, width: number, height: number): void {
  for (let start = 0; width < BLOCK_SIZE && start < BLOCK_AREA; start += BLOCK_SIZE) {
    pixels.fill(pixels[start + width - 1], start + width, start + BLOCK_SIZE);
  }
  for (let start = height * BLOCK_SIZE; start < BLOCK_AREA; start += BLOCK_SIZE) {
    pixels.copyWithin(start, start - BLOCK_SIZE, start);
  }
}

function isUniform(pixels: Uint8Array): boolean {
  const first = pixels[0];
  for (let i = 1; i < BLOCK_AREA; i++) if (pixels[i] !== first) return false;
  return true;
}
