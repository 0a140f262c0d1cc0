import { MaskmapError, quote } from '../core/errors.js';
import { suggest } from '../core/suggest.js';
import type { SurfaceDefinition } from './palette.js';
import type { SurfaceKind } from './surface.js';

export const KINDS: readonly SurfaceKind[] = [
  'walkable',
  'obstacle',
  'teleport',
  'trap',
  'trigger',
  'door',
  'platform',
  'ladder',
];

/** The kind that a built-in name brings, and its channels where they differ from that kind's. */
export const BUILT_IN: ReadonlyMap<string, [SurfaceKind, string[]?]> = new Map<string, [SurfaceKind, string[]?]>([
  ['walkable', ['walkable']],
  ['obstacle', ['obstacle']],
  ['teleport', ['teleport']],
  ['trap', ['trap']],
  ['npc', ['trigger']],
  ['air-barrier', ['obstacle', ['air']]],
  ['full-barrier', ['obstacle', ['ground', 'air', 'sight']]],
  ['outside', ['obstacle']],
]);

export interface CheckedDefinition extends SurfaceDefinition {
  color: readonly string[];
  kind: SurfaceKind;
}

type Check = [accepts: (value: unknown) => boolean, expected: string];

const isName = (value: unknown): boolean => typeof value === 'string' && value !== '';
const isNames = (value: unknown): boolean => Array.isArray(value) && [...value].every(isName);
const isAmount = (value: unknown): boolean => Number.isFinite(value) && (value as number) >= 0;
const isPositive = (value: unknown): boolean => isAmount(value) && value !== 0;
const CHANNELS: Check = [isNames, 'an array of channel names'];

const FIELDS: Record<keyof SurfaceDefinition, Check> = {
  color: [(value) => isName(value) || isNames(value), 'a colour such as "#ff0000", or an array of them'],
  kind: [isName, 'a string'],
  blocks: CHANNELS,
  affects: CHANNELS,
  speed: [isPositive, 'a number above 0'],
  tolerance: [isAmount, 'a number from 0 up'],
  repeat: [isPositive, 'seconds above 0'],
  data: [isRecord, 'an object'],
};

export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

export function badPalette(field: string, value: unknown, fix: string): MaskmapError {
  return new MaskmapError('invalid-palette', `${quote(field).slice(1, -1)} is ${quote(value)}. ${fix}`);
}

/** One palette entry in its long form, with every field's type checked. */
export function readDefinition(name: string, value: unknown, field: string): CheckedDefinition {
  const definition = isRecord(value) ? value : { color: value ?? null };
  for (const [key, given] of Object.entries(definition)) {
    const path = definition === value ? `${field}.${key}` : field;
    if (!Object.hasOwn(FIELDS, key)) {
      throw badPalette(path, given, `A surface has no such field. ${suggest(key, Object.keys(FIELDS))}`);
    }
    const [accepts, expected] = FIELDS[key as keyof SurfaceDefinition];
    if (given !== undefined && !accepts(given)) throw badPalette(path, given, `Use ${expected}.`);
  }
  const { color = [], kind = BUILT_IN.get(name)?.[0] } = definition as SurfaceDefinition;
  if (!kind) {
    const fix = `State it (${KINDS.join(', ')}), or use a built-in name. ${suggest(name, [...BUILT_IN.keys()])}`;
    throw badPalette(`${field}.kind`, kind, fix);
  }
  if (!KINDS.includes(kind as SurfaceKind)) throw badPalette(`${field}.kind`, kind, suggest(kind, KINDS));
  return { ...definition, color: [color].flat(), kind: kind as SurfaceKind };
}
