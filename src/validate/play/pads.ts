import type { Closed } from '../../paths/fences.js';
import type { Layout } from '../../world/layout.js';
import type { Region } from '../../world/region.js';

/** Whether a region carries a body away as soon as its centre is on it. */
export function isPad(region: Region | null, channel: string): boolean {
  return region?.to !== undefined && region.surface.affects.includes(channel);
}

/** Closes the pads to the path finder, and opens every lock and every teleport that leads nowhere. */
export function closePads(layout: Layout, channel: string): Closed {
  const { mask } = layout;
  const padSurfaces = new Uint8Array(mask.surfaces.length);
  for (const region of layout.extents.keys()) {
    if (isPad(region, channel)) padSurfaces[mask.surfaces.indexOf(region.surface)] = 1;
  }
  return {
    key: 'pads',
    surfaces: padSurfaces,
    overlay(bounds, flags) {
      mask.grid.read(bounds, padSurfaces, flags);
      const width = bounds.right - bounds.left;
      const end = width * (bounds.bottom - bounds.top);
      for (let i = flags.indexOf(1); i >= 0 && i < end; i = flags.indexOf(1, i + 1)) {
        flags[i] = Number(
          isPad(layout.regionAt(bounds.left + (i % width), bounds.top + Math.floor(i / width)), channel),
        );
      }
    },
  };
}
