import { OUTSIDE } from '../palette/surface.js';
import { BLOCK_SHIFT, BLOCK_SIZE, type Grid, MIXED } from './grid.js';

const FULL_ROW = (1 << BLOCK_SIZE) - 1;

/** What `readBits` gives for a uniform block, so that callers can skip one without reading its rows. */
export const NO_BITS: Int32Array = /* @__PURE__ */ new Int32Array(BLOCK_SIZE);
const ALL_BITS: Int32Array = /* @__PURE__ */ NO_BITS.map(() => FULL_ROW);
const rows: Int32Array = /* @__PURE__ */ new Int32Array(BLOCK_SIZE);

/**
 * The rows of the block with this top left pixel, on the map or off it. Each pixel is its surface's entry in `flags`,
 * lowest bit leftmost. Valid until the next call; do not change them.
 */
export function readBits(grid: Grid, left: number, top: number, flags: Uint8Array): Int32Array {
  const uniform = grid.uniformFrom(left, top);
  if (uniform !== MIXED) return flags[uniform] ? ALL_BITS : NO_BITS;
  const outside = FULL_ROW * flags[OUTSIDE];
  const onMap = (1 << Math.min(BLOCK_SIZE, grid.width - left)) - 1;
  const height = Math.min(BLOCK_SIZE, grid.height - top);
  const offset = grid.table[(top >> BLOCK_SHIFT) * grid.columns + (left >> BLOCK_SHIFT)];
  const pool = offset >= 0 ? grid.base : grid.painted;
  for (let y = 0, i = offset >= 0 ? offset : ~offset; y < height; y++, i += BLOCK_SIZE) {
    let bits = 0;
    for (let x = 0; x < BLOCK_SIZE; x += 4) {
      const pair = flags[pool[i + x]] | (flags[pool[i + x + 1]] << 1);
      bits |= (pair | (flags[pool[i + x + 2]] << 2) | (flags[pool[i + x + 3]] << 3)) << x;
    }
    rows[y] = (bits & onMap) | (outside & ~onMap);
  }
  for (let y = height; y < BLOCK_SIZE; y++) rows[y] = outside;
  return rows;
}

export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
