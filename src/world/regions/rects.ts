import type { Bounds } from '../../core/shapes.js';
import type { Collider } from '../../geometry/collider.js';
import { BLOCK_MASK, type Grid, MIXED } from '../../mask/grid.js';
import { pixelOf } from '../../mask/traversal.js';
import type { Region } from './region.js';

export interface RegionMask {
  readonly grid: Grid;
  regionOfPixel(x: number, y: number, surface: number): Region;
}

/** A rectangle of one region's pixels. */
export interface RegionRect extends Bounds {
  region: Region;
}

/**
 * The pixels of `wanted` surfaces that some bounds overlap: runs along rows, joined where the next row repeats them.
 * All that lies beyond one edge of the map counts as a single pixel.
 */
export function findRects(mask: RegionMask, wanted: Uint8Array, bounds: Bounds): RegionRect[] {
  const { grid } = mask;
  const { width, height } = grid;
  const last = pixelOf(Math.ceil(bounds.right) - 1, width);
  const rects: RegionRect[] = [];
  let above: RegionRect[] = [];
  for (let y = pixelOf(bounds.top, height), end = pixelOf(Math.ceil(bounds.bottom) - 1, height); y <= end; y++) {
    const row: RegionRect[] = [];
    for (let x = pixelOf(bounds.left, width); x <= last; x++) {
      const surface = grid.at(x, y);
      if (wanted[surface]) {
        const region = mask.regionOfPixel(x, y, surface);
        const run = row.at(-1);
        if (run?.region === region && run.right === x) run.right++;
        else row.push({ region, left: x, top: y, right: x + 1, bottom: y + 1 });
      } else if ((x & BLOCK_MASK) === 0 && grid.uniformFrom(x, y & ~BLOCK_MASK) !== MIXED) x |= BLOCK_MASK;
    }
    let i = 0;
    above = row.map((run) => {
      while (above[i]?.left < run.left) i++;
      const twin = above[i];
      const isSame = twin?.left === run.left && twin.right === run.right && twin.region === run.region;
      if (isSame) twin.bottom++;
      else rects.push(run);
      return isSame ? twin : run;
    });
  }
  return rects;
}

/** Makes a collider a rectangle of mask pixels, at a scale. */
export function setRect(collider: Collider, { left, top, right, bottom }: Bounds, scale: number): Collider {
  collider.x = ((left + right) * scale) / 2;
  collider.y = ((top + bottom) * scale) / 2;
  return collider.setBox(((right - left) * scale) / 2, ((bottom - top) * scale) / 2);
}
