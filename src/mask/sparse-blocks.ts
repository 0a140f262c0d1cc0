import { type Bounds, unite } from '../core/shapes.js';
import { OUTSIDE } from '../palette/surface.js';
import { BLOCK_SHIFT, BLOCK_SIZE, type Grid } from './grid.js';
import { GridBuilder } from './grid-builder.js';
import type { Mask } from './mask.js';
import { findPatches } from './patches.js';

/** The pixels of some of a grid's blocks, by their place in its table. */
type SparseBlocks = Map<number, Uint8Array>;

/** The places in a grid's table of the blocks that hold any of these pixels. */
export function blocksUnder({ columns, width, height }: Grid, areas: readonly Bounds[]): Set<number> {
  const blocks = new Set<number>();
  for (const { left, top, right, bottom } of areas) {
    for (let row = top >> BLOCK_SHIFT; row * BLOCK_SIZE < Math.min(bottom, height); row++) {
      for (let column = left >> BLOCK_SHIFT; column * BLOCK_SIZE < Math.min(right, width); column++) {
        blocks.add(row * columns + column);
      }
    }
  }
  return blocks;
}

/** Replaces the paint in some areas, which are whole blocks, of a mask that was forked from `original`. */
export class Repaint {
  /** Those that had paint, and those that have been asked for. */
  readonly blocks: SparseBlocks = new Map();

  constructor(
    private readonly mask: Mask,
    private readonly original: Grid,
    areas: readonly Bounds[],
  ) {
    for (const block of blocksUnder(original, areas)) {
      const [column, row] = original.placeOfBlock(block);
      if (!mask.grid.sharesBlock(original, column, row)) this.blockAt(column, row);
    }
  }

  /** A block to write the new paint in. It starts with the original's pixels. */
  blockAt(column: number, row: number): Uint8Array {
    const index = row * this.original.columns + column;
    let pixels = this.blocks.get(index);
    if (!pixels) {
      pixels = this.original.readBlock(column, row).slice();
      this.blocks.set(index, pixels);
    }
    return pixels;
  }

  /** Returns the bounds of every block. One that is already right is left alone, so that the caches stay warm. */
  commit(): Bounds[] {
    return Array.from(this.blocks, ([index, pixels]) => {
      const [column, row] = this.original.placeOfBlock(index);
      const current = this.mask.grid.readBlock(column, row);
      if (pixels.some((surface, i) => surface !== current[i]))
        this.mask.editableGrid().replaceBlock(column, row, pixels);
      return this.original.boundsOfBlock(column, row);
    });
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

function boundsOfBlock(grid: Grid, index: number): Bounds {
  return grid.boundsOfBlock(...grid.placeOfBlock(index));
}
