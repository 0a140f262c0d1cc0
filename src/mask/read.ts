import { invalidArgument, requireFinite } from '../core/errors.js';
import { checkSize } from '../core/limits.js';
import type { Bounds } from '../core/shapes.js';
import type { SurfaceTable } from '../palette/surface.js';
import { BLOCK_MASK, BLOCK_SHIFT, BLOCK_SIZE, type Grid, MIXED } from './grid.js';

/** A rectangle in map pixels. */
export interface MaskArea {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Mask pixels row by row, each an index into `mask.surfaces`. */
export interface SurfacePixels {
  width: number;
  height: number;
  data: Uint8Array;
}

/** An edge this near to a pixel's, after dividing by the scale, is on it. */
const ROUNDING = 1e-9;

/** The mask pixels that an area overlaps. */
export function pixelsUnder(area: MaskArea, scale: number): Bounds {
  if (!area) throw invalidArgument('area', area, '{ left, top, width, height }');
  const span = (start: 'left' | 'top', size: 'width' | 'height'): number[] => {
    requireFinite(`area.${start}`, area[start]);
    requireFinite(`area.${size}`, area[size]);
    if (area[size] < 0) throw invalidArgument(`area.${size}`, area[size], '0 or more');
    const first = Math.floor(area[start] / scale + ROUNDING);
    return [first, area[size] > 0 ? Math.ceil((area[start] + area[size]) / scale - ROUNDING) : first];
  };
  const [[left, right], [top, bottom]] = [span('left', 'width'), span('top', 'height')];
  checkSize('The area', right - left, bottom - top);
  return { left, top, right, bottom };
}

export function readArea(grid: Grid, bounds: Bounds, { listed, whenShut }: SurfaceTable): SurfacePixels {
  const [width, height] = [bounds.right - bounds.left, bounds.bottom - bounds.top];
  // It starts as all `outside`.
  const data = new Uint8Array(width * height);
  const out = new DataView(data.buffer);
  const [base, painted] = [grid.base, grid.painted].map(({ buffer }) => new DataView(buffer));
  const [endX, endY] = [Math.min(bounds.right, grid.width), Math.min(bounds.bottom, grid.height)];
  for (let y = Math.max(0, bounds.top); y < endY; y = (y | BLOCK_MASK) + 1) {
    const rows = Math.min(endY, (y | BLOCK_MASK) + 1) - y;
    for (let x = Math.max(0, bounds.left); x < endX; x = (x | BLOCK_MASK) + 1) {
      const count = Math.min(endX, (x | BLOCK_MASK) + 1) - x;
      const offset = grid.table[(y >> BLOCK_SHIFT) * grid.columns + (x >> BLOCK_SHIFT)];
      const pool = offset >= 0 ? base : painted;
      let from = (offset >= 0 ? offset : ~offset) + ((y & BLOCK_MASK) << BLOCK_SHIFT) + (x & BLOCK_MASK);
      let to = (y - bounds.top) * width + x - bounds.left;
      // Only opening a door writes twins, and a mixed block that has been written to lies in `painted`.
      const uniform = grid.uniformAt(x >> BLOCK_SHIFT, y >> BLOCK_SHIFT);
      const mayHoldTwins = uniform === MIXED ? offset < 0 && whenShut.length > listed.length : uniform >= listed.length;
      for (let row = 0; row < rows; row++, from += BLOCK_SIZE, to += width) {
        if (mayHoldTwins || count < BLOCK_SIZE) {
          for (let i = 0; i < count; i++) data[to + i] = whenShut[pool.getUint8(from + i)];
        } else {
          out.setInt32(to, pool.getInt32(from, true), true);
          out.setInt32(to + 4, pool.getInt32(from + 4, true), true);
          out.setInt32(to + 8, pool.getInt32(from + 8, true), true);
          out.setInt32(to + 12, pool.getInt32(from + 12, true), true);
        }
      }
    }
  }
  return { width, height, data };
}
