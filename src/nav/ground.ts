import { distanceBetween, type Point } from '../core/shapes.js';
import { Clearance } from '../mask/clearance.js';
import type { Grid } from '../mask/grid.js';
import { Ray } from '../mask/ray.js';
import { traverseSurfaces } from '../mask/traverse.js';
import type { SurfaceTable } from '../palette/surface.js';
import { CENTRE_MARGIN } from './tolerances.js';

/** Crossing avoided ground costs more than any way round, and then more for each pixel, so that crossings are short. */
export const TRESPASS = 1e6;
const TRESPASS_PER_PIXEL = 1e3;
/** Avoided ground that holds the start or the goal must be walked on, and is merely worth leaving soon. */
const OWN_PATCH_WEIGHT = 3;
/** Ground with a speed of 0 can still be planned across. */
const MAX_WEIGHT = 1000;

const ray: Ray = /* @__PURE__ */ new Ray();

/** What each surface costs one kind of body, by surface index. */
export interface Prices {
  /** One over the speed; 1 for walls. */
  weights: Float64Array;
  avoided: Uint8Array;
}

/** With no `avoid`, the traps that affect the channel are avoided. */
export function pricesOf(
  palette: SurfaceTable,
  channel: string,
  avoid: readonly string[] | undefined,
  ignoresSpeed: boolean,
): Prices {
  const { surfaces } = palette;
  const barriers = palette.barriers(channel);
  const applies = surfaces.map(({ affects }, i) => !barriers[i] && affects.includes(channel));
  return {
    avoided: Uint8Array.from(surfaces, ({ kind, name }, i) =>
      Number(avoid ? !barriers[i] && avoid.includes(name) : kind === 'trap' && applies[i]),
    ),
    weights: Float64Array.from(surfaces, ({ speed }, i) =>
      applies[i] && !ignoresSpeed ? Math.min(MAX_WEIGHT, 1 / speed) : 1,
    ),
  };
}

/** The cost of straight segments over the surfaces that a grid is known to hold. */
export class Ground {
  /** Whether anything on the map costs other than its length. */
  readonly isUneven: boolean;
  readonly hasAvoided: boolean;
  readonly leastWeight: number;
  /** For each step up in price, the surfaces that cost that much or more. Paths may bend round any of these sets. */
  readonly tiers: { surfaces: Uint8Array; isAvoided: boolean }[];
  private readonly special: Clearance | null;

  constructor(
    private readonly grid: Grid,
    private readonly prices: Prices,
    present: Uint8Array,
    blockers: Uint8Array,
  ) {
    const ranks = prices.weights.map((weight, surface) => (prices.avoided[surface] ? Infinity : weight));
    const found = [...new Set(ranks.filter((_, surface) => present[surface] && !blockers[surface]))].sort(
      (a, b) => a - b,
    );
    this.isUneven = found.some((rank) => rank !== 1);
    this.hasAvoided = found.includes(Infinity);
    this.leastWeight = Math.min(1, ...prices.weights.filter((_, surface) => present[surface]));
    this.tiers = found.slice(1).map((least) => ({
      surfaces: present.map((_, i) => (!blockers[i] && ranks[i] >= least ? 1 : 0)),
      isAvoided: least === Infinity,
    }));
    const uneven = present.map((_, i) => (ranks[i] === 1 ? 0 : 1));
    this.special = this.isUneven ? grid.layer(`clearance ${uneven}`, () => new Clearance(grid, uneven)) : null;
  }

  isAvoidedAt(place: Point): boolean {
    return this.prices.avoided[this.grid.under(place)] === 1;
  }

  /** Whether a centre at a place is on avoided ground, or so near it that rounding could put it there. */
  isAvoidedNear({ x, y }: Point): boolean {
    const near = [-CENTRE_MARGIN / 2, CENTRE_MARGIN / 2];
    return this.hasAvoided && near.some((dx) => near.some((dy) => this.isAvoidedAt({ x: x + dx, y: y + dy })));
  }

  /** Cuts a way where it steps on and off avoided ground. Each piece starts where the last ends; the even ones are safe. */
  splitAtAvoided(way: readonly Point[]): Point[][] {
    const pieces = [[way[0]]];
    let last = way[0];
    for (let i = 1; i < way.length; i++) {
      const [from, to] = [way[i - 1], way[i]];
      for (let steps = Math.ceil(distanceBetween(from, to)), step = 1; step <= steps; step++) {
        const place =
          step === steps
            ? to
            : { x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps };
        const wasSafe = pieces.length % 2 === 1;
        if (wasSafe === this.isAvoidedNear(place)) {
          pieces[pieces.length - 1].push(wasSafe ? last : place);
          pieces.push([wasSafe ? last : place]);
        }
        last = place;
      }
      pieces[pieces.length - 1].push(to);
    }
    return pieces;
  }

  /** `leavesStart` and `meetsGoal` tell that the segment's own end is the path's, so that its patch is no trespass. */
  costOf(x: number, y: number, toX: number, toY: number, leavesStart: boolean, meetsGoal: boolean): number {
    const length = Math.sqrt((toX - x) * (toX - x) + (toY - y) * (toY - y));
    if (!this.special) return length;
    ray.x = x;
    ray.y = y;
    ray.toX = toX;
    ray.toY = toY;
    if (!ray.cast(this.special)) return length;

    const { weights, avoided } = this.prices;
    let cost = 0;
    let run = 0;
    let isFirstRun = leavesStart;
    const endRun = (isOwn: boolean): void => {
      if (run > 0) cost += isOwn ? run * OWN_PATCH_WEIGHT : TRESPASS + run * TRESPASS_PER_PIXEL;
      run = 0;
      isFirstRun = false;
    };
    traverseSurfaces(this.grid, { x, y }, { x: toX, y: toY }, (surface, fraction) => {
      if (avoided[surface]) run += fraction * length + 1e-9;
      else if (run > 0 || isFirstRun) endRun(isFirstRun);
      cost += fraction * length * weights[surface];
    });
    endRun(isFirstRun || meetsGoal);
    return cost;
  }
}
