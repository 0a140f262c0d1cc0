import { invalidArgument, requireFinite } from '../core/errors.js';
import { checkSize } from '../core/limits.js';
import type { Bounds } from '../core/shapes.js';
import type { SurfaceTable } from '../palette/surface.js';
import { BLOCK_MASK, BLOCK_SHIFT, BLOCK_SIZE, type Grid, indexInBlock, MIXED } from './grid.js';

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

// Constants of this module's own, which V8 folds.
const SHIFT = BLOCK_SHIFT;
const MASK = BLOCK_MASK;
const SIZE = BLOCK_SIZE;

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

/** Any rectangle, on the map or off it, with doors shut. */
export function readPixels(
  grid: Grid,
  { left, top, right, bottom }: Bounds,
  { listed, whenShut }: SurfaceTable,
): SurfacePixels {
  const [width, height] = [right - left, bottom - top];
  // It starts as all `outside`.
  const data = new Uint8Array(width * height);
  const [target, base, painted] = [data, grid.base, grid.painted].map(({ buffer }) => new DataView(buffer));
  const endX = Math.min(right, grid.width);
  const endY = Math.min(bottom, grid.height);
  for (let y = Math.max(0, top); y < endY; y = (y | MASK) + 1) {
    const start = (y - top) * width;
    // Most blocks are uniform, so a row of them starts as copies of its first line. A second pass is for the mixed ones.
    for (const lines of [1, Math.min(endY, (y | MASK) + 1) - y]) {
      for (let done = 1; done < lines; done *= 2) {
        data.copyWithin(start + done * width, start, start + Math.min(done, lines - done) * width);
      }
      for (let x = Math.max(0, left); x < endX; x = (x | MASK) + 1) {
        if (lines > 1 && grid.uniformAt(x >> SHIFT, y >> SHIFT) !== MIXED) continue;
        const count = Math.min(endX, (x | MASK) + 1) - x;
        const offset = grid.table[(y >> SHIFT) * grid.columns + (x >> SHIFT)];
        const pool = offset >= 0 ? base : painted;
        // An open door is in a block that has been written to, or fills a whole one.
        const mayBeOpen = whenShut.length > listed.length && (offset < 0 || grid.base[offset] >= listed.length);
        let from = (offset >= 0 ? offset : ~offset) + indexInBlock(x, y);
        for (let line = 0, to = start + x - left; line < lines; line++, from += SIZE, to += width) {
          if (count === SIZE && !mayBeOpen) copy16(pool, from, target, to);
          else for (let i = 0; i < count; i++) data[to + i] = whenShut[pool.getUint8(from + i)];
        }
      }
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
