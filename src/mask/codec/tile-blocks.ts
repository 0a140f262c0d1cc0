import { BLOCK_AREA, BLOCK_MASK, BLOCK_SHIFT, BLOCK_SIZE, indexInBlock, MIXED } from '../grid.js';
import { KEEP, TILE_SIZE } from './format.js';
import type { Reader, TileVisitor } from './reader.js';

// Constants of this module's own, which V8 folds.
const SHIFT = BLOCK_SHIFT;
const MASK = BLOCK_MASK;
const SIZE = BLOCK_SIZE;
/** Blocks along a tile's side. */
const ACROSS = TILE_SIZE / BLOCK_SIZE;

/** One tile at a time, cut into a grid's blocks. Places are in the tile's own pixels. */
export class TileBlocks {
  /** Whether any of its pixels on the map is `KEEP`. */
  keepsAny = false;
  /** How far the map reaches from the tile's corner. */
  private width = 0;
  private height = 0;
  /** A block's pixels are written only once it turns out to have a second value. */
  private readonly blocks = Array.from({ length: ACROSS * ACROSS }, () => new Uint8Array(BLOCK_AREA));
  private readonly firsts = new Uint8Array(ACROSS * ACROSS);
  private readonly isMixed = new Uint8Array(ACROSS * ACROSS);

  read(reader: Reader, limit: number, width: number, height: number): void {
    this.width = width;
    this.height = height;
    this.keepsAny = false;
    this.isMixed.fill(0);
    reader.tile(limit, this.fill);
  }

  /** The one value of the block at a place, or `MIXED`. */
  uniformAt(x: number, y: number): number {
    return this.isMixed[blockAt(x, y)] ? MIXED : this.firsts[blockAt(x, y)];
  }

  /** The pixels of a `MIXED` block. For any other, they are spare. */
  pixelsAt(x: number, y: number): Uint8Array {
    return this.blocks[blockAt(x, y)];
  }

  private readonly fill: TileVisitor = (value, left, top, right, bottom) => {
    const { firsts, isMixed } = this;
    if (value === KEEP && left < this.width && top < Math.min(bottom, this.height)) this.keepsAny = true;
    for (let y = top; y < bottom; y = (y | MASK) + 1) {
      for (let x = left; x < right; x = (x | MASK) + 1) {
        const block = blockAt(x, y);
        if (((x | y) & MASK) === 0) firsts[block] = value;
        if (firsts[block] === value) continue;
        const pixels = this.blocks[block];
        if (!isMixed[block]) pixels.fill(firsts[block]);
        isMixed[block] = 1;
        const count = Math.min(right, (x | MASK) + 1) - x;
        const start = indexInBlock(x, y);
        const end = start + (Math.min(bottom, (y | MASK) + 1) - y) * SIZE;
        for (let at = start; at < end; at += SIZE) for (let i = 0; i < count; i++) pixels[at + i] = value;
      }
    }
  };
}

function blockAt(x: number, y: number): number {
  return (y >> SHIFT) * ACROSS + (x >> SHIFT);
}
