import { basename } from 'node:path';
import type { Level } from '../../validate/level.js';
import { findingsWithFailures, type Outcome } from '../../validate/outcome.js';
import { NOT_CHECKED } from '../../validate/problem.js';
import { pinFindings } from '../../validate/reporters/marks.js';
import { summaryOf, whereOf } from '../../validate/reporters/summary.js';
import { type Images, toPlayable } from './playable.js';
import type { ListedFinding, Update } from './update.js';

/** All that the server hands out between one save and the next. */
export interface Edition {
  update: Update;
  images: Images;
}

/** After a save that is too broken to walk on, it keeps the level of the edition before. */
export async function toEdition(file: string, outcome: Outcome, before?: Edition): Promise<Edition> {
  const level: Level | undefined = outcome.levels[0];
  const problems = findingsWithFailures(outcome);
  const findings = pinFindings(problems).map((finding): ListedFinding => {
    const { number, rule, severity, message, map, marks } = finding;
    const where = whereOf(finding) || basename(finding.file ?? file);
    return { number, rule, severity, message, map, marks, where, isUnchecked: rule === NOT_CHECKED };
  });
  const errors = [
    ...outcome.failures.map(({ error }) => error.message),
    ...(level?.findings ?? [])
      .filter(({ rule, severity }) => severity === 'error' && (level.definition?.rules?.[rule] ?? 'error') === 'error')
      .map(({ file: where, message }) => (where && !message.includes(where) ? `${where}: ${message}` : message)),
  ];
  const images: Images = new Map();
  const playable = level && (await toPlayable(level, images));
  const update: Update = {
    title: basename(file),
    level: playable ?? before?.update.level,
    isBroken: !playable,
    findings,
    summary: summaryOf({ ...outcome, findings: problems }),
    errors,
  };
  return { update, images: playable || !before ? images : before.images };
}
