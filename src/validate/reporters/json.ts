import type { Outcome } from '../outcome.js';
import { printable } from '../words.js';

export const JSON_VERSION = 1;

const KEYS = ['rule', 'severity', 'file', 'map', 'x', 'y', 'message'] as const;

/** Every finding has every key, so that a reader need not test for one. */
export function formatJson({ findings }: Outcome): string {
  const rows = findings.map((finding) => Object.fromEntries(KEYS.map((key) => [key, finding[key] ?? null])));
  return JSON.stringify({ version: JSON_VERSION, findings: rows }, null, 2).split('\n').map(printable).join('\n');
}
