import { randomUUID } from 'node:crypto';
import { renameSync, rmSync } from 'node:fs';
import { chmod, mkdir, readdir, readFile, readlink, realpath, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { MaskmapError } from '../core/errors.js';

export interface FileToWrite {
  path: string;
  data: string | Uint8Array;
  /** What the file held when `data` was made from it. If it has been saved again since, nothing is written. */
  replaces?: Uint8Array;
}

/** A temporary file's name holds the id of the process that is writing it. */
const TEMPORARY = /^\.maskmap-(\d+)-[\da-f]{8}\.tmp$/;
const ABANDONED_MS = 3_600_000;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
const MAX_LINKS = 40;

/**
 * Writes each file beside its place, and moves them all in once every one is on disk. However the process ends, a file
 * is either the old one or the new one, whole. It replaces whatever is there: see `guard.ts` for what may be replaced.
 */
export async function writeFiles(files: readonly FileToWrite[]): Promise<void> {
  const moves: { path: string; from: string; to: string }[] = [];
  const swept = new Set<string>();
  const onSignal = (signal: string): void => {
    // A program with a handler of its own decides for itself whether to end.
    if (process.listenerCount(signal) > 0) return;
    for (const { from } of moves) rmSync(from, { force: true });
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, onSignal);
  let current = '';
  try {
    for (const { path, data } of files) {
      current = path;
      const to = await finalPath(path);
      const old = await stat(to).catch(() => undefined);
      if (old && !old.isFile()) throw cannotWrite(path, 'it is not a file');
      const folder = dirname(to);
      await mkdir(folder, { recursive: true });
      if (!swept.has(folder)) await removeAbandoned(folder);
      swept.add(folder);
      const from = join(folder, `.maskmap-${process.pid}-${randomUUID().slice(0, 8)}.tmp`);
      moves.push({ path, from, to });
      await writeFile(from, data, { flag: 'wx', flush: true });
      if (old) await chmod(from, old.mode);
    }
    for (const { path, replaces } of files) {
      current = path;
      if (!replaces || (await readFile(path)).equals(replaces)) continue;
      throw new MaskmapError('file-edited', `${path} was saved meanwhile, so nothing was written. Run this again.`);
    }
    // With no await between them, Ctrl+C cannot leave some moved and some not.
    for (const { path, from, to } of moves) {
      current = path;
      renameSync(from, to);
    }
  } catch (error) {
    await Promise.allSettled(moves.map(({ from }) => rm(from)));
    throw error instanceof MaskmapError ? error : cannotWrite(current, (error as Error).message, error);
  } finally {
    for (const signal of SIGNALS) process.off(signal, onSignal);
  }
}

/** Clears away the temporary files of runs that were killed outright. */
async function removeAbandoned(folder: string): Promise<void> {
  const names = (await readdir(folder).catch(() => [])).filter((name) => TEMPORARY.test(name));
  await Promise.allSettled(
    names.map(async (name) => {
      const [path, pid] = [join(folder, name), Number(TEMPORARY.exec(name)?.[1])];
      // Ids are used again: in a container, every run may have the same one.
      const cutoff = pid === process.pid ? performance.timeOrigin : Date.now() - ABANDONED_MS;
      if (!isRunning(pid) || (await stat(path)).mtimeMs < cutoff) await rm(path);
    }),
  );
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Where a path leads, through any links. The file need not exist. */
export async function finalPath(path: string, links: number = MAX_LINKS): Promise<string> {
  const real = await realpath(path).catch(() => undefined);
  if (real !== undefined || dirname(path) === path) return real ?? resolve(path);
  const folder = await finalPath(dirname(path), links);
  const own = join(folder, basename(path));
  const target = links > 0 ? await readlink(own).catch(() => undefined) : undefined;
  return target === undefined ? own : finalPath(resolve(folder, target), links - 1);
}

function cannotWrite(path: string, reason: string, cause?: unknown): MaskmapError {
  return new MaskmapError('write-failed', `Cannot write ${path}: ${reason}. Choose a place that you may write to.`, {
    cause,
  });
}
