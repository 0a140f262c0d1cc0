import type { Rgba } from '../../palette/color.js';
import { encodePng, MAX_INDEXED } from '../png.js';

/** A PNG of exactly these pixels, indexed unless they have too many colours. */
export function encodePixels(pixels: Int32Array, width: number): Promise<Buffer> {
  const indices = new Map<Rgba, number>();
  for (let i = 0; i < pixels.length && indices.size <= MAX_INDEXED; i++) {
    if ((i === 0 || pixels[i] !== pixels[i - 1]) && !indices.has(pixels[i])) indices.set(pixels[i], indices.size);
  }
  const colors = indices.size <= MAX_INDEXED ? [...indices.keys()] : undefined;
  return encodePng({ width, height: pixels.length / width, colors, isCompact: true }, (top, height, rows) => {
    for (let y = 0; y < height; y++) {
      const row = pixels.subarray((top + y) * width, (top + y + 1) * width);
      if (!colors) {
        rows.set(new Uint8Array(row.buffer, row.byteOffset, row.byteLength), y * (row.byteLength + 1) + 1);
        continue;
      }
      for (let x = 0, at = y * (width + 1) + 1; x < width; x++, at++) {
        rows[at] = x > 0 && row[x] === row[x - 1] ? rows[at - 1] : (indices.get(row[x]) as number);
      }
    }
  });
}
