import { colliderFits } from '../../collision/fits.js';
import { MaskmapError, quote } from '../../core/errors.js';
import type { Body, Bounds } from '../../core/shapes.js';
import { suggest } from '../../core/suggest.js';
import { Collider } from '../../geometry/collider.js';
import { BLOCK_AREA, BLOCK_SHIFT, indexInBlock, MIXED } from '../../mask/grid.js';
import { GridBuilder } from '../../mask/grid-builder.js';
import type { Mask } from '../../mask/mask.js';
import { blocksUnder } from '../../mask/sparse-blocks.js';
import { Area } from '../crowd/spatial-grid.js';
import type { Layout } from './layout.js';
import type { PaintedRegions } from './painted-regions.js';
import type { Region } from './region.js';

/** What doors need of a world's mask. */
interface DoorMask extends Mask {
  readonly layout: Layout;
  readonly paintedRegions?: PaintedRegions;
  boundsOf(region: Region): Bounds | undefined;
  regionOfPixel(x: number, y: number, surface: number): Region;
  announce(surface: number, changes: readonly Bounds[]): void;
}

/** A name's regions: several where a `rect` covers several door surfaces. */
export type Door = readonly Region[];

/**
 * Which of a map's doors are open. An open door's pixels hold its surface's twin, which blocks nothing, so the mover,
 * rays and paths know nothing of doors.
 */
export class Doors {
  /** By name, the doors that are not as the level starts them. */
  readonly toggled: Map<string, Door>;

  constructor(
    private readonly mask: DoorMask,
    original?: Doors,
  ) {
    this.toggled = new Map(original?.toggled);
    if (original) return;
    const open = [...mask.layout.doors.values()].flat().filter((region) => this.isOpen(region));
    this.refresh(open.flatMap(this.boundsOf, this));
  }

  find(name: string): Door | undefined {
    const { layout, paintedRegions } = this.mask;
    const created = paintedRegions?.created.get(name);
    if (created?.kind === 'door') return [created];
    const door = layout.doors.get(name);
    // Any `rect` becomes a door once door is painted in it.
    return door?.some((region) => layout.extents.has(region) || this.isolate(region)) ? door : undefined;
  }

  /** `find`, or throws `unknown-door`. */
  get(name: string): Door {
    const door = this.find(name);
    if (door) return door;
    const { layout, paintedRegions } = this.mask;
    const names = [...layout.doors.keys(), ...(paintedRegions?.created.keys() ?? [])].filter((at) => this.find(at));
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
    if (!this.toggled.delete(door[0].name)) this.toggled.set(door[0].name, door);
    const { palette } = this.mask;
    for (const region of door) {
      const surface = palette.indexOf(region.surface.name);
      const changes = this.refresh(this.boundsOf(region));
      if (changes.length > 0) this.mask.announce(isOpen ? palette.whenOpen[surface] : surface, changes);
    }
  }

  /** Makes these the only doors that are not as they start, and tells no one. Paint has changed within `changes`. */
  reset(toggled: ReadonlyMap<string, Door>, changes: readonly Bounds[]): void {
    const differing = [...this.toggled, ...toggled].filter(([name]) => toggled.has(name) !== this.toggled.has(name));
    this.toggled.clear();
    for (const [name, door] of toggled) this.toggled.set(name, door);
    const regions = differing.flatMap(([name]) => this.find(name) ?? []);
    this.refresh([...changes, ...regions.flatMap(this.boundsOf, this)]);
  }

  /** A door that paint made, and has erased again, leaves nothing behind. */
  forgetErased(): void {
    for (const name of this.toggled.keys()) if (!this.find(name)) this.toggled.delete(name);
  }

  /** Brings each door pixel within `areas` into its door's state. Returns the blocks that changed. */
  refresh(areas: readonly Bounds[]): Bounds[] {
    const { mask } = this;
    const { whenOpen, whenShut, listed } = mask.palette;
    const changes: Bounds[] = [];
    if (whenOpen.length === listed.length) return changes;
    for (const block of blocksUnder(mask.grid, areas)) {
      const [column, row] = mask.grid.placeOfBlock(block);
      let edited: Uint8Array | undefined;
      this.forEachPixel(column, row, (region, i, surface) => {
        const wanted = (this.isOpen(region) ? whenOpen : whenShut)[surface];
        if (wanted === surface) return;
        edited ??= mask.grid.readBlock(column, row).slice();
        edited[i] = wanted;
      });
      if (!edited) continue;
      mask.editableGrid().replaceBlock(column, row, edited);
      changes.push(mask.grid.boundsOfBlock(column, row));
    }
    return changes;
  }

  /** Whether the door would stop any of the bodies where it stands. `near` lists those that may overlap an area. */
  isObstructed(door: Door, near: (area: Area) => readonly Body[]): boolean {
    const { scale } = this.mask;
    const collider = new Collider();
    return door.some((region) => {
      const bodies = this.boundsOf(region)
        .flatMap((bounds) => near(areaOf(bounds, scale)))
        .filter(({ channel = 'ground' }) => region.surface.blocks.includes(channel));
      const alone = bodies.length > 0 && this.isolate(region);
      if (!alone) return false;
      const walls = { grid: alone.builder.finish(), blockers: Uint8Array.of(0, 1) };
      return bodies.some((body) => {
        collider.set(body, scale);
        collider.x -= alone.left;
        collider.y -= alone.top;
        return !colliderFits(walls, collider);
      });
    });
  }

  /** A region's pixels as the 1s of a small grid, and where that lies. Null if it has none. */
  private isolate(region: Region): { builder: GridBuilder; left: number; top: number } | null {
    const { grid } = this.mask;
    const [bounds] = this.boundsOf(region);
    if (!bounds) return null;
    const [firstColumn, firstRow] = [bounds.left >> BLOCK_SHIFT, bounds.top >> BLOCK_SHIFT];
    const [left, top] = [firstColumn << BLOCK_SHIFT, firstRow << BLOCK_SHIFT];
    const builder = new GridBuilder(bounds.right - left, bounds.bottom - top, 2);
    let hasPixels = false;
    for (const block of blocksUnder(grid, [bounds])) {
      const [column, row] = grid.placeOfBlock(block);
      const pixels = new Uint8Array(BLOCK_AREA);
      this.forEachPixel(column, row, (owner, i) => {
        pixels[i] = Number(owner === region);
      });
      hasPixels ||= pixels.includes(1);
      builder.setBlock(column - firstColumn, row - firstRow, pixels);
    }
    return hasPixels ? { builder, left, top } : null;
  }

  /** Visits the pixels of doors in a block, each with its place in the block. */
  private forEachPixel(column: number, row: number, visit: (region: Region, i: number, surface: number) => void): void {
    const { mask } = this;
    const { grid, lookup } = mask;
    const uniform = grid.uniformAt(column, row);
    if (uniform !== MIXED && lookup[uniform].kind !== 'door') return;
    const pixels = grid.readBlock(column, row);
    const { left, top, right, bottom } = grid.boundsOfBlock(column, row);
    for (let y = top; y < bottom; y++) {
      for (let x = left, i = indexInBlock(x, y); x < right; x++, i++) {
        if (lookup[pixels[i]].kind === 'door') visit(mask.regionOfPixel(x, y, pixels[i]), i, pixels[i]);
      }
    }
  }

  private boundsOf(region: Region): Bounds[] {
    const bounds = this.mask.boundsOf(region);
    return bounds ? [bounds] : [];
  }
}

function areaOf({ left, top, right, bottom }: Bounds, scale: number): Area {
  const [halfWidth, halfHeight] = [((right - left) * scale) / 2, ((bottom - top) * scale) / 2];
  return Object.assign(new Area(), { x: left * scale + halfWidth, y: top * scale + halfHeight, halfWidth, halfHeight });
}
