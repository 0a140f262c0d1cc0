import { createInterface } from 'node:readline';
import type { WriteStream } from 'node:tty';
import { MaskmapError } from '../core/errors.js';
import { printable } from '../validate/words.js';

export const FOUND_PROBLEMS = 1;
export const COULD_NOT_RUN = 2;

const PROGRESS_DELAY_MS = 400;
const PROGRESS_INTERVAL_MS = 80;
const CLEAR_LINE = '\r\x1b[K';

export function usageError(message: string): MaskmapError {
  return new MaskmapError('usage', message);
}

/** Prints each line as plain text, whatever names it holds. */
export function print(...lines: string[]): void {
  console.log(lines.map(printable).join('\n'));
}

/** The message alone: a stack trace is of no use to an artist. */
export function printError(error: unknown): void {
  const message = error instanceof Error ? error.message : String(error);
  for (const line of message.split('\n')) console.error(`maskmap: ${printable(line)}`);
}

export function isTerminal(stream: WriteStream): boolean {
  return Boolean(stream.isTTY) && process.env.TERM !== 'dumb';
}

export function wantsColor(stream: WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? !['0', 'false'].includes(FORCE_COLOR) : isTerminal(stream);
}

/** Whether someone is there to answer. */
export function canAsk(): boolean {
  return Boolean(process.stdin.isTTY) && isTerminal(process.stdout) && !process.env.CI;
}

/** Asks until the answer starts one of the choices. Enter alone takes the first; Ctrl+C and Ctrl+D throw. */
export async function ask(question: string, choices: readonly string[]): Promise<string> {
  console.log(CLEAR_LINE + printable(question));
  const prompt = `  ${choices.join(' or ')} [${choices[0]}]: `;
  const lines = createInterface({ input: process.stdin, output: process.stdout, prompt });
  try {
    lines.prompt();
    for await (const line of lines) {
      const chosen = choices.find((choice) => choice.startsWith(line.trim().toLowerCase()));
      if (chosen) return chosen;
      lines.prompt();
    }
  } finally {
    lines.close();
  }
  console.log();
  throw new MaskmapError('cancelled', 'Stopped without an answer. Nothing was written.');
}

/** Runs a task, and once it proves long, keeps its latest step on the terminal's last line. */
export async function withProgress<Result>(task: (onStep: (step: string) => void) => Promise<Result>): Promise<Result> {
  const { stderr } = process;
  let due = performance.now() + PROGRESS_DELAY_MS;
  let isShown = false;
  try {
    return await task((step) => {
      if (!isTerminal(stderr) || performance.now() < due) return;
      due = performance.now() + PROGRESS_INTERVAL_MS;
      isShown = true;
      stderr.write(CLEAR_LINE + `${printable(step)}…`.slice(0, (stderr.columns || 80) - 1));
    });
  } finally {
    if (isShown) stderr.write(CLEAR_LINE);
  }
}
