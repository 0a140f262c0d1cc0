import { basename } from 'node:path';
import type { Level } from '../../validate/level.js';
import { findingsWithFailures, type Outcome } from '../../validate/outcome.js';
import { NOT_CHECKED } from '../../validate/problem.js';
import { marksOf } from '../../validate/reporters/marks.js';
import { summaryOf, whereOf } from '../../validate/reporters/summary.js';
import { WrongPaint } from '../../validate/reporters/wrong-paint.js';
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
  const maps = new Map(level?.maps.map((map) => [map.name, map]));
  const paints = new Map<string, WrongPaint | undefined>();
  for (const [name, map] of maps) paints.set(name, await WrongPaint.of(level as Level, map, false));
  const problems = findingsWithFailures(outcome);
  const findings = problems.map((problem, i): ListedFinding => {
    const { rule, severity, message } = problem;
    const map = maps.get(problem.map as string);
    const marks = map ? marksOf(problem, map, paints.get(map.name)) : [];
    const where = whereOf(problem) || basename(problem.file ?? file);
    return {
      number: i + 1,
      rule,
      severity,
      message,
      map: problem.map,
      where,
      marks,
      isUnchecked: rule === NOT_CHECKED,
    };
  });
  const errors = [
    ...outcome.failures.map(({ error }) => error.message),
    ...(level?.findings ?? [])
      .filter(({ rule, severity }) => severity === 'error' && (level.definition?.rules?.[rule] ?? 'error') === 'error')
      .map(({ file: where, message }) => (where && !message.includes(where) ? `${where}: ${message}` : message)),
  ];
  const images: Images = new Map();
  const playable = level && (await toPlayable(level, paints, images));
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
