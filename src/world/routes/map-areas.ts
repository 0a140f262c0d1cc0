import type { Bounds } from '../../core/shapes.js';
import type { Mask } from '../../mask/mask.js';
import { type AreaLayer, type Areas, layerOfSurface, teleportAreas } from '../../nav/areas.js';
import type { Layout } from '../regions/layout.js';
import type { Region } from '../regions/region.js';

interface MapWithRegions {
  readonly layout: Layout;
  readonly mask: Mask;
  regionOfPixel(x: number, y: number, surface: number): Region;
}

/** Regions of one surface that do not touch, and are all pads or all locks alone. */
interface Group {
  surface: number;
  isPad: boolean;
  regions: Set<Region>;
  /** For regions with a `rect`. */
  ranges?: Bounds[];
}

const groupsByLayout = new WeakMap<Layout, Group[]>();

/** The teleports, with every other region that a route may have to keep out of. Which locks are shut plays no part. */
export function createAreasOf(map: MapWithRegions): (channel: string) => Areas {
  let known: Map<string, Areas> | undefined;
  return (channel) => {
    known ??= new Map();
    if (!known.has(channel)) known.set(channel, areasOfMap(map, channel));
    return known.get(channel) as Areas;
  };
}

function areasOfMap(map: MapWithRegions, channel: string): Areas {
  const { layout, mask } = map;
  const teleports = teleportAreas(mask, channel);
  if (!groupsByLayout.has(layout)) groupsByLayout.set(layout, groupRegions(layout));
  const layers = (groupsByLayout.get(layout) as Group[])
    .filter(({ surface }) => mask.lookup[surface].affects.includes(channel))
    .map(
      ({ surface, isPad, regions }): AreaLayer => ({
        ...layerOfSurface(mask.grid.surfaceCount, surface, isPad),
        holds: (x, y) => regions.has(map.regionOfPixel(x, y, surface)),
      }),
    );
  return layers.length > 0 ? { key: `${layout.id}`, layers: [...teleports.layers, ...layers] } : teleports;
}

function groupRegions({ pads, locks, ranges, mask }: Layout): Group[] {
  const groups: Group[] = [];
  for (const region of new Set([...pads, ...locks])) {
    const range = ranges.get(region);
    if (region.kind === 'teleport' && !range) continue;
    const [surface, isPad] = [mask.lookup.indexOf(region.surface), region.to !== undefined];
    // Patches of one surface never touch, but ranges may.
    const hasRoom = (other: Group): boolean =>
      range ? other.ranges?.every((at) => isApart(at, range)) === true : !other.ranges;
    let group = groups.find((other) => other.surface === surface && other.isPad === isPad && hasRoom(other));
    if (!group) {
      group = { surface, isPad, regions: new Set(), ranges: range && [] };
      groups.push(group);
    }
    group.regions.add(region);
    if (range) group.ranges?.push(range);
  }
  return groups;
}

function isApart(a: Bounds, b: Bounds): boolean {
  return Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom) > 1;
}
