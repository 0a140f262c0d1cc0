import { remember } from '../../core/collections.js';
import { type Bounds, gapBetween } from '../../core/shapes.js';
import { type AreaLayer, type Areas, layerOf } from '../../nav/areas.js';
import type { Layout } from '../regions/layout.js';
import type { MapMask } from '../regions/map-mask.js';
import type { Region } from '../regions/region.js';

const groupsByLayout = new WeakMap<Layout, Set<Region>[]>();

/** The regions beside the teleports that a route may have to keep out of. Which locks are shut plays no part. */
export function areasOf(mask: MapMask, channel: string): Areas {
  const { layout } = mask;
  const layers = remember(groupsByLayout, layout, () => groupRegions(layout)).flatMap((regions): AreaLayer[] => {
    const [{ surface, to }] = regions;
    const index = mask.lookup.indexOf(surface);
    const holds = (x: number, y: number): boolean => regions.has(mask.regionOfPixel(x, y, index));
    return surface.affects.includes(channel) ? [{ ...layerOf(mask, index, to !== undefined), holds }] : [];
  });
  return { key: layers.length > 0 ? `${layout.id}` : '', layers };
}

/** Into groups of one surface that do not touch, and are all pads or all locks alone. */
function groupRegions({ pads, locks, ranges }: Layout): Set<Region>[] {
  const groups: Region[][] = [];
  for (const region of new Set([...pads, ...locks])) {
    const range = ranges.get(region);
    if (region.kind === 'teleport' && !range) continue;
    const isAlike = ([first]: Region[]): boolean =>
      first.surface === region.surface && !first.to === !region.to && ranges.has(first) === ranges.has(region);
    // Patches of one surface never touch, but ranges may.
    const group = groups.find(
      (one) => isAlike(one) && (!range || one.every((other) => gapBetween(ranges.get(other) as Bounds, range) > 1)),
    );
    if (group) group.push(region);
    else groups.push([region]);
  }
  return groups.map((group) => new Set(group));
}
