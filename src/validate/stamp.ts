import { createHash } from 'node:crypto';
import { pngChunk } from './png.js';

/** A report is a page and the others are PNGs. Each may replace only its own kind. */
export type OutputKind = 'report' | 'overlay' | 'fixed mask';

const DOCTYPE = '<!doctype html>\n';
const IEND_LENGTH = 12;
/** How the reports of version 0.1 open. They have no stamp. */
const UNSTAMPED_REPORT = /^<!doctype html>\n<html lang="en">\n(?:<meta .*\n){3}<title>.*: maskmap report<\/title>\n/;

export function fingerprint(content: Uint8Array | string): string {
  return createHash('sha256').update(content).digest('hex');
}

/** The stamp holds a hash of the rest, because paint programs carry a PNG's text over when they save it. */
function stampFor(kind: OutputKind, content: Uint8Array): Buffer {
  const text = `maskmap ${kind} ${fingerprint(content).slice(0, 16)}`;
  return kind === 'report' ? Buffer.from(`<!-- ${text} -->\n`) : pngChunk('tEXt', Buffer.from(`Software\0${text}`));
}

/** Marks an output as maskmap's, in a way that any edit undoes. */
export function stamp(kind: OutputKind, content: Uint8Array): Buffer {
  const bytes = normalized(kind, content);
  const at = kind === 'report' ? DOCTYPE.length : bytes.length - IEND_LENGTH;
  return Buffer.concat([bytes.subarray(0, at), stampFor(kind, bytes), bytes.subarray(at)]);
}

/** Whether these bytes are an output of this kind that nobody has changed. */
export function isUntouched(kind: OutputKind, file: Uint8Array): boolean {
  const bytes = normalized(kind, file);
  if (kind === 'report' && UNSTAMPED_REPORT.test(bytes.toString())) return true;
  const { length } = stampFor(kind, Buffer.alloc(0));
  const at = kind === 'report' ? DOCTYPE.length : bytes.length - IEND_LENGTH - length;
  const content = Buffer.concat([bytes.subarray(0, at), bytes.subarray(at + length)]);
  return stampFor(kind, content).equals(bytes.subarray(at, at + length));
}

/** Git may change a page's line endings, which is no edit. */
function normalized(kind: OutputKind, bytes: Uint8Array): Buffer {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return kind === 'report' ? Buffer.from(buffer.toString('latin1').replaceAll('\r\n', '\n'), 'latin1') : buffer;
}
