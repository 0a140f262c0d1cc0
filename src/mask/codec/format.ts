import { placeOfBlock } from '../blocks.js';
import { BLOCK_AREA, type Grid, MIXED } from '../grid.js';
import type { Mask } from '../mask.js';

// The format is described in docs/terrain.md. Stored bytes depend on every number and hash here.

/** `MMSK` */
export const MAGIC = 0x4d4d534b;
export const VERSION = 1;
/** The magic, the version, and whether it is a difference. */
export const HEADER_BITS = 48;
export const CHECKSUM_SIZE = 4;

export const TILE_SHIFT = 7;
export const TILE_SIZE: number = 1 << TILE_SHIFT;
/** A tile's value for a pixel that it leaves alone. No pixel on a map is `outside`, whose index this is. */
export const KEEP = 0;

/** A row's commonest codes are the shortest. */
export const NEW_RUN = 3;
export const SKIP_RUN = 4;
/** By code, how far a run's end lies from that of the run above it. */
export const SHIFTS: readonly number[] = [0, 1, -1, 0, 0, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 7, -7, 8, -8];
export const MAX_SHIFT = 8;

export interface EncodingOptions<Name extends string = string> {
  /** A mask that both sides have, such as the map before any paint. The bytes hold only what differs from it. */
  base?: Mask<Name>;
}

export function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

export function hashText(text: string): number {
  let hash = 1;
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return hash;
}

export function checksumOf(bytes: Uint8Array, length: number): number {
  let hash = 1;
  for (let i = 0; i < length; i++) hash = mix(hash, bytes[i]);
  return hash;
}

const pixelHashes = new WeakMap<Grid, { revision: number; hash: number }>();

/** @internal What tells one base from another: its size, scale, surface names and pixels. Its doors must be shut. */
export function hashBase({ grid, scale, surfaces }: Mask): number {
  let known = pixelHashes.get(grid);
  if (known?.revision !== grid.revision) {
    known = { revision: grid.revision, hash: 1 };
    for (let block = 0; block < grid.table.length; block++) {
      const [column, row] = placeOfBlock(grid, block);
      const uniform = grid.uniformAt(column, row);
      known.hash = mix(known.hash, uniform === MIXED ? checksumOf(grid.readBlock(column, row), BLOCK_AREA) : uniform);
    }
    pixelHashes.set(grid, known);
  }
  return mix(known.hash, hashText(JSON.stringify([grid.width, grid.height, scale, surfaces.map(({ name }) => name)])));
}
