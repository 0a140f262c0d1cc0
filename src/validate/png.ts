import { createDeflate, gzipSync } from 'node:zlib';
import type { Rgba } from '../palette/color.js';

export interface PngOptions {
  width: number;
  height: number;
  /** Makes it an indexed image of these colours. Without them it is RGBA. */
  colors?: readonly Rgba[];
  /** Takes longer, for the smallest file. */
  isCompact?: boolean;
}

/** Fills a band of rows: a byte a pixel for an index, or four for RGBA. `rows` still holds the band before. */
export type FillRows = (top: number, height: number, rows: Uint8Array) => void;

const MAX_INDEXED = 256;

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
  const step = Math.ceil(BAND_PIXELS / width / 32) * 32;
  const length = width * (colors ? 1 : 4);
  const stride = 1 + Math.ceil((length * depth) / 8);
  const [rows, ...buffers] = [length, stride, stride].map((bytes) => new Uint8Array(step * bytes));
  let written: Promise<unknown> | undefined;
  for (let top = 0; top < height; top += step) {
    const count = Math.min(step, height - top);
    const lines = buffers[(top / step) % 2].subarray(0, count * stride);
    fill(top, count, rows.subarray(0, count * length));
    // Each line opens with a 0, which stands for no filter.
    for (let y = 0; y < count; y++) lines.set(pack(rows.subarray(y * length, (y + 1) * length), depth), y * stride + 1);
    await written;
    written = new Promise((resolve) => deflate.write(lines, resolve));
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

/** A PNG of exactly these pixels, indexed unless they have too many colours. */
export function encodePixels(pixels: Int32Array, width: number): Promise<Buffer> {
  const indices = new Map<Rgba, number>();
  for (let i = 0; i < pixels.length && indices.size <= MAX_INDEXED; i++) {
    if ((i === 0 || pixels[i] !== pixels[i - 1]) && !indices.has(pixels[i])) indices.set(pixels[i], indices.size);
  }
  const colors = indices.size <= MAX_INDEXED ? [...indices.keys()] : undefined;
  return encodePng({ width, height: pixels.length / width, colors, isCompact: true }, (top, height, rows) => {
    const band = pixels.subarray(top * width, (top + height) * width);
    if (!colors) return rows.set(new Uint8Array(band.buffer, band.byteOffset, band.byteLength));
    for (let i = 0; i < band.length; i++) {
      rows[i] = i > 0 && band[i] === band[i - 1] ? rows[i - 1] : (indices.get(band[i]) as number);
    }
  });
}

export function isIndexedPng(bytes: Uint8Array): boolean {
  return SIGNATURE.equals(bytes.subarray(0, SIGNATURE.length)) && bytes[25] === INDEXED;
}

function colorTables(colors: readonly Rgba[]): Buffer[] {
  const table = pngChunk('PLTE', Buffer.from(colors.flatMap((color) => [color, color >> 8, color >> 16])));
  const alphas = colors.map((color) => color >>> 24);
  return alphas.some((alpha) => alpha < 255) ? [table, pngChunk('tRNS', Buffer.from(alphas))] : [table];
}

/** A row with `depth` bits for each of its bytes. */
function pack(row: Uint8Array, depth: number): Uint8Array {
  if (depth === 8) return row;
  const packed = new Uint8Array(Math.ceil((row.length * depth) / 8));
  for (let x = 0, bit = 0; x < row.length; x++, bit += depth) packed[bit >> 3] |= row[x] << (8 - depth - (bit & 7));
  return packed;
}

export function pngChunk(type: string, data: Buffer): Buffer {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  // A gzip file ends with the same checksum; zlib.crc32 needs Node 20.15.
  const stored = gzipSync(bytes.subarray(4, -4), { level: 0 });
  bytes.writeUInt32BE(data.length, 0);
  bytes.writeUInt32BE(stored.readUInt32LE(stored.length - 8), bytes.length - 4);
  return bytes;
}
