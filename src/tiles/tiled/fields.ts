import { MaskmapError, quote } from '../../core/errors.js';
import { isRecord } from '../../core/schema.js';
import { suggest } from '../../core/suggest.js';
import { MAX_COORDINATE } from '../limits.js';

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

  wrong(key: string, expected: string, value: unknown = this.values[key]): MaskmapError {
    const found = value === undefined ? 'missing' : quote(value);
    return this.refuse(`${key} is ${found}. It must be ${expected}: correct it, or save the file again from Tiled.`);
  }

  has(key: string): boolean {
    return (this.values[key] ?? '') !== '';
  }

  text(key: string, fallback?: string): string {
    const value = this.values[key] ?? fallback;
    if (typeof value === 'string' || typeof value === 'number') return String(value);
    throw this.wrong(key, 'text');
  }

  number(key: string, fallback?: number, least: number = -MAX_COORDINATE, most: number = MAX_COORDINATE): number {
    const value = this.has(key) ? this.values[key] : fallback;
    const number = typeof value === 'string' ? Number(value) : value;
    if (typeof number === 'number' && number >= least && number <= most) return number;
    throw this.wrong(key, `a number from ${least} to ${most}`);
  }

  whole(key: string, fallback?: number, least = 0, most: number = Number.MAX_SAFE_INTEGER): number {
    const number = this.number(key, fallback, least, most);
    if (Number.isInteger(number)) return number;
    throw this.wrong(key, 'a whole number');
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
    const match = /^#?([\da-f]{2})?([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i.exec(this.text(key));
    if (!match) throw this.wrong(key, 'a colour such as #ff00ff');
    return [match[2], match[3], match[4], match[1] ?? 'ff'].map((pair) => Number.parseInt(pair, 16));
  }

  /** An absent part reads as an empty one. */
  part(key: string): Fields {
    const value = this.values[key] ?? {};
    if (isRecord(value)) return new Fields(value, `${this.where}, ${key}`);
    throw this.wrong(key, 'an object');
  }

  list(key: string, noun: string): Fields[] {
    const items = this.values[key] ?? [];
    if (!Array.isArray(items)) throw this.wrong(key, 'an array');
    return items.map((item, index) => {
      if (!isRecord(item)) throw this.wrong(`${key}[${index}]`, 'an object', item);
      const id = item.id ?? index + 1;
      const label = item.name || item.source || (typeof id === 'string' ? Number(id) : id);
      return new Fields(item, `${this.where}, ${noun} ${quote(label)}`);
    });
  }
}

/** Properties had no types before Tiled 0.16, and people still type "true". */
export function isTrue(value: unknown): boolean {
  return typeof value !== 'object' && /^(?:true|1)$/i.test(String(value).trim());
}
