import { type Bounds, unite } from '../../core/shapes.js';
import { blocksUnder, boundsOfBlock, fillBlock, placeOfBlock } from '../../mask/blocks.js';
import { BLOCK_AREA, BLOCK_SHIFT, type Grid, indexInBlock, MIXED } from '../../mask/grid.js';
import { findSparsePatches } from '../../mask/sparse-patches.js';
import type { Layout } from './layout.js';
import { makeUnnamed, type Region } from './region.js';

export type Label = Region | undefined;

/** A block's labels. It never changes, so clones share it. */
interface Packed {
  readonly distinct: readonly Label[];
  /** Each pixel's place in `distinct`, unless there is only one. */
  readonly slots?: Uint8Array;
}

/** The blocks in which one region has paint. The bounds never shrink. */
interface Growth {
  bounds: Bounds;
  blocks: number;
}

/**
 * The regions of pixels that paint has changed into a surface that forms them. Such a pixel joins the patch that it
 * touches or starts a new one, and stays there until it is painted over. Every other pixel is the layout's business.
 */
export class PaintedRegions {
  readonly growth: Map<Region, Growth>;
  /** The patches that paint started and that still have pixels. */
  readonly created: Map<string, Region>;
  private readonly blocks: Map<number, Packed>;

  constructor(
    private readonly layout: Layout,
    original?: PaintedRegions,
  ) {
    this.growth = new Map(original?.growth);
    this.created = new Map(original?.created);
    this.blocks = new Map(original?.blocks);
  }

  labelAt(x: number, y: number): Label {
    const block = (y >> BLOCK_SHIFT) * this.layout.mask.grid.columns + (x >> BLOCK_SHIFT);
    return labelIn(this.blocks.get(block), indexInBlock(x, y));
  }

  /** Catches up with paint that lies within `changes`. */
  update(grid: Grid, changes: readonly Bounds[]): void {
    const unlabelled = new Map<number, Uint8Array>();
    for (const block of blocksUnder(grid, changes).keys()) {
      const pixels = this.review(grid, block);
      if (pixels) unlabelled.set(block, pixels);
    }
    if (unlabelled.size === 0) return;
    const labelled = findSparsePatches(grid, unlabelled).flatMap((runs) => {
      const region = this.neighbourOf(grid, runs) ?? this.newRegion(grid, runs[0]);
      return runs.map((run) => Object.assign(run, { region }));
    });
    for (const [block, runs] of blocksUnder(grid, labelled)) {
      const [labels, bounds] = [this.labelsOf(block), boundsOfBlock(grid, block)];
      for (const run of runs) fillBlock(labels, bounds, run, run.region);
      this.store(block, labels);
    }
  }

  /** Gives a block a label for each of its pixels, or none. */
  store(block: number, labels: readonly Label[]): void {
    const { blocks, growth, created, layout } = this;
    const old = blocks.get(block);
    const { distinct, slots } = pack(labels);
    if (distinct.some(Boolean)) blocks.set(block, { distinct, slots });
    else blocks.delete(block);
    const bounds = boundsOfBlock(layout.mask.grid, block);
    const count = (region: Label, change: number): void => {
      if (!region) return;
      const before = growth.get(region) ?? { bounds, blocks: 0 };
      const after = { bounds: unite(before.bounds, bounds), blocks: before.blocks + change };
      if (after.blocks > 0) growth.set(region, after);
      else growth.delete(region);
      if (before.blocks === 0 && !layout.named(region.name).includes(region)) created.set(region.name, region);
      if (after.blocks === 0 && created.get(region.name) === region) created.delete(region.name);
    };
    for (const region of distinct) count(region, 1);
    for (const region of old?.distinct ?? []) count(region, -1);
  }

  private labelsOf(block: number): Label[] {
    const packed = this.blocks.get(block);
    const labels: Label[] = new Array(BLOCK_AREA);
    for (let i = 0; packed && i < BLOCK_AREA; i++) labels[i] = labelIn(packed, i);
    return labels;
  }

  /** Drops a block's labels that have been painted over. Returns the surfaces of its pixels that need one, if any do. */
  private review(grid: Grid, block: number): Uint8Array | undefined {
    const { sensed, mask } = this.layout;
    const [column, row] = placeOfBlock(grid, block);
    const uniform = grid.uniformAt(column, row);
    if (uniform !== MIXED && !sensed[uniform]) {
      this.store(block, []);
      return undefined;
    }
    const [pixels, original] = [grid.readBlock(column, row), mask.grid.readBlock(column, row)];
    const labels = this.labelsOf(block);
    let unlabelled: Uint8Array | undefined;
    for (let i = 0; i < BLOCK_AREA; i++) {
      const surface = mask.palette.whenShut[pixels[i]];
      if (labels[i]?.surface === mask.lookup[surface]) continue;
      labels[i] = undefined;
      if (!sensed[surface] || surface === original[i]) continue;
      unlabelled ??= new Uint8Array(BLOCK_AREA);
      unlabelled[i] = surface;
    }
    if (this.blocks.has(block)) this.store(block, labels);
    return unlabelled;
  }

  /** A region of the same surface that new pixels touch, and one with an entry if there is a choice. */
  private neighbourOf(grid: Grid, runs: readonly Bounds[]): Label {
    const { layout } = this;
    const { whenShut } = layout.mask.palette;
    const surface = whenShut[grid.inside(runs[0].left, runs[0].top)];
    let found: Label;
    for (const { left, top, right } of runs) {
      for (let y = top - 1; y <= top + 1; y++) {
        for (let x = left - 1; x <= right; x = x < left && y === top ? right : x + 1) {
          if (whenShut[grid.at(x, y)] !== surface) continue;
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
    const isTaken = (name: string): boolean => this.created.has(name) || layout.named(name).length > 0;
    const region = makeUnnamed(surface, layout.placeOf(left, top), isTaken);
    this.created.set(region.name, region);
    return region;
  }
}

function labelIn(packed: Packed | undefined, pixel: number): Label {
  return packed?.distinct[packed.slots ? packed.slots[pixel] : 0];
}

function pack(labels: readonly Label[]): Packed {
  const distinct = [labels[0]];
  let slots: Uint8Array | undefined;
  for (let i = 1, slot = 0; i < labels.length; i++) {
    if (distinct[slot] !== labels[i]) slot = distinct.indexOf(labels[i]);
    if (slot < 0) slot = distinct.push(labels[i]) - 1;
    if (slot === 0) continue;
    slots ??= new Uint8Array(BLOCK_AREA);
    slots[i] = slot;
  }
  return { distinct, slots };
}
