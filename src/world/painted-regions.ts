import type { Bounds } from '../core/shapes.js';
import { BLOCK_AREA, BLOCK_MASK, BLOCK_SHIFT, type Grid, MIXED } from '../mask/grid.js';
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
    return this.labels.get(this.blockOf(x, y))?.[((y & BLOCK_MASK) << BLOCK_SHIFT) | (x & BLOCK_MASK)];
  }

  label(x: number, y: number, region: Region | undefined): void {
    const old = this.labelAt(x, y);
    const block = this.labels.get(this.blockOf(x, y)) ?? new Array(BLOCK_AREA);
    block[((y & BLOCK_MASK) << BLOCK_SHIFT) | (x & BLOCK_MASK)] = region;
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

  /** Catches up with one stroke of paint, which lies within `changes`. */
  update(grid: Grid, changes: readonly Bounds[]): void {
    const { sensed, mask } = this.layout;
    const seeds: number[] = [];
    for (const { left, top, right, bottom } of changes) {
      for (let y = top; y < bottom; y++) {
        for (let x = left; x < right; x++) {
          const uniform = grid.uniformAt(x >> BLOCK_SHIFT, y >> BLOCK_SHIFT);
          if (uniform !== MIXED && !sensed[uniform] && !this.labels.has(this.blockOf(x, y))) {
            x |= BLOCK_MASK;
            continue;
          }
          const surface = grid.inside(x, y);
          const old = this.labels.size > 0 ? this.labelAt(x, y) : undefined;
          if (old?.surface === mask.lookup[surface]) continue;
          if (old) this.label(x, y, undefined);
          if (sensed[surface] && surface !== mask.grid.inside(x, y)) seeds.push(x, y);
        }
      }
    }
    for (let i = 0; i < seeds.length; i += 2) {
      if (!this.labelAt(seeds[i], seeds[i + 1])) this.flood(grid, seeds[i], seeds[i + 1]);
    }
  }

  clone(): PaintedRegions {
    const copy = new PaintedRegions(this.layout);
    for (const [region, growth] of this.growth) copy.growth.set(region, { ...growth });
    for (const [name, region] of this.created) copy.created.set(name, region);
    for (const [index, block] of this.labels) copy.labels.set(index, block.slice());
    return copy;
  }

  /** Labels the new pixels that are connected to this one. */
  private flood(grid: Grid, seedX: number, seedY: number): void {
    const { layout } = this;
    const surface = grid.inside(seedX, seedY);
    const painted = layout.mask.lookup[surface];
    const isTaken = (name: string): boolean =>
      name in layout.regions || this.created.has(name) || layout.find(name, painted.name) !== undefined;
    const fresh = makeUnnamed(painted, layout.placeOf(seedX, seedY), isTaken);
    const pixels = [seedX, seedY];
    let joined: Region | undefined;
    this.label(seedX, seedY, fresh);
    for (let i = 0; i < pixels.length; i += 2) {
      for (let y = pixels[i + 1] - 1; y <= pixels[i + 1] + 1; y++) {
        for (let x = pixels[i] - 1; x <= pixels[i] + 1; x++) {
          if (grid.at(x, y) !== surface) continue;
          const other = layout.mask.grid.inside(x, y) === surface ? layout.patchAt(x, y) : this.labelAt(x, y);
          if (!other) {
            this.label(x, y, fresh);
            pixels.push(x, y);
          } else if (other !== fresh && (!joined || (!layout.entries.has(joined) && layout.entries.has(other)))) {
            joined = other;
          }
        }
      }
    }
    for (let i = 0; joined && i < pixels.length; i += 2) this.label(pixels[i], pixels[i + 1], joined);
  }

  private blockOf(x: number, y: number): number {
    return (y >> BLOCK_SHIFT) * this.layout.mask.grid.columns + (x >> BLOCK_SHIFT);
  }
}
