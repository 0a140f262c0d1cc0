import * as v from 'valibot';
import { quote } from './errors.js';

export function between(
  least: number,
  most: number,
  expected = `a number from ${least} to ${most}`,
): v.GenericSchema<number> {
  return v.pipe(v.number(expected), v.minValue(least, expected), v.maxValue(most, expected));
}

/**
 * Gives the value as the schema reads it, and a sentence for each way in which it departs from the schema.
 * `place` is what to call the value, or the keys that lead to it in its file.
 */
export function checkSchema<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  place: string | readonly unknown[],
  abortEarly = false,
): { output: v.InferOutput<Schema>; problems: string[] } {
  const config = { abortPipeEarly: true, abortEarly, message: ({ expected }: v.BaseIssue<unknown>) => `${expected}` };
  const { output, issues = [] } = v.safeParse(schema, value, config);
  // A mistyped key comes first: it explains the missing one.
  issues.sort((a, b) => Number(b.expected === 'never') - Number(a.expected === 'never'));
  const problems = issues.map(({ path = [], expected, input, message }) => {
    const field = fieldName([...(typeof place === 'string' ? [] : place), ...path.map(({ key }) => key)]) || place;
    if (expected === 'never') return `${field} is not a known key. ${message}`;
    if (input === undefined && path.length > 0) return `${field} is missing. Add it.`;
    return `${field} is ${quote(input)}. It must be ${message}.`;
  });
  return { output, problems };
}

/** A path into a file, as in `maps.village.spawns["by the well"]`. */
export function fieldName(keys: readonly unknown[]): string {
  const steps = keys.map((key) => (/^[a-z_$][\w$-]{0,63}$/i.test(String(key)) ? `.${key}` : `[${quote(key)}]`));
  return steps.join('').replace(/^\./, '');
}
