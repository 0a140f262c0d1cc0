import type { Bounds } from '../core/shapes.js';
import { BLOCK_SHIFT, BLOCK_SIZE, type Grid, indexInBlock, MIXED } from './grid.js';
import type { Mask } from './mask.js';

// Blocks by their numbers, which are their places in a grid's table.

export function placeOfBlock({ columns }: Grid, block: number): [column: number, row: number] {
  return [block % columns, Math.floor(block / columns)];
}

export function boundsOfBlock(grid: Grid, block: number): Bounds {
  const [column, row] = placeOfBlock(grid, block);
  const [left, top] = [column * BLOCK_SIZE, row * BLOCK_SIZE];
  return { left, top, right: Math.min(grid.width, left + BLOCK_SIZE), bottom: Math.min(grid.height, top + BLOCK_SIZE) };
}

/** As `Grid.readBlock`. */
export function pixelsOfBlock(grid: Grid, block: number): Uint8Array {
  return grid.readBlock(...placeOfBlock(grid, block));
}

/** Whether the tables alone show that two grids of one size have the same pixels in a block. */
export function sharesBlock(grid: Grid, other: Grid, block: number): boolean {
  if (grid.table[block] < 0 || grid.table[block] !== other.table[block]) return false;
  return (
    grid.base === other.base || [grid, other].every((each) => each.uniformAt(...placeOfBlock(each, block)) !== MIXED)
  );
}

/** The blocks that some rectangles overlap, each with those that do. */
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
  const old = pixelsOfBlock(mask.grid, block);
  let isSame = true;
  for (let i = 0; i < pixels.length && isSame; i++) isSame = pixels[i] === old[i];
  if (isSame) return false;
  const grid = mask.editableGrid();
  grid.writeBlock(...placeOfBlock(grid, block), pixels);
  grid.changed(boundsOfBlock(grid, block));
  return true;
}
