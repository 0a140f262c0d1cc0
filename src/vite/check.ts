import { relative, resolve } from 'node:path';
import { MaskmapError } from '../core/errors.js';
import type { Finding, Severity } from '../core/findings.js';
import type { Palette } from '../palette/palette.js';
import { isWorldFile } from '../validate/bare-mask.js';
import type { Level } from '../validate/level.js';
import { checkAll } from '../validate/outcome.js';
import { whereOf } from '../validate/reporters/summary.js';
import { printable } from '../validate/words.js';

const MAX_SHOWN = 20;

/** What a program imported. */
export interface LevelImport {
  kind: 'mask' | 'world';
  path: string;
}

export interface Checked {
  /** Undefined when there are errors. */
  level?: Level;
  /** Text for people to read, or empty. */
  errors: string;
  warnings: string;
  /** Every file that was looked for, found or not. */
  files: string[];
}

/** Reads and validates an imported file, as `maskmap validate` does. `palette` is for a bare mask. */
export async function checkImport({ kind, path }: LevelImport, palette?: Palette): Promise<Checked> {
  const file = relative('.', path);
  if (isWorldFile(file) !== (kind === 'world')) {
    throw new MaskmapError(
      'invalid-argument',
      `${file}?${kind}: import an image with ?mask, and a JSON file with ?world.`,
    );
  }
  const { levels, findings, failures, files } = await checkAll([file], kind === 'mask' ? { palette } : {}, () => {});
  const errors = failures.length > 0 ? failures[0].error.message : describe(findings, 'error');
  return {
    level: errors ? undefined : levels[0],
    errors,
    warnings: describe(findings, 'warning'),
    files: [...files].map((name) => resolve(name)),
  };
}

function describe(findings: readonly Finding[], severity: Severity): string {
  const all = findings.filter((finding) => finding.severity === severity);
  const shown = all.slice(0, MAX_SHOWN).map((finding) => {
    const heading = [finding.rule, whereOf(finding), finding.file].filter(Boolean).join('  ');
    return `${printable(heading)}: ${printable(finding.message)}`;
  });
  if (all.length > shown.length) shown.push(`…and ${all.length - shown.length} more, which maskmap validate lists.`);
  return shown.join('\n');
}
