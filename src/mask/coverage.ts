import type { Surface } from '../palette/surface.js';
import { BLOCK_AREA, BLOCK_SIZE, type Grid, MIXED } from './grid.js';
import type { Mask } from './mask.js';

/** The pixels of each surface in the blocks that hold the rows from `top` up to `bottom`. */
export function countSurfaces(grid: Grid, top = 0, bottom: number = grid.height): Float64Array {
  const counts = new Float64Array(grid.surfaceCount);
  const endRow = Math.min(grid.rows, Math.ceil(bottom / BLOCK_SIZE));
  for (let row = Math.max(0, Math.floor(top / BLOCK_SIZE)); row < endRow; row++) {
    const height = Math.min(BLOCK_SIZE, grid.height - row * BLOCK_SIZE);
    for (let column = 0; column < grid.columns; column++) {
      const width = Math.min(BLOCK_SIZE, grid.width - column * BLOCK_SIZE);
      const uniform = grid.uniformAt(column, row);
      if (uniform !== MIXED) {
        counts[uniform] += width * height;
        continue;
      }
      const pixels = grid.readBlock(column, row);
      // Counted in runs, because each addition to one count would wait for the last.
      let surface = pixels[0];
      let run = 0;
      for (let start = 0; start < height * BLOCK_SIZE; start += BLOCK_SIZE) {
        for (let i = start; i < start + width; i++, run++) {
          if (pixels[i] === surface) continue;
          counts[surface] += run;
          surface = pixels[i];
          run = 0;
        }
      }
      counts[surface] += run;
    }
  }
  return counts;
}

/** The part of the map that lies in uniform blocks of `wanted` surfaces: a lower bound that reads no pixel. */
export function leastCover(grid: Grid, wanted: Uint8Array): number {
  let blocks = 0;
  for (let top = 0; top < grid.height; top += BLOCK_SIZE) {
    for (let left = 0; left < grid.width; left += BLOCK_SIZE) {
      const uniform = grid.uniformFrom(left, top);
      if (uniform !== MIXED) blocks += wanted[uniform];
    }
  }
  return (blocks * BLOCK_AREA) / (grid.width * grid.height);
}

/** The surfaces that a mask holds, each with its fraction of the map from 0 to 1, the largest first. */
export function coverageOf(mask: Mask): { surface: Surface; fraction: number }[] {
  const { grid, surfaces } = mask;
  const counts = countSurfaces(grid);
  return surfaces
    .map((surface, index) => ({ surface, fraction: counts[index] / (grid.width * grid.height) }))
    .filter(({ fraction }) => fraction > 0)
    .sort((a, b) => b.fraction - a.fraction);
}

/** The fraction of a map at which a colour may well be the walls. */
export const COMMON = 0.05;
/** Specks, pen dots and dark fringes cover less of a map than this. */
export const TRACE = 0.01;
/** Its real walls cover this many times more. */
const TRACE_RATIO = 20;

/** Whether what blocks is a mere trace beside a colour that may be the real walls. Both are fractions of the map. */
export function isTrace(walls: number, suspect: number): boolean {
  return suspect >= COMMON && walls < Math.min(TRACE, suspect / TRACE_RATIO);
}
