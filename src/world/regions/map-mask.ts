import { setHidden } from '../../core/hidden.js';
import { type Bounds, unite } from '../../core/shapes.js';
import { Mask } from '../../mask/mask.js';
import { OUTSIDE } from '../../palette/surface.js';
import { PaintRecord } from '../save/paint-record.js';
import { Doors } from './doors.js';
import type { Layout } from './layout.js';
import { PaintedRegions } from './painted-regions.js';
import type { Region } from './region.js';
import type { Stroke } from './stroke.js';

/** A mask that relabels regions after each stroke, so that their names never depend on when somebody looked. */
export class MapMask extends Mask {
  /** Absent while paint has added to no region. */
  declare paintedRegions?: PaintedRegions;
  declare readonly layout: Layout;
  declare readonly doors: Doors;
  declare readonly record: PaintRecord;
  declare readonly onPaint: (stroke: Stroke) => void;

  constructor(layout: Layout, onPaint: MapMask['onPaint'], original?: MapMask) {
    const source = original ?? layout.mask;
    super(source.clone().grid, source.palette, source.scale);
    const record = new PaintRecord(this, original?.record);
    const paintedRegions = original?.paintedRegions && new PaintedRegions(layout, original.paintedRegions);
    setHidden<MapMask>(this, { layout, onPaint, record, paintedRegions });
    setHidden<MapMask>(this, { doors: new Doors(this, original?.doors) });
  }

  override afterPaint(surface: number, changes: readonly Bounds[]): void {
    if (this.layout.sensed[surface]) this.paintedRegions ??= new PaintedRegions(this.layout);
    this.relabel(changes);
    this.record.invalidate(changes);
    this.doors.forgetErased();
    if (this.lookup[surface].kind === 'door') this.doors.refresh(changes);
    this.announce(surface, changes);
  }

  /** Gives a region to each pixel within `changes` that needs one. */
  relabel(changes: readonly Bounds[]): void {
    this.paintedRegions?.update(this.grid, changes);
    if (this.paintedRegions?.growth.size === 0) this.paintedRegions = undefined;
  }

  announce(surface: number, changes: readonly Bounds[]): void {
    this.onPaint({ map: this.layout.map, scale: this.scale, surface: this.palette.surfaces[surface], changes });
  }

  /** Mask pixels that hold all of a region; undefined if it never had any. */
  boundsOf(region: Region): Bounds | undefined {
    const { extents, ranges } = this.layout;
    const { paintedRegions } = this;
    const [loaded, grown] = [extents.get(region), paintedRegions?.growth.get(region)?.bounds];
    // Paint may have put pixels anywhere in a range.
    if (paintedRegions && ranges.has(region)) return ranges.get(region);
    return loaded && grown ? unite(loaded, grown) : (loaded ?? grown);
  }

  /** The region of a whole mask pixel, whose surface is one that forms regions. */
  regionOfPixel(x: number, y: number, surface: number): Region {
    const { layout } = this;
    if (surface === OUTSIDE) return layout.outside as Region;
    return layout.claim(this.paintedRegions?.labelAt(x, y) ?? (layout.patchAt(x, y) as Region), x, y);
  }
}
