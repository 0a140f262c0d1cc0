import { PNG } from 'pngjs/browser.js';
import type { Pixels } from '../core/shapes.js';
import { readBitmap } from './canvas-read.js';
import type { ImageHeader } from './header.js';
import type { ReadFile } from './node.js';
import { damagedImage, reasonOf } from './problems.js';

export const readFile: ReadFile | undefined = undefined;

/** Decodes anything but BMP. */
export async function decode({ bytes, format }: ImageHeader, name: string): Promise<Pixels> {
  let bitmap: ImageBitmap;
  try {
    if (format === 'png') return await decodePng(bytes);
    const blob = new Blob([bytes as Uint8Array<ArrayBuffer>]);
    bitmap = await createImageBitmap(blob, { colorSpaceConversion: 'none', premultiplyAlpha: 'none' });
  } catch (cause) {
    throw damagedImage(name, reasonOf(cause), cause);
  }
  return readBitmap(bitmap, name);
}

/** Not on a canvas, which premultiplies, manages colour, and adds noise in privacy modes. */
function decodePng(bytes: Uint8Array): Promise<Pixels> {
  return new Promise((resolve, reject) => {
    const isDeep = bytes[24] === 16;
    const png = new PNG({ skipRescale: isDeep });
    // pngjs does not pass on the errors of its row filter, and would leave them uncaught and this promise pending.
    const { _parser: parser } = png as unknown as { _parser: { _filter: PNG } };
    png.on('metadata', () => parser._filter.on('error', reject));
    png.on('error', reject);
    png.on('parsed', (samples) => {
      // The high byte of a 16-bit sample, as sharp takes it.
      const data = isDeep ? new Uint8Array(samples.map((sample) => sample >> 8)) : samples;
      resolve({ width: png.width, height: png.height, data });
    });
    png.parse(bytes as Buffer);
  });
}
