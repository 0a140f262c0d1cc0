import { isWorldFile } from '../../validate/bare-mask.js';
import { withoutOutput } from '../../validate/guard.js';
import type { ValidateOptions } from '../../validate/index.js';
import { checkAll, findingsWithFailures, type Outcome } from '../../validate/outcome.js';
import { formatGithub } from '../../validate/reporters/github.js';
import { formatJson } from '../../validate/reporters/json.js';
import { writeOutputs } from '../../validate/reporters/outputs.js';
import { countOf } from '../../validate/reporters/summary.js';
import { formatText } from '../../validate/reporters/text.js';
import { counted, listed } from '../../validate/words.js';
import { refuseMaskOptions } from '../options.js';
import { COULD_NOT_RUN, FOUND_PROBLEMS, isTerminal, print, printError, wantsColor, withProgress } from '../terminal.js';
import { watch } from './watch.js';

export interface ValidateFlags extends ValidateOptions {
  format: 'text' | 'json' | 'github';
  maxWarnings?: number;
  watch?: boolean;
}

export async function runValidate(given: readonly string[], flags: ValidateFlags): Promise<void> {
  const paths = await withoutOutput(await withoutOutput(given, flags.overlay, 'overlay'), flags.report, 'report');
  if (paths.every(isWorldFile)) refuseMaskOptions(flags, 'the world file');
  const run = async (): Promise<Set<string>> => {
    const { outcome, written } = await withProgress(async (onStep) => {
      const outcome = await checkAll(paths, flags, onStep);
      // The findings are worth printing even when a picture of them cannot be written.
      const [written] = await Promise.allSettled([writeOutputs(outcome, flags)]);
      return { outcome, written };
    });
    process.exitCode = report(outcome, flags);
    if (written.status === 'rejected') {
      printError(written.reason);
      process.exitCode = COULD_NOT_RUN;
    } else if (flags.format === 'text' && written.value.length > 0) print(`Wrote ${listed(written.value)}.`);
    return outcome.files;
  };
  await (flags.watch ? watch(paths, run) : run());
}

/** Prints the outcome and gives the exit code. */
function report(outcome: Outcome, { format, maxWarnings = Infinity }: ValidateFlags): number {
  const { stdout } = process;
  const { levels, findings, failures } = outcome;
  if (format !== 'text') {
    console.log(
      (format === 'json' ? formatJson : formatGithub)({ ...outcome, findings: findingsWithFailures(outcome) }),
    );
  } else if (levels.length > 0) {
    const columns = isTerminal(stdout) ? stdout.columns : undefined;
    console.log(formatText(outcome, { color: wantsColor(stdout), columns }));
  }
  for (const message of new Set(failures.map(({ error }) => error.message))) printError(message);
  if (failures.length > 0) return COULD_NOT_RUN;
  const warnings = countOf(findings, 'warning');
  if (warnings > maxWarnings) printError(`${counted(warnings, 'warning')}, and --max-warnings allows ${maxWarnings}.`);
  return warnings > maxWarnings || countOf(findings, 'error') > 0 ? FOUND_PROBLEMS : 0;
}
