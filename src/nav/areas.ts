import { Outline } from '../collision/outline.js';
import { WINDOW } from '../collision/window.js';
import type { Grid } from '../mask/grid.js';
import type { Mask } from '../mask/mask.js';
import { readPixels } from '../mask/read.js';
import { OUTSIDE } from '../palette/surface.js';

// An area is a patch of ground that stops no body, but that a query may keep the body's centre off: a teleport or a lock.

export const OPEN = 0;
/** Never entered. */
export const LOCKED = 1;
/** Entered only to end the path there. */
export const PAD = 2;
/** A cell notes its layers in the bits of one number. */
const MAX_LAYERS = 31;

/** Says of a mask pixel whether it is `OPEN`, `LOCKED` or a `PAD` to one query. It can close only whole areas. */
export type QueryFilter = (column: number, row: number) => number;

/** Areas that do not touch each other, so that one outline tells them apart. */
export interface AreaLayer {
  /** By surface index, 1 where the layer may have pixels. */
  surfaces: Uint8Array;
  /** Whether its areas carry a body away, so that one that senses with its whole shape must keep clear of them. */
  isPad?: boolean;
  /** Which pixels of those surfaces it has, if not all. */
  holds?(column: number, row: number): boolean;
}

export interface Areas {
  /** On the same pixels, equal keys stand for equal layers. */
  key: string;
  layers: readonly AreaLayer[];
}

/** A world's masks have areas that the pixels alone do not show. */
export interface MaskWithAreas extends Mask {
  areasOf?(channel: string): Areas;
}

const lastFilters = new WeakMap<Mask, { channel: string; filter: QueryFilter }>();
const teleportsByChannel = new WeakMap<Uint8Array, Areas>();

/** The areas of a mask that is in no world. */
export function teleportAreas(mask: Mask, channel: string): Areas {
  const { palette } = mask;
  const blockers = palette.blockers(channel);
  let areas = teleportsByChannel.get(blockers);
  if (!areas) {
    const layers = palette.surfaces.flatMap(({ kind, affects }, surface) =>
      kind === 'teleport' && affects.includes(channel) && surface !== OUTSIDE
        ? [layerOfSurface(blockers.length, surface, true)]
        : [],
    );
    areas = { key: '', layers };
    teleportsByChannel.set(blockers, areas);
  }
  return areas;
}

export function layerOfSurface(surfaceCount: number, surface: number, isPad: boolean): AreaLayer {
  return { surfaces: new Uint8Array(surfaceCount).fill(1, surface, surface + 1), isPad };
}

/** The filter of `findPath`: every teleport is a pad, and nothing is locked. */
export function teleportFilter(mask: Mask, channel = 'ground'): QueryFilter {
  const known = lastFilters.get(mask);
  if (known?.channel === channel) return known.filter;
  const filter: QueryFilter = (column, row) => {
    const { kind, affects } = mask.lookup[mask.grid.at(column, row)];
    return kind === 'teleport' && affects.includes(channel) ? PAD : OPEN;
  };
  lastFilters.set(mask, { channel, filter });
  return filter;
}

/** A bit for each layer that has a pixel. */
export function layersAt(grid: Grid, { layers }: Areas, column: number, row: number): number {
  const surface = grid.at(column, row);
  let bits = 0;
  for (let i = 0; i < layers.length; i++) {
    if (layers[i].surfaces[surface] && (layers[i].holds?.(column, row) ?? true)) bits |= bitOf(i);
  }
  return bits;
}

export function bitOf(layer: number): number {
  return 1 << (layer % MAX_LAYERS);
}

/** That of whole surfaces is traced once for bodies of every size. */
export function outlineOf(grid: Grid, { surfaces, holds }: AreaLayer): Outline {
  if (!holds) return grid.layer(`outline ${surfaces}`, () => new Outline(grid, surfaces));
  const flags = new Uint8Array(WINDOW * WINDOW);
  return new Outline(grid, surfaces, (bounds) => {
    readPixels(grid, bounds, flags, surfaces);
    for (let i = flags.indexOf(1); i >= 0; i = flags.indexOf(1, i + 1)) {
      if (!holds(bounds.left + (i % WINDOW), bounds.top + Math.floor(i / WINDOW))) flags[i] = 0;
    }
    return flags;
  });
}
