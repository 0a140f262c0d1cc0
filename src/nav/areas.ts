import { Outline } from '../collision/outline.js';
import { remember } from '../core/collections.js';
import type { Point } from '../core/shapes.js';
import type { Grid } from '../mask/grid.js';
import type { Mask } from '../mask/mask.js';
import { OUTSIDE } from '../palette/surface.js';

// An area is a patch of ground that stops no body, but that a query may keep the body's centre off: a teleport or a lock.

export const OPEN = 0;
/** Never entered. */
export const LOCKED = 1;
/** Entered only to end the path there. */
export const PAD = 2;
/** A trapezoid notes its layers in the bits of one number. */
const MAX_LAYERS = 31;

/** Says whether a place in mask pixels is `OPEN`, `LOCKED` or a `PAD` to one query. It can close only whole areas. */
export type QueryFilter = (place: Point) => number;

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

/** What one channel has to mind on a mask, and the filter of `findPath`: every teleport is a pad, and nothing is locked. */
interface Defaults {
  areas: Areas;
  filter: QueryFilter;
}

const defaults = new WeakMap<Mask, Map<string, Defaults>>();

export function defaultsOf(mask: MaskWithAreas, channel = 'ground'): Defaults {
  const byChannel = remember(defaults, mask, () => new Map<string, Defaults>());
  return remember(byChannel, channel, () => {
    const pads = mask.lookup.map(({ kind, affects }) => kind === 'teleport' && affects.includes(channel));
    const layers = pads.flatMap((isPad, surface) =>
      isPad && surface !== OUTSIDE ? [layerOf(mask, surface, true)] : [],
    );
    const own = mask.areasOf?.(channel);
    return {
      areas: { key: own?.key ?? '', layers: [...layers, ...(own?.layers ?? [])] },
      filter: (place) => (pads[mask.grid.under(place)] ? PAD : OPEN),
    };
  });
}

export function layerOf(mask: Mask, surface: number, isPad: boolean): AreaLayer {
  const { grid } = mask;
  return { surfaces: new Uint8Array(grid.surfaceCount).fill(1, surface, surface + 1), isPad };
}

/** A bit for each layer that has the pixel under a place. */
export function layersAt(grid: Grid, { layers }: Areas, place: Point): number {
  const surface = grid.under(place);
  let bits = 0;
  for (let i = 0; i < layers.length; i++) {
    const { surfaces, holds } = layers[i];
    if (surfaces[surface] && (holds?.(Math.floor(place.x), Math.floor(place.y)) ?? true)) bits |= bitOf(i);
  }
  return bits;
}

export function bitOf(layer: number): number {
  return 1 << (layer % MAX_LAYERS);
}

/** The outline of whole surfaces is traced once for bodies of every size. */
export function outlineOf(grid: Grid, { surfaces, holds }: AreaLayer): Outline {
  const create = (): Outline => new Outline(grid, surfaces, holds);
  return holds ? create() : grid.layer(`outline ${surfaces}`, create);
}
