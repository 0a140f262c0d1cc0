import { type MaskmapError, quote } from '../core/errors.js';
import { MAX_SURFACES } from '../core/limits.js';
import { isRecord } from '../core/schema.js';
import { formatColor, parseColor, type Rgba } from './color.js';
import { BUILT_IN, badPalette, readDefinition } from './definition.js';
import { defaultPalette } from './palette.js';
import { OUTSIDE, type Surface, type SurfaceKind, type SurfaceTable } from './surface.js';
import { channelsOf, createSurfaceTable } from './table.js';

export const DEFAULT_TOLERANCE = 32;
/** Beside `other`, since art may come close to a wall's colour. */
export const TIGHT_TOLERANCE = 4;
export const MAX_COLORS = 1000;

const STOPS: Partial<Record<SurfaceKind, string[]>> = {
  obstacle: ['ground', 'sight'],
  door: ['ground', 'sight'],
  platform: ['ground'],
};

const FELT_BY_ALL: readonly SurfaceKind[] = ['teleport', 'trigger', 'door'];

/** One colour of one surface. */
export interface Swatch {
  readonly color: Rgba;
  readonly surface: number;
  readonly tolerance: number;
}

export interface CompiledPalette extends SurfaceTable {
  readonly swatches: readonly Swatch[];
  /** The index of the surface marked `other`, or `OUTSIDE` when there is none. */
  readonly other: number;
}

/** Checks a palette, which may come from a file, and throws `invalid-palette` naming the part of `field` at fault. */
export function compilePalette(palette: unknown = defaultPalette, field = 'palette'): CompiledPalette {
  if (!isRecord(palette)) throw badPalette(field, palette, 'Use an object such as { "obstacle": "#000000" }.');
  const entries = Object.entries({ outside: {}, ...palette });
  if (entries.length > MAX_SURFACES + 1) throw badPalette(field, palette, `Use at most ${MAX_SURFACES} surfaces.`);
  // An integer name comes before every other key, but `outside` must be first.
  entries.sort(([a], [b]) => +(b === 'outside') - +(a === 'outside'));
  const definitions = entries.map(([name, value]) => readDefinition(name, value, field));
  const names = entries.map(([name]) => name);
  const channels = channelsOf(definitions);
  if (definitions[OUTSIDE].kind === 'door')
    throw badPalette(`${field}.outside.kind`, 'door', 'Paint doors on the map.');
  if (entries.length + definitions.filter(({ kind }) => kind === 'door').length > MAX_SURFACES + 1) {
    throw badPalette(field, palette, `Use at most ${MAX_SURFACES} surfaces, counting each door twice.`);
  }

  const owners = new Map<Rgba | 'other', number>();
  const surfaces = definitions.map(({ color, kind, blocks, speed = 1, affects, data, repeat }, index): Surface => {
    const name = names[index];
    let first: string | null = null;
    for (const text of color) {
      const refuse = (fix: string): MaskmapError => badPalette(`${field}.${name}`, text, fix);
      const key = text.trim().toLowerCase() === 'other' ? 'other' : parseColor(text);
      if (index === OUTSIDE) throw refuse('It takes no colour. For an open edge, use { "blocks": [] }.');
      if (key === undefined) throw refuse('Use #rgb, #rrggbb, rgb(…) or CSS name, "transparent" or "other".');
      const owner = owners.get(key) ?? index;
      if (owner !== index) throw refuse(`So is ${quote(names[owner])}: give each its own colour.`);
      if (owners.set(key, index).size > MAX_COLORS) throw refuse(`Use at most ${MAX_COLORS} colours.`);
      if (key !== 'other') first ??= formatColor(key);
    }
    const stops = kind === 'obstacle' && index === OUTSIDE ? channels : (STOPS[kind] ?? []);
    const builtIn = BUILT_IN.get(name);
    return {
      name,
      kind,
      color: first,
      blocks: [...(blocks ?? (builtIn?.[0] === kind ? builtIn[1] : undefined) ?? stops)],
      speed,
      affects: [...(affects ?? (FELT_BY_ALL.includes(kind) ? channels : ['ground']))],
      ...(data && { data }),
      ...(repeat && { repeat }),
    };
  });

  const other = owners.get('other') ?? OUTSIDE;
  owners.delete('other');
  if (owners.size === 0) throw badPalette(field, palette, 'Give at least one surface a colour.');
  return {
    ...createSurfaceTable(surfaces),
    swatches: [...owners].map(([color, surface]) => ({
      color: color as Rgba,
      surface,
      tolerance: definitions[surface].tolerance ?? (other ? TIGHT_TOLERANCE : DEFAULT_TOLERANCE),
    })),
    other,
  };
}
