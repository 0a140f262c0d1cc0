import { distanceBetween, type Point } from '../core/shapes.js';
import { Clearance } from '../mask/clearance.js';
import type { Grid } from '../mask/grid.js';
import type { Mask } from '../mask/mask.js';
import { Ray } from '../mask/ray.js';
import { traverseSurfaces } from '../mask/traverse.js';
import { CENTRE_MARGIN } from './tolerances.js';

/** Crossing avoided ground costs more than any way round, and then more for each pixel, so that crossings are short. */
export const TRESPASS = 1e6;
const TRESPASS_PER_PIXEL = 1e3;
/** Avoided ground that holds the start or the goal must be crossed, and is merely worth leaving soon. */
const OWN_PATCH_WEIGHT = 3;
/** Ground with a speed of 0 can still be planned across. */
const MAX_WEIGHT = 1000;

const ray: Ray = /* @__PURE__ */ new Ray();

/** What straight segments cost one kind of body, over the surfaces that a grid is known to hold. */
export class Ground {
  /** Whether anything on the map costs other than its length. */
  readonly isUneven: boolean;
  readonly hasAvoided: boolean;
  readonly leastWeight: number;
  /** For each step up in price, the surfaces that cost that much or more. Paths may bend round any of these sets. */
  readonly tiers: { surfaces: Uint8Array; isAvoided: boolean }[];
  private readonly grid: Grid;
  /** By surface index, one over the speed; 1 for walls. */
  private readonly weights: number[];
  private readonly avoided: boolean[];
  private readonly uneven: Clearance | null;

  /** With no `avoid`, the traps that affect the channel are avoided. */
  constructor(mask: Mask, channel: string, avoid: readonly string[] | undefined, present: Uint8Array) {
    const { grid, palette } = mask;
    const barriers = palette.barriers(channel);
    const applies = palette.surfaces.map(({ affects }, i) => !barriers[i] && affects.includes(channel));
    this.grid = grid;
    this.weights = palette.surfaces.map(({ speed }, i) => (applies[i] ? Math.min(MAX_WEIGHT, 1 / speed) : 1));
    this.avoided = palette.surfaces.map(({ kind, name }, i) =>
      avoid ? !barriers[i] && avoid.includes(name) : kind === 'trap' && applies[i],
    );
    const prices = this.weights.map((weight, i) => (this.avoided[i] ? Infinity : weight));
    const found = [...new Set(prices.filter((_, i) => present[i] && !barriers[i]))].sort((a, b) => a - b);
    this.isUneven = found.some((price) => price !== 1);
    this.hasAvoided = found.includes(Infinity);
    this.leastWeight = Math.min(1, ...this.weights.filter((_, i) => present[i]));
    this.tiers = found.slice(1).map((least) => ({
      surfaces: present.map((_, i) => +(!barriers[i] && prices[i] >= least)),
      isAvoided: least === Infinity,
    }));
    const uneven = present.map((_, i) => +(prices[i] !== 1));
    this.uneven = this.isUneven ? grid.layer(`clearance ${uneven}`, () => new Clearance(grid, uneven)) : null;
  }

  isAvoidedAt(place: Point): boolean {
    return this.avoided[this.grid.under(place)];
  }

  /** Whether a centre at a place is on avoided ground, or so near it that rounding could put it there. */
  readonly isAvoidedNear = ({ x, y }: Point): boolean => {
    const near = [-CENTRE_MARGIN / 2, CENTRE_MARGIN / 2];
    return this.hasAvoided && near.some((dx) => near.some((dy) => this.isAvoidedAt({ x: x + dx, y: y + dy })));
  };

  /** `leavesStart` and `meetsGoal` tell that the segment's own end is the path's, so that its patch is no trespass. */
  costOf(from: Point, to: Point, leavesStart = false, meetsGoal = false): number {
    const length = distanceBetween(from, to);
    if (!this.uneven) return length;
    ray.x = from.x;
    ray.y = from.y;
    ray.toX = to.x;
    ray.toY = to.y;
    if (!ray.cast(this.uneven)) return length;

    const { weights, avoided } = this;
    let cost = 0;
    let run = 0;
    let isFirstRun = leavesStart;
    const endRun = (isOwn: boolean): void => {
      if (run > 0) cost += isOwn ? run * OWN_PATCH_WEIGHT : TRESPASS + run * TRESPASS_PER_PIXEL;
      run = 0;
      isFirstRun = false;
    };
    traverseSurfaces(this.grid, from, to, (surface, fraction) => {
      if (avoided[surface]) run += fraction * length + 1e-9;
      else endRun(isFirstRun);
      cost += fraction * length * weights[surface];
    });
    endRun(isFirstRun || meetsGoal);
    return cost;
  }
}
