import { type Closed, OPEN, PAD } from '../../nav/fences.js';
import type { Layout } from '../../world/layout.js';
import type { Region } from '../../world/region.js';

/** Whether a region carries a body away as soon as its centre is on it. */
export function isPad(region: Region | null, channel: string): boolean {
  return region?.to !== undefined && region.surface.affects.includes(channel);
}

/** Closes the pads to the path finder, and opens every lock and every teleport that leads nowhere. */
export function closePads(layout: Layout, channel: string): Closed {
  const { mask } = layout;
  const regions = [...layout.extents.keys()];
  const onPads = new Set(regions.filter((region) => isPad(region, channel)).map(({ surface }) => surface));
  const closed = {
    key: 'pads',
    surfaces: Uint8Array.from(mask.surfaces, (surface) => (onPads.has(surface) ? PAD : OPEN)),
  };
  // Whole surfaces are traced far faster than chosen pixels.
  if (regions.every((region) => isPad(region, channel) || !onPads.has(region.surface))) return closed;
  return {
    ...closed,
    overlay({ left, top, right, bottom }, flags) {
      const width = right - left;
      const end = width * (bottom - top);
      for (let i = flags.indexOf(PAD); i >= 0 && i < end; i = flags.indexOf(PAD, i + 1)) {
        if (!isPad(layout.regionAt(left + (i % width), top + Math.floor(i / width)), channel)) flags[i] = OPEN;
      }
    },
  };
}
