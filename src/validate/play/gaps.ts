import { DisjointSets } from '../../core/disjoint-sets.js';
import { BLOCK_AREA, BLOCK_SHIFT, indexInBlock } from '../../mask/grid.js';
import type { Region } from '../../world/regions/region.js';
import { CLEAR, type Gap, GapGauge } from './gap-gauge.js';
import { isPad } from './pads.js';
import type { Component, Terrain } from './terrain.js';

/** The search costs time in proportion to the body's size, so it stops at this half size, in mask pixels. */
const MAX_RANGE = 132;
const HOME = 0;
const NOWHERE = -1;

export type Target = Component | Region;

/** The flood's state in one block. */
interface Block {
  levels: Uint8Array;
  /** The number of the target whose flood got here first; negative until the pixel has spread. */
  owners: Int32Array;
  /** The tightest pixel on the way from that target. */
  necks: Int32Array;
}

interface Link {
  other: number;
  neck: number;
}

/**
 * Finds the gaps that cut floors and regions off from the `reached` components. A flood spreads from every target at once,
 * always to the least cramped pixel, so each joins the rest by its widest way and no pixel is visited twice.
 */
export class GapFinder {
  /** Once the gaps are found: the targets whose widest way in leads through each. */
  readonly behind: Map<Target, Target[]> = new Map();
  private readonly gauge: GapGauge;
  private readonly blocks: (Block | null | undefined)[];
  private readonly queues: number[][] = Array.from({ length: CLEAR + 1 }, () => []);
  private readonly width: number;
  private top = 0;
  /** Of target numbers, which count from 1. */
  private readonly joined: DisjointSets;
  private readonly links: Link[][];

  constructor(
    private readonly terrain: Terrain,
    private readonly reached: ReadonlySet<Component>,
    private readonly targets: readonly Target[],
  ) {
    this.gauge = new GapGauge(terrain);
    const { width, columns, rows } = terrain.map.mask.grid;
    this.width = width;
    this.blocks = new Array(columns * rows).fill(undefined);
    this.joined = new DisjointSets(targets.length + 1);
    this.links = Array.from({ length: targets.length + 1 }, () => []);
  }

  get canSearch(): boolean {
    return this.gauge.range <= MAX_RANGE;
  }

  /** Each gap, with the target right behind it. */
  *find(): Iterable<[Gap, Target]> {
    this.seed();
    while (this.top > 0) {
      const pixel = this.queues[this.top].pop();
      if (pixel === undefined) this.top--;
      else this.spread(pixel);
    }
    const seen = new Set([HOME]);
    for (const number of seen) {
      const next: Target[] = [];
      if (number !== HOME) this.behind.set(this.targets[number - 1], next);
      for (const { other, neck } of this.links[number]) {
        if (seen.has(other)) continue;
        seen.add(other);
        next.push(this.targets[other - 1]);
        const gap = neck !== NOWHERE && this.gauge.measure(neck % this.width, Math.floor(neck / this.width));
        if (gap) yield [gap, this.targets[other - 1]];
      }
    }
  }

  private seed(): void {
    const regions = new Map<Region, number>();
    for (const [index, target] of this.targets.entries()) {
      if (!('runs' in target)) {
        regions.set(target, index + 1);
        continue;
      }
      for (const { y, first, last } of target.runs) for (const x of [first, last]) this.claim(x, y, index + 1, NOWHERE);
    }
    if (regions.size === 0) return;
    this.terrain.map.layout.forEachRun((region, y, left, right) => {
      const owner = regions.get(region);
      for (let x = left; owner && x < right; x++) this.claim(x, y, owner, NOWHERE, region);
    });
  }

  /** Null for a block that no wall is near. The flood keeps off clear ground, which lies deep in one component. */
  private blockAt(x: number, y: number): Block | null {
    const key = (y >> BLOCK_SHIFT) * this.terrain.map.mask.grid.columns + (x >> BLOCK_SHIFT);
    let block = this.blocks[key];
    if (block === undefined) {
      const levels = this.gauge.ofBlock(x >> BLOCK_SHIFT, y >> BLOCK_SHIFT);
      block = levels ? { levels, owners: new Int32Array(BLOCK_AREA), necks: new Int32Array(BLOCK_AREA) } : null;
      this.blocks[key] = block;
    }
    return block;
  }

  private levelOf(pixel: number): number {
    if (pixel === NOWHERE) return Infinity;
    const x = pixel % this.width;
    const y = (pixel - x) / this.width;
    return (this.blockAt(x, y) as Block).levels[indexInBlock(x, y)];
  }

  /** Of two equally tight pixels the later wins, which is the end of a corridor that the body arrives at. */
  private tighter(earlier: number, later: number): number {
    return this.levelOf(later) <= this.levelOf(earlier) ? later : earlier;
  }

  private claim(x: number, y: number, owner: number, neck: number, ownPad?: Region): void {
    const { terrain } = this;
    const { mask, layout } = terrain.map;
    if (x < 0 || y < 0 || x >= this.width || y >= mask.grid.height) return;
    const block = this.blockAt(x, y);
    const index = indexInBlock(x, y);
    if (!block || block.levels[index] === 0 || block.levels[index] === CLEAR || block.owners[index] < 0) return;
    if (block.owners[index] > 0) {
      if (block.owners[index] !== owner) this.join(owner, block.owners[index], this.tighter(neck, block.necks[index]));
      return;
    }
    if (!ownPad && layout.sensed[mask.grid.inside(x, y)] && isPad(layout.regionAt(x, y), terrain.channel)) return;
    block.owners[index] = -owner;
    block.necks[index] = neck;
    this.queues[block.levels[index]].push(y * this.width + x);
    this.top = Math.max(this.top, block.levels[index]);
  }

  private spread(pixel: number): void {
    const x = pixel % this.width;
    const y = (pixel - x) / this.width;
    const { owners, necks } = this.blockAt(x, y) as Block;
    const index = indexInBlock(x, y);
    const owner = -owners[index];
    const component = this.terrain.componentOfPixel(x, y);
    const neck = component === this.targets[owner - 1] ? NOWHERE : this.tighter(necks[index], pixel);
    owners[index] = owner;
    necks[index] = neck;
    if (component && this.reached.has(component)) this.join(owner, HOME, neck);
    if (this.joined.componentOf(owner) === HOME) return;
    this.claim(x - 1, y, owner, neck);
    this.claim(x + 1, y, owner, neck);
    this.claim(x, y - 1, owner, neck);
    this.claim(x, y + 1, owner, neck);
  }

  private join(one: number, other: number, neck: number): void {
    if (!this.joined.join(one, other)) return;
    this.links[one].push({ other, neck });
    this.links[other].push({ other: one, neck });
  }
}
