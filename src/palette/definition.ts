import { MaskmapError, quote } from '../core/errors.js';
import {
  anyObject,
  between,
  either,
  fieldName,
  fields,
  findProblems,
  isRecord,
  listOf,
  positive,
  type Schema,
  text,
  where,
} from '../core/schema.js';
import { suggest } from '../core/suggest.js';
import type { SurfaceDefinition } from './palette.js';
import type { SurfaceKind } from './surface.js';

const KINDS: readonly SurfaceKind[] = [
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

const nonEmptyText = where(text, Boolean, 'a name');
const channels: Schema = { ...listOf(nonEmptyText), expected: 'an array of channel names' };
const colors = either([nonEmptyText, listOf(nonEmptyText)], 'a colour such as "#ff0000", or an array of them');
const definitionFields: Record<keyof SurfaceDefinition, Schema> = {
  color: colors,
  // `readDefinition` holds it to the options, since it can suggest one.
  kind: { ...nonEmptyText, options: KINDS },
  blocks: channels,
  affects: channels,
  speed: positive,
  tolerance: between(0, Number.MAX_VALUE, 'a number from 0 up'),
  repeat: { ...positive, expected: 'seconds above 0' },
  data: anyObject,
};

export const surfaceSchema: Schema = either([colors, fields({}, definitionFields)], colors.expected);

export function badPalette(field: string, value: unknown, fix: string): MaskmapError {
  return new MaskmapError('invalid-palette', `${quote(field).slice(1, -1)} is ${quote(value)}. ${fix}`);
}

/** One entry of the palette at `path`, in its long form, with every field's type checked. */
export function readDefinition(name: string, value: unknown, path: string): CheckedDefinition {
  const field = `${path}.${name}`;
  const [problem] = findProblems(surfaceSchema, value, { path: fieldName([name], path), most: 1 });
  if (problem) throw new MaskmapError('invalid-palette', problem);
  const definition = isRecord(value) ? value : { color: value };
  const { color = [], kind = BUILT_IN.get(name)?.[0] } = definition as SurfaceDefinition;
  if (!kind) {
    const fix = `State it (${KINDS.join(', ')}), or use a built-in name. ${suggest(name, [...BUILT_IN.keys()])}`;
    throw badPalette(`${field}.kind`, kind, fix);
  }
  if (!KINDS.includes(kind as SurfaceKind)) throw badPalette(`${field}.kind`, kind, suggest(kind, KINDS));
  return { ...definition, color: [color].flat(), kind: kind as SurfaceKind };
}
