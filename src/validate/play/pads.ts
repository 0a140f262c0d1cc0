import type { Areas } from '../../nav/areas.js';
import type { Layout } from '../../world/regions/layout.js';
import type { Region } from '../../world/regions/region.js';

/** Whether a region carries a body away as soon as its centre is on it. */
export function isPad(region: Region | null, channel: string): boolean {
  return region?.to !== undefined && region.surface.affects.includes(channel);
}

/** The pads as areas, which divide components. Locks, and teleports that lead nowhere, are left open. */
export function closePads(layout: Layout, channel: string): Areas {
  const { lookup } = layout.mask;
  const regions = [...layout.extents.keys()];
  const onPads = new Set(regions.filter((region) => isPad(region, channel)).map(({ surface }) => surface));
  const surfaces = Uint8Array.from(lookup, (surface) => Number(onPads.has(surface)));
  // Whole surfaces are traced far faster than chosen pixels.
  const isWhole = regions.every((region) => isPad(region, channel) || !onPads.has(region.surface));
  const holds = isWhole ? undefined : (x: number, y: number): boolean => isPad(layout.regionAt(x, y), channel);
  return { key: 'pads', layers: [{ surfaces, holds }] };
}
