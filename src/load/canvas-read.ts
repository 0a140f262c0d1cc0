import { MaskmapError } from '../core/errors.js';
import type { Pixels } from '../core/shapes.js';

const PROBE_SIZE = 8;
/** Some privacy modes only nudge levels, by too little to change a pixel's surface. */
const NOISE = 4;

/** Reads a bitmap through a canvas, and then checks that the same canvas gives back a known pattern. */
export function readBitmap(bitmap: ImageBitmap, name: string): Pixels {
  const { width, height } = bitmap;
  try {
    const canvas = new OffscreenCanvas(Math.max(width, PROBE_SIZE), Math.max(height, PROBE_SIZE));
    const context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
    context.drawImage(bitmap, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);

    const probe = context.createImageData(PROBE_SIZE, PROBE_SIZE);
    for (let i = 0; i < probe.data.length; i++) probe.data[i] = i % 4 === 3 ? 255 : (i * 37) % 256;
    context.putImageData(probe, 0, 0);
    const read = context.getImageData(0, 0, PROBE_SIZE, PROBE_SIZE).data;
    if (probe.data.every((level, i) => Math.abs(level - read[i]) <= NOISE)) return { width, height, data };
    throw new Error('The test pattern came back changed.');
  } catch (cause) {
    const message =
      `${name} cannot be read: this browser blanks, scrambles or refuses canvas reads, as privacy modes do, and as ` +
      'some devices do for a large image. Save it as a PNG, which needs no canvas, or allow canvas access for this site.';
    throw new MaskmapError('canvas-blocked', message, { cause });
  } finally {
    bitmap.close();
  }
}
