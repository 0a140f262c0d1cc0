import { type Bounds, unite } from '../../core/shapes.js';
import { BLOCK_AREA, BLOCK_MASK, BLOCK_SHIFT, type Grid, indexInBlock, MIXED } from '../../mask/grid.js';
import { blocksUnder, findSparsePatches } from '../../mask/sparse-blocks.js';
import type { Layout } from './layout.js';
import { makeUnnamed, type Region } from './region.js';

type Label = Region | undefined;

/** A block's labels. It never changes, so clones share it. */
interface Labels {
  readonly distinct: readonly Label[];
  /** Each pixel's place in `distinct`, unless there is only one. */
  readonly slots?: Uint8Array;
}

/** The blocks in which one region has paint. The bounds never shrink. */
interface Growth extends Bounds {
  blocks: number;
}

/**
 * The regions of pixels that paint has changed into a surface that forms them. Such a pixel joins the patch that it
 * touches or starts a new one, and stays there until it is painted over. Every other pixel is the layout's business.
 */
export class PaintedRegions {
  readonly growth: Map<Region, Growth> = new Map();
  /** The patches that paint started and that still have pixels. */
  readonly created: Map<string, Region> = new Map();
  private readonly blocks: Map<number, Labels> = new Map();
  /** The blocks that are being labelled. */
  private readonly drafts: Map<number, Label[]> = new Map();

  constructor(private readonly layout: Layout) {}

  get isEmpty(): boolean {
    return this.blocks.size === 0;
  }

  labelAt(x: number, y: number): Label {
    return labelIn(this.blocks.get(this.blockOf(x, y)), indexInBlock(x, y));
  }

  /** Labels a run of pixels. It takes effect by the end of the next `update`. */
  label(y: number, left: number, right: number, region: Label): void {
    for (let x = left; x < right; x = (x | BLOCK_MASK) + 1) {
      const count = Math.min(right, (x | BLOCK_MASK) + 1) - x;
      this.draftOf(this.blockOf(x, y)).fill(region, indexInBlock(x, y), indexInBlock(x, y) + count);
    }
  }

  unlabel(block: number): void {
    this.store(block, undefined);
  }

  /** Catches up with paint that lies within `changes`. */
  update(grid: Grid, changes: readonly Bounds[]): void {
    this.flush();
    const unlabelled = new Map<number, Uint8Array>();
    for (const block of blocksUnder(grid, changes)) {
      const pixels = this.review(grid, block);
      if (pixels) unlabelled.set(block, pixels);
    }
    this.flush();
    if (unlabelled.size === 0) return;
    for (const runs of findSparsePatches(grid, unlabelled)) {
      const region = this.neighbourOf(grid, runs) ?? this.newRegion(grid, runs[0]);
      for (const { left, right, top } of runs) this.label(top, left, right, region);
    }
    this.flush();
  }

  clone(): PaintedRegions {
    const copy = new PaintedRegions(this.layout);
    for (const [region, growth] of this.growth) copy.growth.set(region, growth);
    for (const [name, region] of this.created) copy.created.set(name, region);
    for (const [block, labels] of this.blocks) copy.blocks.set(block, labels);
    return copy;
  }

  /** Drops a block's labels that have been painted over. Returns the surfaces of its pixels that need one, if any do. */
  private review(grid: Grid, block: number): Uint8Array | undefined {
    const { sensed, mask } = this.layout;
    const [column, row] = grid.placeOfBlock(block);
    const uniform = grid.uniformAt(column, row);
    if (uniform !== MIXED && !sensed[uniform]) {
      this.unlabel(block);
      return undefined;
    }
    const [pixels, original] = [grid.readBlock(column, row), mask.grid.readBlock(column, row)];
    const labels = this.blocks.get(block);
    const { left, top, right, bottom } = grid.boundsOfBlock(column, row);
    let unlabelled: Uint8Array | undefined;
    for (let y = top; y < bottom; y++) {
      for (let x = left, i = indexInBlock(x, y); x < right; x++, i++) {
        const surface = mask.palette.whenShut[pixels[i]];
        const old = labelIn(labels, i);
        if (old?.surface === mask.lookup[surface]) continue;
        if (old) this.draftOf(block)[i] = undefined;
        if (!sensed[surface] || surface === original[i]) continue;
        unlabelled ??= new Uint8Array(BLOCK_AREA);
        unlabelled[i] = surface;
      }
    }
    return unlabelled;
  }

  private draftOf(block: number): Label[] {
    let draft = this.drafts.get(block);
    if (!draft) {
      // Runs come row by row, so one row of blocks is all that need be open.
      if (this.drafts.size > 2 * this.layout.mask.grid.columns) this.flush();
      const labels = this.blocks.get(block);
      draft = new Array(BLOCK_AREA);
      for (let i = 0; i < BLOCK_AREA; i++) draft[i] = labelIn(labels, i);
      this.drafts.set(block, draft);
    }
    return draft;
  }

  private flush(): void {
    for (const [block, draft] of this.drafts) this.store(block, pack(draft));
    this.drafts.clear();
  }

  private store(block: number, labels: Labels | undefined): void {
    const old = this.blocks.get(block);
    if (labels) this.blocks.set(block, labels);
    else this.blocks.delete(block);
    const { grid } = this.layout.mask;
    for (const region of labels?.distinct ?? []) {
      if (!region) continue;
      const bounds = grid.boundsOfBlock(...grid.placeOfBlock(block));
      const growth = this.growth.get(region);
      this.growth.set(region, { ...unite(growth ?? bounds, bounds), blocks: (growth?.blocks ?? 0) + 1 });
      if (!growth && this.layout.find(region.name, region.surface.name) !== region)
        this.created.set(region.name, region);
    }
    for (const region of old?.distinct ?? []) {
      if (!region) continue;
      const growth = this.growth.get(region) as Growth;
      this.growth.set(region, { ...growth, blocks: growth.blocks - 1 });
      if (growth.blocks > 1) continue;
      this.growth.delete(region);
      if (this.created.get(region.name) === region) this.created.delete(region.name);
    }
  }

  /** A region of the same surface that new pixels touch, and one with an entry if there is a choice. */
  private neighbourOf(grid: Grid, runs: readonly Bounds[]): Label {
    const { layout } = this;
    const { whenShut } = layout.mask.palette;
    const surface = grid.inside(runs[0].left, runs[0].top);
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
    const isTaken = (name: string): boolean =>
      name in layout.regions || this.created.has(name) || layout.find(name, surface.name) !== undefined;
    const region = makeUnnamed(surface, layout.placeOf(left, top), isTaken);
    this.created.set(region.name, region);
    return region;
  }

  private blockOf(x: number, y: number): number {
    return (y >> BLOCK_SHIFT) * this.layout.mask.grid.columns + (x >> BLOCK_SHIFT);
  }
}

function labelIn(labels: Labels | undefined, pixel: number): Label {
  return labels?.distinct[labels.slots ? labels.slots[pixel] : 0];
}

function pack(draft: readonly Label[]): Labels | undefined {
  if (draft.every((label) => label === draft[0])) return draft[0] && { distinct: [draft[0]] };
  const distinct: Label[] = [];
  const slots = new Uint8Array(BLOCK_AREA);
  for (let i = 0, slot = -1; i < BLOCK_AREA; i++) {
    if (slot < 0 || distinct[slot] !== draft[i]) slot = distinct.indexOf(draft[i]);
    if (slot < 0) slot = distinct.push(draft[i]) - 1;
    slots[i] = slot;
  }
  return { distinct, slots };
}
