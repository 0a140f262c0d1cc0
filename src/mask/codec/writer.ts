import { withCapacity } from '../../core/arrays.js';
import { sharesBlock } from '../blocks.js';
import { BLOCK_SHIFT, BLOCK_SIZE, type Grid } from '../grid.js';
import { checksumOf, KEEP, MAX_SHIFT, NEW_RUN, SHIFTS, SKIP_RUN, TILE_SHIFT, TILE_SIZE } from './format.js';

/** Skipping more runs than this takes more bits than a new run does. */
const MAX_SKIPS = 2;

/** A tile's values, row by row. */
export type TileValues = Uint16Array;

export function createTileValues(): TileValues {
  return new Uint16Array(TILE_SIZE * TILE_SIZE);
}

/** Puts a tile's surfaces in `values`, and `KEEP` where `base` has the same. False if that is everywhere. */
export function compareTile(
  grid: Grid,
  base: Grid | undefined,
  tileColumn: number,
  tileRow: number,
  values: TileValues,
): boolean {
  const [left, top] = [tileColumn << TILE_SHIFT, tileRow << TILE_SHIFT];
  const [width, height] = [Math.min(TILE_SIZE, grid.width - left), Math.min(TILE_SIZE, grid.height - top)];
  let differs = false;
  values.fill(KEEP);
  for (let y = 0; y < height; y += BLOCK_SIZE) {
    for (let x = 0; x < width; x += BLOCK_SIZE) {
      const [column, row] = [(left + x) >> BLOCK_SHIFT, (top + y) >> BLOCK_SHIFT];
      if (base && sharesBlock(grid, base, row * grid.columns + column)) continue;
      const [pixels, old] = [grid.readBlock(column, row), base?.readBlock(column, row)];
      const across = Math.min(BLOCK_SIZE, width - x);
      for (let down = Math.min(BLOCK_SIZE, height - y) - 1; down >= 0; down--) {
        const [from, to] = [down * BLOCK_SIZE, (y + down) * TILE_SIZE + x];
        for (let i = 0; i < across; i++) {
          if (old && old[from + i] === pixels[from + i]) continue;
          values[to + i] = pixels[from + i];
          differs = true;
        }
      }
    }
  }
  return differs;
}

/** A stream of bits, the highest first. */
export class Writer {
  private bytes: Uint8Array = new Uint8Array(64);
  private length = 0;
  private pending = 0;
  private pendingCount = 0;

  /** Up to 24 of them. */
  bits(value: number, count: number): void {
    this.pending = (this.pending << count) | value;
    for (this.pendingCount += count; this.pendingCount >= 8; ) {
      this.pendingCount -= 8;
      this.bytes = withCapacity(this.bytes, this.length + 1);
      this.bytes[this.length++] = this.pending >>> this.pendingCount;
    }
  }

  word(value: number): void {
    this.bits(value >>> 16, 16);
    this.bits(value & 0xffff, 16);
  }

  number(value: number): void {
    const size = 32 - Math.clz32(value + 1);
    this.bits(0, size - 1);
    this.bits(value + 1, size);
  }

  json(value: unknown): void {
    const text = JSON.stringify(value);
    this.word(text.length);
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      if (code < 0x80) this.bits(code, 8);
      else this.bits(code | 0x10000, 17);
    }
  }

  /** Each row as its differences from the one above, with the number of times that it is repeated. */
  tile(values: TileValues): void {
    let above = [TILE_SIZE, KEEP];
    let repeats = 0;
    for (let start = 0; start < values.length; start += TILE_SIZE) {
      const row = runsOf(values, start);
      if (row.length === above.length && row.every((number, i) => number === above[i])) {
        repeats++;
        continue;
      }
      this.number(repeats);
      this.row(row, above);
      above = row;
      repeats = 0;
    }
    this.number(repeats);
  }

  /** The bytes, with their checksum. */
  finish(): Uint8Array {
    this.bits(0, -this.pendingCount & 7);
    this.word(checksumOf(this.bytes, this.length));
    return this.bytes.slice(0, this.length);
  }

  private row(row: readonly number[], above: readonly number[]): void {
    for (let run = 0, next = 0; run < row.length; run += 2) {
      const [end, value] = [row[run], row[run + 1]];
      let match = next;
      const last = Math.min(above.length, next + 2 * MAX_SKIPS + 2);
      while (match < last && (above[match + 1] !== value || Math.abs(above[match] - end) > MAX_SHIFT)) match += 2;
      if (match < last) {
        for (; next < match; next += 2) this.number(SKIP_RUN);
        this.number(SHIFTS.indexOf(end - above[match]));
        next += 2;
      } else {
        this.number(NEW_RUN);
        this.number(end - (run > 0 ? row[run - 2] : 0) - 1);
        this.number(value);
        while (next < above.length && above[next] <= end) next += 2;
      }
    }
  }
}

/** The end and value of each run. */
function runsOf(values: TileValues, start: number): number[] {
  const runs: number[] = [];
  let value = values[start];
  for (let x = 1; x < TILE_SIZE; x++) {
    if (values[start + x] === value) continue;
    runs.push(x, value);
    value = values[start + x];
  }
  runs.push(TILE_SIZE, value);
  return runs;
}
