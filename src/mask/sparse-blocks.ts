import { type Bounds, unite } from '../core/shapes.js';
import { OUTSIDE } from '../palette/surface.js';
import { BLOCK_MASK, BLOCK_SHIFT, BLOCK_SIZE, type Grid } from './grid.js';
import { GridBuilder } from './grid-builder.js';
import type { Mask } from './mask.js';
import { findPatches } from './patches.js';

/** The pixels of some of a grid's blocks, by their place in its table. */
type SparseBlocks = Map<number, Uint8Array>;

export function indexInBlock(x: number, y: number): number {
  return ((y & BLOCK_MASK) << BLOCK_SHIFT) | (x & BLOCK_MASK);
}

/** The blocks of a row that may differ from those of the grid that this one was forked from. */
export function paintedColumns(grid: Grid, original: Grid, row: number): number[] {
  const columns: number[] = [];
  for (let column = 0; column < grid.columns; column++) {
    const entry = grid.table[row * grid.columns + column];
    if (entry < 0 || entry !== original.table[row * grid.columns + column]) columns.push(column);
  }
  return columns;
}

/** Replaces all the paint on a mask that was forked from `original`. */
export class Repaint {
  private readonly blocks: SparseBlocks = new Map();

  constructor(
    private readonly mask: Mask,
    private readonly original: Grid,
  ) {
    for (let row = 0; row < original.rows && mask.grid.revision !== original.revision; row++) {
      for (const column of paintedColumns(mask.grid, original, row)) this.blockAt(column, row);
    }
  }

  /** A block to write the new paint in. It starts with the original's pixels. */
  blockAt(column: number, row: number): Uint8Array {
    const index = row * this.original.columns + column;
    if (!this.blocks.has(index)) this.blocks.set(index, this.original.readBlock(column, row).slice());
    return this.blocks.get(index) as Uint8Array;
  }

  /** Leaves a block that is already right alone, so that rolling back a few ticks keeps the caches warm. */
  commit(): void {
    for (const [index, pixels] of this.blocks) {
      const bounds = boundsOfBlock(this.original, index);
      const [column, row] = [bounds.left >> BLOCK_SHIFT, bounds.top >> BLOCK_SHIFT];
      const current = this.mask.grid.readBlock(column, row);
      if (pixels.every((surface, i) => surface === current[i])) continue;
      const grid = this.mask.editableGrid();
      grid.writeBlock(column, row, pixels);
      grid.changed(bounds);
    }
  }
}

/** The horizontal runs of each patch in one or more blocks, in reading order. `OUTSIDE` marks a pixel to leave out. */
export function findSparsePatches(grid: Grid, blocks: SparseBlocks): Bounds[][] {
  const { left, top, right, bottom } = [...blocks.keys()].map((index) => boundsOfBlock(grid, index)).reduce(unite);
  const builder = new GridBuilder(right - left, bottom - top, grid.surfaceCount);
  for (const [index, pixels] of blocks) {
    const block = boundsOfBlock(grid, index);
    builder.setBlock((block.left - left) >> BLOCK_SHIFT, (block.top - top) >> BLOCK_SHIFT, pixels);
  }
  const patches: Bounds[][] = [];
  const wanted = new Uint8Array(grid.surfaceCount).fill(1, OUTSIDE + 1);
  findPatches(builder.finish(), wanted).forEachRun((patch, y, from, to) => {
    patches[patch] ??= [];
    patches[patch].push({ left: left + from, top: top + y, right: left + to, bottom: top + y + 1 });
  });
  return patches;
}

function boundsOfBlock({ columns, width, height }: Grid, index: number): Bounds {
  const [left, top] = [(index % columns) * BLOCK_SIZE, Math.floor(index / columns) * BLOCK_SIZE];
  return { left, top, right: Math.min(width, left + BLOCK_SIZE), bottom: Math.min(height, top + BLOCK_SIZE) };
}
