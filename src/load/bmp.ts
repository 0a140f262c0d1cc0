import { MaskmapError } from '../core/errors.js';
import type { Pixels } from '../core/shapes.js';
import { damagedImage, truncatedImage } from './problems.js';

const FILE_HEADER = 14;
/** OS/2's header, with 16-bit sizes and three bytes to a table entry. */
const CORE_HEADER = 12;
const [PLAIN, RLE8, RLE4, BITFIELDS, ALPHA_BITFIELDS] = [0, 1, 2, 3, 6];
const DEPTHS: Record<number, number[]> = {
  [PLAIN]: [1, 2, 4, 8, 16, 24, 32],
  [RLE8]: [8],
  [RLE4]: [4],
  [BITFIELDS]: [16, 24, 32],
  [ALPHA_BITFIELDS]: [16, 32],
};

export function readBmpSize(view: DataView): [width: number, height: number] {
  return view.getUint32(FILE_HEADER, true) === CORE_HEADER
    ? [view.getUint16(18, true), view.getUint16(20, true)]
    : [view.getInt32(18, true), Math.abs(view.getInt32(22, true))];
}

/** Decodes a BMP file whose size `readHeader` has accepted. */
export function decodeBmp(bytes: Uint8Array, name: string): Pixels {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [width, height] = readBmpSize(view);
  const start = view.getUint32(10, true);
  const headerSize = view.getUint32(FILE_HEADER, true);
  const isCore = headerSize === CORE_HEADER;
  if (start >= bytes.length) throw truncatedImage(name);
  if (start < FILE_HEADER + headerSize || (!isCore && headerSize < 40)) throw damagedImage(name, 'its header is wrong');
  const depth = view.getUint16(isCore ? 24 : 28, true);
  const compression = isCore ? PLAIN : view.getUint32(30, true);
  if (!DEPTHS[compression]?.includes(depth)) {
    const variant = `a BMP of ${depth} bits with compression ${compression}`;
    throw new MaskmapError('unsupported-format', `${name} is ${variant}. Save it as a PNG or a 24-bit BMP.`);
  }
  const isPacked = compression === RLE8 || compression === RLE4;
  const stride = Math.ceil((width * depth) / 32) * 4;
  const leastBytes = isPacked ? (width * height) / 255 : stride * (height - 1) + Math.ceil((width * depth) / 8);
  if (start + leastBytes > bytes.length) throw truncatedImage(name);

  const colors = new Int32Array(width * height);
  const isTopDown = !isCore && view.getInt32(22, true) < 0;
  const rowStart = (row: number): number => (isTopDown ? row : height - 1 - row) * width;
  if (isPacked) {
    if (!unpackRuns(bytes.subarray(start), depth, width, height, colors, rowStart)) throw truncatedImage(name);
  } else {
    for (let row = 0; row < height; row++) {
      const [from, to] = [start + row * stride, rowStart(row)];
      for (let x = 0; x < width; x++) colors[to + x] = sampleAt(bytes, from, x, depth);
    }
  }

  if (depth <= 8) {
    const table = bytes.subarray(FILE_HEADER + headerSize, start);
    for (let i = 0; i < colors.length; i++) {
      const at = colors[i] * (isCore ? 3 : 4);
      if (at + 3 > table.length) throw damagedImage(name, 'a pixel is not in its colour table');
      colors[i] = table[at + 2] | (table[at + 1] << 8) | (table[at] << 16) | (255 << 24);
    }
  } else {
    const fields = depth === 16 ? [0x7c00, 0x3e0, 0x1f, 0] : [0xff0000, 0xff00, 0xff, 0];
    // Without bit fields there is no alpha: a 32-bit pixel's fourth byte is unused, and may hold anything.
    const count = compression === PLAIN ? 0 : compression === ALPHA_BITFIELDS || headerSize >= 56 ? 4 : 3;
    if (start < 54 + count * 4) throw damagedImage(name, 'its header is wrong');
    for (let i = 0; i < count; i++) fields[i] = view.getInt32(54 + i * 4, true);
    spreadFields(colors, fields);
  }
  return { width, height, data: new Uint8Array(colors.buffer) };
}

/** Narrow samples start at a byte's high bits, and wide ones at their low byte. */
function sampleAt(bytes: Uint8Array, rowStart: number, x: number, depth: number): number {
  const at = rowStart + ((x * depth) >> 3);
  if (depth < 8) return (bytes[at] >> (8 - depth - ((x * depth) & 7))) & ((1 << depth) - 1);
  let sample = 0;
  for (let shift = 0; shift < depth; shift += 8) sample |= bytes[at + (shift >> 3)] << shift;
  return sample;
}

/** Turns each sample into RGBA, given the bits that hold each channel. */
function spreadFields(colors: Int32Array, fields: number[]): void {
  const factors = fields.map((field) => (field ? 255 / (field >>> 0) : 0));
  for (let i = 0; i < colors.length; i++) {
    let color = fields[3] ? 0 : 255 << 24;
    for (let channel = 0; channel < 4; channel++) {
      color |= (((colors[i] & fields[channel]) >>> 0) * factors[channel] + 0.5) << (channel * 8);
    }
    colors[i] = color;
  }
}

/** Expands run-length data into `indices`. Returns false when it ends too soon. */
function unpackRuns(
  runs: Uint8Array,
  depth: number,
  width: number,
  height: number,
  indices: Int32Array,
  rowStart: (row: number) => number,
): boolean {
  let [at, x, row] = [0, 0, 0];
  while (row < height && at + 2 <= runs.length) {
    const [count, code] = [runs[at], runs[at + 1]];
    at += 2;
    if (count > 0 || code > 2) {
      // A run repeats one byte; a literal stretch is padded to an even length.
      const length = count || code;
      for (let i = 0; i < length && x + i < width; i++) {
        indices[rowStart(row) + x + i] = count
          ? sampleAt(runs, at - 1, i % (8 / depth), depth)
          : sampleAt(runs, at, i, depth);
      }
      x += length;
      if (!count) at += Math.ceil((length * depth) / 16) * 2;
    } else if (code === 0) [x, row] = [0, row + 1];
    else if (code === 1) return true;
    else [x, row, at] = [x + runs[at], row + runs[at + 1], at + 2];
  }
  return row >= height;
}
