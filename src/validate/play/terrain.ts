import { nearestFit } from '../../collision/nearest-fit.js';
import type { Point } from '../../core/shapes.js';
import { type Extent, measureRuns, type RunVisitor } from '../../mask/patches.js';
import { type Components, componentsOf } from '../../nav/components.js';
import type { MapBlueprint } from '../../world/level/blueprint.js';
import type { ActorBody } from '../../world/level/definition.js';
import type { Region } from '../../world/regions/region.js';
import { sizeOf } from '../words.js';
import { closePads, isPad } from './pads.js';
import { rimOf } from './rim.js';

/** A point counts as a body of this size when an area is weighed, in map pixels. */
const LEAST_SIZE = 16;
const SAMPLES_A_BODY = 4;

/** A component of the navmesh: ground that a body can roam without being transported. */
export interface Area {
  terrain: Terrain;
  /** The regions that it can get onto from here. */
  regions: Set<Region>;
  /** Where its centre can be, in mask pixels, as measured on a lattice. Absent when it is too thin to show there. */
  extent?: Extent;
  /** Row, first column and last column of each run of lattice points, in mask pixels. */
  runs: number[];
}

export function pixelsOf({ extent }: Area): number {
  return extent?.pixels ?? 0;
}

/** A map as one body finds it. The path finder's navmesh decides what is connected. */
export class Terrain {
  readonly channel: string;
  /** The areas with room to walk about in, the largest first. The others are nooks. */
  readonly rooms: Area[];
  /** Mask pixels between lattice points. */
  readonly step: number;
  private readonly areas = new Map<number, Area>();
  private readonly byRegion = new Map<Region, Set<Area>>();
  private readonly components: Components;

  constructor(
    readonly map: MapBlueprint,
    readonly shape: ActorBody,
  ) {
    const { mask } = map;
    this.channel = shape.channel ?? 'ground';
    this.components = componentsOf(mask, shape, closePads(map.layout, this.channel));
    const [width, height] = sizeOf(shape).map((side) => (side || LEAST_SIZE) / mask.scale);
    this.step = Math.max(1, Math.floor(Math.min(width, height) / SAMPLES_A_BODY));
    this.measureAreas();
    this.meetRegions();
    this.rooms = [...this.areas.values()]
      .sort((a, b) => pixelsOf(b) - pixelsOf(a))
      .filter((area, rank) => area.extent && (rank === 0 || pixelsOf(area) > (width * height) / 2));
  }

  /** The largest area or, where all are too thin to measure, the one nearest to the middle of the map. */
  largest(): Area[] {
    const { width, height } = this.map.mask;
    return this.rooms.length > 0 ? [this.rooms[0]] : this.landAt({ x: width / 2, y: height / 2 });
  }

  /** The area at the middle of a mask pixel. */
  areaOfPixel(x: number, y: number): Area | undefined {
    const { scale } = this.map.mask;
    return this.areaOf(this.components.componentAt((x + 0.5) * scale, (y + 0.5) * scale));
  }

  /** Visits the runs of mask pixels whose middles lie in each area. */
  forEachRun(visit: RunVisitor<Area>): void {
    this.components.forEachRun(0, 1, (id, y, left, right) => visit(this.areaOf(id) as Area, y, left, right));
  }

  /** The areas from which the body can get onto a region. */
  areasBy(region: Region): Area[] {
    return [...(this.byRegion.get(region) ?? [])];
  }

  /** Where a body that is put at a place can walk to. One put in a wall gets out by the shortest way, as in the game. */
  landAt(place: Point): Area[] {
    const { mask, layout } = this.map;
    const fit = nearestFit(mask, { ...this.shape, x: place.x, y: place.y });
    if (!fit) return [];
    const [x, y] = [Math.floor(fit.x / mask.scale), Math.floor(fit.y / mask.scale)];
    const region = layout.regionAt(x, y);
    if (region && isPad(region, this.channel)) return this.areasBy(region);
    const area = this.areaOf(this.components.componentAt(fit.x, fit.y));
    if (area) return [area];
    // It stands in the notch of a slanted wall, just outside the smooth outline.
    const around = [0, 1, 2, 3, 4, 5, 6, 7, 8].flatMap((i) => [
      ...this.components.componentsIn(x + (i % 3) - 1, y + ((i / 3) | 0) - 1),
    ]);
    return [...new Set(around)].map((id) => this.areaOf(id) as Area);
  }

  private areaOf(id: number): Area | undefined {
    if (id < 0) return undefined;
    let area = this.areas.get(id);
    if (!area) {
      area = { terrain: this, regions: new Set(), runs: [] };
      this.areas.set(id, area);
    }
    return area;
  }

  private measureAreas(): void {
    const { step } = this;
    const { grid } = this.map.mask;
    const first = Math.min(step, grid.width, grid.height) >> 1;
    this.components.forEachRun(first, step, (id, y, left, right) => this.areaOf(id)?.runs.push(y, left, right - 1));
    const extents = measureRuns<Area>((visit) => {
      for (const area of this.areas.values()) {
        const { runs } = area;
        for (let i = 0; i < runs.length; i += 3) visit(area, runs[i], runs[i + 1], runs[i + 2] + 1);
      }
    });
    for (const [area, extent] of extents) {
      const x = extent.x - ((extent.x - first) % step);
      // Each run was measured from its first point to its last, and stands for `step` rows.
      area.extent = { ...extent, x, pixels: (extent.pixels + (area.runs.length / 3) * (step - 1)) * step };
    }
  }

  /** An area gets onto a region across its outline, or lies wholly inside it. */
  private meetRegions(): void {
    const { layout, mask } = this.map;
    const { grid, scale } = mask;
    const rim = rimOf(this.shape, scale);
    const meet = (region: Region, area?: Area): void => {
      if (!area || area.regions.has(region)) return;
      area.regions.add(region);
      this.byRegion.set(region, (this.byRegion.get(region) ?? new Set<Area>()).add(area));
    };
    layout.forEachRun((region, y, left, right) => {
      if (!region.surface.affects.includes(this.channel)) return;
      const { top, bottom } = layout.extents.get(region) as Extent;
      const surface = grid.inside(left, y);
      for (let x = left; x < right; x++) {
        const isInner = x > left && x < right - 1 && y > top && y < bottom - 1;
        if (isInner && grid.inside(x, y - 1) === surface && grid.inside(x, y + 1) === surface) continue;
        for (const id of this.components.componentsIn(x, y)) meet(region, this.areaOf(id));
        for (const offset of rim) {
          meet(
            region,
            this.areaOf(this.components.componentAt((x + 0.5) * scale + offset.x, (y + 0.5) * scale + offset.y)),
          );
        }
      }
    });
    for (const area of this.areas.values()) {
      const region = area.extent && layout.regionAt(area.extent.x, area.extent.y);
      if (region?.surface.affects.includes(this.channel)) meet(region, area);
    }
  }
}
