import type { Finding, Severity } from '../../core/findings.js';
import type { Outcome } from '../outcome.js';
import { NOT_CHECKED } from '../problem.js';
import { counted, placeName } from '../words.js';

export function countOf(findings: readonly Finding[], wanted: Severity): number {
  return findings.filter(({ severity }) => severity === wanted).length;
}

/** Whether every file was read and every check ran. */
export function isComplete({ findings, failures }: Outcome): boolean {
  return failures.length === 0 && !findings.some(({ rule }) => rule === NOT_CHECKED);
}

export function summaryOf(outcome: Outcome): string {
  const { findings } = outcome;
  const caveat = isComplete(outcome) ? '' : ' Not everything could be checked.';
  if (findings.length === 0 && !caveat) return 'No problems found.';
  const [errors, warnings] = [countOf(findings, 'error'), countOf(findings, 'warning')];
  const notes = counted(findings.length - errors - warnings, 'info', 'info');
  return `${counted(errors, 'error')}, ${counted(warnings, 'warning')}, ${notes}.${caveat}`;
}

export function whereOf({ map, x, y }: Finding): string {
  if (map === undefined) return '';
  return x === undefined || y === undefined ? map : `${map} at ${placeName({ x, y })}`;
}
