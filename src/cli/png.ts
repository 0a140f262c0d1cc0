import { createDeflate } from 'node:zlib';
import type { Rgba } from '../palette/color.js';
import { pngChunk } from '../validate/png-chunk.js';

export interface PngOptions {
  width: number;
  height: number;
  /** Makes it an indexed image of these colours. Without them it is RGBA. */
  colors?: readonly Rgba[];
  /** Takes longer, for the smallest file. */
  isCompact?: boolean;
}

/** Fills a band of rows. Each is a byte left at 0, then a byte a pixel for an index, or four for RGBA. */
export type FillRows = (top: number, height: number, rows: Uint8Array) => void;

export const MAX_INDEXED = 256;

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
const [INDEXED, RGBA] = [3, 6];
const BAND_PIXELS = 262_144;
/** Tiles repeat so much that harder work saves little. */
const QUICK_LEVEL = 3;

/** sharp wants a whole picture first. Here each band is compressed while the next is drawn, and none is kept. */
export async function encodePng({ width, height, colors, isCompact }: PngOptions, fill: FillRows): Promise<Buffer> {
  const depth = (isCompact && colors && [1, 2, 4].find((bits) => colors.length <= 1 << bits)) || 8;
  const deflate = createDeflate({ level: isCompact ? 9 : QUICK_LEVEL, chunkSize: 1 << 20 });
  const compressed = deflate.toArray();
  const [step, stride] = [bandHeight(width), 1 + width * (colors ? 1 : 4)];
  const buffers = [0, 1].map(() => new Uint8Array(step * stride));
  let written: Promise<unknown> | undefined;
  for (let top = 0; top < height; top += step) {
    const count = Math.min(step, height - top);
    const rows = buffers[(top / step) % 2].subarray(0, count * stride);
    fill(top, count, rows);
    await written;
    written = new Promise((resolve) => deflate.write(depth < 8 ? pack(rows, width, depth) : rows, resolve));
  }
  deflate.end();
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, colors ? INDEXED : RGBA, 0, 0, 0]);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  return Buffer.concat([
    SIGNATURE,
    pngChunk('IHDR', header),
    ...(colors ? colorTables(colors) : []),
    pngChunk('IDAT', Buffer.concat(await compressed)),
    pngChunk('IEND', Buffer.alloc(0)),
  ]);
}

/** The most rows that `FillRows` is asked for at once. */
export function bandHeight(width: number): number {
  return Math.ceil(BAND_PIXELS / width / 32) * 32;
}

export function isIndexedPng(bytes: Uint8Array): boolean {
  return SIGNATURE.equals(bytes.subarray(0, SIGNATURE.length)) && bytes[25] === INDEXED;
}

function colorTables(colors: readonly Rgba[]): Buffer[] {
  const table = pngChunk('PLTE', Buffer.from(colors.flatMap((color) => [color, color >> 8, color >> 16])));
  const alphas = colors.map((color) => color >>> 24);
  return alphas.some((alpha) => alpha < 255) ? [table, pngChunk('tRNS', Buffer.from(alphas))] : [table];
}

/** Rows of a byte an index, as rows of `depth` bits an index. */
function pack(rows: Uint8Array, width: number, depth: number): Uint8Array {
  const [height, stride] = [rows.length / (width + 1), 1 + Math.ceil((width * depth) / 8)];
  const packed = new Uint8Array(height * stride);
  for (let y = 0; y < height; y++) {
    const [from, to] = [y * (width + 1) + 1, y * stride + 1];
    for (let x = 0, bit = 0; x < width; x++, bit += depth) {
      packed[to + (bit >> 3)] |= rows[from + x] << (8 - depth - (bit & 7));
    }
  }
  return packed;
}
