import { relative } from 'node:path';
import type { Outcome } from '../outcome.js';
import { printable } from '../words.js';
import { summaryOf, whereOf } from './summary.js';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' };

const asData = (text: string): string => printable(text).replaceAll('%', '%25');
const asProperty = (text: string): string => asData(text).replace(/[:,]/g, encodeURIComponent);

/** One GitHub Actions annotation a finding. GitHub looks files up from the workspace, wherever the command ran. */
export function formatGithub(outcome: Outcome): string {
  const workspace = process.env.GITHUB_WORKSPACE ?? '';
  const lines = outcome.findings.map((finding) => {
    const { rule, severity, file = '', message } = finding;
    const path = relative(workspace, file).replaceAll('\\', '/');
    const where = whereOf(finding);
    const text = where ? `${where}: ${message}` : message;
    return `::${COMMANDS[severity]} file=${asProperty(path)},title=${asProperty(rule)}::${asData(text)}`;
  });
  return [...lines, summaryOf(outcome)].join('\n');
}
