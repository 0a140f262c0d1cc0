import { readFile as readWhole, stat } from 'node:fs/promises';
import type { Raster } from '../classify/raster.js';
import { MaskmapError } from '../core/errors.js';
import type { ImageHeader } from './header.js';
import { checkFileSize, damagedImage, reasonOf } from './problems.js';

export type ReadFile = (path: string, name: string, limit: number) => Promise<Uint8Array>;

/** Reads a path or a `file:` URL. Undefined where there are no files. */
export const readFile: ReadFile | undefined = async (path, name, limit) => {
  try {
    const file = /^file:/i.test(path) ? new URL(path) : path;
    const status = await stat(file);
    if (!status.isFile())
      throw new Error(status.isDirectory() ? 'it is a folder, not a file' : 'it is not a plain file');
    checkFileSize(name, status.size, limit);
    return await readWhole(file);
  } catch (cause) {
    if (cause instanceof MaskmapError) throw cause;
    if (['ENOENT', 'ENOTDIR'].includes((cause as NodeJS.ErrnoException).code ?? '')) {
      throw new MaskmapError('file-missing', `${name} was not found: no such file. Check the path.`, { cause });
    }
    const message = `${name} cannot be read: ${reasonOf(cause)}. Check the path and its permissions.`;
    throw new MaskmapError('file-unreadable', message, { cause });
  }
};

/** A native module breaks when it is bundled, so bundlers must not see its name. */
function importSharp(name = 'sharp'): Promise<typeof import('sharp')> {
  return import(/* @vite-ignore */ /* webpackIgnore: true */ name);
}

/** Decodes anything but BMP. With `allowRgb`, an opaque image comes without its alpha bytes. */
export async function decode({ bytes, format }: ImageHeader, name: string, allowRgb: boolean): Promise<Raster> {
  const { default: sharp } = await importSharp().catch((cause) => {
    const message = `${name} cannot be decoded without sharp: ${reasonOf(cause)}. Run "npm install sharp".`;
    throw new MaskmapError('decoder-missing', message, { cause });
  });
  const read = async (failOn: 'warning' | 'error'): Promise<Raster> => {
    // Browsers turn a JPEG as its camera says.
    const image = sharp(bytes, { failOn, ignoreIcc: true, limitInputPixels: false, autoOrient: format === 'jpeg' });
    const { data, info } = await (allowRgb ? image : image.ensureAlpha()).raw().toBuffer({ resolveWithObject: true });
    return { width: info.width, height: info.height, data, isRgb: info.channels === 3 };
  };
  // libjpeg only warns both of padding, which is harmless, and of missing data, which it fills with grey.
  return read('warning')
    .catch((cause) => (/extraneous bytes/.test(reasonOf(cause)) ? read('error') : Promise.reject(cause)))
    .catch((cause) => Promise.reject(damagedImage(name, reasonOf(cause), cause)));
}
