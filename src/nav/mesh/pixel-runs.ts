import { addChunk, CHUNK_SHIFT, CHUNK_SIZE, type WallPixels } from '../../collision/window.js';
import { withCapacity } from '../../core/arrays.js';
import type { Bounds } from '../../core/shapes.js';
import { lowestBit } from '../../mask/bits.js';
import { POINT_MARGIN } from '../tolerances.js';
import { type Cut, TRAPEZOID } from './trapezoids.js';

/**
 * Cuts a band for a point, whose configuration space is the floor itself: each run of open pixels is a trapezoid.
 * The components are those that the smooth outline gives, but a path here would follow the pixels' stairs.
 */
export function cutPixelRuns(walls: readonly WallPixels[], { left, top, right, bottom }: Bounds): Cut {
  const firstColumn = left >> CHUNK_SHIFT;
  const stride = ((right - 1) >> CHUNK_SHIFT) - firstColumn + 1;
  const words = new Int32Array(stride * CHUNK_SIZE);
  let trapezoids = new Float64Array(0);
  let length = 0;
  for (let y = top; y < bottom; y++) {
    const row = y & (CHUNK_SIZE - 1);
    if (row === 0 || y === top) {
      words.fill(0);
      for (const pixels of walls)
        for (let i = 0; i < stride; i++) addChunk(pixels, firstColumn + i, y >> CHUNK_SHIFT, words, i, stride);
    }
    trapezoids = withCapacity(trapezoids, length + stride * (CHUNK_SIZE / 2) * TRAPEZOID);
    // The row starts and ends with a wall, so the places where it changes come in pairs.
    for (let i = 0, wall = 1, start = 0; i <= stride; i++) {
      const word = i < stride ? words[row * stride + i] : -1;
      for (let changes = word ^ ((word << 1) | wall); changes !== 0; changes &= changes - 1) {
        const x = Math.max(left, Math.min(right, ((firstColumn + i) << CHUNK_SHIFT) + lowestBit(changes)));
        wall ^= 1;
        if (!wall) start = x;
        if (x === start) continue;
        trapezoids[length] = y;
        trapezoids[length + 1] = y + 1;
        trapezoids[length + 2] = trapezoids[length + 4] = start + POINT_MARGIN;
        trapezoids[length + 3] = trapezoids[length + 5] = x - POINT_MARGIN;
        length += TRAPEZOID;
      }
    }
  }
  const layers = new Int32Array(length / TRAPEZOID);
  return { trapezoids: trapezoids.subarray(0, length), byTop: layers.map((_, i) => i), layers, seams: [] };
}
