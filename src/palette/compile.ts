import { MaskmapError, quote } from '../core/errors.js';
import { MAX_SURFACES } from '../core/limits.js';
import { suggest } from '../core/suggest.js';
import { colorDistance, formatColor, parseColor, type Rgba } from './color.js';
import { BUILT_IN, badPalette, isRecord, readDefinition } from './definition.js';
import { defaultPalette } from './palette.js';
import { OUTSIDE, type Surface, type SurfaceKind, type SurfaceTable } from './surface.js';

export const DEFAULT_TOLERANCE = 32;
/** Beside `other`, since art may come close to a wall's colour. */
export const TIGHT_TOLERANCE = 4;
export const MAX_COLORS = 1000;

const STOPS: Partial<Record<SurfaceKind, string[]>> = {
  obstacle: ['ground', 'sight'],
  door: ['ground', 'sight'],
  platform: ['ground'],
};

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
  readonly channels: readonly string[];
}

/** Checks a palette, which may come from a file, and throws `invalid-palette` naming the part of `field` at fault. */
export function compilePalette(palette: unknown = defaultPalette, field = 'palette'): CompiledPalette {
  if (!isRecord(palette)) throw badPalette(field, palette, 'Use an object such as { "obstacle": "#000000" }.');
  const entries = Object.entries({ outside: {}, ...palette });
  if (entries.length > MAX_SURFACES + 1) throw badPalette(field, palette, `Use at most ${MAX_SURFACES} surfaces.`);
  // An integer name comes before every other key, but `outside` must be first.
  entries.sort(([a], [b]) => +(b === 'outside') - +(a === 'outside'));
  const definitions = entries.map(([name, value]) => readDefinition(name, value, `${field}.${name}`));
  const names = entries.map(([name]) => name);
  const channels = [
    ...new Set([
      'ground',
      'air',
      'sight',
      ...definitions.flatMap(({ blocks = [], affects = [] }) => [...blocks, ...affects]),
    ]),
  ];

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
    return Object.freeze({
      name,
      kind,
      color: first,
      blocks: Object.freeze([...(blocks ?? (builtIn?.[0] === kind ? builtIn[1] : undefined) ?? stops)]),
      speed,
      affects: Object.freeze([...(affects ?? (kind === 'teleport' || kind === 'trigger' ? channels : ['ground']))]),
      ...(data && { data }),
      ...(repeat && { repeat }),
    });
  });

  const other = owners.get('other') ?? OUTSIDE;
  owners.delete('other');
  if (owners.size === 0) throw badPalette(field, palette, 'Give at least one surface a colour.');
  const stops = new Map(channels.map((name) => [name, stopsOf(surfaces, name)]));
  const stopsFor = (channel: string): Stops => stops.get(channel) ?? unknown('channel', channel, channels);
  const indices = new Map(names.map((name, index) => [name, index]));
  return {
    surfaces: Object.freeze(surfaces),
    swatches: [...owners].map(([color, surface]) => ({
      color: color as Rgba,
      surface,
      tolerance: definitions[surface].tolerance ?? (other ? TIGHT_TOLERANCE : DEFAULT_TOLERANCE),
    })),
    other,
    channels,
    indexOf: (name: string): number => indices.get(name) ?? unknown('surface', name, names),
    blockers: (channel: string): Uint8Array => stopsFor(channel).blockers,
    platforms: (channel: string): Uint8Array | null => stopsFor(channel).platforms,
    barriers: (channel: string): Uint8Array => stopsFor(channel).barriers,
  };
}

interface Stops {
  blockers: Uint8Array;
  platforms: Uint8Array | null;
  barriers: Uint8Array;
}

function stopsOf(surfaces: readonly Surface[], channel: string): Stops {
  const barriers = Uint8Array.from(surfaces, ({ blocks }) => +blocks.includes(channel));
  const platforms = barriers.map((stops, index) => (surfaces[index].kind === 'platform' ? stops : 0));
  if (!platforms.includes(1)) return { blockers: barriers, platforms: null, barriers };
  return { blockers: barriers.map((stops, index) => stops - platforms[index]), platforms, barriers };
}

export function nearestSwatch({ swatches }: CompiledPalette, color: Rgba): Swatch {
  return swatches.reduce((a, b) => (colorDistance(color, b.color) < colorDistance(color, a.color) ? b : a));
}

function unknown(what: string, name: unknown, known: readonly string[]): never {
  throw new MaskmapError(
    `unknown-${what}`,
    `The palette has no ${what} ${quote(name)}. ${suggest(typeof name === 'string' ? name : '', known)}`,
  );
}
