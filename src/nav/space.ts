import { barriersOf } from '../collision/walls.js';
import { MARGIN } from '../collision/window.js';
import type { BodyShape, Bounds } from '../core/shapes.js';
import { outerRadius } from '../geometry/sizes.js';
import { countSurfaces } from '../mask/coverage.js';
import type { Mask } from '../mask/mask.js';
import { OUTSIDE } from '../palette/surface.js';
import { AreaGraph } from './area-graph.js';
import { type Areas, bitOf, layersAt, outlineOf } from './areas.js';
import { Ground } from './ground.js';
import { Band, layOutBands } from './mesh/band.js';
import { grow } from './mesh/grow.js';
import { Navmesh } from './mesh/navmesh.js';
import { BLOCKED, marginRound, type Obstacle, wallFor } from './mesh/obstacle.js';
import { cutTrapezoids, type Line } from './mesh/trapezoids.js';
import { Graph } from './search/graph.js';
import { Search } from './search/search.js';
import { CENTRE_MARGIN } from './tolerances.js';

/** In map pixels, how far apart the places are where a path may turn onto slower or faster ground. */
const FORD_SPACING = 24;
/** A band depends on the walls that the body can touch from it, and those on what is a tight squeeze away from them. */
const RADII_AFFECTED = 3.2;

/** Everything that makes one kind of body's configuration space differ from another's. */
interface Profile {
  /** A result of `resize`. */
  shape: BodyShape;
  avoid: readonly string[] | undefined;
  /** Avoided ground and pads are walls to the whole shape. */
  isCareful: boolean;
  /** Stands for `avoid` and the areas. */
  key: string;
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
type BandPair = [whole: Band, cut: Band];

/** Keeps the space of one profile on one grid. Paint stales the bands near it, and the next query rebuilds those. */
export class SpaceBuilder {
  private space: Space | null = null;

  constructor(
    readonly profile: Profile,
    private bands: (BandPair | null)[] = [],
    /** The surfaces that the grid holds, or once held. */
    private present: Uint8Array = new Uint8Array(0),
    /** How far paint can be from a band that it changes. */
    private range = 0,
  ) {}

  /** Roughly: a trapezoid or a corner takes its own size in a band, and three times that in the navmesh and the tables. */
  get bytes(): number {
    const bands = new Set(this.bands.flatMap((pair) => pair ?? []));
    const size = [...bands].reduce((sum, { cut, corners }) => sum + cut.trapezoids.byteLength + corners.byteLength, 0);
    return 4 * size + (this.space?.search?.graph.bytes ?? 0);
  }

  invalidate({ top, bottom }: Bounds): void {
    const isApart = ({ bounds }: Band): boolean => bounds.bottom < top - this.range || bounds.top > bottom + this.range;
    this.bands = this.bands.map((pair) => (pair && isApart(pair[0]) ? pair : null));
    this.space = null;
  }

  fork(): SpaceBuilder {
    return new SpaceBuilder(this.profile, this.bands, this.present, this.range);
  }

  spaceOf(mask: Mask, areas: Areas): Space {
    this.space ??= this.build(mask, areas);
    return this.space;
  }

  private build(mask: Mask, areas: Areas): Space {
    const { grid, scale } = mask;
    const { shape, avoid, isCareful } = this.profile;
    const channel = shape.channel as string;
    const layout = layOutBands(mask, shape);
    const counts = layout.flatMap(({ top, bottom }, i) => (this.bands[i] ? [] : [countSurfaces(grid, top, bottom)]));
    const present = new Uint8Array(grid.surfaceCount).map(
      (_, i) => +(i === OUTSIDE || this.present[i] > 0 || counts.some((count) => count[i] > 0)),
    );
    const ground = new Ground(mask, channel, avoid, present);

    const obstacles = [wallFor(shape, scale, barriersOf(mask, channel).outline)];
    for (const tier of ground.tiers) {
      const outline = outlineOf(grid, tier);
      const fordSpacing = tier.isAvoided ? 0 : Math.max(1, FORD_SPACING / scale);
      if (tier.isAvoided && isCareful) obstacles.push(wallFor(shape, scale, outline, CENTRE_MARGIN));
      else obstacles.push(marginRound(outline, 0, fordSpacing));
    }
    let hasHazards = ground.hasAvoided;
    for (const [index, layer] of areas.layers.entries()) {
      if (!layer.surfaces.some((flag, surface) => flag && present[surface])) continue;
      const outline = outlineOf(grid, layer);
      hasHazards ||= layer.isPad === true;
      obstacles.push(
        layer.isPad && isCareful ? wallFor(shape, scale, outline, CENTRE_MARGIN) : marginRound(outline, bitOf(index)),
      );
    }

    const bands = layout.map((bounds, i) => this.bands[i] ?? cutBand(bounds, obstacles));
    this.bands = bands;
    this.present = present;
    this.range = MARGIN + (RADII_AFFECTED * outerRadius(shape)) / scale + 1;
    const mesh = new Navmesh(bands.map(([whole]) => whole));
    const cutMesh = bands.every(([whole, cut]) => whole === cut) ? mesh : new Navmesh(bands.map(([, cut]) => cut));
    const areaGraph = new AreaGraph(cutMesh, (pixel) => layersAt(grid, areas, pixel));
    return { mesh, areaGraph, ground, isCareful, hasHazards };
  }
}

export function searchOf(space: Space): Search {
  space.search ??= new Search(new Graph(space.mesh, space.ground, space.areaGraph));
  return space.search;
}

function cutBand(bounds: Bounds, obstacles: readonly Obstacle[]): BandPair {
  const wallLines: Line[] = [];
  const areaLines: Line[] = [];
  const corners: number[] = [];
  for (const obstacle of obstacles) grow(obstacle, bounds, obstacle.label === BLOCKED ? wallLines : areaLines, corners);
  const walls = obstacles.filter(({ label }) => label === BLOCKED);
  const whole = new Band(bounds, cutTrapezoids(wallLines, bounds, walls), corners);
  if (areaLines.length === 0) return [whole, whole];
  return [whole, new Band(bounds, cutTrapezoids(wallLines.concat(areaLines), bounds, obstacles))];
}
