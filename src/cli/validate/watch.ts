import { stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { findInputs, isFolder } from '../../validate/find-inputs.js';
import { isTerminal, printError } from '../terminal.js';

const POLL_MS = 150;

/**
 * Runs, then runs again whenever a file that the last run looked for changes, or a folder gains an input. Polling
 * sees what file events miss: editors that save by renaming, files that do not exist yet, shared drives.
 */
export async function watch(paths: readonly string[], run: () => Promise<Iterable<string>>): Promise<never> {
  let files: string[] = [];
  const look = async (): Promise<Map<string, string>> => {
    const inputs = await Promise.all(paths.map(async (path) => ((await isFolder(path)) ? findInputs(path) : path)));
    return new Map(await Promise.all([...inputs.flat(), ...files].map(stamp)));
  };
  for (let before = await look(); ; ) {
    const started = Date.now();
    files = await run().then(
      (used) => [...used],
      (error) => {
        printError(error);
        return files;
      },
    );
    console.error('\nWatching for saves. Press Ctrl+C to stop.\n');
    // A file counts as it was before the run, so that a save during the run is not missed.
    const seen = await look();
    for (const [path, now] of seen) {
      seen.set(path, before.get(path) ?? (isBetween(now, started, Date.now()) ? '' : now));
    }
    // Waiting for two equal looks lets a slow save finish.
    for (let last = seen; ; last = before) {
      await sleep(POLL_MS);
      before = await look().catch(() => last);
      if (!isDeepStrictEqual(before, seen) && isDeepStrictEqual(before, last)) break;
    }
    if (isTerminal(process.stdout)) console.clear();
  }
}

async function stamp(path: string): Promise<[string, string]> {
  const stats = await stat(path).catch(() => undefined);
  return [path, stats ? `${stats.ctimeMs} ${stats.mtimeMs} ${stats.size}` : 'missing'];
}

function isBetween(stamp: string, from: number, to: number): boolean {
  const changed = Number.parseFloat(stamp);
  return changed >= from && changed <= to;
}
