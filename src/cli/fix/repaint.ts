import { throwErrors } from '../../core/errors.js';
import type { Point } from '../../core/shapes.js';
import { withPlainFloor } from '../../mask/classify/floor.js';
import { colorAt, type Raster } from '../../mask/classify/raster.js';
import { classifyMask } from '../../mask/create-mask.js';
import type { Grid } from '../../mask/grid.js';
import { colorDistance, type Rgba, TRANSPARENT } from '../../palette/color.js';
import type { CompiledPalette, Swatch } from '../../palette/compile.js';
import type { Palette } from '../../palette/palette.js';

export interface Repainted {
  grid: Grid;
  pixels: Int32Array;
  /** Whether the surface marked `other` is painted in more than one colour. Its pixels are then all kept. */
  hasArt: boolean;
}

/** How far a blended pixel looks for the colours that it was blended from. */
const REACH = 2;

export function colorsOf(raster: Raster): Int32Array {
  const { width, height } = raster;
  const colors = new Int32Array(width * height);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) colors[y * width + x] = colorAt(raster, x, y);
  return colors;
}

/** Gives each pixel an exact colour of its surface. One that has such a colour keeps it, and so does art. */
export function repaint(raster: Raster, given: Palette | undefined, file: string): Repainted {
  const { width, height } = raster;
  const isBlend = new Uint8Array(width * height);
  const { mask, palette, findings } = classifyMask(raster, {
    palette: given,
    file,
    onAbsorbed(x, y, _surface, isStray) {
      isBlend[y * width + x] = Number(!isStray);
    },
  });
  throwErrors(findings);
  const { grid } = mask;
  const pixels = colorsOf(raster);
  const unlisted = unlistedColors(raster, grid, palette, isBlend);
  const hasArt = unlisted.length > 1;
  const swatches = [...palette.swatches, ...unlisted.map((color) => ({ color, surface: palette.other, tolerance: 0 }))];
  const bySurface = palette.surfaces.map((_, index) => swatches.filter(({ surface }) => surface === index));
  const owners = new Map(swatches.map(({ color, surface }) => [color, surface]));

  // The nearest colour alone would put a fringe of a third material between two others.
  const choose = (x: number, y: number, own: Swatch[]): Rgba => {
    const color = colorAt(raster, x, y);
    const close = matching(own, color);
    if (close.length > 0) return nearest(close, color);
    const around = pointsAround(x, y, grid).flatMap((point) => matching(own, colorAt(raster, point.x, point.y)));
    return nearest(around.length > 0 ? around : own, color);
  };
  let [last, owner] = [TRANSPARENT, owners.get(TRANSPARENT)];
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      if (pixels[at] !== last) [last, owner] = [pixels[at], owners.get(pixels[at])];
      const surface = grid.inside(x, y);
      const own = bySurface[surface];
      if (surface === owner || own.length === 0 || (hasArt && surface === palette.other)) continue;
      pixels[at] = own.length === 1 ? own[0].color : choose(x, y, own);
    }
  }
  return { grid, pixels, hasArt };
}

/** Up to two of the colours that belong to a surface only because it is marked `other`. Soft edges do not count. */
function unlistedColors(raster: Raster, grid: Grid, palette: CompiledPalette, isBlend: Uint8Array): Rgba[] {
  const { other, swatches } = palette;
  if (!other) return [];
  // The wide tolerance that a lossy file's floor is read with could hide faint art.
  const floor = withPlainFloor({ ...raster, lossy: false }, palette).swatches.slice(swatches.length);
  const listed = swatches.filter(({ surface }) => surface === other);
  const isEdge = ({ x, y }: Point): boolean => isBlend[y * grid.width + x] > 0 || grid.inside(x, y) !== other;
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
      // Nearly the floor's colour is the tail of a soft edge beside one, and a faint texture anywhere else.
      const isTail = matching(floor, color).length > 0 && pointsAround(x, y, grid).some(isEdge);
      if (!isTail && found.push(color) > 1) return found;
    }
  }
  return found;
}

function pointsAround(x: number, y: number, { width, height }: Grid): Point[] {
  const points: Point[] = [];
  for (let j = Math.max(0, y - REACH); j <= Math.min(height - 1, y + REACH); j++) {
    for (let i = Math.max(0, x - REACH); i <= Math.min(width - 1, x + REACH); i++) points.push({ x: i, y: j });
  }
  return points;
}

function matching(swatches: Swatch[], color: Rgba): Swatch[] {
  return swatches.filter((swatch) => colorDistance(color, swatch.color) <= swatch.tolerance);
}

function nearest(swatches: Swatch[], color: Rgba): Rgba {
  return swatches.reduce((a, b) => (colorDistance(color, b.color) < colorDistance(color, a.color) ? b : a)).color;
}
