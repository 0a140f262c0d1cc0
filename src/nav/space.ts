import { segmentsTouching } from '../collision/gather.js';
import type { Outline } from '../collision/outline.js';
import { findOverlap } from '../collision/overlap.js';
import { barriersOf } from '../collision/walls.js';
import { MARGIN } from '../collision/window.js';
import type { BodyShape, Bounds } from '../core/shapes.js';
import { Collider } from '../geometry/collider.js';
import { countSurfaces } from '../mask/coverage.js';
import type { Mask } from '../mask/mask.js';
import { OUTSIDE } from '../palette/surface.js';
import { AreaGraph } from './area-graph.js';
import { type AreaLayer, type Areas, bitOf, layersAt, outlineOf } from './areas.js';
import { Ground, pricesOf } from './ground.js';
import { BAND_HEIGHT, Band } from './mesh/band.js';
import { type Growth, grow } from './mesh/grow.js';
import { Navmesh } from './mesh/navmesh.js';
import { AREA_SOFTNESS, Offsets } from './mesh/offsets.js';
import { BLOCKED } from './mesh/slabs.js';
import { Graph } from './search/graph.js';
import { Search } from './search/search.js';
import { CENTRE_MARGIN, POINT_MARGIN } from './tolerances.js';

/** In map pixels, how far apart the places are where a path may turn onto slower or faster ground. */
const FORD_SPACING = 24;

/** Everything that makes one kind of body's configuration space differ from another's. */
export interface Profile {
  shape: BodyShape;
  channel: string;
  avoid?: readonly string[];
  /** `components` serves no search. In `careful`, avoided ground and pads are walls to the whole shape. */
  use: 'paths' | 'careful' | 'components';
}

/** A body's configuration space: where its centre can be, and at what cost, on one revision of the grid. */
export interface Space {
  /** Bounded by walls alone, so that lines of sight run on through areas. */
  mesh: Navmesh;
  areaGraph: AreaGraph;
  ground: Ground;
  isCareful: boolean;
  /** Whether it has avoided ground or pads, without which a careful space is no different. */
  hasHazards: boolean;
  /** Made by the first search. */
  search?: Search;
}

/** A band, and the same band cut along the areas' edges. They are one where it has no areas. */
interface BandPair {
  whole: Band;
  cut: Band;
}

/** An outline, and the shape by which it is grown. */
interface Obstacle extends Growth {
  outline: Outline;
  holds?: AreaLayer['holds'];
}

/** Keeps the space of one profile on one grid. Paint stales the bands near it, and the next query rebuilds those. */
export class SpaceBuilder {
  private bands: (BandPair | null)[] = [];
  private space: Space | null = null;
  /** The surfaces that the grid holds, or once held. */
  private present: Uint8Array;
  private readonly collider: Collider;
  /** Under an open sky, the navmesh runs this far beyond the map, where there is nothing left to go round. */
  private readonly rim: number;

  constructor(
    mask: Mask,
    readonly profile: Profile,
  ) {
    this.collider = new Collider().setShape(profile.shape, mask.scale);
    const isSkyOpen = !mask.palette.barriers(profile.channel)[OUTSIDE];
    this.rim = isSkyOpen ? Math.ceil(1.5 * Math.max(this.collider.halfWidth, this.collider.halfHeight)) + 2 : 0;
    this.present = new Uint8Array(mask.grid.surfaceCount);
    this.present[OUTSIDE] = 1;
    this.bands = new Array(Math.ceil((mask.grid.height + 2 * this.rim) / BAND_HEIGHT)).fill(null);
  }

  /** What it holds, counting each band once more for its copy in a navmesh. */
  get bytes(): number {
    const size = (pair: BandPair | null): number =>
      pair ? pair.whole.bytes + (pair.cut === pair.whole ? 0 : pair.cut.bytes) : 0;
    return this.bands.reduce((sum, pair) => sum + (this.space ? 3 : 1) * size(pair), this.space?.search?.bytes ?? 0);
  }

  invalidate({ top, bottom }: Bounds): void {
    // A band depends on the walls that the body can touch from it, and those on what is a tight squeeze away from them.
    const range = MARGIN + (this.collider.hasCore ? 1 : 3.2) * this.collider.halfHeight + 1;
    const first = Math.floor((top - range + this.rim) / BAND_HEIGHT);
    this.bands.fill(null, Math.max(0, first), Math.floor((bottom + range + this.rim) / BAND_HEIGHT) + 1);
    this.space = null;
  }

  fork(): SpaceBuilder {
    const copy: SpaceBuilder = Object.assign(Object.create(SpaceBuilder.prototype), this);
    copy.bands = this.bands.slice();
    copy.present = this.present.slice();
    copy.space = null;
    return copy;
  }

  spaceOf(mask: Mask, areas: Areas): Space {
    this.space ??= this.build(mask, areas);
    return this.space;
  }

  private build(mask: Mask, areas: Areas): Space {
    const { grid } = mask;
    const { rim, present, profile, collider } = this;
    const { outline, blockers } = barriersOf(mask, profile.channel);
    const rowsOf = (index: number): [number, number] => [
      index * BAND_HEIGHT - rim,
      Math.min((index + 1) * BAND_HEIGHT - rim, grid.height + rim),
    ];
    for (const [index, band] of this.bands.entries()) {
      if (band) continue;
      for (const [surface, count] of countSurfaces(grid, ...rowsOf(index)).entries())
        if (count > 0) present[surface] = 1;
    }
    const prices = pricesOf(mask.palette, profile.channel, profile.avoid, profile.use === 'components');
    const ground = new Ground(grid, prices, present, blockers);

    const walls: Obstacle[] = [
      { outline, ...(collider.isPoint ? margin(POINT_MARGIN) : { collider, isMargin: false }) },
    ];
    const costly: Obstacle[] = [];
    for (const { surfaces, isAvoided } of ground.tiers) {
      const outline = outlineOf(grid, { surfaces });
      const fordSpacing = isAvoided ? 0 : Math.max(1, FORD_SPACING / mask.scale);
      if (isAvoided && profile.use === 'careful') walls.push({ outline, collider: widen(collider), isMargin: false });
      else costly.push({ outline, ...margin(CENTRE_MARGIN), softness: 1, fordSpacing });
    }
    const layers: (Obstacle & { bit: number })[] = [];
    let hasHazards = ground.hasAvoided;
    for (const [index, layer] of areas.layers.entries()) {
      if (!layer.surfaces.some((flag, surface) => flag && present[surface])) continue;
      const traced = { outline: outlineOf(grid, layer), holds: layer.holds };
      hasHazards ||= layer.isPad === true;
      if (layer.isPad && profile.use === 'careful')
        walls.push({ ...traced, collider: widen(collider), isMargin: false });
      else layers.push({ ...traced, ...margin(CENTRE_MARGIN), isAreaEdge: true, bit: bitOf(index) });
    }
    for (const { outline } of layers) costly.push({ outline, ...margin(CENTRE_MARGIN), softness: AREA_SOFTNESS });

    const labelInOpen = (x: number, y: number): number => {
      for (const wall of walls) if (covers(wall, x, y)) return BLOCKED;
      return 0;
    };
    const label = (x: number, y: number): number =>
      labelInOpen(x, y) || layers.reduce((bits, layer) => (covers(layer, x, y) ? bits | layer.bit : bits), 0);
    const cutBand = (index: number): BandPair => {
      const offsets = new Offsets(...rowsOf(index), -rim, grid.width + rim, profile.use !== 'components');
      for (const wall of walls) grow(offsets, wall.outline, wall);
      let whole: Band | undefined;
      if (offsets.keepsCorners) {
        for (const obstacle of costly) grow(offsets, obstacle.outline, obstacle);
        whole = new Band(offsets, labelInOpen);
      }
      const lines = offsets.sides.length;
      offsets.dropCorners();
      for (const layer of layers) grow(offsets, layer.outline, layer);
      const cut = whole && offsets.sides.length === lines ? whole : new Band(offsets, label);
      return { whole: whole ?? cut, cut };
    };
    const pairs = this.bands.map((pair, index) => pair ?? cutBand(index));
    this.bands = pairs.slice();
    const join = (side: keyof BandPair): Navmesh =>
      new Navmesh(
        pairs.map((pair) => pair[side]),
        -rim,
      );
    const mesh = join('whole');
    const cutMesh = pairs.every(({ whole, cut }) => whole === cut) ? mesh : join('cut');
    return {
      mesh,
      ground,
      hasHazards,
      isCareful: profile.use === 'careful',
      areaGraph: new AreaGraph(cutMesh, (column, row) => layersAt(grid, areas, column, row)),
    };
  }
}

export function searchOf(space: Space): Search {
  space.search ??= new Search(new Graph(space.mesh, space.ground, space.areaGraph));
  return space.search;
}

function margin(radius: number): Growth {
  return { collider: new Collider().setCircle(radius), isMargin: true };
}

function widen({ hasCore, halfWidth, halfHeight }: Collider): Collider {
  const wider = new Collider();
  return hasCore
    ? wider.setBox(halfWidth + CENTRE_MARGIN, halfHeight + CENTRE_MARGIN)
    : wider.setCircle(halfWidth + CENTRE_MARGIN);
}

/** Asks the mover's own overlap test whether a grown outline covers a place. */
function covers({ outline, collider, holds }: Obstacle, x: number, y: number): boolean {
  const column = Math.floor(x);
  const row = Math.floor(y);
  if (outline.blockers[outline.grid.at(column, row)] && (holds?.(column, row) ?? true)) return true;
  collider.x = x;
  collider.y = y;
  return findOverlap(collider, segmentsTouching(collider, outline)) !== null;
}
