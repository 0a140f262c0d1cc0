import picocolors from 'picocolors';
import { groupBy } from '../../core/collections.js';
import type { Finding } from '../../core/findings.js';
import { percent } from '../../core/percent.js';
import type { LevelMap } from '../level.js';
import type { Outcome } from '../outcome.js';
import { printable, rounded } from '../words.js';
import { countOf, isComplete, summaryOf, whereOf } from './summary.js';

const MAX_SHOWN = 20;
const INDENT = '    ';
const INKS = { error: 'red', warning: 'yellow', info: 'cyan' } as const;

type Colors = ReturnType<typeof picocolors.createColors>;

export interface TextOptions {
  color?: boolean;
  /** The terminal's width. Without it, a message is one line. */
  columns?: number;
}

export function formatText(outcome: Outcome, { color = false, columns }: TextOptions = {}): string {
  const { levels, findings } = outcome;
  const colors = picocolors.createColors(color);
  const maps = levels.flatMap((level) => level.maps.map((map) => describeMap(map, colors)));
  const shown = findings.slice(0, MAX_SHOWN).map((finding, i) => describeFinding(finding, i + 1, colors, columns));
  const isClear = countOf(findings, 'warning') === 0 && isComplete(outcome);
  const ink = countOf(findings, 'error') > 0 ? 'red' : isClear ? 'green' : 'yellow';
  const summary = colors.bold(colors[ink](summaryOf(outcome)));
  return [maps.join('\n'), ...shown, describeRest(findings.slice(MAX_SHOWN)), summary].filter(Boolean).join('\n\n');
}

function describeMap({ name, file, mask, coverage }: LevelMap, { bold, dim }: Colors): string {
  const fractions = coverage.map(({ surface, fraction }) => `${percent(fraction)} ${printable(surface.name)}`);
  const details = `${rounded(mask.width)}×${rounded(mask.height)}, ${printable(file)}`;
  return `Map ${bold(printable(name))} ${dim(`(${details})`)}\n${INDENT}${fractions.join(', ')}`;
}

function describeFinding(finding: Finding, number: number, colors: Colors, columns?: number): string {
  const { severity, rule, file, message } = finding;
  const heading = [
    colors.bold(colors[INKS[severity]](severity)),
    colors.bold(rule),
    printable(whereOf(finding)),
    file && colors.dim(printable(file)),
  ];
  // A leading colon is escaped because CI runners obey lines that start with two.
  const lines = wrap(printable(message).replace(/^\s*:/, '\\u003a'), columns);
  return [`${`${number}.`.padEnd(INDENT.length)}${heading.filter(Boolean).join('  ')}`, ...lines].join(`\n${INDENT}`);
}

function wrap(text: string, columns = 0): string[] {
  const width = columns - INDENT.length - 1;
  if (width < 1) return [text];
  return text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, 'g')) ?? [];
}

function describeRest(rest: readonly Finding[]): string {
  if (rest.length === 0) return '';
  const byRule = groupBy(rest, ({ rule }) => rule);
  const rules = Array.from(byRule, ([rule, { length }]) => `${length} ${rule}`).join(', ');
  return `…and ${rest.length} more: ${rules}. --report out.html and --format json list them all.`;
}
