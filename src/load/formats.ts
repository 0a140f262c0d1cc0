import { MaskmapError } from '../core/errors.js';
import { refuseHtml } from './problems.js';

export type ImageFormat = 'png' | 'jpeg' | 'gif' | 'webp' | 'bmp';

const SUPPORTED: [ImageFormat, RegExp][] = [
  ['png', /^\x89PNG/],
  ['jpeg', /^\xff\xd8\xff/],
  ['gif', /^GIF8[79]a/],
  ['webp', /^RIFF.{4}WEBP/s],
  ['bmp', /^BM(?:.{0,15}$|.{13}\0\0\0)/s],
];

const REFUSED: [what: string, signature: RegExp][] = [
  ['a TIFF image', /^(?:II[*+]\0|MM\0[*+])/],
  ['a Photoshop (PSD) document', /^8BPS/],
  ['a GIMP (XCF) document', /^gimp xcf/],
  ['an Aseprite document', /^.{4}\xe0\xa5/s],
  ['a Krita document', /^PK.*x-krita/s],
  ['a ZIP archive', /^PK\W\W/],
  ['a Paint.NET document', /^PDN3/],
  ['an AVIF image', /^.{4}ftyp.{0,24}avi[fs]/s],
  ['a HEIC (HEIF) image', /^.{4}ftyp(?:he|m[is]f1)/s],
  ['a JPEG XL image', /^(?:\xff\n|.{4}JXL )/s],
  ['a JPEG 2000 image', /^.{4}jP {2}/s],
  ['a QOI image', /^qoif/],
  ['a DDS texture', /^DDS /],
  ['a Netpbm (PBM, PGM or PPM) image', /^P[1-7]\s/],
  ['a PDF document', /^%PDF/],
  ['a TGA image', /TRUEVISION-XFILE/],
  ['an ICO icon', /^\0\0[^\0]\0[^\0]\0/],
  ['an SVG image', /<svg|<!doctype svg/i],
  ['a Git LFS pointer (run "git lfs pull")', /^version \S+git-lfs/],
];

/** Bytes as text, a character each. */
export function latin(bytes: Uint8Array, start: number, length: number): string {
  return String.fromCharCode(...bytes.subarray(start, start + length));
}

/** Tells the format from the content, and refuses any other by name. */
export function sniffFormat(bytes: Uint8Array, name: string): ImageFormat {
  if (bytes.length === 0) throw new MaskmapError('invalid-image', `${name} is empty. Save or download it again.`);
  const start = latin(bytes, 0, 512);
  const format = SUPPORTED.find(([, signature]) => signature.test(start));
  if (format) return format[0];
  refuseHtml(start, name);
  const ends = start + latin(bytes, Math.max(0, bytes.length - 18), 18);
  const refused = REFUSED.find(([, signature]) => signature.test(ends));
  throw new MaskmapError(
    refused ? 'unsupported-format' : 'invalid-image',
    `${name} is ${refused?.[0] ?? 'not an image'}. Use a PNG file (or BMP, GIF, WebP or JPEG).`,
  );
}
