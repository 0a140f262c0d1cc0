import { remember } from '../../core/collections.js';
import type { Point } from '../../core/shapes.js';
import { CELL_SIZE, Clearance } from '../../mask/clearance.js';
import type { Grid } from '../../mask/grid.js';
import type { Mask } from '../../mask/mask.js';
import type { SurfaceTable } from '../../palette/surface.js';
import { formsRegions } from '../regions/region.js';

/** What each surface index means to the actors of one channel. */
export interface Senses {
  /** 1 where it forms regions for them. */
  regions: Uint8Array;
  speeds: Float64Array;
  /** 1 where it forms regions for them or changes their speed. */
  felt: Uint8Array;
  /** 1 where they feel it, or where it may stop them. */
  minded: Uint8Array;
  blockers: Uint8Array;
}

interface Ground {
  readonly mask: Mask;
  /** The last one that was asked for, which saves every move a search of the grid's layers. */
  clearance: Clearance | undefined;
}

const cache = new WeakMap<Uint8Array, Senses>();

/** Throws `unknown-channel`. */
export function sensesOf(palette: SurfaceTable, channel: string): Senses {
  const blockers = palette.blockers(channel);
  return remember(cache, blockers, () => {
    const { surfaces } = palette;
    const affected = surfaces.map(({ affects }) => affects.includes(channel));
    const regions = Uint8Array.from(surfaces, (surface, i) => Number(affected[i] && formsRegions(surface)));
    const speeds = Float64Array.from(surfaces, ({ speed }, i) => (affected[i] && !blockers[i] ? speed : 1));
    const felt = regions.map((flag, i) => flag | Number(speeds[i] !== 1));
    return { regions, speeds, blockers, felt, minded: palette.barriers(channel).map((flag, i) => flag | felt[i]) };
  });
}

/** How far each pixel is from the nearest of the surfaces that `wanted` flags. */
export function clearanceOf(grid: Grid, wanted: Uint8Array): Clearance {
  return grid.layer(wanted, measureClearance);
}

/** How far along each axis from a place there is surely nothing to feel, in map pixels. */
export function clearanceAround({ liveMap, senses }: { liveMap: Ground; senses: Senses }, { x, y }: Point): number {
  const { grid, scale } = liveMap.mask;
  const column = x / scale;
  const row = y / scale;
  if (!(column >= 0 && row >= 0 && column < grid.width && row < grid.height)) return 0;
  let { clearance } = liveMap;
  if (clearance?.grid !== grid || clearance.wanted !== senses.felt) {
    clearance = liveMap.clearance = clearanceOf(grid, senses.felt);
  }
  return (clearance.guessRingsAt(column | 0, row | 0) - 1) * CELL_SIZE * scale;
}

function measureClearance(grid: Grid, wanted: Uint8Array): Clearance {
  return new Clearance(grid, wanted);
}
