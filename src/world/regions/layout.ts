import { groupBy } from '../../core/collections.js';
import { MaskmapError, quote } from '../../core/errors.js';
import type { Bounds, Point } from '../../core/shapes.js';
import { firstPixelFrom } from '../../mask/brushes.js';
import type { Mask } from '../../mask/mask.js';
import { type Extent, findPatches, measureRuns, type Patches, type RunVisitor } from '../../mask/patches.js';
import { OUTSIDE } from '../../palette/surface.js';
import { holds, type Range, RangeIndex } from './ranges.js';
import { byName, type Entry, formsRegions, makeRegion, makeUnnamed, type Place, type Region } from './region.js';

const MAX_REGIONS = 100_000;
const MAX_RANGES = 10_000;

let lastId = 0;

export type ReportMissing = (entry: Entry, place: Point, problem: string) => void;

/** Which region each pixel of a map's mask belongs to, before any paint. A world's clones share it. */
export class Layout {
  readonly id: number = ++lastId;
  /** By surface index, 1 where it forms regions. */
  readonly sensed: Uint8Array;
  /** And 1 where it is a door, open or shut. */
  readonly doorFlags: Uint8Array;
  /** Every region that has pixels, in reading order, with its size in mask pixels. */
  readonly extents: Map<Region, Extent>;
  readonly regions: Readonly<Record<string, Region>>;
  /** The entry of each region that has one. */
  readonly entries: Map<Region, Entry> = new Map();
  /** The regions with a `when`. */
  readonly locks: readonly Region[];
  /** The regions with a `to`. */
  readonly pads: readonly Region[];
  /** The `rect` of each region that has one, in mask pixels. */
  readonly ranges: Map<Region, Bounds> = new Map();
  /** All that lies beyond the edge, where the palette makes it a trap or a trigger. */
  readonly outside: Region | null = null;
  private index?: Map<string, Region[]>;
  private readonly ofPatch: readonly Region[];
  private readonly patches: Patches;
  private readonly rangeIndex: RangeIndex;

  constructor(
    readonly map: string,
    readonly mask: Mask,
    entries: readonly Entry[],
    reportMissing: ReportMissing,
  ) {
    this.sensed = Uint8Array.from(mask.lookup, (surface) => Number(formsRegions(surface)));
    this.doorFlags = Uint8Array.from(mask.lookup, ({ kind }) => Number(kind === 'door'));
    if (this.sensed[OUTSIDE]) this.outside = makeUnnamed(mask.surfaces[OUTSIDE], { map, x: -1, y: -1 }, () => false);
    this.patches = findPatches(mask.grid, this.sensed);
    checkCount(map, 'patches', this.patches.surfaces.length, MAX_REGIONS);
    checkCount(map, 'region entries', entries.length, MAX_REGIONS);
    checkCount(map, '"rect" entries', entries.filter(({ rect }) => rect).length, MAX_RANGES);
    this.ofPatch = this.namePatches(entries, reportMissing);
    this.rangeIndex = new RangeIndex(this.makeRanges(entries), Math.max(mask.grid.width, mask.grid.height));
    this.locks = [...this.entries.keys()].filter(({ when }) => when !== undefined);
    this.pads = [...this.entries.keys()].filter(({ to }) => to);

    const largest = new Map<string, Region>();
    this.extents = measureRuns((visit) => this.forEachRun(visit));
    for (const [region, { pixels }] of this.extents) {
      const rival = this.extents.get(largest.get(region.name) as Region);
      if (!rival || pixels > rival.pixels) largest.set(region.name, region);
    }
    this.regions = byName(largest);
    for (const entry of entries) {
      const region = largest.get(entry.name);
      if (entry.rect && !region) {
        reportMissing(
          entry,
          middleOf(entry.rect),
          'its "rect" holds no teleport, trap, trigger or door pixel of its own',
        );
      } else if (
        region &&
        entry.open &&
        !this.named(entry.name).some((at) => at.kind === 'door' && this.extents.has(at))
      ) {
        reportMissing(entry, region, `only a door can be "open", and it is on ${quote(region.surface.name)}`);
      }
    }
  }

  startsOpen(door: Region): boolean {
    return this.entries.get(door)?.open === true;
  }

  /** The regions with a name, even those with no pixels of their own: a `rect` makes one for each surface. */
  named(name: string): readonly Region[] {
    const all = (): Set<Region> =>
      new Set([...this.ofPatch, ...this.entries.keys(), ...(this.outside ? [this.outside] : [])]);
    this.index ??= groupBy(all(), (region) => region.name);
    return this.index.get(name) ?? [];
  }

  find(name: string, surface: string): Region | undefined {
    return this.named(name).find((region) => region.surface.name === surface);
  }

  /** The region of a whole mask pixel. */
  regionAt(x: number, y: number): Region | null {
    const patch = this.patchAt(x, y);
    return patch ? this.claim(patch, x, y) : null;
  }

  /** The region that a whole mask pixel has by its patch, whatever `rect` covers it. */
  patchAt(x: number, y: number): Region | undefined {
    const index = this.patches.indexAt(x, y);
    return index < 0 ? undefined : this.ofPatch[index];
  }

  /** The region of a patch's pixel: the smallest `rect` over it wins, unless the patch's own `at` is in that `rect`. */
  claim(patch: Region, x: number, y: number): Region {
    const range = this.rangeIndex.at(x, y);
    const { scale, lookup } = this.mask;
    if (!range || (this.entries.has(patch) && holds(range.bounds, patch.x / scale, patch.y / scale))) return patch;
    return range.bySurface[lookup.indexOf(patch.surface)];
  }

  /** Visits every region's pixels, in reading order. */
  forEachRun(visit: RunVisitor<Region>): void {
    this.patches.forEachRun((index, y, left, right) => {
      for (let x = left, end = left; x < right; x = end) {
        end = this.rangeIndex.nextEdge(x, y, right);
        visit(this.claim(this.ofPatch[index], x, y), y, x, end);
      }
    });
  }

  /** The middle of a mask pixel. */
  placeOf(x: number, y: number): Place {
    return { map: this.map, x: (x + 0.5) * this.mask.scale, y: (y + 0.5) * this.mask.scale };
  }

  private namePatches(entries: readonly Entry[], reportMissing: ReportMissing): Region[] {
    const { map, mask, patches } = this;
    const claimed = new Map<number, Region>();
    for (const entry of entries) {
      if (!entry.at) continue;
      const [x, y] = entry.at;
      const index = patches.indexAt(Math.floor(x / mask.scale), Math.floor(y / mask.scale));
      const surface = mask.pickColor(x, y);
      const rival = claimed.get(index);
      if (index < 0) {
        reportMissing(
          entry,
          { x, y },
          `its "at" is on ${quote(surface.name)}, not on a teleport, trap, trigger or door`,
        );
      } else if (rival) {
        reportMissing(entry, { x, y }, `its "at" is on the patch of ${quote(rival.name)} ("rect" can share a patch)`);
      } else {
        const region = makeRegion(entry, surface, { map, x, y });
        claimed.set(index, region);
        this.entries.set(region, entry);
      }
    }
    const taken = new Set(entries.map(({ name }) => name));
    return patches.list().map(({ surface, x, y }, index) => {
      const region =
        claimed.get(index) ?? makeUnnamed(mask.surfaces[surface], this.placeOf(x, y), (name) => taken.has(name));
      taken.add(region.name);
      return region;
    });
  }

  private makeRanges(entries: readonly Entry[]): Range[] {
    const { map, mask } = this;
    const column = (x: number): number => firstPixelFrom(x / mask.scale, mask.grid.width);
    const row = (y: number): number => firstPixelFrom(y / mask.scale, mask.grid.height);
    return entries.flatMap((entry): Range[] => {
      if (!entry.rect) return [];
      const { left, top, width, height } = entry.rect;
      const bounds = { left: column(left), top: row(top), right: column(left + width), bottom: row(top + height) };
      const bySurface: Region[] = [];
      for (const [index, surface] of mask.surfaces.entries()) {
        if (index === OUTSIDE || !this.sensed[index]) continue;
        bySurface[index] = makeRegion(entry, surface, { map, ...middleOf(entry.rect) });
        this.entries.set(bySurface[index], entry);
        this.ranges.set(bySurface[index], bounds);
      }
      return [{ bounds, bySurface }];
    });
  }
}

function checkCount(map: string, what: string, count: number, limit: number): void {
  if (count <= limit) return;
  const advice = 'Clean any specks off its mask, or split the map.';
  throw new MaskmapError('too-large', `Map ${quote(map)} has ${count} ${what}, and the limit is ${limit}. ${advice}`);
}

function middleOf({ left, top, width, height }: NonNullable<Entry['rect']>): Point {
  return { x: left + width / 2, y: top + height / 2 };
}
