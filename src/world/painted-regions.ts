import type { Bounds } from '../core/shapes.js';
import { BLOCK_AREA, BLOCK_MASK, BLOCK_SHIFT, type Grid, MIXED } from '../mask/grid.js';
import { findSparsePatches, indexInBlock } from '../mask/sparse-blocks.js';
import type { Layout } from './layout.js';
import { makeUnnamed, type Region } from './region.js';

/** What one region has gained by paint. The bounds never shrink. */
interface Growth extends Bounds {
  pixels: number;
}

/**
 * The regions of pixels that paint has changed into a teleport, trap or trigger. Such a pixel joins the patch that it
 * touches or starts a new one, and stays there until it is painted over. Every other pixel is the layout's business.
 */
export class PaintedRegions {
  readonly growth: Map<Region, Growth> = new Map();
  /** The patches that paint started and that still have pixels. */
  readonly created: Map<string, Region> = new Map();
  private readonly labels: Map<number, (Region | undefined)[]> = new Map();

  constructor(private readonly layout: Layout) {}

  labelAt(x: number, y: number): Region | undefined {
    return this.labels.get(this.blockOf(x, y))?.[indexInBlock(x, y)];
  }

  label(x: number, y: number, region: Region | undefined): void {
    const old = this.labelAt(x, y);
    const block = this.labels.get(this.blockOf(x, y)) ?? new Array(BLOCK_AREA);
    block[indexInBlock(x, y)] = region;
    this.labels.set(this.blockOf(x, y), block);
    if (old && --(this.growth.get(old) as Growth).pixels === 0) {
      this.growth.delete(old);
      this.created.delete(old.name);
    }
    if (!region) return;
    let growth = this.growth.get(region);
    if (!growth) {
      growth = { left: x, top: y, right: x, bottom: y, pixels: 0 };
      this.growth.set(region, growth);
      if (this.layout.find(region.name, region.surface.name) !== region) this.created.set(region.name, region);
    }
    growth.left = Math.min(growth.left, x);
    growth.top = Math.min(growth.top, y);
    growth.right = Math.max(growth.right, x + 1);
    growth.bottom = Math.max(growth.bottom, y + 1);
    growth.pixels++;
  }

  /** Catches up with paint that lies within `changes`. */
  update(grid: Grid, changes: readonly Bounds[]): void {
    const { sensed, mask } = this.layout;
    const unlabelled = new Map<number, Uint8Array>();
    for (const { left, top, right, bottom } of changes) {
      for (let y = top; y < bottom; y++) {
        for (let x = left; x < right; x++) {
          const block = this.blockOf(x, y);
          const uniform = grid.uniformAt(x >> BLOCK_SHIFT, y >> BLOCK_SHIFT);
          if (uniform !== MIXED && !sensed[uniform] && !this.labels.has(block)) {
            x |= BLOCK_MASK;
            continue;
          }
          const surface = grid.inside(x, y);
          const old = this.labels.size > 0 ? this.labelAt(x, y) : undefined;
          if (old?.surface === mask.lookup[surface]) continue;
          if (old) this.label(x, y, undefined);
          if (!sensed[surface] || surface === mask.grid.inside(x, y)) continue;
          if (!unlabelled.has(block)) unlabelled.set(block, new Uint8Array(BLOCK_AREA));
          (unlabelled.get(block) as Uint8Array)[indexInBlock(x, y)] = surface;
        }
      }
    }
    if (unlabelled.size === 0) return;
    for (const runs of findSparsePatches(grid, unlabelled)) {
      const region = this.neighbourOf(grid, runs) ?? this.newRegion(grid, runs[0]);
      for (const { left, right, top } of runs) for (let x = left; x < right; x++) this.label(x, top, region);
    }
  }

  clone(): PaintedRegions {
    const copy = new PaintedRegions(this.layout);
    for (const [region, growth] of this.growth) copy.growth.set(region, { ...growth });
    for (const [name, region] of this.created) copy.created.set(name, region);
    for (const [index, block] of this.labels) copy.labels.set(index, block.slice());
    return copy;
  }

  /** A region of the same surface that new pixels touch, and one with an entry if there is a choice. */
  private neighbourOf(grid: Grid, runs: readonly Bounds[]): Region | undefined {
    const { layout } = this;
    const surface = grid.inside(runs[0].left, runs[0].top);
    let found: Region | undefined;
    for (const { left, top, right } of runs) {
      for (let y = top - 1; y <= top + 1; y++) {
        for (let x = left - 1; x <= right; x++) {
          if (grid.at(x, y) !== surface) continue;
          const other = layout.mask.grid.inside(x, y) === surface ? layout.patchAt(x, y) : this.labelAt(x, y);
          if (other && layout.entries.has(other)) return other;
          found ??= other;
        }
      }
    }
    return found;
  }

  private newRegion(grid: Grid, { left, top }: Bounds): Region {
    const { layout } = this;
    const surface = layout.mask.lookup[grid.inside(left, top)];
    const isTaken = (name: string): boolean =>
      name in layout.regions || this.created.has(name) || layout.find(name, surface.name) !== undefined;
    return makeUnnamed(surface, layout.placeOf(left, top), isTaken);
  }

  private blockOf(x: number, y: number): number {
    return (y >> BLOCK_SHIFT) * this.layout.mask.grid.columns + (x >> BLOCK_SHIFT);
  }
}
