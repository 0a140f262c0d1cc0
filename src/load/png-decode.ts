import { unzlibSync } from 'fflate';
import type { Pixels } from '../core/shapes.js';
import { sampleAt } from './bmp.js';
import { latin } from './formats.js';
import { SAMPLES } from './png.js';

/** Where a pass's first pixel lies, and how far apart its pixels are. */
type Pass = [left: number, top: number, stepX: number, stepY: number];

const ADAM7: Pass[] = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];
const [GREY, RGB, INDEXED] = [0, 2, 3];
const OPAQUE = 255 << 24;

/** Gives the colour of pixel `x` in a row. */
type ReadColor = (row: Uint8Array, x: number) => number;

/**
 * Decodes what `stripPng` gives. Throws a plain error that gives the reason. A canvas would premultiply, manage colour,
 * and add noise in privacy modes.
 */
export function decodePng(bytes: Uint8Array, width: number, height: number): Pixels {
  const [depth, type, compression, filtering, interlace] = bytes.subarray(24, 29);
  const depths = type === GREY ? [1, 2, 4, 8, 16] : type === INDEXED ? [1, 2, 4, 8] : [8, 16];
  if (!depths.includes(depth) || compression || filtering || interlace > 1) throw new Error('its header is wrong');
  const { IDAT: packed, PLTE: table, tRNS: clear } = readChunks(bytes);
  const bits = SAMPLES[type] * depth;
  const passes = (interlace ? ADAM7 : [[0, 0, 1, 1]]).map(([left, top, stepX, stepY]) => {
    const columns = Math.ceil((width - left) / stepX);
    const rows = columns > 0 ? Math.ceil((height - top) / stepY) : 0;
    return { first: top * width + left, stepX, stepY, columns, rows, stride: Math.ceil((columns * bits) / 8) };
  });
  const size = passes.reduce((sum, { rows, stride }) => sum + rows * (stride + 1), 0);
  const filtered = unzlibSync(packed, { out: new Uint8Array(size) });
  if (filtered.length < size) throw new Error('it lacks some rows');

  const colors = new Int32Array(width * height);
  const colorAt = type === INDEXED ? tableReader(depth, table, clear) : sampleReader(depth, type, clear);
  let at = 0;
  for (const { first, stepX, stepY, columns, rows, stride } of passes) {
    let above: Uint8Array = new Uint8Array(stride);
    for (let y = 0; y < rows; y++, at += stride + 1) {
      const row = filtered.subarray(at + 1, at + 1 + stride);
      unfilter(filtered[at], row, above, Math.ceil(bits / 8));
      for (let x = 0, to = first + y * stepY * width; x < columns; x++, to += stepX) colors[to] = colorAt(row, x);
      above = row;
    }
  }
  return { width, height, data: new Uint8Array(colors.buffer) };
}

/** The contents of each type of chunk, joined. */
function readChunks(bytes: Uint8Array): Record<'IDAT' | 'PLTE' | 'tRNS', Uint8Array> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const remainders = Int32Array.from({ length: 256 }, (_, byte) => {
    for (let bit = 0; bit < 8; bit++) byte = (byte >>> 1) ^ (byte & 1 ? 0xedb88320 : 0);
    return byte;
  });
  const chunks = { IDAT: bytes.subarray(0, 0), PLTE: bytes.subarray(0, 0), tRNS: bytes.subarray(0, 0) };
  const packed = new Uint8Array(bytes.length);
  let length = 0;
  for (let at = 8, end = 0; at < bytes.length; at = end + 4) {
    end = at + 8 + view.getUint32(at);
    const [type, content] = [latin(bytes, at + 4, 4), bytes.subarray(at + 8, end)];
    let crc = -1;
    for (let i = at + 4; i < end; i++) crc = remainders[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
    if (~crc !== view.getInt32(end) && type !== 'IEND') throw new Error(`the checksum of its ${type} chunk is wrong`);
    if (type === 'PLTE' || type === 'tRNS') chunks[type] = content;
    if (type !== 'IDAT') continue;
    packed.set(content, length);
    length += content.length;
  }
  return { ...chunks, IDAT: packed.subarray(0, length) };
}

/** Adds back what the encoder predicted for each byte. `step` is the bytes to a pixel. */
function unfilter(filter: number, row: Uint8Array, above: Uint8Array, step: number): void {
  if (filter > 4) throw new Error('a row has an unknown filter');
  for (let i = 0; filter > 0 && i < row.length; i++) {
    const left = i < step ? 0 : row[i - step];
    if (filter === 1) row[i] += left;
    else if (filter === 2) row[i] += above[i];
    else if (filter === 3) row[i] += (left + above[i]) >> 1;
    else row[i] += paeth(left, above[i], i < step ? 0 : above[i - step]);
  }
}

function paeth(left: number, up: number, corner: number): number {
  const fromLeft = Math.abs(up - corner);
  const fromUp = Math.abs(left - corner);
  const fromCorner = Math.abs(left + up - 2 * corner);
  return fromLeft <= fromUp && fromLeft <= fromCorner ? left : fromUp <= fromCorner ? up : corner;
}

function tableReader(depth: number, table: Uint8Array, alphas: Uint8Array): ReadColor {
  const colors = Int32Array.from(
    { length: table.length / 3 },
    (_, i) => table[i * 3] | (table[i * 3 + 1] << 8) | (table[i * 3 + 2] << 16) | ((alphas[i] ?? 255) << 24),
  );
  return (row, x) => {
    const index = depth === 8 ? row[x] : sampleAt(row, 0, x, depth);
    if (index >= colors.length) throw new Error('a pixel is not in its colour table');
    return colors[index];
  };
}

/** `clear` is the one colour that is transparent, if any. A 16-bit sample gives its high byte, as sharp takes it. */
function sampleReader(depth: number, type: number, clear: Uint8Array): ReadColor {
  const samples = SAMPLES[type];
  if (depth < 8) {
    const spread = 0x010101 * (255 / ((1 << depth) - 1));
    const clearLevel = clear[1] ?? -1;
    return (row, x) => {
      const level = sampleAt(row, 0, x, depth);
      return (level * spread) | (level === clearLevel ? 0 : OPAQUE);
    };
  }
  const size = depth / 8;
  const next = type & RGB ? size : 0;
  const alphaAt = samples % 2 === 0 ? (samples - 1) * size : 0;
  const key = clear.length === samples * 2 ? clear.filter((_, i) => size === 2 || i % 2 === 1) : undefined;
  const isKey = (row: Uint8Array, at: number): boolean => key?.every((byte, i) => byte === row[at + i]) === true;
  return (row, x) => {
    const at = x * samples * size;
    const alpha = alphaAt ? row[at + alphaAt] : key && isKey(row, at) ? 0 : 255;
    return row[at] | (row[at + next] << 8) | (row[at + 2 * next] << 16) | (alpha << 24);
  };
}
