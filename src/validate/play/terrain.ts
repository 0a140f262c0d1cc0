import { nearestFit } from '../../collision/nearest-fit.js';
import { remember } from '../../core/collections.js';
import { middleOf } from '../../core/rects.js';
import type { Point } from '../../core/shapes.js';
import { Collider } from '../../geometry/collider.js';
import { gauge, sizeOf } from '../../geometry/measure.js';
import { type Extent, measureRuns, type RunVisitor } from '../../mask/patches.js';
import { type Components, componentsOf } from '../../nav/components.js';
import { senseOf } from '../../world/actors/body.js';
import type { MapBlueprint } from '../../world/level/blueprint.js';
import type { ActorBody } from '../../world/level/definition.js';
import type { Region } from '../../world/regions/region.js';
import { closePads, isPad } from './pads.js';

/** A point counts as a body of this size when a component is weighed, in map pixels. */
const LEAST_SIZE = 16;
const SAMPLES_A_BODY = 4;
/** Places round a body's rim, and how deep each must be in a pixel to overlap it, in mask pixels. */
const [RIM_SAMPLES, DEPTH] = [32, 0.01];

/** A component of the navmesh: ground that a body can roam without being transported. */
export interface Component {
  terrain: Terrain;
  /** The regions that it can get onto from here. */
  regions: Set<Region>;
  /** Where its centre can be, in mask pixels, as measured on a lattice. Absent when it is too thin to show there. */
  extent?: Extent;
  /** The lattice points in it, from the first to the last of each run, in mask pixels. */
  runs: { y: number; first: number; last: number }[];
}

export function pixelsOf({ extent }: Component): number {
  return extent?.pixels ?? 0;
}

/** A map as one body finds it. The path finder's navmesh decides what is connected. */
export class Terrain {
  readonly channel: string;
  /** The body, in mask pixels. */
  readonly size: Collider;
  /** The components that are large enough to walk about in, the largest first. The others are nooks. */
  readonly floors: Component[];
  /** Mask pixels between lattice points. */
  readonly step: number;
  private readonly byId = new Map<number, Component>();
  private readonly byRegion = new Map<Region, Set<Component>>();
  private readonly mesh: Components;

  constructor(
    readonly map: MapBlueprint,
    readonly shape: ActorBody,
  ) {
    const { mask } = map;
    this.channel = shape.channel ?? 'ground';
    this.size = new Collider(0).setShape(shape, mask.scale);
    this.mesh = componentsOf(mask, shape, closePads(map.layout, this.channel));
    const [width, height] = sizeOf(shape).map((side) => (side || LEAST_SIZE) / mask.scale);
    this.step = Math.max(1, Math.floor(Math.min(width, height) / SAMPLES_A_BODY));
    this.measureComponents();
    this.meetRegions();
    this.floors = [...this.byId.values()]
      .sort((a, b) => pixelsOf(b) - pixelsOf(a))
      .filter((component, rank) => component.extent && (rank === 0 || pixelsOf(component) > (width * height) / 2));
  }

  /** The largest floor or, where all are too thin to measure, the component nearest to the middle of the map. */
  largest(): Component[] {
    return this.floors.length > 0 ? [this.floors[0]] : this.landAt(middleOf(this.map.mask));
  }

  /** The component at the middle of a mask pixel. */
  componentOfPixel(x: number, y: number): Component | undefined {
    const { scale } = this.map.mask;
    const id = this.mesh.componentAt((x + 0.5) * scale, (y + 0.5) * scale);
    return id < 0 ? undefined : this.componentOf(id);
  }

  /** Visits the runs of mask pixels whose middles lie in each component. */
  forEachRun(visit: RunVisitor<Component>): void {
    this.mesh.forEachRun(0, 1, (id, y, left, right) => visit(this.componentOf(id), y, left, right));
  }

  /** The components from which the body can get onto a region. */
  componentsBy(region: Region): Component[] {
    return [...(this.byRegion.get(region) ?? [])];
  }

  /** Where a body that is put at a place can walk to. One put in a wall gets out by the shortest way, as in the game. */
  landAt(place: Point): Component[] {
    const { mask, layout } = this.map;
    const fit = nearestFit(mask, { ...this.shape, x: place.x, y: place.y });
    if (!fit) return [];
    const [x, y] = [Math.floor(fit.x / mask.scale), Math.floor(fit.y / mask.scale)];
    const region = layout.regionAt(x, y);
    if (region && isPad(region, this.channel)) return this.componentsBy(region);
    const own = this.mesh.componentAt(fit.x, fit.y);
    if (own >= 0) return [this.componentOf(own)];
    // It stands in the notch of a slanted wall, just outside the smooth outline.
    const around = [-1, 0, 1].flatMap((dy, _, steps) => steps.flatMap((dx) => this.mesh.componentsIn(x + dx, y + dy)));
    return Array.from(new Set(around), (id) => this.componentOf(id));
  }

  private componentOf(id: number): Component {
    return remember(this.byId, id, () => ({ terrain: this, regions: new Set(), runs: [] }));
  }

  private measureComponents(): void {
    const { step } = this;
    const { grid } = this.map.mask;
    const start = Math.min(step, grid.width, grid.height) >> 1;
    this.mesh.forEachRun(start, step, (id, y, first, end) =>
      this.componentOf(id).runs.push({ y, first, last: end - 1 }),
    );
    const extents = measureRuns<Component>((visit) => {
      for (const one of this.byId.values()) for (const { y, first, last } of one.runs) visit(one, y, first, last + 1);
    });
    for (const [component, extent] of extents) {
      const x = extent.x - ((extent.x - start) % step);
      // Each run was measured from its first point to its last, and stands for `step` rows.
      component.extent = { ...extent, x, pixels: (extent.pixels + component.runs.length * (step - 1)) * step };
    }
  }

  /** A component gets onto a region across its outline, or lies wholly inside it. */
  private meetRegions(): void {
    const { layout, mask } = this.map;
    const { grid } = mask;
    const rim = senseOf(this.shape) === 'body' && !this.size.isPoint ? rimOf(this.size) : [];
    const meet = (region: Region, component?: Component): void => {
      if (!component || component.regions.has(region)) return;
      component.regions.add(region);
      remember(this.byRegion, region, () => new Set()).add(component);
    };
    layout.forEachRun((region, y, left, right) => {
      if (!region.surface.affects.includes(this.channel)) return;
      const { top, bottom } = layout.extents.get(region) as Extent;
      const surface = grid.inside(left, y);
      const isUnmet = (id: number): boolean => !this.byId.get(id)?.regions.has(region);
      for (let x = left; x < right; x++) {
        const isInner = x > left && x < right - 1 && y > top && y < bottom - 1;
        if (isInner && grid.inside(x, y - 1) === surface && grid.inside(x, y + 1) === surface) continue;
        for (const id of this.mesh.componentsIn(x, y, isUnmet)) meet(region, this.componentOf(id));
        for (const offset of rim) meet(region, this.componentOfPixel(x + offset.x, y + offset.y));
      }
    });
    for (const component of this.byId.values()) {
      const region = component.extent && layout.regionAt(component.extent.x, component.extent.y);
      if (region?.surface.affects.includes(this.channel)) meet(region, component);
    }
  }
}

/** Places from which a body just overlaps a pixel, in mask pixels from the pixel's middle. */
function rimOf(size: Collider): Point[] {
  return Array.from({ length: RIM_SAMPLES }, (_, i) => {
    const angle = (2 * Math.PI * i) / RIM_SAMPLES;
    const [x, y] = [size.halfWidth * Math.cos(angle), size.halfHeight * Math.sin(angle)];
    const toRim = (along: number): number => along / gauge(size, x, y) + Math.sign(along) * (0.5 - DEPTH);
    return { x: toRim(x), y: toRim(y) };
  });
}
