import { BLOCK_AREA, type Grid } from '../mask/grid.js';
import { GridBuilder } from '../mask/grid-builder.js';
import type { CompiledPalette } from '../palette/compile.js';
import { resolveBlends } from './blends.js';
import { claimDeliberateColors } from './deliberate.js';
import { doubtBlends, findMixable, hasRinging } from './doubt.js';
import { withPlainFloor } from './floor.js';
import { dissolveIslands } from './islands.js';
import { EXACT, MATCHED, ODD } from './labels.js';
import type { Raster } from './raster.js';
import { Sheet } from './sheet.js';
import { settleOddPixels } from './specks.js';
import { type UnknownColor, UnknownColors } from './unknown.js';

/** Told of each off-palette pixel that the second colour rule gave to a surface. */
export type OnAbsorbed = (x: number, y: number, surface: number, isStray: boolean) => void;

/** Applies the three colour rules. Unknown colours come most frequent first, and are read as the nearest surface. */
export function classify(
  raster: Raster,
  palette: CompiledPalette,
  scale: number,
  onAbsorbed?: OnAbsorbed,
): [Grid, UnknownColor[]] {
  const unknown = new UnknownColors(raster);
  const sheet = new Sheet(raster, withPlainFloor(raster, palette), unknown);
  const { labels, verdicts, starts, columns } = sheet;
  if (sheet.soft.size > 0) {
    const isMixable = findMixable(sheet.palette.swatches);
    const lossy = raster.lossy || (!palette.other && hasRinging(sheet, isMixable));
    doubtBlends(
      sheet,
      isMixable.map((isAtRisk) => isAtRisk || lossy),
      lossy,
    );
    const { odd, vague, isBlurred, isPicture } = resolveBlends(sheet, lossy);
    settleOddPixels(sheet, odd, unknown, isBlurred);
    if (isPicture) {
      unknown.list(odd.x(odd.size - 1), odd.y(odd.size - 1));
      sheet.scan(sheet.soft, MATCHED, 0, (x, y) => unknown.count(x, y, 1));
    }
    if (!isPicture && !lossy) claimDeliberateColors(sheet, unknown, scale);
    if (unknown.colors.size === 0) dissolveIslands(sheet, [vague, odd]);
  }
  if (onAbsorbed)
    sheet.scan(sheet.soft, MATCHED | EXACT, 0, (x, y, cell) =>
      onAbsorbed(x, y, verdicts[cell], !!(labels[cell] & ODD)),
    );

  const builder = new GridBuilder(raster.width, raster.height, palette.surfaces.length);
  for (let block = 0; block < starts.length; block++) {
    const [column, row, start] = [block % columns, (block / columns) | 0, starts[block]];
    if (start < sheet.firstOwnCell) builder.setUniform(column, row, verdicts[start]);
    else builder.setBlock(column, row, verdicts.subarray(start, start + BLOCK_AREA));
  }
  return [builder.finish(), [...unknown.colors.values()].sort((a, b) => b.count - a.count)];
}
