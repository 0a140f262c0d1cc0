import { quote } from '../../core/errors.js';
import { anyArray, either, type Schema, text, whole } from '../../core/schema.js';
import { reasonOf } from '../../load/problems.js';
import { decompress } from './decompress.js';
import type { Fields } from './fields.js';

/** A gid's top four bits flip its tile. On a hexagonal map, the diagonal flip is a turn of 60°. */
export const FLIP_X = 0x80000000;
export const FLIP_Y = 0x40000000;
export const FLIP_DIAGONAL = 0x20000000;
export const TURN_120 = 0x10000000;
export const ID_BITS = 0x0fffffff;
/** Some exporters write gids as signed numbers. */
export const GID: Schema = /* @__PURE__ */ whole(-(2 ** 31), 2 ** 32 - 1);
const DATA = /* @__PURE__ */ either([text, anyArray], 'a list of tiles');

/** The `count` gids of a chunk, which may be the whole layer. Memory is taken only for data that is really there. */
export async function readGids(layer: Fields, chunk: Fields, count: number): Promise<Uint32Array> {
  const damaged = (reason: string): Error =>
    chunk.refuse(`its tile data is damaged: ${reason}. Save the map again from Tiled.`);
  const checkCount = (found: number): void => {
    if (found !== count) throw damaged(`it holds ${found} tiles where its width and height make ${count}`);
  };
  const encoding = layer.choice('encoding', ['csv', 'base64']);
  const compression = layer.choice('compression', ['none', 'zlib', 'gzip', 'zstd']);
  const data = chunk.check<string | unknown[]>('data', DATA, chunk.values.data);

  if (Array.isArray(data) || encoding === 'csv') {
    const items: unknown[] = Array.isArray(data) ? data : (data.match(/[^\s,]+/g) ?? []);
    checkCount(items.length);
    return new Uint32Array(count).map((_, i) => {
      const item = items[i];
      const gid = (typeof item === 'string' ? Number(item) : item) as number;
      if (GID.accepts(gid)) return gid;
      throw damaged(`${quote(item)} is not a tile number`);
    });
  }

  let bytes: Uint8Array;
  try {
    const binary = atob(data);
    const packed = new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
    bytes = compression === 'none' ? packed : await decompress(packed, compression, count * 4);
  } catch (cause) {
    throw damaged(reasonOf(cause) || `it is not ${compression}`);
  }
  checkCount(bytes.length / 4);
  return new Uint32Array(bytes.buffer);
}
