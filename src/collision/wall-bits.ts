import type { Bounds } from '../core/shapes.js';
import { lowestBit, readBits } from '../mask/bits.js';
import { BLOCK_SHIFT, BLOCK_SIZE, type Grid, type Layer } from '../mask/grid.js';
import type { Mask } from '../mask/mask.js';

// Constants of this module's own, which V8 folds.
const BAND_SHIFT = BLOCK_SHIFT;
const BAND = BLOCK_SIZE;

/**
 * One channel's walls at a bit a pixel, so that a row is searched 32 pixels at a time. It covers the map and a rim of
 * one pixel. It is read in tiles, one word wide and one band high, when they are first asked for.
 */
export class WallBits implements Layer {
  /** Words to a row. The rim takes a whole word on the left, and a whole band at the top. */
  private readonly stride: number;
  private readonly rows: Int32Array;
  /** By tile, all its rows in one. */
  private readonly bands: Int32Array;
  private readonly isFresh: Uint8Array;

  constructor(
    readonly grid: Grid,
    readonly blockers: Uint8Array,
  ) {
    this.stride = (grid.width >> 5) + 2;
    this.bands = new Int32Array(this.stride * ((grid.height >> BAND_SHIFT) + 2));
    this.rows = new Int32Array(this.bands.length * BAND);
    this.isFresh = new Uint8Array(this.bands.length);
  }

  /** Call it before asking about these pixels. */
  refresh({ left, top, right, bottom }: Bounds): void {
    for (let band = top >> BAND_SHIFT; band <= (bottom - 1) >> BAND_SHIFT; band++) {
      for (let word = left >> 5; word <= (right - 1) >> 5; word++) {
        if (!this.isFresh[(band + 1) * this.stride + word + 1]) this.readTile(word, band);
      }
    }
  }

  /** The first wall in a row from `from` on, or `to` if there is none before that. */
  nextWall(row: number, from: number, to: number): number {
    return search(this.rows, (row + BAND) * this.stride + 1, 0, from, to);
  }

  nextOpen(row: number, from: number, to: number): number {
    return search(this.rows, (row + BAND) * this.stride + 1, -1, from, to);
  }

  /** `nextWall` for all the rows of the band that holds `row` at once. A band is as high as a block. */
  nextWallInBand(row: number, from: number, to: number): number {
    return search(this.bands, ((row >> BAND_SHIFT) + 1) * this.stride + 1, 0, from, to);
  }

  invalidate({ left, top, right, bottom }: Bounds): void {
    for (let band = top >> BAND_SHIFT; band <= (bottom - 1) >> BAND_SHIFT; band++) {
      const start = (band + 1) * this.stride + 1;
      this.isFresh.fill(0, start + (left >> 5), start + ((right - 1) >> 5) + 1);
    }
  }

  /** Reading again what is used costs less than copying it all. */
  fork(grid: Grid): WallBits {
    return new WallBits(grid, this.blockers);
  }

  private readTile(word: number, band: number): void {
    const { rows, stride } = this;
    let union = 0;
    for (let shift = 0; shift < 32; shift += BAND) {
      const bits = readBits(this.grid, word * 32 + shift, band * BAND, this.blockers);
      for (let y = 0, i = (band + 1) * BAND * stride + word + 1; y < BAND; y++, i += stride) {
        rows[i] = (shift && rows[i]) | (bits[y] << shift);
        union |= rows[i];
      }
    }
    this.bands[(band + 1) * stride + word + 1] = union;
    this.isFresh[(band + 1) * stride + word + 1] = 1;
  }
}

export function wallBitsOf({ grid, palette }: Mask, channel: string): WallBits {
  const blockers = palette.blockers(channel);
  return grid.layer(`wall bits: ${channel}`, () => new WallBits(grid, blockers));
}

/** The first bit that differs from `usual` in the row whose column 0 is in word `start`. */
function search(words: Int32Array, start: number, usual: number, from: number, to: number): number {
  if (from >= to) return to;
  let word = start + (from >> 5);
  let bits = (words[word] ^ usual) & (-1 << from);
  for (const last = start + ((to - 1) >> 5); bits === 0; bits = words[word] ^ usual) if (++word > last) return to;
  return Math.min(to, (((word - start) << 5) + lowestBit(bits)) | 0);
}
