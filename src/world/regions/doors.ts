import { MaskmapError, quote } from '../../core/errors.js';
import type { Bounds } from '../../core/shapes.js';
import { suggest } from '../../core/suggest.js';
import { blocksUnder, boundsOfBlock, fillBlock, pixelsOfBlock, rewriteBlock } from '../../mask/blocks.js';
import type { Mask } from '../../mask/mask.js';
import type { Layout } from './layout.js';
import type { PaintedRegions } from './painted-regions.js';
import { findRects, type RegionMask, type RegionRect } from './rects.js';
import type { Region } from './region.js';

/** What doors need of a world's mask. */
type DoorMask = Mask &
  RegionMask & {
    readonly layout: Layout;
    readonly paintedRegions?: PaintedRegions;
    boundsOf(region: Region): Bounds | undefined;
    announce(surface: number, changes: readonly Bounds[]): void;
  };

/** A name's regions: several where a `rect` covers several door surfaces. */
type Door = readonly Region[];

/**
 * Which of a map's doors are open. An open door's pixels hold its surface's twin, which blocks nothing, so the mover,
 * rays and paths know nothing of doors.
 */
export class Doors {
  /** The names of those that are not as the level starts them. */
  toggled: Set<string>;

  constructor(
    private readonly mask: DoorMask,
    original?: Doors,
  ) {
    this.toggled = new Set(original?.toggled);
    if (!original) this.refresh(this.boundsOf([...mask.layout.entries.keys()].filter(this.isOpen, this)));
  }

  find(name: string): Door | undefined {
    const { layout, paintedRegions } = this.mask;
    const created = paintedRegions?.created.get(name);
    if (created?.kind === 'door') return [created];
    const door = layout.named(name).filter(({ kind }) => kind === 'door');
    // Any `rect` becomes a door once door is painted in it.
    return door.some((region) => layout.extents.has(region)) || this.rectsOf(door).length > 0 ? door : undefined;
  }

  /** `find`, or throws `unknown-door`. */
  get(name: string): Door {
    const door = this.find(name);
    if (door) return door;
    const { layout, paintedRegions } = this.mask;
    const names = [...Object.keys(layout.regions), ...(paintedRegions?.created.keys() ?? [])].filter(this.find, this);
    const other = layout.regions[name];
    let advice = 'Paint one with a surface of kind "door".';
    if (other) advice = `That region is a ${other.kind}.`;
    else if (names.length > 0) advice = suggest(name, names);
    throw new MaskmapError('unknown-door', `Map ${quote(layout.map)} has no door ${quote(name)}. ${advice}`);
  }

  isOpen(region: Region): boolean {
    return this.mask.layout.startsOpen(region) !== this.toggled.has(region.name);
  }

  /** Opens or shuts a door, and tells the walks that it concerns. */
  set(door: Door, isOpen: boolean): void {
    if (this.isOpen(door[0]) === isOpen) return;
    if (!this.toggled.delete(door[0].name)) this.toggled.add(door[0].name);
    for (const region of door) {
      const changes = this.refresh(this.boundsOf([region]));
      if (changes.length > 0) this.mask.announce(this.surfaceOf(region), changes);
    }
  }

  /** Makes these the only doors that are not as they start, and tells no one. Paint has changed within `changes`. */
  reset(toggled: Set<string>, changes: readonly Bounds[]): void {
    const differing = [...this.toggled, ...toggled].filter((name) => toggled.has(name) !== this.toggled.has(name));
    this.toggled = toggled;
    this.refresh([...changes, ...this.boundsOf(differing.flatMap((name) => this.find(name) ?? []))]);
  }

  /** A door that paint made, and has erased again, leaves nothing behind. */
  forgetErased(): void {
    for (const name of this.toggled) if (!this.find(name)) this.toggled.delete(name);
  }

  /** Brings each door pixel within `areas` into its door's state. Returns the blocks that changed. */
  refresh(areas: readonly Bounds[]): Bounds[] {
    const { mask } = this;
    return [...blocksUnder(mask.grid, this.rectsIn(areas))].flatMap(([block, rects]) => {
      const bounds = boundsOfBlock(mask.grid, block);
      const pixels = pixelsOfBlock(mask.grid, block).slice();
      for (const rect of rects) fillBlock(pixels, bounds, rect, this.surfaceOf(rect.region));
      return rewriteBlock(mask, block, pixels) ? bounds : [];
    });
  }

  rectsOf(door: Door): RegionRect[] {
    return this.rectsIn(this.boundsOf(door)).filter(({ region }) => door.includes(region));
  }

  private rectsIn(areas: readonly Bounds[]): RegionRect[] {
    const { doorFlags } = this.mask.layout;
    return doorFlags.includes(1) ? areas.flatMap((bounds) => findRects(this.mask, doorFlags, bounds)) : [];
  }

  private boundsOf(regions: readonly Region[]): Bounds[] {
    return regions.flatMap((region) => this.mask.boundsOf(region) ?? []);
  }

  /** The index that its pixels should hold. */
  private surfaceOf(region: Region): number {
    const shut = this.mask.lookup.indexOf(region.surface);
    return this.isOpen(region) ? this.mask.palette.whenOpen[shut] : shut;
  }
}
