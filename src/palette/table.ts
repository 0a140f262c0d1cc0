import { refuseName } from '../core/suggest.js';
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
  const twins = listed.filter(({ kind }) => kind === 'door').map((door) => ({ ...door, blocks: [] }));
  const surfaces = [...listed, ...twins];
  for (const surface of surfaces) [surface, surface.blocks, surface.affects].forEach(Object.freeze);
  const names = surfaces.map(({ name }) => name);
  const stops = new Map(channels.map((name) => [name, stopsOf(surfaces, name)]));
  const stopsFor = (channel: string): Stops =>
    stops.get(channel) ?? refuseName('palette', 'channel', channel, channels);
  return {
    listed: Object.freeze(listed),
    surfaces,
    lookup: names.map((name) => listed[names.indexOf(name)]),
    whenShut: Uint8Array.from(names, (name) => names.indexOf(name)),
    whenOpen: Uint8Array.from(names, (name) => names.lastIndexOf(name)),
    channels,
    indexOf: (name: string): number =>
      names.includes(name)
        ? names.indexOf(name)
        : refuseName('palette', 'surface', name, names.slice(0, listed.length)),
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
