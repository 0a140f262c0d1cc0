import type { Finding } from './findings.js';

/** The only error that maskmap throws. `code` is stable, and is the validator's rule name wherever both apply. */
export class MaskmapError extends Error {
  override readonly name: string = 'MaskmapError';
  readonly code: string;
  /** Every finding behind the error, when it comes from classifying a mask or reading a world. */
  readonly findings: readonly Finding[];

  constructor(code: string, message: string, options: { cause?: unknown; findings?: readonly Finding[] } = {}) {
    super(message, options);
    this.code = code;
    this.findings = options.findings ?? [];
  }
}

const MAX_LISTED = 20;

/** The first of many lines, and how many are left out. */
export function shortened(lines: string[], where = ''): string[] {
  const rest = lines.length - MAX_LISTED;
  return rest > 0 ? [...lines.slice(0, MAX_LISTED), `…and ${rest} more${where}.`] : lines;
}

/** Throws the findings of severity `error` as one, under the first one's rule. */
export function throwErrors(findings: readonly Finding[]): void {
  const errors = findings.filter(({ severity }) => severity === 'error');
  if (errors.length === 0) return;
  const lines = errors.map(({ file, message }) => (file ? `${file}: ${message}` : message));
  throw new MaskmapError(errors[0].rule, shortened(lines).join('\n'), { findings: errors });
}

const MAX_QUOTED_LENGTH = 80;

/** A user's value as a message shows it: short, and with control characters escaped. */
export function quote(value: unknown): string {
  if (typeof value === 'string') {
    return JSON.stringify(value.length > MAX_QUOTED_LENGTH ? `${value.slice(0, MAX_QUOTED_LENGTH)}…` : value);
  }
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'an array' : 'an object';
  return String(value);
}

export function invalidArgument(field: string, value: unknown, expected: string): MaskmapError {
  return new MaskmapError('invalid-argument', `${field} is ${quote(value)}. Pass ${expected}.`);
}

export function requireFinite(field: string, value: unknown): asserts value is number {
  if (!Number.isFinite(value)) throw invalidArgument(field, value, 'a finite number');
}
