import type { Bounds, Point } from '../core/shapes.js';
import type { Collider } from '../geometry/collider.js';
import type { Segments } from '../geometry/segments.js';
import { type Range, selectSegments } from '../geometry/select.js';
import type { Clearance } from '../mask/clearance.js';
import type { Grid, Layer } from '../mask/grid.js';
import type { Mask } from '../mask/mask.js';
import * as cellLists from './cells.js';
import { Cells, OutlineTable } from './cells.js';
import { gatherOutline } from './gather.js';
import { Outline } from './outline.js';
import { notchMargin } from './overlap.js';
import * as tolerances from './tolerances.js';

const { OPEN } = cellLists;
const { NOTCH_DEPTH, SPARE } = tolerances;

/** The distances that lists are kept for. A move takes the least that covers half its body and half its length. */
const DISTANCES = [4, 8, 12, 16, 24, 32, 48, 64];
/** The index of that distance, by quarters of the one needed. */
const CLASSES: Uint8Array = /* @__PURE__ */ Uint8Array.from({ length: 16 }, (_, quarter) =>
  DISTANCES.findIndex((distance) => distance > 4 * quarter),
);

/** All that is known about what stops one channel on one grid. */
export class Walls implements Layer {
  /** The ways out that recovery has looked for in vain, since a body that is stuck asks again on every move. */
  readonly deadEnds: Set<string> = new Set();
  /** Made by the first ray, so that a game with none does not download it. */
  clearance: Clearance | null = null;
  private table: OutlineTable;
  private readonly cells: (Cells | null)[] = DISTANCES.map(() => null);

  constructor(
    readonly grid: Grid,
    readonly channel: string,
    readonly blockers: Uint8Array,
    /** The channel's platforms, as walls of their own. */
    readonly platforms: Walls | null = null,
    readonly outline: Outline = new Outline(grid, blockers),
  ) {
    this.table = new OutlineTable(outline);
  }

  /** Lists what the collider could touch within the range. Returns true if one look shows all of that to be open ground. */
  gather(segments: Segments, collider: Collider, range: Range): boolean {
    const { x, y } = range;
    const half = Math.max(collider.halfWidth, collider.halfHeight);
    const distance = Math.max(half, NOTCH_DEPTH) + range.radius + SPARE;
    if (!(distance < 64 && x >= 0 && y >= 0 && x < this.grid.width && y < this.grid.height)) {
      gatherOutline(segments, collider, range, this.outline);
      return false;
    }
    const index = CLASSES[distance >> 2];
    const cells = this.cells[index] ?? this.addCells(index);
    const start = cells.listAt(x | 0, y | 0);
    if (start === OPEN) segments.clear();
    else selectSegments(segments, collider, range, notchMargin(collider), this.table.table, cells.lists, start);
    return start === OPEN;
  }

  isUnder(place: Point): boolean {
    return this.blockers[this.grid.under(place)] === 1;
  }

  invalidate(changed: Bounds): void {
    if (this.deadEnds.size > 0) this.deadEnds.clear();
    this.clearance?.invalidate(changed);
    this.platforms?.invalidate(changed);
    const stale = this.outline.invalidate(changed);
    if (!stale) this.table = new OutlineTable(this.outline);
    for (const [index, cells] of this.cells.entries())
      if (!(stale && cells?.invalidate(stale))) this.cells[index] = null;
  }

  /** Listing again the cells that are used costs less than copying them all. */
  fork(grid: Grid): Walls {
    return new Walls(grid, this.channel, this.blockers, this.platforms?.fork(grid), this.outline.fork(grid));
  }

  private addCells(index: number): Cells {
    const cells = new Cells(this.table, DISTANCES[index]);
    this.cells[index] = cells;
    return cells;
  }
}

export function wallsOf(mask: Mask, channel: string): Walls {
  const recent = mask.grid.recentLayer as Walls | null;
  return recent !== null && recent.channel === channel ? recent : findWalls(mask, channel);
}

/** The walls of a channel together with its platforms, which a path takes for walls. */
export function barriersOf(mask: Mask, channel: string): Walls {
  const { grid, palette } = mask;
  const barriers = palette.barriers(channel);
  return grid.layer(barriers, () => new Walls(grid, channel, barriers));
}

function findWalls({ grid, palette }: Mask, channel: string): Walls {
  const blockers = palette.blockers(channel);
  const platforms = palette.platforms(channel);
  const walls = grid.layer(
    blockers,
    () => new Walls(grid, channel, blockers, platforms && new Walls(grid, channel, platforms)),
  );
  grid.recentLayer = walls;
  return walls;
}
