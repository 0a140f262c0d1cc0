import { MaskmapError, quote } from '../../core/errors.js';
import { anyArray, anyObject, between, either, finite, type Schema, text, whole } from '../../core/schema.js';
import { suggest } from '../../core/suggest.js';
import { MAX_COORDINATE } from '../limits.js';

const TEXT = /* @__PURE__ */ either([text, finite], 'text');
const COORDINATE = /* @__PURE__ */ between(-MAX_COORDINATE, MAX_COORDINATE);
const COLOR = { expected: 'a colour such as #ff00ff', accepts: (is: string) => /^#?(?:[\da-f]{2}){3,4}$/i.test(is) };
/** Sizes and ids, which may be 0, and those that may not. */
export const COUNT: Schema = /* @__PURE__ */ whole(0);
export const NATURAL: Schema = /* @__PURE__ */ whole(1);

/** One part of a Tiled file. XML holds every value as text, so each is converted as it is asked for. */
export class Fields {
  constructor(
    readonly values: Readonly<Record<string, unknown>>,
    /** How messages name it, as in `town.tmx, layer "Walls"`. */
    readonly where: string,
  ) {}

  refuse(problem: string, code = 'invalid-map'): MaskmapError {
    return new MaskmapError(code, `${this.where}: ${problem}`);
  }

  has(key: string): boolean {
    return (this.values[key] ?? '') !== '';
  }

  text(key: string, fallback?: string): string {
    return String(this.check(key, TEXT, this.values[key] ?? fallback));
  }

  number(key: string, fallback?: number, schema: Schema = COORDINATE): number {
    const value = this.has(key) ? this.values[key] : fallback;
    return this.check(key, schema, typeof value === 'string' ? Number(value) : value);
  }

  flag(key: string, fallback = false): boolean {
    return this.has(key) ? isTrue(this.values[key]) : fallback;
  }

  /** The first of `choices` is the default. */
  choice<const Choice extends string>(key: string, choices: readonly Choice[]): Choice {
    const value = this.text(key, '') || choices[0];
    if (choices.includes(value as Choice)) return value as Choice;
    throw this.refuse(`${key} ${quote(value)} is not supported. ${suggest(value, choices)}`);
  }

  /** Red, green, blue and alpha, from Tiled's `#rrggbb` or `#aarrggbb`. */
  color(key: string): number[] | undefined {
    if (!this.has(key)) return undefined;
    const digits = this.check<string>(key, COLOR, this.text(key)).replace('#', '').padStart(8, 'f');
    return [2, 4, 6, 0].map((at) => Number.parseInt(digits.slice(at, at + 2), 16));
  }

  /** An absent part reads as an empty one. */
  part(key: string): Fields {
    return new Fields(this.check(key, anyObject, this.values[key] ?? {}), `${this.where}, ${key}`);
  }

  list(key: string, noun: string): Fields[] {
    return this.check<Fields['values'][]>(key, anyArray, this.values[key] ?? []).map((item, index) => {
      const { id = index + 1, name, source } = this.check<Fields['values']>(`${key}[${index}]`, anyObject, item, item);
      const label = name || source || (typeof id === 'string' ? Number(id) : id);
      return new Fields(item, `${this.where}, ${noun} ${quote(label)}`);
    });
  }

  /** Returns a value that the schema accepts. Otherwise the message shows it as it is `written`. */
  check<Value>(key: string, schema: Schema, value: unknown, written: unknown = this.values[key]): Value {
    if (schema.accepts(value)) return value as Value;
    const found = written === undefined ? 'missing' : quote(written);
    throw this.refuse(
      `${key} is ${found}. It must be ${schema.expected}: correct it, or save the file again from Tiled.`,
    );
  }
}

/** Properties had no types before Tiled 0.16, and people still type "true". */
export function isTrue(value: unknown): boolean {
  return typeof value !== 'object' && /^(?:true|1)$/i.test(String(value).trim());
}
