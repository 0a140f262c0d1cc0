import { Clearance } from '../mask/clearance.js';
import type { Grid } from '../mask/grid.js';
import { Ray } from '../mask/ray.js';
import { walkSurfaces } from '../mask/walk.js';

/** Crossing avoided ground costs more than any way round, and then more for each pixel, so that crossings are short. */
const TRESPASS = 1e6;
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

export function weightOf(speed: number): number {
  return Math.min(MAX_WEIGHT, 1 / speed);
}

/** The cost of straight segments over the surfaces that a grid is known to hold. */
export class Ground {
  /** Whether anything on the map costs other than its length. */
  readonly isUneven: boolean;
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
    this.leastWeight = Math.min(1, ...prices.weights.filter((_, surface) => present[surface]));
    this.tiers = found.slice(1).map((least) => ({
      surfaces: present.map((_, i) => (!blockers[i] && ranks[i] >= least ? 1 : 0)),
      isAvoided: least === Infinity,
    }));
    this.special = this.isUneven
      ? new Clearance(
          grid,
          present.map((_, i) => (ranks[i] === 1 ? 0 : 1)),
        )
      : null;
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
    walkSurfaces(this.grid, { x, y }, { x: toX, y: toY }, (surface, share) => {
      if (avoided[surface]) run += share * length + 1e-9;
      else if (run > 0 || isFirstRun) endRun(isFirstRun);
      cost += share * length * weights[surface];
    });
    endRun(isFirstRun || meetsGoal);
    return cost;
  }
}
