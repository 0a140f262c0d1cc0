import { quote } from '../../core/errors.js';
import type { Bounds } from '../../core/shapes.js';
import { blocksUnder, boundsOfBlock, fillBlock, pixelsOfBlock, rewriteBlock, sharesBlock } from '../../mask/blocks.js';
import { firstPixelFrom } from '../../mask/brushes.js';
import { BLOCK_AREA } from '../../mask/grid.js';
import type { Mask } from '../../mask/mask.js';
import { OUTSIDE } from '../../palette/surface.js';
import type { Layout } from '../regions/layout.js';
import type { MapMask } from '../regions/map-mask.js';
import { type Label, PaintedRegions } from '../regions/painted-regions.js';
import type { Region } from '../regions/region.js';
import { refusePaint, type SavedPaint, type SavedRegion } from './format.js';
import { boundsOfTile, decodeTile, SEPARATOR } from './tiles.js';

/** Pixels of today's mask that get one surface, by today's index, and one label. */
interface Fill extends Bounds {
  surface: number;
  region: Label;
}

/** How to get from a map's paint to a snapshot's. */
interface PaintPlan {
  /** What had to be left out, in words. */
  losses: Set<string>;
  /** Returns the blocks that may have changed. Their doors are shut. */
  carryOut(): Bounds[];
}

export function savePaint({ record, scale, surfaces }: MapMask): SavedPaint | undefined {
  return record.text ? { scale, surfaces: surfaces.map(({ name }) => name), tiles: record.text } : undefined;
}

/** Refuses damaged paint, and changes nothing. Tiles that are as they were saved are not even decoded. */
export function planPaint(
  mask: MapMask,
  paint: SavedPaint | undefined,
  isPatched: boolean,
  recall: (saved: SavedRegion) => Region | null,
): PaintPlan {
  const { layout, record } = mask;
  const { width, height } = mask.grid;
  const { scale = mask.scale, surfaces = [], tiles = '', areas = [] } = paint ?? {};
  const indices = surfaces.map((saved) => mask.surfaces.findIndex(({ name }) => name === saved));
  const hasSameSurfaces = surfaces.length === mask.surfaces.length && indices.every((index, i) => index === i);
  const isAlike = !paint || (!isPatched && scale === mask.scale && hasSameSurfaces && areas.length === 0);
  const losses = new Set<string>();
  if (isAlike && record.matches(tiles)) return { losses, carryOut: () => [] };

  const fail = (): never => refusePaint(layout.map);
  // By tile, what each that changes will hold.
  const words = new Map<number, string | undefined>();
  for (const tile of [...record.words.keys(), ...record.stale]) words.set(tile, undefined);
  let last = -1;
  for (const word of tiles ? tiles.split(SEPARATOR) : []) {
    const tile = Number.parseInt(word, 10);
    if (!(tile > last)) fail();
    last = tile;
    if (isAlike && record.words.get(tile) === word && !record.stale.has(tile)) words.delete(tile);
    else {
      words.set(tile, word);
      decodeTile(tile, word, surfaces.length, areas, fail);
    }
  }

  const ratio = scale / mask.scale;
  const fills = areas.flatMap(({ left, top, right, bottom, surface: saved, label }): Fill | [] => {
    const surface = indices[saved];
    if (surface <= OUTSIDE) {
      losses.add(`of ${quote(surfaces[saved])}`);
      return [];
    }
    if (right * ratio > width + 0.5 || bottom * ratio > height + 0.5)
      losses.add(isPatched ? 'beyond its edge' : fail());
    const region =
      label && recall({ map: layout.map, name: label.name, x: label.x, y: label.y, surface: surfaces[saved] });
    // A thin wall could miss every pixel centre of a coarser mask, so it takes each pixel that it overlaps.
    const spread = ratio < 1 && isWall(mask, surface) ? 0.499 : 0;
    return {
      left: firstPixelFrom(left * ratio - spread, width),
      top: firstPixelFrom(top * ratio - spread, height),
      right: firstPixelFrom(right * ratio + spread, width),
      bottom: firstPixelFrom(bottom * ratio + spread, height),
      surface,
      region: region && (!isPatched || isStillApt(layout, region)) ? region : undefined,
    };
  });
  if (ratio < 1) fills.sort((a, b) => +isWall(mask, a.surface) - +isWall(mask, b.surface));

  const carryOut = (): Bounds[] => {
    const changes = repaint(mask, Array.from(words.keys(), boundsOfTile), fills);
    const unlabelled = fills.filter(({ surface, region }) => layout.sensed[surface] && !region);
    mask.relabel(unlabelled);
    const isAsSaved = isAlike && unlabelled.length === 0;
    for (const [tile, word] of words) record.set(tile, isAsSaved ? word : undefined);
    if (!isAsSaved) record.invalidate(changes);
    return changes;
  };
  return { losses, carryOut };
}

/** Gives the blocks under `cleared` and `fills` their unpainted pixels, with the fills over them. Returns their bounds. */
function repaint(mask: MapMask, cleared: readonly Bounds[], fills: readonly Fill[]): Bounds[] {
  const original = mask.layout.mask.grid;
  const blocks = blocksUnder(original, fills);
  for (const block of blocksUnder(original, cleared).keys()) {
    if (!blocks.has(block) && !sharesBlock(mask.grid, original, block)) blocks.set(block, []);
  }
  const regions = mask.paintedRegions ?? new PaintedRegions(mask.layout);
  mask.paintedRegions = regions;
  return Array.from(blocks, ([block, inBlock]) => {
    const bounds = boundsOfBlock(original, block);
    const old = pixelsOfBlock(original, block);
    const pixels = old.slice();
    const labels: Label[] = inBlock.some(({ region }) => region) ? new Array(BLOCK_AREA) : [];
    for (const fill of inBlock) {
      fillBlock(pixels, bounds, fill, fill.surface);
      if (labels.length > 0) fillBlock(labels, bounds, fill, fill.region);
    }
    // A patch may have drawn what the paint was.
    for (let i = 0; i < labels.length; i++) if (pixels[i] === old[i]) labels[i] = undefined;
    rewriteBlock(mask, block, pixels);
    regions.store(block, labels);
    return bounds;
  });
}

function isWall({ lookup }: Mask, surface: number): boolean {
  return lookup[surface].blocks.length > 0;
}

/** Paint of a region that is gone, or that a patch has been drawn under, joins what it touches, as new paint does. */
function isStillApt(layout: Layout, { name, surface, x, y }: Region): boolean {
  if (layout.find(name, surface.name)) return true;
  return name.startsWith(`${surface.name}@`) && !(name in layout.regions) && layout.mask.pickColor(x, y) !== surface;
}
