import { latin } from './formats.js';
import { damagedImage, truncatedImage } from './problems.js';

/** Deflate cannot pack more bytes than this into one. */
const MAX_COMPRESSION = 1032;
/** By colour type. */
const SAMPLES = [1, 0, 3, 1, 2, 0, 4];

/**
 * A PNG with only the chunks that make its pixels. Decoders differ over gamma, profiles, damaged comments and bytes
 * after the end, so they never see them.
 */
export function stripPng(bytes: Uint8Array, view: DataView, name: string): Uint8Array {
  if (latin(bytes, 4, 12) !== '\r\n\x1a\n\0\0\0\rIHDR') {
    throw damagedImage(name, 'its signature is wrong, as after a transfer in text mode');
  }
  const samples = SAMPLES[bytes[25]];
  if (!samples) throw damagedImage(name, 'its colour type is unknown');
  const kept = new Uint8Array(bytes.length);
  kept.set(bytes.subarray(0, 33));
  let length = 33;
  for (let at = 33, type = ''; type !== 'IEND'; ) {
    const end = at + 12 + view.getUint32(at);
    if (end > bytes.length) throw truncatedImage(name);
    type = latin(bytes, at + 4, 4);
    if (/^(?:PLTE|IDAT|IEND)/.test(type) || (type === 'tRNS' && bytes[25] < 4)) {
      kept.set(bytes.subarray(at, end), length);
      length += end - at;
    }
    at = end;
  }
  if (length * MAX_COMPRESSION * 8 < view.getUint32(16) * view.getUint32(20) * samples * bytes[24]) {
    throw truncatedImage(name);
  }
  return kept.subarray(0, length);
}
