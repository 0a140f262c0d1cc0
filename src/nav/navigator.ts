import { segmentsTouching } from '../collision/candidates.js';
import { Outline } from '../collision/outline.js';
import { findOverlap } from '../collision/overlap.js';
import { wallsOf } from '../collision/walls.js';
import { MARGIN } from '../collision/window.js';
import type { BodyShape, Bounds } from '../core/shapes.js';
import { Collider } from '../geometry/collider.js';
import type { Grid } from '../mask/grid.js';
import type { Mask } from '../mask/mask.js';
import { countSurfaces } from '../mask/shares.js';
import { OUTSIDE } from '../palette/surface.js';
import { type Closed, Fences, OPEN, PAD } from './fences.js';
import { Ground, type Prices, weightOf } from './ground.js';
import { BAND_HEIGHT, Band } from './mesh/band.js';
import { type Growth, grow } from './mesh/grow.js';
import { Navmesh } from './mesh/navmesh.js';
import { Offsets } from './mesh/offsets.js';
import { Graph } from './search/graph.js';
import { Search } from './search/search.js';
import { CENTRE_MARGIN, POINT_MARGIN } from './tolerances.js';

/** In map pixels, how far apart the places are where a path may turn onto slower or faster ground. */
const FORD_SPACING = 24;

/** Everything that makes one kind of body's paths differ from another's. */
export interface Profile {
  shape: BodyShape;
  channel: string;
  avoid?: readonly string[];
  ignoresSpeed?: boolean;
}

/** What a query needs, all built from one revision of the grid. */
export interface Chart {
  mesh: Navmesh;
  ground: Ground;
  fences: Fences;
  /** False when the grid holds nothing that could be fenced. */
  isFenced: boolean;
  /** Made by the first search, since connected components need none. */
  search?: Search;
}

/** The mesh for one profile on one grid. Paint stales the bands near it, and the next query rebuilds those. */
export class Navigator {
  private bands: (Band | null)[] = [];
  private chart: Chart | null = null;
  /** The surfaces that the grid holds, or once held. */
  private present: Uint8Array;
  private readonly collider: Collider;
  /** Under an open sky, the mesh reaches this far beyond the map, where there is nothing left to go round. */
  private readonly rim: number;

  constructor(
    mask: Mask,
    readonly profile: Profile,
  ) {
    this.collider = new Collider().setShape(profile.shape, mask.scale);
    const isSkyOpen = !mask.palette.blockers(profile.channel)[OUTSIDE];
    this.rim = isSkyOpen ? Math.ceil(1.5 * Math.max(this.collider.halfWidth, this.collider.halfHeight)) + 2 : 0;
    this.present = new Uint8Array(mask.grid.surfaceCount);
    this.present[OUTSIDE] = 1;
    this.bands = new Array(Math.ceil((mask.grid.height + 2 * this.rim) / BAND_HEIGHT)).fill(null);
  }

  invalidate({ top, bottom }: Bounds): void {
    // A band depends on the walls within reach of the body, and those on what is a tight squeeze away from them.
    const range = MARGIN + (this.collider.hasCore ? 1 : 3.2) * this.collider.halfHeight + 1;
    const first = Math.floor((top - range + this.rim) / BAND_HEIGHT);
    this.bands.fill(null, Math.max(0, first), Math.floor((bottom + range + this.rim) / BAND_HEIGHT) + 1);
    this.chart = null;
  }

  fork(): Navigator {
    const copy: Navigator = Object.assign(Object.create(Navigator.prototype), this);
    copy.bands = this.bands.slice();
    copy.present = this.present.slice();
    copy.chart = null;
    return copy;
  }

  /** `closed` is the caller's own: the one that an earlier caller gave under the same key may belong to another room. */
  chartOf(mask: Mask, closed?: Closed): Chart {
    this.chart ??= this.build(mask, closed);
    if (closed) this.chart.fences = this.fencesOf(mask, closed);
    return this.chart;
  }

  private build(mask: Mask, closed?: Closed): Chart {
    const { grid } = mask;
    const { rim, present } = this;
    const walls = wallsOf(mask, this.profile.channel);
    const boundsOf = (index: number): Offsets => {
      const top = index * BAND_HEIGHT - rim;
      return new Offsets(top, Math.min(top + BAND_HEIGHT, grid.height + rim));
    };
    for (const [index, band] of this.bands.entries()) {
      if (band) continue;
      const { top, bottom } = boundsOf(index);
      for (const [surface, count] of countSurfaces(grid, top, bottom).entries()) if (count > 0) present[surface] = 1;
    }
    const ground = new Ground(grid, this.pricesOf(mask, walls.blockers), present, walls.blockers);
    const fences = this.fencesOf(mask, closed);

    const body = this.collider.isPoint ? margin(POINT_MARGIN) : { collider: this.collider, isMargin: false };
    const solids: [Outline, Growth][] = [[walls.outline, body]];
    const isFenced = fences.candidates.some((flag, surface) => flag && present[surface]);
    if (isFenced) solids.push([fences.toOutline(), margin(CENTRE_MARGIN)]);
    const tiers = ground.tiers.map(({ surfaces, isAvoided }): [Outline, Growth] => [
      new Outline(grid, surfaces),
      { ...margin(CENTRE_MARGIN), isSoft: true, fordSpacing: isAvoided ? 0 : Math.max(1, FORD_SPACING / mask.scale) },
    ]);
    const isOpen = createOpenTest(grid, walls.blockers, isFenced ? fences : null, solids);

    const bands = this.bands.map((band, index) => {
      if (band) return band;
      const offsets = boundsOf(index);
      for (const [outline, growth] of [...solids, ...tiers]) grow(offsets, outline, growth);
      return new Band(offsets, -rim, grid.width + rim, isOpen);
    });
    this.bands = bands.slice();
    return { mesh: new Navmesh(bands, -rim), ground, fences, isFenced };
  }

  private pricesOf({ surfaces, palette }: Mask, blockers: Uint8Array): Prices {
    const { channel, avoid, ignoresSpeed } = this.profile;
    const applies = (surface: number): boolean => !blockers[surface] && surfaces[surface].affects.includes(channel);
    const avoided = Uint8Array.from(surfaces, ({ kind }, i) => (!avoid && kind === 'trap' && applies(i) ? 1 : 0));
    for (const name of avoid ?? []) avoided[palette.indexOf(name)] = 1 - blockers[palette.indexOf(name)];
    return {
      avoided,
      weights: Float64Array.from(surfaces, ({ speed }, i) => (applies(i) && !ignoresSpeed ? weightOf(speed) : 1)),
    };
  }

  private fencesOf({ grid, surfaces }: Mask, closed?: Closed): Fences {
    if (closed?.surfaces) return new Fences(grid, closed.surfaces, closed.surfaces.map(Math.sign), closed);
    const { channel } = this.profile;
    const pads = new Uint8Array(surfaces.length);
    const candidates = new Uint8Array(surfaces.length);
    for (let i = OUTSIDE + 1; i < surfaces.length; i++) {
      const { kind, affects } = surfaces[i];
      if (kind === 'teleport' && affects.includes(channel)) pads[i] = PAD;
      if (pads[i] || (closed && kind !== 'walkable' && kind !== 'obstacle')) candidates[i] = 1;
    }
    return new Fences(grid, pads, candidates, closed);
  }
}

export function searchOf(chart: Chart): Search {
  chart.search ??= new Search(new Graph(chart.mesh, chart.ground));
  return chart.search;
}

function margin(radius: number): Growth {
  return { collider: new Collider().setShape({ radius }, 1), isMargin: true };
}

/** Asks the mover's own overlap test whether a body's centre can be at a place. */
function createOpenTest(
  grid: Grid,
  blockers: Uint8Array,
  fences: Fences | null,
  solids: [Outline, Growth][],
): (x: number, y: number) => boolean {
  return (x, y) => {
    if (blockers[grid.at(Math.floor(x), Math.floor(y))]) return false;
    if (fences && fences.at(Math.floor(x), Math.floor(y)) !== OPEN) return false;
    for (const solid of solids) {
      const { collider } = solid[1];
      collider.x = x;
      collider.y = y;
      if (findOverlap(collider, segmentsTouching(collider, solid[0]))) return false;
    }
    return true;
  };
}
