import type { Outcome } from '../outcome.js';
import { printable } from '../words.js';

export const JSON_VERSION = 1;

/** Every finding has every key, so that a reader need not test for one. */
export function formatJson({ findings }: Outcome): string {
  const keys = ['version', 'findings', 'rule', 'severity', 'file', 'map', 'x', 'y', 'message'];
  const rows = findings.map(({ file = null, map = null, x = null, y = null, ...rest }) => ({
    ...rest,
    file,
    map,
    x,
    y,
  }));
  return JSON.stringify({ version: JSON_VERSION, findings: rows }, keys, 2).split('\n').map(printable).join('\n');
}
