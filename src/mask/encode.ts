import { MaskmapError } from '../core/errors.js';
import { type EncodingOptions, hashBase, MAGIC, TILE_SIZE, VERSION } from './codec/format.js';
import { compareTile, createTileValues, Writer } from './codec/writer.js';
import { checkMask, type Mask } from './mask.js';
import { withDoorsShut } from './shut-doors.js';

/** A mask as bytes for `decodeMask`: its pixels, scale and palette or, with `base`, only the pixels that differ. */
export function encodeMask(mask: Mask, options?: EncodingOptions): Uint8Array {
  checkMask(mask);
  const { grid } = withDoorsShut(mask);
  const base = options?.base === undefined ? undefined : checkedBase(options.base, mask);
  const writer = new Writer();
  writer.word(MAGIC);
  writer.bits(VERSION, 8);
  writer.bits(base ? 1 : 0, 8);
  if (base) writer.word(hashBase(base));
  else writer.json([grid.width, grid.height, mask.scale, mask.surfaces]);
  const values = createTileValues();
  for (let row = 0; row * TILE_SIZE < grid.height; row++) {
    for (let column = 0; column * TILE_SIZE < grid.width; column++) {
      const differs = compareTile(grid, base?.grid, column, row, values);
      writer.bits(differs ? 1 : 0, 1);
      if (differs) writer.tile(values);
    }
  }
  return writer.finish();
}

function checkedBase(base: Mask, mask: Mask): Mask {
  checkMask(base, 'base');
  const describe = ({ grid, scale }: Mask): string => `${grid.width}×${grid.height} px at scale ${scale}`;
  const namesOf = ({ surfaces }: Mask): string => JSON.stringify(surfaces.map(({ name }) => name));
  if (describe(base) !== describe(mask)) refuse(`is ${describe(base)}, and the mask is ${describe(mask)}`);
  if (namesOf(base) !== namesOf(mask)) refuse("has other surfaces than the mask's");
  return withDoorsShut(base);
}

function refuse(problem: string): never {
  throw new MaskmapError('base-mismatch', `The base ${problem}. Pass the mask as it was before it was painted.`);
}
