/** A BMP file. `body` is the pixel data as stored; `table` holds 0xRRGGBB colours; `fields` the channels' bits. */
export function bmpFile({ width, height, depth, body, headerSize = 40, compression = 0, table = [], fields = [] }) {
  const isCore = headerSize === 12;
  const entry = isCore ? 3 : 4;
  const tableStart = Math.max(14 + headerSize, fields.length > 0 ? 54 + fields.length * 4 : 0);
  const start = tableStart + table.length * entry;
  const file = Buffer.alloc(start + body.length);
  file.write('BM');
  file.writeUInt32LE(file.length, 2);
  file.writeUInt32LE(start, 10);
  file.writeUInt32LE(headerSize, 14);
  const side = isCore ? 2 : 4;
  file.writeIntLE(width, 18, side);
  file.writeIntLE(height, 18 + side, side);
  file.writeUInt16LE(1, 18 + 2 * side);
  file.writeUInt16LE(depth, 20 + 2 * side);
  if (!isCore) file.writeUInt32LE(compression, 30);
  for (const [i, field] of fields.entries()) file.writeUInt32LE(field, 54 + i * 4);
  for (const [i, color] of table.entries()) file.writeUIntLE(color, tableStart + i * entry, 3);
  file.set(body, start);
  return file;
}

const table = [0x000000, 0xffffff, 0xff0000];
const [K, W, R] = [
  [0, 0, 0],
  [255, 255, 255],
  [0, 0, 255],
];
const size = { width: 3, height: 2 };
const rows24 = [
  [...R, ...W, ...K, 0, 0, 0],
  [...K, ...W, ...W, 0, 0, 0],
];
const pixels32 = [R, W, K, K, W, W];

/** Every kind of file that holds `#..` above `X.#`. */
export const bmpVariants = {
  '4-bit': bmpFile({ ...size, depth: 4, table, body: [0x21, 0, 0, 0, 0x01, 0x10, 0, 0] }),
  '8-bit': bmpFile({ ...size, depth: 8, table, body: [2, 1, 0, 0, 0, 1, 1, 0] }),
  '8-bit OS/2': bmpFile({ ...size, depth: 8, headerSize: 12, table, body: [2, 1, 0, 0, 0, 1, 1, 0] }),
  '8-bit V4': bmpFile({ ...size, depth: 8, headerSize: 108, table, body: [2, 1, 0, 0, 0, 1, 1, 0] }),
  RLE8: bmpFile({ ...size, depth: 8, compression: 1, table, body: [0, 3, 2, 1, 0, 0, 0, 0, 0, 2, 1, 0, 2, 1, 0, 1] }),
  RLE4: bmpFile({ ...size, depth: 4, compression: 2, table, body: [2, 0x21, 1, 0, 0, 0, 0, 3, 0x01, 0x10, 0, 1] }),
  '16-bit 555': bmpFile({ ...size, depth: 16, body: [0, 0x7c, 255, 127, 0, 0, 0, 0, 0, 0, 255, 127, 255, 127, 0, 0] }),
  '16-bit 565': bmpFile({
    ...size,
    depth: 16,
    compression: 3,
    fields: [0xf800, 0x7e0, 0x1f],
    body: [0, 0xf8, 255, 255, 0, 0, 0, 0, 0, 0, 255, 255, 255, 255, 0, 0],
  }),
  '24-bit': bmpFile({ ...size, depth: 24, body: rows24.flat() }),
  '24-bit top-down': bmpFile({ ...size, height: -2, depth: 24, body: rows24.toReversed().flat() }),
  '32-bit with zero padding': bmpFile({ ...size, depth: 32, body: pixels32.flatMap((bgr) => [...bgr, 0]) }),
  '32-bit with junk for padding': bmpFile({ ...size, depth: 32, body: pixels32.flatMap((bgr, i) => [...bgr, i]) }),
  '32-bit V5 without bit fields': bmpFile({
    ...size,
    depth: 32,
    headerSize: 124,
    fields: [0xff0000, 0xff00, 0xff, 0xff000000],
    body: pixels32.flatMap((bgr, i) => [...bgr, i]),
  }),
  '32-bit V5 with alpha': bmpFile({
    ...size,
    depth: 32,
    headerSize: 124,
    compression: 3,
    fields: [0xff0000, 0xff00, 0xff, 0xff000000],
    body: pixels32.flatMap((bgr) => (bgr === W ? [0, 0, 0, 0] : [...bgr, 255])),
  }),
  '32-bit with red highest': bmpFile({
    ...size,
    depth: 32,
    headerSize: 56,
    compression: 3,
    fields: [0xff000000, 0xff0000, 0xff00, 0],
    body: pixels32.flatMap((bgr) => [0, ...bgr]),
  }),
};
