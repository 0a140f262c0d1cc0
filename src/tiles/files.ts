import { invalidArgument, MaskmapError } from '../core/errors.js';
import { findProblems, type Schema } from '../core/schema.js';
import { describeSource, type Resolving, readText, resolveSource, type Source } from '../load/source.js';
import { MAX_FILE_BYTES } from './limits.js';

/** What to load for a path that is relative to the map's file. */
export async function locate(path: string, map: Source | undefined, { resolve }: Resolving): Promise<Source> {
  if (resolve === undefined || path.startsWith('data:')) return resolveSource(path, map);
  if (typeof resolve !== 'function') throw invalidArgument('resolve', resolve, 'a function');
  const source = await resolve(path.replaceAll('\\', '/'));
  if (source) return source;
  throw new MaskmapError('file-missing', `resolve gave nothing for ${describeSource(path)}. Give a URL or bytes.`);
}

export function readMapText(source: Source): Promise<string> {
  return readText(source, MAX_FILE_BYTES);
}

/** Runs a task, and says `where` any `MaskmapError` of it arose. */
export async function within<Result>(where: string, task: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await task();
  } catch (cause) {
    if (!(cause instanceof MaskmapError)) throw cause;
    throw new MaskmapError(cause.code, `${where}: ${cause.message}`, { cause, findings: cause.findings });
  }
}

/** Throws `invalid-argument` for the first way in which options depart from their schema. */
export function checkOptions(name: string, schema: Schema, options: unknown): void {
  const [problem] = findProblems(schema, options, { name, most: 1 });
  if (problem) throw new MaskmapError('invalid-argument', problem);
}
