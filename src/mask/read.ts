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
  const [startX, endX] = [Math.max(0, bounds.left), Math.min(bounds.right, grid.width)];
  const endY = Math.min(bounds.bottom, grid.height);

  /** `start` is where column 0 of the map would lie in `data`. */
  const fillUniform = (row: number, start: number): void => {
    for (let x = startX, end = x; x < endX; x = end) {
      const uniform = grid.uniformAt(x >> BLOCK_SHIFT, row);
      while (end < endX && grid.uniformAt(end >> BLOCK_SHIFT, row) === uniform) end = (end | BLOCK_MASK) + 1;
      if (uniform !== MIXED) data.fill(whenShut[uniform], start + x, start + Math.min(end, endX));
    }
  };
  const copyMixed = (x: number, y: number, rows: number, start: number): void => {
    const count = Math.min(endX, (x | BLOCK_MASK) + 1) - x;
    const offset = grid.table[(y >> BLOCK_SHIFT) * grid.columns + (x >> BLOCK_SHIFT)];
    const pool = offset >= 0 ? base : painted;
    // Only opening a door writes twins, and a mixed block that has been written to lies in `painted`.
    const isPlain = count === BLOCK_SIZE && (offset >= 0 || whenShut.length === listed.length);
    let from = (offset >= 0 ? offset : ~offset) + ((y & BLOCK_MASK) << BLOCK_SHIFT) + (x & BLOCK_MASK);
    for (let row = 0, to = start + x; row < rows; row++, from += BLOCK_SIZE, to += width) {
      if (isPlain) copy16(pool, from, out, to);
      else for (let i = 0; i < count; i++) data[to + i] = whenShut[pool.getUint8(from + i)];
    }
  };

  // Most blocks are uniform, so a row of blocks starts as copies of its first line.
  for (let y = Math.max(0, bounds.top); y < endY; y = (y | BLOCK_MASK) + 1) {
    const rows = Math.min(endY, (y | BLOCK_MASK) + 1) - y;
    const line = (y - bounds.top) * width;
    fillUniform(y >> BLOCK_SHIFT, line - bounds.left);
    for (let done = 1; done < rows; done *= 2) {
      data.copyWithin(line + done * width, line, line + Math.min(done, rows - done) * width);
    }
    for (let x = startX; x < endX; x = (x | BLOCK_MASK) + 1) {
      if (grid.uniformAt(x >> BLOCK_SHIFT, y >> BLOCK_SHIFT) === MIXED) copyMixed(x, y, rows, line - bounds.left);
    }
  }
  return { width, height, data };
}

function copy16(source: DataView, from: number, target: DataView, to: number): void {
  target.setInt32(to, source.getInt32(from, true), true);
  target.setInt32(to + 4, source.getInt32(from + 4, true), true);
  target.setInt32(to + 8, source.getInt32(from + 8, true), true);
  target.setInt32(to + 12, source.getInt32(from + 12, true), true);
}
