import { CHECKSUM_SIZE, checksumOf, KEEP, NEW_RUN, SHIFTS, SKIP_RUN, TILE_SIZE } from './format.js';

/** Takes a rectangle of one value, in a tile's own pixels. */
export type TileVisitor = (value: number, left: number, top: number, right: number, bottom: number) => void;

/** The most bits that one look at four bytes is sure to hold. */
const MAX_BITS = 24;

/** The end and value of each run, for two rows in turn. */
const rows: Int32Array = /* @__PURE__ */ new Int32Array(4 * TILE_SIZE);

/** A reader of bytes from elsewhere, which calls `fail` at once if their checksum is wrong. */
export function checkedReader(bytes: Uint8Array, fail: () => never): Reader {
  const length = bytes.length - CHECKSUM_SIZE;
  const isSound =
    length >= 0 && new DataView(bytes.buffer).getInt32(bytes.byteOffset + length) === checksumOf(bytes, length);
  return isSound ? new Reader(bytes, fail) : fail();
}

/** Reads what `Writer` wrote, and calls `fail` on anything else. */
export class Reader {
  private readonly view: DataView;
  /** In bits. */
  private readonly end: number;
  private position = 0;

  constructor(
    bytes: Uint8Array,
    readonly fail: () => never,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.end = (bytes.length - CHECKSUM_SIZE) * 8;
  }

  bits(count: number): number {
    const value = this.peek() >>> (32 - count);
    this.position += count;
    if (this.position > this.end) this.fail();
    return value;
  }

  word(): number {
    return (this.bits(16) << 16) | this.bits(16);
  }

  /** A whole number below `limit`, in the exponential Golomb code. */
  number(limit = Infinity): number {
    const zeros = Math.clz32(this.peek());
    this.position += zeros;
    if (zeros >= MAX_BITS || this.position > this.end) this.fail();
    const value = this.bits(zeros + 1) - 1;
    return value < limit ? value : this.fail();
  }

  json(): unknown {
    let text = '';
    for (let left = this.word(); left > 0; left--) text += String.fromCharCode(this.bits(this.bits(1) ? 16 : 7));
    try {
      return JSON.parse(text);
    } catch {
      return this.fail();
    }
  }

  /** Visits all of a tile, in reading order. Its values are below `limit`. */
  tile(limit: number, visit: TileVisitor): void {
    let row = 0;
    let rowEnd = 2;
    rows[0] = TILE_SIZE;
    rows[1] = KEEP;
    let top = this.number(TILE_SIZE + 1);
    visit(KEEP, 0, 0, TILE_SIZE, top);
    while (top < TILE_SIZE) {
      let above = row;
      const aboveEnd = rowEnd;
      row = 2 * TILE_SIZE - row;
      rowEnd = row;
      for (let x = 0; x < TILE_SIZE; ) {
        const code = this.number(SHIFTS.length);
        if (code !== NEW_RUN) {
          if (above === aboveEnd) this.fail();
          above += 2;
          if (code === SKIP_RUN) continue;
        }
        const end = code === NEW_RUN ? x + 1 + this.number() : rows[above - 2] + SHIFTS[code];
        if (end <= x || end > TILE_SIZE) this.fail();
        rows[rowEnd++] = end;
        rows[rowEnd++] = code === NEW_RUN ? this.number(limit) : rows[above - 1];
        x = end;
        while (code === NEW_RUN && above < aboveEnd && rows[above] <= x) above += 2;
      }
      const bottom = top + 1 + this.number(TILE_SIZE - top);
      for (let run = row; run < rowEnd; run += 2) {
        visit(rows[run + 1], run > row ? rows[run - 2] : 0, top, rows[run], bottom);
      }
      top = bottom;
    }
  }

  /** The checksum comes last, so there are always four bytes to look at. */
  private peek(): number {
    return this.view.getInt32(this.position >>> 3) << (this.position & 7);
  }
}
