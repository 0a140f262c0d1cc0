import { invalidArgument, MaskmapError } from '../core/errors.js';
import { checkSize, MAX_SURFACES } from '../core/limits.js';
import { OUTSIDE, type Surface } from '../palette/surface.js';
import { createSurfaceTable } from '../palette/table.js';
import { type EncodingOptions, hashBase, KEEP, MAGIC, TILE_SIZE, VERSION } from './codec/format.js';
import { Reader, type TileVisitor } from './codec/reader.js';
import { BLOCK_AREA, BLOCK_MASK, BLOCK_SHIFT, BLOCK_SIZE, indexInBlock, MIXED } from './grid.js';
import { GridBuilder } from './grid-builder.js';
import { checkMask, Mask } from './mask.js';
import { withDoorsShut } from './shut-doors.js';

/** Blocks along a tile's side. */
const ACROSS = TILE_SIZE / BLOCK_SIZE;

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
  let missing = builder.columns * builder.rows;
  readBlocks(reader, builder, surfaces.length, (column, row, uniform, pixels) => {
    if (uniform === MIXED) builder.setBlock(column, row, pixels);
    else builder.setUniform(column, row, uniform);
    // By now the part beyond the map's edge has been padded.
    if (uniform !== MIXED || !pixels.includes(OUTSIDE)) missing--;
  });
  return missing > 0 ? reader.fail() : new Mask(builder.finish(), palette, scale);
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

/** Visits each block on the map that is not all `KEEP`. */
function readBlocks(
  reader: Reader,
  { width, height }: { width: number; height: number },
  surfaceCount: number,
  visit: BlockVisitor,
): void {
  const blocks = Array.from({ length: ACROSS * ACROSS }, () => new Uint8Array(BLOCK_AREA));
  // A block's pixels are written only once it turns out to have a second value.
  const [firsts, isMixed] = [new Uint8Array(blocks.length), new Uint8Array(blocks.length)];
  const fill: TileVisitor = (value, left, top, right, bottom) => {
    for (let y = top; y < bottom; y = (y | BLOCK_MASK) + 1) {
      for (let x = left; x < right; x = (x | BLOCK_MASK) + 1) {
        const block = (y >> BLOCK_SHIFT) * ACROSS + (x >> BLOCK_SHIFT);
        const start = indexInBlock(x, y);
        if (start === 0) firsts[block] = value;
        if (firsts[block] === value) continue;
        const pixels = blocks[block];
        if (!isMixed[block]) pixels.fill(firsts[block]);
        isMixed[block] = 1;
        const count = Math.min(right, (x | BLOCK_MASK) + 1) - x;
        const end = start + (Math.min(bottom, (y | BLOCK_MASK) + 1) - y) * BLOCK_SIZE;
        for (let at = start; at < end; at += BLOCK_SIZE) for (let i = 0; i < count; i++) pixels[at + i] = value;
      }
    }
  };
  for (let top = 0; top < height; top += TILE_SIZE) {
    for (let left = 0; left < width; left += TILE_SIZE) {
      if (!reader.bits(1)) continue;
      isMixed.fill(0);
      reader.tile(surfaceCount, fill);
      for (let block = 0; block < blocks.length; block++) {
        const x = left + (block % ACROSS) * BLOCK_SIZE;
        const y = top + Math.floor(block / ACROSS) * BLOCK_SIZE;
        const uniform = isMixed[block] ? MIXED : firsts[block];
        if (x < width && y < height && uniform !== KEEP)
          visit(x >> BLOCK_SHIFT, y >> BLOCK_SHIFT, uniform, blocks[block]);
      }
    }
  }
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
