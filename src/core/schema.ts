import { quote } from './errors.js';
import { suggest } from './suggest.js';

/**
 * What a value must be. Every page with a world carries these checks, for `createWorld` and `restore`, so they use no
 * library. They are plain data, which `npm run schema` also turns into JSON Schema.
 */
export interface Schema {
  /** Ends the sentence "It must be …". */
  expected: string;
  accepts(value: unknown): boolean;
  type?: 'string' | 'number' | 'integer' | 'boolean' | 'array' | 'object';
  range?: [least: number, most: number];
  options?: readonly unknown[];
  /** For every element of an array, or every value of an object with any keys. */
  item?: Schema;
  length?: number;
  required?: Record<string, Schema>;
  optional?: Record<string, Schema>;
  /** Whether keys besides those may stand. */
  isOpen?: boolean;
  /** The first of these that accepts the value checks its parts. */
  choices?: readonly Schema[];
  /** A test of the whole, once its parts are sound. */
  whole?: Schema;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

export const text: Schema = { type: 'string', expected: 'text in quotes', accepts: (is) => typeof is === 'string' };
export const flag: Schema = { type: 'boolean', expected: 'true or false', accepts: (is) => typeof is === 'boolean' };
export const anyObject: Schema = { type: 'object', expected: 'an object', accepts: isRecord };
export const anyArray: Schema = { type: 'array', expected: 'an array', accepts: Array.isArray };
export const collection: Schema = {
  expected: 'an object or an array',
  accepts: (is) => typeof is === 'object' && is !== null,
};
export const anything: Schema = { expected: 'anything', accepts: () => true };
export const finite: Schema = between(-Number.MAX_VALUE, Number.MAX_VALUE, 'a finite number');
export const positive: Schema = between(Number.MIN_VALUE, Number.MAX_VALUE, 'a number above 0');

export function between(least: number, most: number, expected = `a number from ${least} to ${most}`): Schema {
  const accepts = (value: unknown): boolean => typeof value === 'number' && value >= least && value <= most;
  return { type: 'number', range: [least, most], expected, accepts };
}

export function whole(least: number, most?: number): Schema {
  const range = between(
    least,
    most ?? 1e15,
    `a whole number${most === undefined ? `, ${least} or more` : ` from ${least} to ${most}`}`,
  );
  return { ...range, type: 'integer', accepts: (value) => Number.isInteger(value) && range.accepts(value) };
}

export function oneOf(options: readonly unknown[], expected = `one of ${options.join(', ')}`): Schema {
  return { options, expected, accepts: (value) => options.includes(value) };
}

export function either(choices: readonly Schema[], expected = choices.map((is) => is.expected).join(' or ')): Schema {
  return { choices, expected, accepts: (value) => choices.some(({ accepts }) => accepts(value)) };
}

export function nullable(schema: Schema): Schema {
  return either([schema, oneOf([null], 'null')]);
}

export function where<Value>(schema: Schema, holds: (value: Value) => boolean, expected: string): Schema {
  return { ...schema, whole: { expected, accepts: holds, whole: schema.whole } };
}

export function listOf(item: Schema): Schema {
  return { ...anyArray, item };
}

export function pairOf(item: Schema, expected: string): Schema {
  return { ...listOf(item), length: 2, expected, accepts: (value) => Array.isArray(value) && value.length === 2 };
}

/** An object with these keys and no others. */
export function fields(required: Record<string, Schema>, optional: Record<string, Schema> = {}): Schema {
  return { ...anyObject, required, optional };
}

/** An object with these keys and any others, as other tools write them. */
export function openFields(required: Record<string, Schema>, optional: Record<string, Schema> = {}): Schema {
  return { ...collection, expected: anyObject.expected, required, optional, isOpen: true };
}

/** An object with any keys. */
export function named(item: Schema): Schema {
  return { ...anyObject, item };
}

/** A path into a file, as in `maps.village.spawns["by the well"]`. */
export function fieldName(keys: readonly unknown[], from = ''): string {
  const steps = keys.map((key) => (/^[a-z_$][\w$-]{0,63}$/i.test(String(key)) ? `.${key}` : `[${quote(key)}]`));
  return (from + steps.join('')).replace(/^\./, '');
}

/**
 * A sentence for each way in which `root` departs from the schema, up to about `most`. `name` is what to call it, and
 * `path` leads to it when it is a part of something larger.
 */
export function findProblems(
  rootSchema: Schema,
  root: unknown,
  { name = '', path = '', most = Number.MAX_VALUE }: { name?: string; path?: string; most?: number },
): string[] {
  const mistyped: string[] = [];
  const problems: string[] = [];
  const keys: (string | number)[] = [];
  const count = (): number => mistyped.length + problems.length;

  const visitPart = (schema: Schema, value: unknown, key: string | number): void => {
    keys.push(key);
    if (count() < most) visit(schema, value);
    keys.pop();
  };
  const visitFields = ({ required = {}, optional = {}, isOpen }: Schema, record: Record<string, unknown>): void => {
    const isUnknown = (key: string): boolean => !Object.hasOwn(required, key) && !Object.hasOwn(optional, key);
    // One is enough: an object of the wrong kind may have thousands.
    const unknown = isOpen ? undefined : Object.keys(record).find(isUnknown);
    if (unknown !== undefined) {
      const advice = suggest(unknown, Object.keys({ ...required, ...optional }));
      mistyped.push(`${fieldName([...keys, unknown], path)} is not a known key. ${advice}`);
    }
    for (const key in required) visitPart(required[key], record[key], key);
    for (const key in optional) if (record[key] !== undefined) visitPart(optional[key], record[key], key);
  };
  const visit = (schema: Schema, value: unknown): void => {
    const { item, required, choices, whole } = schema;
    if (!schema.accepts(value)) {
      const isMissing = value === undefined && keys.length > 0;
      const fault = isMissing ? 'missing. Add it' : `${quote(value)}. It must be ${schema.expected}`;
      problems.push(`${fieldName(keys, path) || name} is ${fault}.`);
      return;
    }
    const before = count();
    if (choices) visit(choices.find(({ accepts }) => accepts(value)) as Schema, value);
    else if (required) visitFields(schema, value as Record<string, unknown>);
    else if (item) {
      const parts = Array.isArray(value) ? value.entries() : Object.entries(value as object);
      for (const [key, part] of parts) visitPart(item, part, key);
    }
    if (whole && count() === before) visit(whole, value);
  };
  visit(rootSchema, root);
  // A mistyped key comes first: it explains the missing one.
  return [...mistyped, ...problems];
}
