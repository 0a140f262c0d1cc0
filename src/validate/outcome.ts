import { resolve } from 'node:path';
import { MaskmapError } from '../core/errors.js';
import { isWorldFile, type MaskSettings, paletteFileOf } from './bare-mask.js';
import { findInputs, isFolder } from './find-inputs.js';
import { type Level, type OnStep, readLevel } from './level.js';
import type { Problem } from './problem.js';
import { RULES } from './rules/index.js';
import { applySettings } from './settings.js';

/** A finding, with the level that it is about. */
export interface LevelProblem extends Problem {
  level?: Level;
}

/** Everything that a run learnt. */
export interface Outcome {
  levels: Level[];
  /** Errors first. Every output numbers them in this order. */
  findings: LevelProblem[];
  /** The inputs that could not be checked at all. */
  failures: { file: string; error: MaskmapError }[];
  /** Every file that was looked for. */
  files: Set<string>;
}

const SEVERITY_ORDER = { error: 0, warning: 1, info: 2 };

/** Checks world files, bare masks and folders of them. One that cannot be read does not stop the others. */
export async function checkAll(paths: readonly string[], settings: MaskSettings, onStep?: OnStep): Promise<Outcome> {
  const extras = [paletteFileOf(settings.palette), settings.image].filter((path) => path !== undefined);
  const outcome: Outcome = { levels: [], findings: [], failures: [], files: new Set(extras) };
  const seen = new Set<string>();
  const inWorlds = new Set<string>();

  const attempt = async (file: string, task: () => Promise<void>): Promise<void> => {
    try {
      await task();
    } catch (error) {
      if (!(error instanceof MaskmapError)) throw error;
      outcome.failures.push({ file, error });
    }
  };
  const check = async (file: string): Promise<void> => {
    if (seen.has(resolve(file))) return;
    seen.add(resolve(file));
    const files = new Set([file]);
    await attempt(file, async () => {
      const level = await readLevel(file, settings, files, onStep);
      outcome.levels.push(level);
      for (const problem of checkLevel(level)) outcome.findings.push({ ...problem, level });
    });
    for (const path of files) {
      outcome.files.add(path);
      if (isWorldFile(file)) inWorlds.add(resolve(path));
    }
  };

  for (const path of paths) {
    if (!(await isFolder(path))) {
      await check(path);
      continue;
    }
    await attempt(path, async () => {
      const found = await findInputs(path);
      if (found.length === 0) {
        throw new MaskmapError('file-missing', `${path} holds no world file and no mask. Check the path.`);
      }
      for (const file of found) if (!inWorlds.has(resolve(file))) await check(file);
    });
  }
  outcome.findings.sort((a, b) => SEVERITY_ORDER[a.severity] - SEVERITY_ORDER[b.severity]);
  return outcome;
}

/** The findings, led by one for each input that could not be read, so that it is not taken for a clean one. */
export function findingsWithFailures({ failures, findings }: Outcome): LevelProblem[] {
  const failed = failures.map(
    ({ file, error }): LevelProblem => ({ rule: error.code, severity: 'error', file, message: error.message }),
  );
  return [...failed, ...findings];
}

function checkLevel(level: Level): Problem[] {
  const problems: Problem[] = level.findings.map((finding) => ({ ...finding, file: finding.file ?? level.file }));
  for (const [rule, check] of Object.entries(RULES)) {
    if (level.definition?.rules?.[rule] === 'off') continue;
    level.onStep(`Checking ${level.file} for ${rule}`);
    for (const report of check(level)) problems.push({ rule, file: level.file, ...report });
  }
  return applySettings(level, problems, Object.keys(RULES));
}
