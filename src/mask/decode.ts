import { invalidArgument, MaskmapError } from '../core/errors.js';
import { checkSize, MAX_SURFACES } from '../core/limits.js';
import type { Surface } from '../palette/surface.js';
import { createSurfaceTable } from '../palette/table.js';
import { type EncodingOptions, hashBase, KEEP, MAGIC, TILE_SIZE, VERSION } from './codec/format.js';
import { Reader } from './codec/reader.js';
import { TileBlocks } from './codec/tile-blocks.js';
import { BLOCK_AREA, BLOCK_SHIFT, BLOCK_SIZE, MIXED } from './grid.js';
import { GridBuilder } from './grid-builder.js';
import { checkMask, Mask } from './mask.js';
import { withDoorsShut } from './shut-doors.js';

/** Takes a block's place, and its one value or else `MIXED` and its pixels. */
type BlockVisitor = (column: number, row: number, uniform: number, pixels: Uint8Array) => void;

/** The mask that `encodeMask` was given. Bytes that were made with a `base` need the same one. */
export function decodeMask<Name extends string = string>(
  bytes: Uint8Array | ArrayBuffer,
  options?: EncodingOptions<Name>,
): Mask<Name> {
  const data = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
  if (data?.BYTES_PER_ELEMENT !== 1) throw invalidArgument('bytes', bytes, 'the Uint8Array that encodeMask gave');
  if (((data[0] << 24) | (data[1] << 16) | (data[2] << 8) | data[3]) !== MAGIC) {
    refuse('are not from encodeMask. For an image, use loadMask');
  }
  if (data[4] > VERSION) refuse(`are in format ${data[4]}, and this maskmap reads format ${VERSION}`);
  const reader = new Reader(data, () => refuse('are damaged or cut short'));
  reader.word();
  reader.bits(8);
  return reader.bits(8) ? readChanges(reader, options?.base) : readWhole(reader);
}

function readWhole<Name extends string>(reader: Reader): Mask<Name> {
  const header = reader.json();
  const [width, height, scale, surfaces] = Array.isArray(header) ? header : [];
  const isSized = [width, height].every((side) => Number.isInteger(side) && side > 0);
  if (!(isSized && Array.isArray(surfaces) && surfaces.every(isSurface))) reader.fail();
  checkSize('The encoded mask', width, height, scale);
  if (surfaces.length + surfaces.filter(({ kind }) => kind === 'door').length > MAX_SURFACES + 1) reader.fail();
  const palette = createSurfaceTable(surfaces);
  const builder = new GridBuilder(width, height, palette.surfaces.length);
  const isWhole = readBlocks(reader, builder, surfaces.length, (column, row, uniform, pixels) => {
    if (uniform === MIXED) builder.setBlock(column, row, pixels);
    else builder.setUniform(column, row, uniform);
  });
  return isWhole ? new Mask(builder.finish(), palette, scale) : reader.fail();
}

function readChanges<Name extends string>(reader: Reader, given?: Mask<Name>): Mask<Name> {
  if (given === undefined) refuse('hold only what differs from a base. Pass it as { base }', 'base-mismatch');
  checkMask(given, 'base');
  const base = withDoorsShut(given);
  if (reader.word() !== hashBase(base)) {
    refuse('were made with another base, or this one has been painted since', 'base-mismatch');
  }
  const mask = base.clone();
  readBlocks(reader, base.grid, base.surfaces.length, (column, row, uniform, pixels) => {
    if (uniform !== MIXED) pixels.fill(uniform);
    const old = base.grid.readBlock(column, row);
    for (let i = 0; i < BLOCK_AREA; i++) pixels[i] ||= old[i];
    mask.editableGrid().replaceBlock(column, row, pixels);
  });
  return mask;
}

/** Visits each block on the map that is not all `KEEP`. False if any pixel on the map is `KEEP`. */
function readBlocks(
  reader: Reader,
  { width, height }: { width: number; height: number },
  surfaceCount: number,
  visit: BlockVisitor,
): boolean {
  const tile = new TileBlocks();
  let isWhole = true;
  for (let top = 0; top < height; top += TILE_SIZE) {
    for (let left = 0; left < width; left += TILE_SIZE) {
      if (!reader.bits(1)) {
        isWhole = false;
        continue;
      }
      tile.read(reader, surfaceCount, width - left, height - top);
      isWhole &&= !tile.keepsAny;
      for (let y = 0; y < TILE_SIZE && top + y < height; y += BLOCK_SIZE) {
        for (let x = 0; x < TILE_SIZE && left + x < width; x += BLOCK_SIZE) {
          const uniform = tile.uniformAt(x, y);
          if (uniform !== KEEP)
            visit((left + x) >> BLOCK_SHIFT, (top + y) >> BLOCK_SHIFT, uniform, tile.pixelsAt(x, y));
        }
      }
    }
  }
  return isWhole;
}

function isSurface(surface: Surface | null): boolean {
  const isTexts = (list: unknown): boolean => Array.isArray(list) && list.every((item) => typeof item === 'string');
  if (!surface) return false;
  const { name, kind, color, blocks, affects, speed } = surface;
  return [[name, kind, color ?? ''], blocks, affects].every(isTexts) && Number.isFinite(speed) && speed > 0;
}

function refuse(problem: string, code = 'invalid-encoding'): never {
  throw new MaskmapError(code, `The mask's bytes ${problem}.`);
}
