import { remember } from '../../core/collections.js';
import { scaled } from '../../core/rects.js';
import type { Point } from '../../core/shapes.js';
import type { Extent } from '../../mask/patches.js';
import type { Region } from '../../world/regions/region.js';
import type { Course } from './course.js';
import { type Ground, isWide, type Ledge } from './ground.js';
import { findShortfall, nearnessTo, type Shortfall } from './shortfall.js';

/** A ledge that is not reached, with what would be reached from it. */
export interface Miss {
  ledge: Ledge;
  shortfall: Shortfall | undefined;
  /** It comes first. */
  ledges: Ledge[];
  regions: Set<Region>;
}

const known = new WeakMap<Course, Miss[]>();

/** The fewest ledges that explain all the ground that is missed: the nearest miss is played on from, then the next. */
export function missesOf(course: Course): Miss[] {
  return remember(known, course, () =>
    [...course.grounds.values()].flatMap((ground) => [...findMisses(course, ground)]),
  );
}

function* findMisses({ search, pilot }: Course, ground: Ground): Iterable<Miss> {
  const isFrom = (ledge: Ledge): boolean => search.ledges.has(ledge);
  const [newLedges, newRegions] = [newKeysOf(search.ledges), newKeysOf(pilot.regions)];
  let missed = ground.ledges.filter((ledge) => !isFrom(ledge));
  const shortfalls = new Map(missed.map((ledge) => [ledge, findShortfall(ground, ledge.stands, isFrom)]));
  const wide = new Set(missed.filter(isWide));
  // A foothold matters only if a jump nearly gets there, and then only for what lies beyond it.
  const costOf = (ledge: Ledge): number =>
    shortfalls.get(ledge)?.distance ?? (wide.has(ledge) ? Number.MAX_SAFE_INTEGER - ledge.stands.length : Infinity);
  while (missed.length > 0 && search.isWhole) {
    const ledge = missed.reduce((best, other) => (costOf(other) < costOf(best) ? other : best));
    if (costOf(ledge) === Infinity) return;
    const { x, y } = ledge.stands[ledge.stands.length >> 1];
    search.explore({ map: ground.map.name, x, y }, false);
    const opened = new Set([ledge, ...newLedges()]);
    missed = missed.filter((other) => !opened.has(other));
    const ledges = [...opened].filter((other) => other === ledge || wide.has(other));
    const regions = new Set(newRegions());
    if (!wide.has(ledge) && ledges.length === 1 && regions.size === 0) continue;
    yield { ledge, shortfall: shortfalls.get(ledge), ledges, regions };
    for (const other of missed.filter(nearnessTo(ground, opened))) {
      const shortfall = findShortfall(ground, other.stands, (from) => opened.has(from));
      if (shortfall && shortfall.distance < costOf(other)) shortfalls.set(other, shortfall);
    }
  }
}

/** Gives, at each call, the keys that a growing map has gained since the last. */
function newKeysOf<Key>(map: ReadonlyMap<Key, unknown>): () => Key[] {
  const keys = map.keys();
  let seen = 0;
  const gained = (): Key[] => {
    const count = map.size - seen;
    seen = map.size;
    return Array.from({ length: count }, () => keys.next().value as Key);
  };
  gained();
  return gained;
}

/** The nearest that a jump from the ground that is reached comes to the box round a region. */
export function shortfallTo(course: Course, ground: Ground, region: Region): Shortfall | undefined {
  const { layout, mask } = ground.map;
  const { left, top, right, bottom } = scaled(layout.extents.get(region) as Extent, mask.scale);
  const { halfWidth, halfHeight } =
    course.body.shape.sense === 'centre' ? { halfWidth: 0, halfHeight: 0 } : ground.figure.size;
  const xs = [left - halfWidth, (left + right) / 2, right + halfWidth];
  const places: Point[] = xs.flatMap((x) => [top, bottom + halfHeight].map((y) => ({ x, y })));
  return findShortfall(ground, places, (ledge) => course.ledges.has(ledge));
}
