import { MaskmapError, quote } from '../core/errors.js';
import { suggest } from '../core/suggest.js';
import type { Surface, SurfaceTable } from './surface.js';

interface Stops {
  blockers: Uint8Array;
  platforms: Uint8Array | null;
  barriers: Uint8Array;
}

/** The three channels that every palette has, and any others that these surfaces name. */
export function channelsOf(surfaces: readonly Partial<Pick<Surface, 'blocks' | 'affects'>>[]): string[] {
  const named = surfaces.flatMap(({ blocks = [], affects = [] }) => [...blocks, ...affects]);
  return [...new Set(['ground', 'air', 'sight', ...named])];
}

/** Freezes a palette's surfaces, `outside` first, and indexes them. */
export function createSurfaceTable(
  listed: readonly Surface[],
  channels: readonly string[] = channelsOf(listed),
): SurfaceTable {
  const surfaces = [...listed];
  const whenShut = listed.map((_, index) => index);
  const whenOpen = [...whenShut];
  for (const [index, surface] of listed.entries()) {
    if (surface.kind !== 'door') continue;
    const twin = surfaces.push({ ...surface, blocks: [] }) - 1;
    whenShut[twin] = index;
    whenOpen[index] = twin;
    whenOpen[twin] = twin;
  }
  for (const surface of surfaces) [surface, surface.blocks, surface.affects].forEach(Object.freeze);
  const stops = new Map(channels.map((name) => [name, stopsOf(surfaces, name)]));
  const stopsFor = (channel: string): Stops => stops.get(channel) ?? unknown('channel', channel, channels);
  const indices = new Map(listed.map(({ name }, index) => [name, index]));
  return {
    listed: Object.freeze(listed),
    surfaces,
    whenShut: Uint8Array.from(whenShut),
    whenOpen: Uint8Array.from(whenOpen),
    channels,
    indexOf: (name: string): number => indices.get(name) ?? unknown('surface', name, [...indices.keys()]),
    blockers: (channel: string): Uint8Array => stopsFor(channel).blockers,
    platforms: (channel: string): Uint8Array | null => stopsFor(channel).platforms,
    barriers: (channel: string): Uint8Array => stopsFor(channel).barriers,
  };
}

function stopsOf(surfaces: readonly Surface[], channel: string): Stops {
  const barriers = Uint8Array.from(surfaces, ({ blocks }) => +blocks.includes(channel));
  const platforms = barriers.map((stops, index) => (surfaces[index].kind === 'platform' ? stops : 0));
  if (!platforms.includes(1)) return { blockers: barriers, platforms: null, barriers };
  return { blockers: barriers.map((stops, index) => stops - platforms[index]), platforms, barriers };
}

function unknown(what: string, name: unknown, known: readonly string[]): never {
  throw new MaskmapError(`unknown-${what}`, `The palette has no ${what} ${quote(name)}. ${suggest(name, known)}`);
}
