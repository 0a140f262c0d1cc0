import { invalidArgument } from '../core/errors.js';
import { checkSize, MAX_SURFACES } from '../core/limits.js';
import type { Surface } from '../palette/surface.js';
import { pixelsOfBlock, rewriteBlock } from './blocks.js';
import { type EncodingOptions, HEADER_BITS, hashBase, KEEP, MAGIC, VERSION } from './codec/format.js';
import { checkedReader, type Reader } from './codec/reader.js';
import { type Identity, readTiles, readWhole, refuse, refuseDamaged } from './codec/unpack.js';
import { BLOCK_AREA, Grid } from './grid.js';
import { checkMask, type Mask } from './mask.js';
import { withDoorsShut } from './shut-doors.js';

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
  const reader = checkedReader(data, refuseDamaged);
  reader.bits(HEADER_BITS);
  return data[5] ? readChanges(reader, options?.base) : readWhole(reader, readIdentity(reader));
}

function readIdentity(reader: Reader): Identity {
  const header = reader.json();
  const [width, height, scale, surfaces] = Array.isArray(header) ? header : [];
  const isSized = [width, height].every((side) => Number.isInteger(side) && side > 0);
  if (!(isSized && Array.isArray(surfaces) && surfaces.every(isSurface))) reader.fail();
  checkSize('The encoded mask', width, height, scale);
  if (surfaces.length + surfaces.filter(({ kind }) => kind === 'door').length > MAX_SURFACES + 1) reader.fail();
  return [width, height, scale, surfaces];
}

function readChanges<Name extends string>(reader: Reader, given?: Mask<Name>): Mask<Name> {
  if (given === undefined) refuse('hold only what differs from a base. Pass it as { base }', 'base-mismatch');
  checkMask(given, 'base');
  const base = withDoorsShut(given);
  if (reader.word() !== hashBase(base)) {
    refuse('were made with another base, or this one has been painted since', 'base-mismatch');
  }
  const { width, height, surfaceCount } = base.grid;
  const changes = new Grid(width, height, surfaceCount);
  readTiles(reader, changes, base.surfaces.length);
  const mask = base.clone();
  for (let block = 0; block < changes.table.length; block++) {
    if (changes.table[block] === KEEP * BLOCK_AREA) continue;
    const [pixels, old] = [pixelsOfBlock(changes, block).slice(), pixelsOfBlock(base.grid, block)];
    for (let i = 0; i < BLOCK_AREA; i++) pixels[i] ||= old[i];
    rewriteBlock(mask, block, pixels);
  }
  return mask;
}

function isSurface(surface: Surface | null): boolean {
  const isTexts = (list: unknown): boolean => Array.isArray(list) && list.every((item) => typeof item === 'string');
  if (!surface) return false;
  const { name, kind, color, blocks, affects, speed } = surface;
  return [[name, kind, color ?? ''], blocks, affects].every(isTexts) && Number.isFinite(speed) && speed > 0;
}
