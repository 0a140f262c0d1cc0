import { invalidArgument, MaskmapError } from '../core/errors.js';
import { readFile } from './platform.js';
import { checkFileSize, MAX_FILE_BYTES, reasonOf } from './problems.js';

/** A file path (in a browser, a URL relative to the page), a URL, or the file's contents. */
export type Source = string | URL | Uint8Array | Uint8ClampedArray | ArrayBuffer | Blob;

export interface Resolving {
  /** Maps a path that a world or a map names, relative to its file, to what should be loaded instead, such as a bundler's URL. */
  resolve?: (path: string) => Source | undefined | Promise<Source | undefined>;
}

const MAX_TEXT_BYTES = 256_000_000;
const MAX_NAME_LENGTH = 300;

/** A scheme has two letters or more, so that a Windows drive is not one. */
export const isUrl = (text: string): boolean => /^(?:[a-z][a-z\d+.-]+:\/\/|data:|blob:|file:)/i.test(text);

export const isAddress = (source: unknown): source is string | URL =>
  typeof source === 'string' || source instanceof URL;

/** How messages name a source. */
export function describeSource(source: Source): string {
  if (!isAddress(source)) return printable((source as File)?.name || 'The given data');
  const text = String(source);
  if (/^data:/i.test(text)) return 'The data URL';
  // A URL's password and query may be secrets.
  return printable(isUrl(text) ? text.replace(/\/\/[^/]*@/, '//').replace(/[?#].*/s, '') : text);
}

function printable(name: string): string {
  return String(name)
    .slice(0, MAX_NAME_LENGTH)
    .replace(/\p{Cc}/gu, '\ufffd');
}

/** What to load for a `path` that is written in the file `base`. Backslashes count as slashes. */
export function resolveSource(path: string, base?: Source): string {
  if (isUrl(path)) return path;
  const relative = path.replaceAll('\\', '/');
  const address = isAddress(base) ? String(base) : '';
  const from = /^(?:data|blob):/i.test(address) ? '' : address;
  if (isUrl(from)) return URL.canParse(toLink(relative), from) ? new URL(toLink(relative), from).href : relative;
  if (readFile) return joinPath(relative, from);
  // Bundlers give programs URLs from the site's root, which are escaped already.
  if (base === undefined && relative.startsWith('/')) return relative;
  return joinPath(toLink(relative), from.replace(/[?#].*/s, ''));
}

/** In a path, %, # and ? are letters of a name. Only a query after the whole name, as in `a.png?v=2`, stays one. */
function toLink(path: string): string {
  const query = /\.[a-z]+$/i.test(path) ? '' : (/\.\w+(\?[^/?]*)$/.exec(path)?.[1] ?? '');
  return path.slice(0, path.length - query.length).replace(/[%#?]/g, encodeURIComponent) + query;
}

/** Where `path` leads when it is written in the file `from`, with nothing escaped unless `from` is a URL. */
export function joinPath(path: string, from: string): string {
  if (isUrl(path) || isUrl(from)) return resolveSource(path, from);
  const relative = path.replaceAll('\\', '/');
  if (/^(?:[a-z]:)?\//i.test(relative)) return relative;
  return from.replace(/[^/\\]*$/, '') + relative.replace(/^(?:\.\/)+/, '');
}

/** Throws `file-missing`, `file-unreadable`, `fetch-failed` or `too-large`. */
export async function readBytes(source: Source, limit: number = MAX_FILE_BYTES): Promise<Uint8Array> {
  const name = describeSource(source);
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (source instanceof Blob) {
    checkFileSize(name, source.size, limit);
    const buffer = await source.arrayBuffer().catch((cause) => {
      throw new MaskmapError('file-unreadable', `${name} cannot be read: ${reasonOf(cause)}. Pick it again.`, {
        cause,
      });
    });
    return new Uint8Array(buffer);
  }
  if (!source || !isAddress(source)) throw invalidArgument('source', source, 'a path, a URL, bytes or a Blob');
  const text = String(source);
  return readFile && (!isUrl(text) || /^file:/i.test(text)) ? readFile(text, name, limit) : download(text, name, limit);
}

async function download(url: string, name: string, limit: number): Promise<Uint8Array> {
  try {
    const response = await fetch(url);
    const reader = response.body?.getReader();
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    try {
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      checkFileSize(name, Number(response.headers.get('content-length') ?? 0), limit);
      for (let size = 0, part = await reader?.read(); part?.value; part = await reader?.read()) {
        size += part.value.length;
        checkFileSize(name, size, limit);
        chunks.push(part.value);
      }
    } finally {
      await reader?.cancel();
    }
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
  } catch (cause) {
    if (cause instanceof MaskmapError) throw cause;
    const reason = reasonOf((cause as Error).cause ?? cause).replaceAll(url, name);
    const fix = 'Check the URL and, for another origin, its CORS headers';
    throw new MaskmapError('fetch-failed', `${name} could not be fetched: ${reason}. ${fix}.`, { cause });
  }
}

/** A UTF-8 file's text, without its byte-order mark. */
export async function readText(source: Source, limit: number = MAX_TEXT_BYTES): Promise<string> {
  const bytes = await readBytes(source, limit);
  checkFileSize(describeSource(source), bytes.length, limit);
  return new TextDecoder().decode(bytes);
}
