import { placeOfBlock, rewriteBlock } from './blocks.js';
import { MIXED } from './grid.js';
import type { Mask } from './mask.js';

/** The mask itself or, if it has an open door, a clone with none. */
export function withDoorsShut<Name extends string>(mask: Mask<Name>): Mask<Name> {
  const { grid, palette, surfaces } = mask;
  let result = mask;
  for (let block = 0; block < grid.table.length && grid.surfaceCount > surfaces.length; block++) {
    const [column, row] = placeOfBlock(grid, block);
    const uniform = grid.uniformAt(column, row);
    // Only opening a door writes twins, and a mixed block that has been written to lies in `painted`.
    if (uniform === MIXED ? grid.table[block] >= 0 : uniform < surfaces.length) continue;
    const pixels = grid.readBlock(column, row);
    if (pixels.every((surface) => surface < surfaces.length)) continue;
    if (result === mask) result = mask.clone();
    const shut = pixels.map((surface) => palette.whenShut[surface]);
    rewriteBlock(result, block, shut);
  }
  return result;
}
