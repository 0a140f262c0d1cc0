import { setHidden } from '../core/hidden.js';
import { type Body, type Bounds, unite } from '../core/shapes.js';
import { Mask } from '../mask/mask.js';
import { OUTSIDE } from '../palette/surface.js';
import type { Actor, ActorData, CastOptions, Hit } from './actor.js';
import type { MapBlueprint } from './blueprint.js';
import type { Crowd } from './crowd/crowd.js';
import { actorsIn, cast } from './crowd/queries.js';
import type { Layout } from './layout.js';
import { PaintedRegions } from './painted-regions.js';
import { byName, type Destination, type Region, type RegionData } from './region.js';
import type { Stroke } from './stroke.js';

/** One of a world's maps. */
export interface WorldMap<
  Data extends object = RegionData,
  Own extends object = ActorData,
  Name extends string = string,
> {
  readonly name: string;
  /** This world's own clone: paint on it freely. */
  readonly mask: Mask<Name>;
  /** The path or URL of its art, ready to load. */
  readonly image: string | undefined;
  readonly spawns: Readonly<Record<string, Readonly<Destination>>>;
  readonly regions: Readonly<Record<string, Region<Data>>>;
  regionAt(x: number, y: number): Region<Data> | null;
  /** The actors that overlap a shape, in the order in which they were spawned. */
  actorsIn(shape: Body): Actor<Data, Own>[];
  /** The first wall or actor that a body would touch on a straight move, or null. It moves nothing. */
  cast(body: Body, dx: number, dy: number, options?: CastOptions<Data, Own>): Hit<Data, Own> | null;
}

/** A mask that relabels regions after each stroke, so that their names never depend on when somebody looked. */
class MapMask extends Mask {
  declare paintedRegions?: PaintedRegions;
  declare readonly layout: Layout;
  declare readonly onPaint: (stroke: Stroke) => void;

  constructor(source: Mask, layout: Layout, onPaint: MapMask['onPaint']) {
    super(source.clone().grid, source.palette, source.scale, source.lookup);
    setHidden<MapMask>(this, { layout, onPaint, paintedRegions: undefined });
  }

  override afterPaint(surface: number, changes: readonly Bounds[]): void {
    if (this.layout.sensed[surface]) this.paintedRegions ??= new PaintedRegions(this.layout);
    this.paintedRegions?.update(this.grid, changes);
    this.onPaint({ map: this.layout.map, scale: this.scale, surface: this.lookup[surface], changes });
  }
}

export class LiveMap implements WorldMap {
  readonly name: string;
  readonly mask: MapMask;
  readonly image: string | undefined;
  readonly spawns: WorldMap['spawns'];
  declare readonly crowd: Crowd;
  declare readonly layout: Layout;

  constructor({ name, mask, image, spawns, layout }: MapBlueprint, onPaint: MapMask['onPaint'], original?: LiveMap) {
    this.name = name;
    this.mask = new MapMask(original?.mask ?? mask, layout, onPaint);
    this.mask.paintedRegions = original?.mask.paintedRegions?.clone();
    this.image = image;
    this.spawns = spawns;
    setHidden<LiveMap>(this, { layout });
  }

  get regions(): WorldMap['regions'] {
    const { regions } = this.layout;
    const created = this.mask.paintedRegions?.created;
    return created?.size ? byName([...Object.entries(regions), ...created]) : regions;
  }

  regionAt(x: number, y: number): Region | null {
    const { mask } = this;
    const surface = mask.lookup.indexOf(mask.pickColor(x, y));
    if (!this.layout.sensed[surface]) return null;
    return this.regionOfPixel(Math.floor(x / mask.scale), Math.floor(y / mask.scale), surface);
  }

  actorsIn(shape: Body): Actor[] {
    return actorsIn(this.crowd, shape);
  }

  cast(body: Body, dx: number, dy: number, options?: CastOptions): Hit | null {
    return cast(this.crowd, body, dx, dy, options);
  }

  admits(channel: string): boolean {
    return this.mask.palette.channels.includes(channel);
  }

  /** Mask pixels that hold all of a region of the layout; undefined if it never had any. */
  boundsOf(region: Region): Bounds | undefined {
    const { extents, ranges } = this.layout;
    const { paintedRegions } = this.mask;
    const [loaded, grown] = [extents.get(region), paintedRegions?.growth.get(region)];
    // Paint may have put pixels anywhere in a range.
    if (paintedRegions && ranges.has(region)) return ranges.get(region);
    return loaded && grown ? unite(loaded, grown) : loaded;
  }

  /** The region of a whole mask pixel, whose surface is one that forms regions. */
  regionOfPixel(x: number, y: number, surface: number): Region {
    const { layout } = this;
    if (surface === OUTSIDE) return layout.outside as Region;
    return layout.claim(this.mask.paintedRegions?.labelAt(x, y) ?? (layout.patchAt(x, y) as Region), x, y);
  }
}
