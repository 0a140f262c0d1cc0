import { closest, distance } from 'fastest-levenshtein';
import { MaskmapError, quote } from './errors.js';

const MAX_NAME_LENGTH = 64;
const MAX_LISTED_NAMES = 12;

/** The sentence that follows an unknown name: the likely one, or else the choice. */
export function suggest(name: unknown, known: readonly string[]): string {
  if (known.length === 0) return 'There are none.';
  if (typeof name === 'string' && name.length <= MAX_NAME_LENGTH) {
    const likely = known.find((other) => other.toLowerCase() === name.toLowerCase()) ?? closest(name, known);
    const isClose = distance(name.toLowerCase(), likely.toLowerCase()) <= Math.max(2, name.length / 3);
    if (isClose) return `Did you mean ${quote(likely)}?`;
  }
  const listed = known.slice(0, MAX_LISTED_NAMES).map(quote).join(', ');
  return `Use one of ${listed}${known.length > MAX_LISTED_NAMES ? ', …' : '.'}`;
}

/** Throws `unknown-${kind}`. */
export function refuseName(owner: string, kind: string, name: unknown, known: readonly string[]): never {
  throw new MaskmapError(`unknown-${kind}`, `The ${owner} has no ${kind} ${quote(name)}. ${suggest(name, known)}`);
}
