import type { Pixels } from '../core/shapes.js';
import { readBitmap } from './canvas-read.js';
import type { ImageHeader } from './header.js';
import type { ReadFile } from './node.js';
import { decodePng } from './png-decode.js';
import { damagedImage, reasonOf } from './problems.js';

export const readFile: ReadFile | undefined = undefined;

/** Decodes anything but BMP. */
export async function decode({ bytes, format, width, height }: ImageHeader, name: string): Promise<Pixels> {
  let bitmap: ImageBitmap;
  try {
    if (format === 'png') return decodePng(bytes, width, height);
    const blob = new Blob([bytes as Uint8Array<ArrayBuffer>]);
    bitmap = await createImageBitmap(blob, { colorSpaceConversion: 'none', premultiplyAlpha: 'none' });
  } catch (cause) {
    throw damagedImage(name, reasonOf(cause), cause);
  }
  return readBitmap(bitmap, name);
}
