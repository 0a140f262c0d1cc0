import type { Raster } from '../classify/raster.js';
import { decodeBmp } from './bmp.js';
import type { ImageFormat } from './formats.js';
import { readHeader } from './header.js';
import { decode } from './platform.js';
import { describeSource, readBytes, type Source } from './source.js';

export interface LoadedImage extends Raster {
  format: ImageFormat;
  lossy: boolean;
}

export interface LoadPixelsOptions {
  /** Refuse, before decoding, an image that is too large at this scale. */
  scale?: number;
  /** Accept RGB bytes, which `classifyMask` reads, where they are quicker to get. */
  allowRgb?: boolean;
  /** What errors about its content call the file. */
  name?: string;
}

/** Decodes a PNG, BMP, JPEG, GIF or WebP file to RGBA, ignoring gamma and colour profiles. */
export async function loadPixels(source: Source, options: LoadPixelsOptions = {}): Promise<LoadedImage> {
  const { scale, allowRgb = false, name = describeSource(source) } = options;
  const header = readHeader(await readBytes(source), name, scale);
  const { format, lossy, bytes } = header;
  return { ...(format === 'bmp' ? decodeBmp(bytes, name) : await decode(header, name, allowRgb)), format, lossy };
}
