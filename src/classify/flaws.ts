import { BLOCK_AREA, Grid } from '../mask/grid.js';
import { MATCHED, ODD } from './labels.js';
import { NOWHERE, type Sheet } from './sheet.js';

// How far a pixel's colour is from what it is read as, from the least to the most.
export const CLEAN = 0;
export const SOFT = 1;
export const STRAY = 2;
export const UNKNOWN = 3;

/** A grid of those four. In a picture, which is no mask at all, whatever is off the palette is unknown. */
export function findFlaws(sheet: Sheet, hasUnknown: boolean, isPicture: boolean): Grid {
  const { labels, raster, soft } = sheet;
  if (soft.size === 0 && !hasUnknown) return new Grid(raster.width, raster.height, UNKNOWN + 1);
  const flaws = sheet.guesses.fill(CLEAN);
  for (let slot = NOWHERE; hasUnknown && slot < sheet.firstOwnSlot; slot += 2 * BLOCK_AREA) flaws[slot] = UNKNOWN;
  sheet.scan(soft, MATCHED, 0, (_x, _y, slot) => {
    flaws[slot] = isPicture ? UNKNOWN : labels[slot] & ODD ? STRAY : SOFT;
  });
  // The pixels of an unknown patch were given the flag that their colour does not earn.
  if (hasUnknown) {
    sheet.scan(soft, MATCHED, MATCHED, (x, y, slot) => {
      if (!(sheet.labelOf(sheet.colorAt(x, y)) & MATCHED)) flaws[slot] = UNKNOWN;
    });
  }
  return sheet.toGrid(flaws, UNKNOWN + 1);
}
