import type { Bounds, Point } from '../core/shapes.js';
import type { Collider } from '../geometry/collider.js';
import type { Segments } from '../geometry/segments.js';
import { type Range, selectSegments } from '../geometry/select.js';
import type { Clearance } from '../mask/clearance.js';
import type { Grid, Layer } from '../mask/grid.js';
import { checkMask, type Mask } from '../mask/mask.js';
import * as cells from './cells.js';
import { gatherOutline } from './gather.js';
import { Outline } from './outline.js';

const OPEN = cells.OPEN;

/** All that is known about what stops one channel on one grid. */
export class Walls implements Layer {
  /** The ways out that recovery has looked for in vain, since a body that is stuck asks again on every move. */
  readonly deadEnds: Set<string> = new Set();
  /** Made by the first ray, so that a game with none does not download it. */
  clearance: Clearance | null = null;
  cells: cells.Cells;

  constructor(
    readonly grid: Grid,
    readonly channel: string,
    readonly blockers: Uint8Array,
    /** The channel's platforms, as walls of their own. */
    readonly platforms: Walls | null = null,
    readonly outline: Outline = new Outline(grid, blockers),
  ) {
    this.cells = new cells.Cells(outline);
  }

  /** Lists what the collider could touch within the range, whose list in `cells` starts at `start`. */
  gather(
    segments: Segments,
    collider: Collider,
    range: Range,
    start: number = this.cells.listAt(collider, range.x, range.y, range.radius),
  ): void {
    if (start > OPEN) selectSegments(segments, collider, range, this.cells, start);
    else if (start === OPEN) segments.clear();
    else gatherOutline(segments, collider, range, this.outline);
  }

  isUnder(place: Point): boolean {
    return this.blockers[this.grid.under(place)] === 1;
  }

  invalidate(changed: Bounds): void {
    if (this.deadEnds.size > 0) this.deadEnds.clear();
    this.clearance?.invalidate(changed);
    this.platforms?.invalidate(changed);
    const stale = this.outline.invalidate(changed);
    if (!(stale && this.cells.invalidate(stale))) this.cells = new cells.Cells(this.outline);
  }

  /** Listing again the cells that are used costs less than copying them all. */
  fork(grid: Grid): Walls {
    return new Walls(grid, this.channel, this.blockers, this.platforms?.fork(grid), this.outline.fork(grid));
  }
}

export function wallsOf(mask: Mask, channel: string): Walls {
  if (mask == null || mask.grid === undefined) checkMask(mask);
  const recent = mask.grid.recentLayer as Walls | null;
  return recent !== null && recent.channel === channel ? recent : findWalls(mask, channel);
}

/** The walls of a channel together with its platforms, which a path takes for walls. */
export function barriersOf(mask: Mask, channel: string): Walls {
  const { grid, palette } = mask;
  const barriers = palette.barriers(channel);
  return grid.layer(barriers, () => new Walls(grid, channel, barriers));
}

function findWalls(mask: Mask, channel: string): Walls {
  checkMask(mask);
  const { grid, palette } = mask;
  const blockers = palette.blockers(channel);
  const platforms = palette.platforms(channel);
  const walls = grid.layer(
    blockers,
    () => new Walls(grid, channel, blockers, platforms && new Walls(grid, channel, platforms)),
  );
  grid.recentLayer = walls;
  return walls;
}
