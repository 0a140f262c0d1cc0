import { type Bounds, unite } from '../core/shapes.js';
import { OUTSIDE } from '../palette/surface.js';
import { boundsOfBlock } from './blocks.js';
import { BLOCK_SHIFT, Grid } from './grid.js';
import { findPatches } from './patches.js';

/** The horizontal runs of each patch in one or more blocks, in reading order. `OUTSIDE` marks a pixel to leave out. */
export function findSparsePatches(grid: Grid, blocks: Map<number, Uint8Array>): Bounds[][] {
  const { left, top, right, bottom } = [...blocks.keys()].map((index) => boundsOfBlock(grid, index)).reduce(unite);
  const sparse = new Grid(right - left, bottom - top, grid.surfaceCount);
  for (const [index, pixels] of blocks) {
    const block = boundsOfBlock(grid, index);
    sparse.writeBlock((block.left - left) >> BLOCK_SHIFT, (block.top - top) >> BLOCK_SHIFT, pixels);
  }
  const patches: Bounds[][] = [];
  const wanted = new Uint8Array(grid.surfaceCount).fill(1, OUTSIDE + 1);
  findPatches(sparse.seal(), wanted).forEachRun((patch, y, from, to) => {
    patches[patch] ??= [];
    patches[patch].push({ left: left + from, top: top + y, right: left + to, bottom: top + y + 1 });
  });
  return patches;
}
