import { gzipSync } from 'node:zlib';

export function pngChunk(type: string, data: Buffer): Buffer {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  // A gzip file ends with the same checksum; zlib.crc32 needs Node 20.15.
  const stored = gzipSync(bytes.subarray(4, -4), { level: 0 });
  bytes.writeUInt32BE(data.length, 0);
  bytes.writeUInt32BE(stored.readUInt32LE(stored.length - 8), bytes.length - 4);
  return bytes;
}
