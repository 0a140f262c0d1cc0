import { quote } from '../../core/errors.js';
import { MAX_SIDE } from '../../core/limits.js';
import type { Bounds } from '../../core/shapes.js';
import { firstPixelFrom } from '../../mask/brushes.js';
import { BLOCK_MASK, BLOCK_SHIFT, BLOCK_SIZE, type Grid } from '../../mask/grid.js';
import { indexInBlock, paintedColumns, Repaint } from '../../mask/sparse-blocks.js';
import { OUTSIDE } from '../../palette/surface.js';
import type { Layout } from '../layout.js';
import { PaintedRegions } from '../painted-regions.js';
import type { Region } from '../region.js';
import type { LiveMap } from '../world-map.js';
import { refuse, type SavedPaint, type SavedRegion } from './format.js';

const RUN_SIZE = 5;
const NO_PAINT: SavedPaint = { scale: 1, surfaces: [], runs: [] };

/** `numberOf` gives a region's place in the snapshot's list. */
export function savePaint({ mask, layout }: LiveMap, numberOf: (region?: Region) => number): SavedPaint {
  const { grid, paintedRegions } = mask;
  const original = layout.mask.grid;
  const runs: number[] = [];
  for (let row = 0; row < grid.rows && grid.revision !== original.revision; row++) {
    const columns = paintedColumns(grid, original, row);
    for (let y = row * BLOCK_SIZE; y < Math.min(grid.height, (row + 1) * BLOCK_SIZE); y++) {
      for (const column of columns) {
        for (let x = column * BLOCK_SIZE; x < Math.min(grid.width, (column + 1) * BLOCK_SIZE); x++) {
          const surface = grid.inside(x, y);
          if (surface === original.inside(x, y)) continue;
          const region = numberOf(paintedRegions?.labelAt(x, y));
          const last = runs.length - RUN_SIZE;
          const isNext = last >= 0 && runs[last] + runs[last + 2] === x && runs[last + 1] === y;
          if (isNext && runs[last + 3] === surface && runs[last + 4] === region) runs[last + 2]++;
          else runs.push(x, y, 1, surface, region);
        }
      }
    }
  }
  return { scale: mask.scale, surfaces: mask.surfaces.map(({ name }) => name), runs };
}

/** Refuses damaged paint. `grid` is the one that it was painted on, if the level still has that. */
export function checkPaint(map: string, paint: SavedPaint, regions: readonly SavedRegion[], grid?: Grid): void {
  const { surfaces, runs } = paint;
  const { width = MAX_SIDE, height = MAX_SIDE } = grid ?? {};
  let isSound = runs.length % RUN_SIZE === 0 && runs.every(Number.isInteger);
  for (let i = 0, next = 0; isSound && i < runs.length; i += RUN_SIZE) {
    const [left, y, length, surface, region] = [runs[i], runs[i + 1], runs[i + 2], runs[i + 3], regions[runs[i + 4]]];
    isSound = left >= 0 && length > 0 && left + length <= width && y < height && y * width + left >= next;
    isSound &&= surface > OUTSIDE && surface < surfaces.length;
    isSound &&= runs[i + 4] === -1 || (region?.map === map && region.surface === surfaces[surface]);
    next = y * width + left + length;
  }
  if (!isSound) refuse(`Its paint does not fit map ${quote(map)}.`);
}

/** Puts checked paint on a map, in place of the paint there. Returns what it had to leave out, in words. */
export function restorePaint(
  map: LiveMap,
  paint: SavedPaint | undefined,
  regions: readonly (Region | null)[],
  isPatched: boolean,
): string | undefined {
  const { mask, layout } = map;
  const original = layout.mask.grid;
  const draft = new Repaint(mask, original);
  const unlabelled: Bounds[] = [];
  mask.paintedRegions = undefined;
  const losses = placeRuns(layout, paint ?? NO_PAINT, (bounds, surface, number) => {
    const region = regions[number];
    const label = region && (!isPatched || isStillApt(layout, region)) ? region : undefined;
    if (layout.sensed[surface]) mask.paintedRegions ??= new PaintedRegions(layout);
    if (layout.sensed[surface] && !label) unlabelled.push(bounds);
    for (let y = bounds.top; y < bounds.bottom; y++) {
      for (let x = bounds.left; x < bounds.right; ) {
        const pixels = draft.blockAt(x >> BLOCK_SHIFT, y >> BLOCK_SHIFT);
        for (const end = Math.min(bounds.right, (x | BLOCK_MASK) + 1); x < end; x++) {
          const at = indexInBlock(x, y);
          // Where runs meet on a coarser mask, the first to change a pixel has it, unless a wall comes.
          if (pixels[at] === surface || (pixels[at] !== original.inside(x, y) && !isWall(layout, surface))) continue;
          pixels[at] = surface;
          if (label || mask.paintedRegions?.labelAt(x, y)) mask.paintedRegions?.label(x, y, label);
        }
      }
    }
  });
  draft.commit();
  (mask.paintedRegions as PaintedRegions | undefined)?.update(mask.grid, unlabelled);
  return losses.length > 0 ? `Map ${quote(map.name)} has no place for paint ${losses.join(', or ')}.` : undefined;
}

/** Visits each run as pixels of today's mask, with today's index of its surface. Lists the kinds that were left out. */
function placeRuns(
  layout: Layout,
  { scale, surfaces, runs }: SavedPaint,
  visit: (bounds: Bounds, surface: number, region: number) => void,
): string[] {
  const { mask } = layout;
  const { width, height } = mask.grid;
  const indices = surfaces.map((saved) => mask.surfaces.findIndex(({ name }) => name === saved));
  const ratio = scale / mask.scale;
  const losses = new Set<string>();
  for (let i = 0; i < runs.length; i += RUN_SIZE) {
    const [x, y, end, surface] = [runs[i], runs[i + 1], runs[i] + runs[i + 2], indices[runs[i + 3]]];
    if (surface <= OUTSIDE) {
      losses.add(`of ${quote(surfaces[runs[i + 3]])}`);
      continue;
    }
    if (end * ratio > width + 0.5 || (y + 1) * ratio > height + 0.5) losses.add('beyond its edge');
    // A thin wall could miss every pixel centre of a coarser mask, so it takes each pixel that it overlaps.
    const spread = ratio < 1 && isWall(layout, surface) ? 0.499 : 0;
    const [left, right] = [firstPixelFrom(x * ratio - spread, width), firstPixelFrom(end * ratio + spread, width)];
    const [top, bottom] = [
      firstPixelFrom(y * ratio - spread, height),
      firstPixelFrom((y + 1) * ratio + spread, height),
    ];
    visit({ left, top, right, bottom }, surface, runs[i + 4]);
  }
  return [...losses];
}

function isWall({ mask }: Layout, surface: number): boolean {
  return mask.lookup[surface].blocks.length > 0;
}

/** Paint of a region that is gone, or that a patch has been drawn under, joins what it touches, as new paint does. */
function isStillApt(layout: Layout, region: Region): boolean {
  const { name, surface, x, y } = region;
  if (layout.find(name, surface.name)) return true;
  return name.startsWith(`${surface.name}@`) && !(name in layout.regions) && layout.mask.pickColor(x, y) !== surface;
}
