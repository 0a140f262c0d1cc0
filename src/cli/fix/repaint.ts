import { type ClassifyOptions, classifyMask } from '../../classify/create-mask.js';
import { colorAt, colorsOf, type Raster } from '../../classify/raster.js';
import { throwErrors } from '../../core/errors.js';
import type { Mask } from '../../mask/mask.js';
import { nearestInColor, type Rgba, TRANSPARENT } from '../../palette/color.js';
import type { Swatch } from '../../palette/compile.js';
import { matching, pointsAround, unlistedColors } from './other-colors.js';

export interface Repainted {
  mask: Mask;
  pixels: Int32Array;
  /** Whether the surface marked `other` is painted in more than one colour. Its pixels are then all kept. */
  hasArt: boolean;
}

/** Gives each pixel an exact colour of its surface. One that has such a colour keeps it, and so does art. */
export function repaint(raster: Raster, options: ClassifyOptions): Repainted {
  const { width, height } = raster;
  const { mask, grid, palette, findings, findFlaws } = classifyMask(raster, options);
  throwErrors(findings);
  const pixels = colorsOf(raster);
  const unlisted = unlistedColors(raster, grid, palette, findFlaws());
  const hasArt = unlisted.length > 1;
  const swatches = [...palette.swatches, ...unlisted.map((color) => ({ color, surface: palette.other, tolerance: 0 }))];
  const bySurface = palette.surfaces.map((_, index) => swatches.filter(({ surface }) => surface === index));
  const owners = new Map(swatches.map(({ color, surface }) => [color, surface]));

  // The nearest colour alone would put a fringe of a third material between two others.
  const choose = (x: number, y: number, own: Swatch[]): Rgba => {
    const color = colorAt(raster, x, y);
    const close = matching(own, color);
    if (close.length > 0) return nearestInColor(color, close).color;
    const around = pointsAround(x, y, grid).flatMap((point) => matching(own, colorAt(raster, point.x, point.y)));
    return nearestInColor(color, around.length > 0 ? around : own).color;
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
  return { mask, pixels, hasArt };
}
