import { stat } from 'node:fs/promises';
import { MaskmapError } from '../core/errors.js';
import { readBytes } from '../load/source.js';
import { isUntouched, type OutputKind, stamp } from './stamp.js';
import { finalPath, writeFiles } from './write-files.js';

export interface Output {
  path: string;
  kind: OutputKind;
  data: Uint8Array;
}

/** The same for every name of one file: links, hard links, and spellings that the disk takes for one. */
export async function identityOf(path: string): Promise<string> {
  const stats = await stat(path, { bigint: true }).catch(() => undefined);
  // Some shared drives number no files. Where there is no file to ask, the disk may yet ignore case.
  return stats?.ino ? `${stats.dev}:${stats.ino}` : (await finalPath(path)).normalize().toLowerCase();
}

/** Throws if an output is an input or another output, under any name. Not even --force lifts this. */
export async function spareInputs(outputs: readonly string[], inputs: Iterable<string>): Promise<void> {
  const taken = new Set(await Promise.all(Array.from(inputs, identityOf)));
  for (const path of outputs) {
    const identity = await identityOf(path);
    if (taken.has(identity)) {
      throw new MaskmapError(
        'write-failed',
        `${path} is one of the files in use, so nothing was written. Write elsewhere.`,
      );
    }
    taken.add(identity);
  }
}

/** Whether the file is an output of this kind that nobody has changed. */
export async function isOwnOutput(path: string, kind: OutputKind): Promise<boolean> {
  const bytes = await readBytes(path).catch(() => undefined);
  return bytes !== undefined && isUntouched(kind, bytes);
}

/** The paths without an earlier run's output, which the shell adds to `*.png` the second time. */
export async function withoutOutput(
  paths: readonly string[],
  output: string | undefined,
  kind: OutputKind,
): Promise<readonly string[]> {
  if (output === undefined || !(await isOwnOutput(output, kind))) return paths;
  const [own, ...identities] = await Promise.all([output, ...paths].map(identityOf));
  const others = paths.filter((_, i) => identities[i] !== own);
  return others.length > 0 ? others : paths;
}

/** Stamps the outputs and writes them. Without `force`, it writes none if one would replace somebody's work. */
export async function writeGuarded(outputs: readonly Output[], force = false): Promise<void> {
  for (const output of outputs) {
    if (force || (await losesNothing(output))) continue;
    const { path, kind } = output;
    const cause = `${path} is no ${kind} of maskmap's, or has been edited since, so nothing was written.`;
    throw new MaskmapError('file-edited', `${cause} Give the ${kind} another name, or pass --force to replace it.`);
  }
  await writeFiles(outputs.map(({ path, kind, data }) => ({ path, data: stamp(kind, data) })));
}

async function losesNothing({ path, kind, data }: Output): Promise<boolean> {
  const stats = await stat(path).catch(() => undefined);
  // `writeFiles` refuses what is no file. An empty one is what `mktemp` makes.
  if (!stats?.isFile() || stats.size === 0) return true;
  const old = await readBytes(path).catch(() => undefined);
  return old !== undefined && (isUntouched(kind, old) || Buffer.compare(old, data) === 0);
}
