import type { Grid } from '../mask/grid.js';
import type { CompiledPalette } from '../palette/compile.js';
import { resolveBlends } from './blends.js';
import { claimDeliberateColors } from './deliberate.js';
import { doubtBlends, findMixable, hasRinging } from './doubt.js';
import { findFlaws } from './flaws.js';
import { withPlainFloor } from './floor.js';
import { dissolveIslands } from './islands.js';
import { MATCHED } from './labels.js';
import type { Raster } from './raster.js';
import { Sheet } from './sheet.js';
import { settleOddPixels } from './specks.js';
import { type UnknownColor, UnknownColors } from './unknown.js';

export interface Classification {
  grid: Grid;
  /** In mask pixels, most frequent first. Each is read as the nearest surface. */
  unknownColors: UnknownColor[];
  /** For each pixel, whether it is `CLEAN`, `SOFT`, `STRAY` or `UNKNOWN`. */
  findFlaws(): Grid;
}

/** Applies the three colour rules. */
export function classify(raster: Raster, palette: CompiledPalette, scale: number): Classification {
  const unknown = new UnknownColors(raster);
  const sheet = new Sheet(raster, withPlainFloor(raster, palette), unknown);
  let isPicture = false;
  if (sheet.soft.size > 0) {
    const isMixable = findMixable(sheet.palette.swatches);
    const lossy = raster.lossy || (!palette.other && hasRinging(sheet, isMixable));
    doubtBlends(sheet, lossy ? isMixable.fill(true) : isMixable, lossy);
    const { odd, vague, isBlurred, hasGivenUp } = resolveBlends(sheet, lossy);
    isPicture = hasGivenUp;
    settleOddPixels(sheet, odd, unknown, isBlurred);
    if (isPicture) {
      unknown.list(odd.x(odd.size - 1), odd.y(odd.size - 1));
      sheet.scan(sheet.soft, MATCHED, 0, (x, y) => unknown.count(x, y, 1));
    }
    if (!isPicture && !lossy) claimDeliberateColors(sheet, unknown, scale);
    if (unknown.colors.size === 0) dissolveIslands(sheet, [vague, odd]);
  }
  return {
    grid: sheet.toGrid(sheet.verdicts, palette.surfaces.length),
    unknownColors: [...unknown.colors.values()].sort((a, b) => b.count - a.count),
    findFlaws: () => findFlaws(sheet, unknown.colors.size > 0, isPicture),
  };
}
