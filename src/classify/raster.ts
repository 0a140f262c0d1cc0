import type { Pixels } from '../core/shapes.js';
import { BLOCK_SIZE } from '../mask/grid.js';
import { type Rgba, TRANSPARENT } from '../palette/color.js';

/** Pixels as a decoder hands them over. */
export interface Raster extends Pixels {
  /** Set for RGB bytes, which spare an opaque image a quarter of the work. */
  isRgb?: boolean;
  /** Whether the file's format smears colours. */
  lossy?: boolean;
}

export function colorAt({ width, data, isRgb }: Raster, x: number, y: number): Rgba {
  const i = (y * width + x) * (isRgb ? 3 : 4);
  const alpha = isRgb ? 255 : data[i + 3];
  return alpha ? data[i] | (data[i + 1] << 8) | (data[i + 2] << 16) | (alpha << 24) : TRANSPARENT;
}

/** Whether the block with this top left corner lies wholly in the image and has one colour. */
export function isFlatBlock({ width, height, isRgb }: Raster, view: DataView, x: number, y: number): boolean {
  if (x + BLOCK_SIZE > width || y + BLOCK_SIZE > height) return false;
  const step = isRgb ? 3 : 4;
  let at = (y * width + x) * step;
  // Twelve bytes hold whole pixels of either size, so three words repeat along every row.
  const a = view.getInt32(at, true);
  const b = view.getInt32(at + 4, true);
  const c = view.getInt32(at + 8, true);
  if (a !== view.getInt32(at + step, true) || b !== view.getInt32(at + 4 + step, true)) return false;
  if (c !== view.getInt32(at + 8 + step, true)) return false;
  for (let row = 0; row < BLOCK_SIZE; row++, at += width * step) {
    let differs = differsAt(view, at, a, b, c) | differsAt(view, at + 12, a, b, c);
    differs |= differsAt(view, at + 24, a, b, c) | differsAt(view, at + 36, a, b, c);
    if (!isRgb) differs |= differsAt(view, at + 48, a, b, c) | (a ^ view.getInt32(at + 60, true));
    if (differs) return false;
  }
  return true;
}

/** Not 0 unless these three words stand at a place. */
function differsAt(view: DataView, at: number, a: number, b: number, c: number): number {
  return (a ^ view.getInt32(at, true)) | (b ^ view.getInt32(at + 4, true)) | (c ^ view.getInt32(at + 8, true));
}

export function colorsOf(raster: Raster): Int32Array {
  const { width, height } = raster;
  const colors = new Int32Array(width * height);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) colors[y * width + x] = colorAt(raster, x, y);
  return colors;
}
