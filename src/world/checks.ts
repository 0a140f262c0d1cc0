import * as v from 'valibot';
import { between } from '../core/schema.js';
import { suggest } from '../core/suggest.js';
import { isRecord } from '../palette/definition.js';

export type Schema = v.GenericSchema;

export const text: Schema = v.string('text in quotes');

export const finite: Schema = between(-Number.MAX_VALUE, Number.MAX_VALUE, 'a finite number');
export const positive: Schema = between(Number.MIN_VALUE, Number.MAX_VALUE, 'a number above 0');
export const anyObject: Schema = v.custom(isRecord, 'an object');

export function listOf(item: Schema): Schema {
  return v.array(item, 'an array');
}

/** An object with these keys and no others. */
export function fields(required: Record<string, Schema>, optional: Record<string, Schema> = {}): Schema {
  const entries = Object.assign(Object.create(null), required);
  for (const [key, schema] of Object.entries(optional)) entries[key] = v.optional(schema);
  const hint = ({ expected, input }: v.BaseIssue<unknown>): string =>
    expected === 'never' ? suggest(String(input), Object.keys(entries)) : 'an object';
  return v.pipe(anyObject, v.strictObject(entries, hint) as Schema);
}

/** An object with any keys. Valibot's own record would skip those named `constructor` or `__proto__`. */
export function named(item: Schema): Schema {
  const toMap = v.transform((record: unknown) => new Map(Object.entries(record as object)));
  return v.pipe(anyObject, toMap, v.map(text, item) as Schema);
}
