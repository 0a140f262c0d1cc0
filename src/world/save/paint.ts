import { quote } from '../../core/errors.js';
import type { Bounds } from '../../core/shapes.js';
import { firstPixelFrom } from '../../mask/brushes.js';
import { BLOCK_MASK, BLOCK_SHIFT, indexInBlock } from '../../mask/grid.js';
import { Repaint } from '../../mask/sparse-blocks.js';
import { OUTSIDE } from '../../palette/surface.js';
import type { Layout } from '../regions/layout.js';
import type { MapMask } from '../regions/map-mask.js';
import { PaintedRegions } from '../regions/painted-regions.js';
import type { Region } from '../regions/region.js';
import { refuse, type SavedPaint, type SavedRegion } from './format.js';
import { type Area, boundsOfTile, decodeTile, SEPARATOR, tileOf } from './tiles.js';

/** How to get from a map's paint to a snapshot's. */
export interface PaintPlan {
  /** The tiles whose paint goes. */
  cleared: Set<number>;
  /** What the tiles that change will hold, if the map is just as it was saved. */
  words?: Map<number, string>;
  /** The paint that comes, in the saved map's pixels and surfaces. */
  areas: Area[];
  scale: number;
  surfaces: readonly string[];
  isPatched: boolean;
}

export function savePaint({ record, scale, surfaces }: MapMask): SavedPaint | undefined {
  return record.text ? { scale, surfaces: surfaces.map(({ name }) => name), tiles: record.text } : undefined;
}

/** Refuses damaged paint, and changes nothing. Tiles that are as they were saved are not even decoded. */
export function planPaint(mask: MapMask, paint: SavedPaint | undefined, isPatched: boolean): PaintPlan {
  const { scale = mask.scale, surfaces = [], tiles = '' } = paint ?? {};
  const plan: PaintPlan = { cleared: new Set(), areas: [], scale, surfaces, isPatched };
  const hasSameSurfaces =
    surfaces.length === mask.surfaces.length && surfaces.every((name, index) => name === mask.surfaces[index].name);
  const isAlike = !tiles || (!isPatched && scale === mask.scale && hasSameSurfaces);
  if (isAlike && mask.record.matches(tiles)) return plan;

  const fail = (): never => refuse(`Its paint does not fit map ${quote(mask.layout.map)}.`);
  const { words, stale } = mask.record;
  const kept = new Set<number>();
  if (isAlike) plan.words = new Map();
  let last = -1;
  for (const word of tiles ? tiles.split(SEPARATOR) : []) {
    const tile = tileOf(word);
    if (!(tile > last)) fail();
    last = tile;
    if (isAlike && words.get(tile) === word && !stale.has(tile)) {
      kept.add(tile);
    } else {
      decodeTile(word, surfaces.length, plan.areas, fail);
      plan.words?.set(tile, word);
    }
  }
  const { width, height } = mask.grid;
  if (!isPatched && plan.areas.some(({ right, bottom }) => right > width || bottom > height)) fail();
  plan.cleared = new Set(stale);
  for (const tile of words.keys()) if (!kept.has(tile)) plan.cleared.add(tile);
  return plan;
}

/** Returns the blocks that may have changed, with their doors shut, and what it had to leave out, in words. */
export function restorePaint(
  mask: MapMask,
  plan: PaintPlan,
  recall: (saved: SavedRegion) => Region | null,
): { changes: Bounds[]; losses: string[] } {
  if (plan.cleared.size === 0 && plan.areas.length === 0) return { changes: [], losses: [] };
  const { layout } = mask;
  const original = layout.mask.grid;
  const draft = new Repaint(mask, original, Array.from(plan.cleared, boundsOfTile));
  const regions = mask.paintedRegions ?? new PaintedRegions(layout);
  for (const block of draft.blocks.keys()) regions.unlabel(block);
  const unlabelled: Bounds[] = [];
  const losses = placeAreas(layout, plan, (bounds, surface, { label: saved }) => {
    const [, name = '', x = 0, y = 0] = saved ?? [];
    const region = saved && recall({ map: layout.map, x, y, name, surface: mask.surfaces[surface].name });
    const label = region && (!plan.isPatched || isStillApt(layout, region)) ? region : undefined;
    if (layout.sensed[surface] && !label) unlabelled.push(bounds);
    for (let y = bounds.top; y < bounds.bottom; y++) {
      for (let x = bounds.left; x < bounds.right; ) {
        const pixels = draft.blockAt(x >> BLOCK_SHIFT, y >> BLOCK_SHIFT);
        for (const end = Math.min(bounds.right, (x | BLOCK_MASK) + 1); x < end; x++) {
          const [at, old] = [indexInBlock(x, y), original.inside(x, y)];
          // Where areas meet on a coarser mask, the first to change a pixel has it, unless a wall comes.
          if (pixels[at] === surface || (pixels[at] !== old && !isWall(layout, surface))) continue;
          if (label || pixels[at] !== old) regions.label(y, x, x + 1, surface === old ? undefined : label);
          pixels[at] = surface;
        }
      }
    }
  });
  const changes = draft.commit();
  mask.paintedRegions = regions;
  mask.relabel(unlabelled);
  for (const tile of plan.cleared) mask.record.set(tile, undefined);
  if (plan.words && unlabelled.length === 0) for (const [tile, word] of plan.words) mask.record.set(tile, word);
  else mask.record.invalidate(changes);
  return { changes, losses };
}

/** Visits each area as pixels of today's mask, with today's index of its surface. Lists the kinds that were left out. */
function placeAreas(
  layout: Layout,
  { scale, surfaces, areas }: PaintPlan,
  visit: (bounds: Bounds, surface: number, area: Area) => void,
): string[] {
  const { mask } = layout;
  const { width, height } = mask.grid;
  const indices = surfaces.map((saved) => mask.surfaces.findIndex(({ name }) => name === saved));
  const ratio = scale / mask.scale;
  const losses = new Set<string>();
  for (const area of areas) {
    const surface = indices[area.surface];
    if (surface <= OUTSIDE) {
      losses.add(`of ${quote(surfaces[area.surface])}`);
      continue;
    }
    if (area.right * ratio > width + 0.5 || area.bottom * ratio > height + 0.5) losses.add('beyond its edge');
    // A thin wall could miss every pixel centre of a coarser mask, so it takes each pixel that it overlaps.
    const spread = ratio < 1 && isWall(layout, surface) ? 0.499 : 0;
    const bounds = {
      left: firstPixelFrom(area.left * ratio - spread, width),
      top: firstPixelFrom(area.top * ratio - spread, height),
      right: firstPixelFrom(area.right * ratio + spread, width),
      bottom: firstPixelFrom(area.bottom * ratio + spread, height),
    };
    visit(bounds, surface, area);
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
