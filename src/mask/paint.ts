import type { Bounds } from '../core/shapes.js';
import { type Brush, firstPixelFrom } from './brushes.js';
import { BLOCK_MASK, BLOCK_SHIFT, type Grid, MIXED } from './grid.js';

interface Canvas {
  grid: Grid;
  editableGrid(): Grid;
}

/**
 * Sets the pixels under the brush to `surface`, where `replaces` flags the surface that is there. Returns how many changed,
 * and their bounds in each row of blocks.
 */
export function paint(
  canvas: Canvas,
  brush: Brush,
  surface: number,
  replaces: Uint8Array,
): { changes: Bounds[]; count: number } {
  const changes: Bounds[] = [];
  let count = 0;
  const { width, height } = canvas.grid;
  const endY = firstPixelFrom(brush.bottom, height);
  // One row of blocks at a time, so that a long slanted line stales only what lies along it.
  for (let y = firstPixelFrom(brush.top, height); y < endY; ) {
    const row = y >> BLOCK_SHIFT;
    const edited = new Map<number, Uint8Array>();
    const changed: Bounds = { left: width, top: height, right: 0, bottom: 0 };
    for (; y < endY && y >> BLOCK_SHIFT === row; y++) {
      const spans = brush.spans(y + 0.5);
      for (let i = 0; i < spans.length; i += 2) {
        const endX = firstPixelFrom(spans[i + 1], width);
        for (let x = firstPixelFrom(spans[i], width); x < endX; x = (x | BLOCK_MASK) + 1) {
          const column = x >> BLOCK_SHIFT;
          const uniform = canvas.grid.uniformAt(column, row);
          if (uniform !== MIXED && !replaces[uniform]) continue;
          const pixels = edited.get(column) ?? canvas.grid.readBlock(column, row).slice();
          const right = Math.min(endX, (x | BLOCK_MASK) + 1);
          const offset = ((y & BLOCK_MASK) << BLOCK_SHIFT) - (column << BLOCK_SHIFT);
          const before = count;
          for (let at = x; at < right; at++) {
            if (!replaces[pixels[offset + at]]) continue;
            pixels[offset + at] = surface;
            count++;
            if (at < changed.left) changed.left = at;
            if (at >= changed.right) changed.right = at + 1;
          }
          if (count === before) continue;
          edited.set(column, pixels);
          changed.top = Math.min(changed.top, y);
          changed.bottom = y + 1;
        }
      }
    }
    if (edited.size === 0) continue;
    const grid = canvas.editableGrid();
    for (const [column, pixels] of edited) grid.writeBlock(column, row, pixels);
    grid.changed(changed);
    changes.push(changed);
  }
  return { changes, count };
}
