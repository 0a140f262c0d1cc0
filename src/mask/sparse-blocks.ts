import { type Bounds, unite } from '../core/shapes.js';
import { OUTSIDE } from '../palette/surface.js';
import { BLOCK_SHIFT, BLOCK_SIZE, type Grid, indexInBlock } from './grid.js';
import { GridBuilder } from './grid-builder.js';
import type { Mask } from './mask.js';
import { findPatches } from './patches.js';

/** By their places in a grid's table, the blocks that some rectangles overlap, each with those that do. */
export function blocksUnder<Rect extends Bounds>(grid: Grid, rects: readonly Rect[]): Map<number, Rect[]> {
  const blocks = new Map<number, Rect[]>();
  for (const rect of rects) {
    const { left, top, right, bottom } = rect;
    for (let row = top >> BLOCK_SHIFT; row * BLOCK_SIZE < Math.min(bottom, grid.height); row++) {
      for (let column = left >> BLOCK_SHIFT; column * BLOCK_SIZE < Math.min(right, grid.width); column++) {
        const block = row * grid.columns + column;
        if (!blocks.get(block)?.push(rect)) blocks.set(block, [rect]);
      }
    }
  }
  return blocks;
}

export function boundsOfBlock(grid: Grid, block: number): Bounds {
  return grid.boundsOfBlock(...grid.placeOfBlock(block));
}

/** Sets the values, one for each pixel of a block, that lie in a rectangle. */
export function fillBlock<Value>(
  values: { fill(value: Value, start: number, end: number): unknown },
  block: Bounds,
  rect: Bounds,
  value: Value,
): void {
  const [left, right] = [Math.max(block.left, rect.left), Math.min(block.right, rect.right)];
  for (let y = Math.max(block.top, rect.top); y < Math.min(block.bottom, rect.bottom); y++) {
    values.fill(value, indexInBlock(left, y), indexInBlock(left, y) + right - left);
  }
}

/** Leaves a block that has these pixels already alone, so that the caches stay warm. Returns whether it changed. */
export function rewriteBlock(mask: Mask, block: number, pixels: Uint8Array): boolean {
  const [column, row] = mask.grid.placeOfBlock(block);
  const old = mask.grid.readBlock(column, row);
  let isSame = true;
  for (let i = 0; i < pixels.length && isSame; i++) isSame = pixels[i] === old[i];
  if (!isSame) mask.editableGrid().replaceBlock(column, row, pixels);
  return !isSame;
}

/** The horizontal runs of each patch in one or more blocks, in reading order. `OUTSIDE` marks a pixel to leave out. */
export function findSparsePatches(grid: Grid, blocks: Map<number, Uint8Array>): Bounds[][] {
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
