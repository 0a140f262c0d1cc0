import { MaskmapError } from '../core/errors.js';

export const MAX_FILE_BYTES = 1_200_000_000;

export function checkFileSize(name: string, size: number, limit: number): void {
  if (size <= limit) return;
  throw new MaskmapError('too-large', `${name} is over the limit of ${limit / 1e6} MB. Split it into several maps.`);
}

/** Refuses a file whose text starts as a web page does. */
export function refuseHtml(text: string, name: string): void {
  const start = text.slice(0, 2048).replace(/<!--.*?-->|<\?xml.*?\?>/gs, '');
  if (!/^[^\w<{["/]*<(?:!doctype\s+html|html|head|body)\b/i.test(start)) return;
  const advice = 'Servers send one for a wrong path: check the URL (with Vite, put the file in public/).';
  throw new MaskmapError('unsupported-format', `${name} is an HTML page. ${advice}`);
}

export function reasonOf(cause: unknown): string {
  return String((cause as Error)?.message ?? cause)
    .trim()
    .split('\n')[0]
    .replace(/\.$/, '');
}

export function damagedImage(name: string, reason: string, cause?: unknown): MaskmapError {
  return new MaskmapError('invalid-image', `${name} is damaged: ${reason}. Save or download it again.`, { cause });
}

export function truncatedImage(name: string): MaskmapError {
  return damagedImage(name, 'it is truncated');
}
