import type { Candidates, Source } from '../collision/candidates.js';
import type { Contact } from '../collision/contact.js';
import type { Trace } from '../collision/motion.js';
import { type TravelOptions, travel } from '../collision/move.js';
import { gatherPlatforms } from '../collision/platforms.js';
import type { Walls } from '../collision/walls.js';
import type { Body, BodyShape, Point } from '../core/shapes.js';
import { UNSET } from '../core/unset.js';
import { Collider } from '../geometry/collider.js';
import type { Range } from '../geometry/select.js';
import type { Sweep } from '../geometry/sweep.js';
import type { Grid } from '../mask/grid.js';
import type { Mask } from '../mask/mask.js';
import type { Surface } from '../palette/surface.js';
import { laddersOf } from './ladders.js';

/** A move that stops at its first contact, one that slides, and one that passes through platforms and ladder tops. */
const PROBE: TravelOptions = { slide: false, nudge: 0, isProbe: true, lip: 0 };
export const SLIDE: TravelOptions = { slide: true, nudge: 0, isProbe: false, lip: 0 };
export const PROBE_THROUGH: TravelOptions = { slide: false, nudge: 0, isProbe: true, lip: -1 };
/** A climber is also nudged into a hatch. */
export const CLIMB: TravelOptions = { slide: true, nudge: undefined, isProbe: false, lip: -1 };

/** Something that stopped the figure, and whose it is; null for the mask's. */
export interface Stop {
  contact: Contact;
  owner: object | null;
}

/**
 * A body as the controller moves it. Its moves fire nothing, so any of them can be taken back; those that count are
 * marked in `way` and `stops`.
 */
export class Figure implements Body, Source, Trace {
  x: number = UNSET;
  y: number = UNSET;
  radius: number | undefined = undefined;
  axis: Point | undefined = undefined;
  width: number | undefined = undefined;
  height: number | undefined = undefined;
  channel = 'ground';
  /** The shape in map pixels. */
  readonly size: Collider = new Collider(0);
  mask!: Mask;
  ladders: Walls | null = null;
  /** Whether there may be platforms or ladders to stand on. */
  hasPlatforms = false;
  /** The solid actors that it meets. */
  solids: Source | null = null;
  /** Where it may come out of a wall. */
  admits: Trace['admits'] = undefined;
  /** Whose the last contact is, and whose the ground is; null for the mask's. */
  owner: object | null = null;
  groundOwner: object | null = null;
  /** The x and y of each place that it has passed, in order. */
  readonly way: number[] = [];
  readonly stops: Stop[] = [];
  readonly turns: null = null;
  private shape: BodyShape | null = null;
  private grid: Grid | null = null;
  private hasTerrain = false;
  private lip: number = UNSET;

  /** Gives it a place on a mask, and a shape, which must never change in place. */
  put(mask: Mask, shape: BodyShape, x: number, y: number): void {
    if (shape !== this.shape || mask.grid !== this.grid) {
      this.radius = shape.radius;
      this.axis = shape.axis;
      this.width = shape.width;
      this.height = shape.height;
      this.channel = shape.channel ?? 'ground';
      this.size.setShape(shape, 1);
      this.ladders = laddersOf(mask, this.channel);
      this.hasPlatforms = this.ladders !== null || mask.palette.platforms(this.channel) !== null;
      this.hasTerrain = mask.surfaces.some((surface) => this.speedOn(surface) !== 1);
      this.shape = shape;
      this.grid = mask.grid;
    }
    this.mask = mask;
    this.x = x;
    this.y = y;
    while (this.way.length > 0) this.way.pop();
    while (this.stops.length > 0) this.stops.pop();
  }

  get foot(): number {
    return this.y + this.size.halfHeight;
  }

  move(dx: number, dy: number, options: TravelOptions = PROBE): Contact | null {
    this.owner = null;
    this.lip = options.lip ?? 0;
    return travel(this.mask, this, dx, dy, options, this, this.solids || this.ladders ? this : null);
  }

  mark(): void {
    this.way.push(this.x, this.y);
  }

  stopAt(contact: Contact, owner: object | null = this.owner): void {
    this.stops.push({ contact, owner });
  }

  /** What a surface multiplies its speed by. */
  speedOn({ speed, affects }: Surface): number {
    return speed !== 1 && affects.includes(this.channel) ? speed : 1;
  }

  /** The same for the surface at a depth below its centre. */
  speedAt(depth: number): number {
    return this.hasTerrain ? this.speedOn(this.mask.pickColor(this.x, this.y + depth)) : 1;
  }

  gather(candidates: Candidates, collider: Collider, range: Range): void {
    if (this.ladders !== null && this.lip >= 0) {
      const tops = candidates.open();
      gatherPlatforms(tops, collider, range, this.ladders, 0);
      // The side of a ladder that was drawn by hand leans a little.
      tops.drop(({ normalY }) => normalY > -Math.SQRT1_2);
    }
    this.solids?.gather(candidates, collider, range);
  }

  meet(owner: object, _: Sweep, isFirst: boolean): void {
    if (isFirst) this.owner = owner;
  }
}
