import { SOFT } from '../../classify/flaws.js';
import { withPlainFloor } from '../../classify/floor.js';
import { colorAt, type Raster } from '../../classify/raster.js';
import type { Point } from '../../core/shapes.js';
import { BLOCK_SHIFT, type Grid } from '../../mask/grid.js';
import { colorDistance, type Rgba } from '../../palette/color.js';
import { type CompiledPalette, type Swatch, TIGHT_TOLERANCE } from '../../palette/compile.js';

/** How far a blended pixel lies from the colours that it was blended from. */
const RADIUS = 2;

/** Up to two of the colours that belong to a surface only because it is marked `other`. Soft edges do not count. */
export function unlistedColors(raster: Raster, grid: Grid, palette: CompiledPalette, flaws: Grid): Rgba[] {
  const { other, swatches } = palette;
  if (!other) return [];
  const floor = withPlainFloor(raster, palette).swatches.slice(swatches.length);
  const listed = swatches.filter(({ surface }) => surface === other);
  const isEdge = ({ x, y }: Point): boolean => flaws.inside(x, y) === SOFT || grid.inside(x, y) !== other;
  // Nearly the floor's colour is noise beside an edge, and a faint texture anywhere else. A lossy file rings further.
  const isNoise = (x: number, y: number, color: Rgba): boolean =>
    raster.lossy
      ? colorDistance(color, floor[0].color) <= TIGHT_TOLERANCE || !isDeepIn(other, x, y, grid)
      : pointsAround(x, y, grid).some(isEdge);
  const found = floor.map(({ color }) => color);
  let accepted: Rgba | undefined;
  for (let y = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++) {
      const color = colorAt(raster, x, y);
      if (color === accepted || isEdge({ x, y })) continue;
      if (color === found[0] || matching(listed, color).length > 0) {
        accepted = color;
        continue;
      }
      const isTail = matching(floor, color).length > 0 && isNoise(x, y, color);
      if (!isTail && found.push(color) > 1) return found;
    }
  }
  return found;
}

/** Whether the pixel's block and the eight around it hold only this surface. */
function isDeepIn(surface: number, x: number, y: number, grid: Grid): boolean {
  const [column, row] = [x >> BLOCK_SHIFT, y >> BLOCK_SHIFT];
  for (let j = Math.max(0, row - 1); j <= Math.min(grid.rows - 1, row + 1); j++) {
    for (let i = Math.max(0, column - 1); i <= Math.min(grid.columns - 1, column + 1); i++) {
      if (grid.uniformAt(i, j) !== surface) return false;
    }
  }
  return true;
}

export function pointsAround(x: number, y: number, { width, height }: Grid): Point[] {
  const points: Point[] = [];
  for (let j = Math.max(0, y - RADIUS); j <= Math.min(height - 1, y + RADIUS); j++) {
    for (let i = Math.max(0, x - RADIUS); i <= Math.min(width - 1, x + RADIUS); i++) points.push({ x: i, y: j });
  }
  return points;
}

export function matching(swatches: Swatch[], color: Rgba): Swatch[] {
  return swatches.filter((swatch) => colorDistance(color, swatch.color) <= swatch.tolerance);
}
