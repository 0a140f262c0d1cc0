import { Decompress } from 'fzstd';

/** The most that zstd's own tool asks a decoder to hold, unless the data is longer. */
const USUAL_WINDOW = 8 * 1024 * 1024;
const TOO_LONG = 'it holds more than its width and height allow';

/** Unpacks no more than `most` bytes. Throws a plain error that gives the reason. */
export async function decompress(
  bytes: Uint8Array<ArrayBuffer>,
  format: 'zlib' | 'gzip' | 'zstd',
  most: number,
): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let length = 0;
  const take = (part: Uint8Array): void => {
    length += part.length;
    if (length > most) throw new Error(TOO_LONG);
    parts.push(part);
  };
  if (format === 'zstd') {
    new Decompress(take).push(firstFrame(bytes, most), true);
  } else {
    // Tiled reads either under both names.
    const stream = new Blob([bytes])
      .stream()
      .pipeThrough(new DecompressionStream(bytes[0] === 0x1f ? 'gzip' : 'deflate'));
    const reader = stream.getReader();
    for (let part = await reader.read(); part.value; part = await reader.read()) take(part.value);
  }
  return new Uint8Array(await new Blob(parts as BlobPart[]).arrayBuffer());
}

/** fzstd allocates whatever window a frame claims, and shifts all of it for each block, so both are checked first. */
function firstFrame(bytes: Uint8Array, most: number): Uint8Array {
  const read = (at: number, size: number): number =>
    bytes.subarray(at, at + size).reduceRight((sum, byte) => sum * 256 + byte, 0);
  if (read(0, 4) !== 0xfd2fb528) throw new Error('it is not zstd');
  const flags = bytes[4];
  const isSingle = (flags >> 5) & 1;
  const sizeAt = 6 - isSingle + [0, 1, 2, 4][flags & 3];
  const sizeLength = [isSingle, 2, 4, 8][flags >> 6];
  const window = isSingle ? 0 : 2 ** (10 + (bytes[5] >> 3));
  if (read(sizeAt, sizeLength) > most || window > Math.max(2 * most, USUAL_WINDOW)) throw new Error(TOO_LONG);

  let at = sizeAt + sizeLength;
  for (let blocks = 0, header = 0; !(header & 1); blocks++) {
    if (at + 3 > bytes.length) throw new Error('it is cut short');
    if (blocks > 16 + most / 8192) throw new Error(TOO_LONG);
    header = read(at, 3);
    at += 3 + (header & 2 ? 1 : header >> 3);
  }
  return bytes.subarray(0, at + (flags & 4));
}
