import { checkSize } from '../core/limits.js';
import { readBmpSize } from './bmp.js';
import { type ImageFormat, latin, sniffFormat } from './formats.js';
import { stripPng } from './png.js';
import { damagedImage, truncatedImage } from './problems.js';

export interface ImageHeader {
  format: ImageFormat;
  /** True for JPEG and lossy WebP. */
  lossy: boolean;
  width: number;
  height: number;
  /** What to give the decoder. */
  bytes: Uint8Array;
}

type Size = [width: number, height: number];

/** Learns what an image is without decoding it. Refuses one that is truncated, or too large at `scale`. */
export function readHeader(file: Uint8Array, name: string, scale = 1): ImageHeader {
  const format = sniffFormat(file, name);
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const header: ImageHeader = { format, lossy: format === 'jpeg', width: 0, height: 0, bytes: file };
  // The size comes first, so that a huge image is refused as that and not as truncated.
  const setSize = ([width, height]: Size): void => {
    if (!(width > 0 && height > 0)) throw damagedImage(name, `its size is ${width}×${height} px`);
    checkSize(name, width, height, scale);
    Object.assign(header, { width, height });
  };
  try {
    if (format === 'png') {
      if (latin(file, 12, 4) === 'IHDR') setSize([view.getUint32(16), view.getUint32(20)]);
      header.bytes = stripPng(file, view, name);
    } else if (format === 'bmp') setSize(readBmpSize(view));
    else if (format === 'gif') scanGif(view, setSize);
    else if (format === 'jpeg') scanJpeg(file, view, setSize);
    else header.lossy = scanWebp(file, view, setSize);
  } catch (error) {
    // Each scan reads on to its format's end mark, so in a truncated file it runs off the view.
    throw error instanceof RangeError ? truncatedImage(name) : error;
  }
  if (header.width === 0) throw damagedImage(name, 'it holds no picture');
  // A JPEG spends a bit or more on every 8×8 block.
  if (format === 'jpeg' && file.length * 8 * 64 < header.width * header.height) throw truncatedImage(name);
  return header;
}

function scanGif(view: DataView, setSize: (size: Size) => void): void {
  const colorTable = (flags: number): number => (flags & 128 ? 6 << (flags & 7) : 0);
  const screen: Size = [view.getUint16(6, true), view.getUint16(8, true)];
  setSize(screen);
  let at = 13 + colorTable(view.getUint8(10));
  for (let isFrame = false; !isFrame; at++) {
    isFrame = view.getUint8(at) === 0x2c;
    if (isFrame) {
      // Decoders grow the picture to hold its first frame.
      const farEdge = (axis: number): number =>
        view.getUint16(at + 1 + axis * 2, true) + view.getUint16(at + 5 + axis * 2, true);
      setSize([Math.max(screen[0], farEdge(0)), Math.max(screen[1], farEdge(1))]);
    }
    at += isFrame ? 11 + colorTable(view.getUint8(at + 9)) : 2;
    while (view.getUint8(at) > 0) at += view.getUint8(at) + 1;
  }
}

function scanJpeg(bytes: Uint8Array, view: DataView, setSize: (size: Size) => void): void {
  for (let at = 2, marker = 0; marker !== 0xd9; at++) {
    at = bytes.indexOf(255, at);
    marker = view.getUint8(at < 0 ? at : at + 1);
    const hasLength = marker >= 0xc0 && marker < 255 && (marker < 0xd0 || marker > 0xd9);
    if (!hasLength) continue;
    const isFrame = marker < 0xd0 && ![0xc4, 0xc8, 0xcc].includes(marker);
    if (isFrame) setSize([view.getUint16(at + 7), view.getUint16(at + 5)]);
    at += 1 + view.getUint16(at + 2);
  }
}

/** Returns whether the picture is lossy. */
function scanWebp(bytes: Uint8Array, view: DataView, setSize: (size: Size) => void): boolean {
  const uint24 = (at: number): number => view.getUint32(at - 1, true) >>> 8;
  const first = latin(bytes, 12, 4);
  if (first === 'VP8X') setSize([uint24(24) + 1, uint24(27) + 1]);
  else if (first === 'VP8L') setSize([(uint24(21) & 0x3fff) + 1, ((uint24(22) >> 6) & 0x3fff) + 1]);
  else setSize([view.getUint16(26, true) & 0x3fff, view.getUint16(28, true) & 0x3fff]);
  view.getUint8(view.getUint32(4, true) + 7);
  for (let at = 12; ; ) {
    const size = view.getUint32(at + 4, true);
    const type = latin(bytes, at, 4);
    if (type === 'VP8 ' || type === 'VP8L') return type === 'VP8 ';
    at += 8 + (type === 'ANMF' ? 16 : size + (size & 1));
  }
}
