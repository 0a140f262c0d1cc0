import { setHidden } from '../core/hidden.js';
import type { Body } from '../core/shapes.js';
import type { Clearance } from '../mask/clearance.js';
import type { Mask } from '../mask/mask.js';
import type { MaskWithAreas } from '../nav/areas.js';
import type { Actor, ActorData, CastOptions, Hit } from './actors/actor.js';
import type { Crowd } from './crowd/crowd.js';
import { actorsIn, cast, isObstructed } from './crowd/queries.js';
import type { MapBlueprint } from './level/blueprint.js';
import type { Layout } from './regions/layout.js';
import { MapMask } from './regions/map-mask.js';
import { byName, type Destination, type Region, type RegionData } from './regions/region.js';
import { areasOf } from './routes/map-areas.js';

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
  /** Opens a door, by its region's name. Bodies, sight and paths go through it at once. */
  open(door: string): void;
  /** Returns false, and leaves the door open, while a solid actor that it would stop is in it. */
  shut(door: string): boolean;
  isOpen(door: string): boolean;
  /** The actors that overlap a shape, in the order in which they were spawned. */
  actorsIn(shape: Body): Actor<Data, Own>[];
  /** The first wall or actor that a body would touch on a straight move, or null. It moves nothing. */
  cast(body: Body, dx: number, dy: number, options?: CastOptions<Data, Own>): Hit<Data, Own> | null;
}

export class LiveMap implements WorldMap {
  readonly name: string;
  readonly mask: MapMask;
  readonly image: string | undefined;
  readonly spawns: WorldMap['spawns'];
  declare readonly crowd: Crowd;
  declare readonly layout: Layout;
  declare clearance: Clearance | undefined;

  constructor({ name, image, spawns, layout }: MapBlueprint, onPaint: MapMask['onPaint'], original?: LiveMap) {
    this.name = name;
    this.mask = new MapMask(layout, onPaint, original?.mask);
    setHidden<MaskWithAreas>(this.mask, { areasOf: (channel: string) => areasOf(this.mask, channel) });
    this.image = image;
    this.spawns = spawns;
    setHidden<LiveMap>(this, { layout, clearance: undefined });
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
    return mask.regionOfPixel(Math.floor(x / mask.scale), Math.floor(y / mask.scale), surface);
  }

  open(name: string): void {
    const { doors } = this.mask;
    doors.set(doors.get(name), true);
  }

  shut(name: string): boolean {
    const { doors } = this.mask;
    const door = doors.get(name);
    if (doors.isOpen(door[0]) && doors.rectsOf(door).some((rect) => isObstructed(this.crowd, rect))) return false;
    doors.set(door, false);
    return true;
  }

  isOpen(name: string): boolean {
    const { doors } = this.mask;
    return doors.isOpen(doors.get(name)[0]);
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
}
