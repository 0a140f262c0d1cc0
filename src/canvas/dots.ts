import { BLOCK_MASK, BLOCK_SHIFT, type Grid, MIXED } from '../mask/grid.js';
import type { Rgba } from '../palette/color.js';
import { OUTSIDE } from '../palette/surface.js';
import type { Look } from './look.js';

/** A picture of `width` by `height` dots, each `size` mask pixels across, with its corner at a mask pixel. */
export interface Sampling {
  left: number;
  top: number;
  size: number;
  width: number;
  height: number;
}

/** The surface that each dot of a picture shows. A wall shows in every dot that it touches, however thin it is. */
export class Dots {
  private readonly stride: number;
  /** With a border of one dot, for finding rims. */
  private readonly surfaces: Uint8Array;

  constructor(
    grid: Grid,
    private readonly looks: readonly Look[],
    { left, top, size, width, height }: Sampling,
  ) {
    this.stride = width + 2;
    this.surfaces = new Uint8Array(this.stride * (height + 2));
    for (let j = -1, at = 0; j <= height; j++) {
      const [y, bottom] = [Math.round(top + j * size), Math.round(top + (j + 1) * size)];
      for (let i = -1; i <= width; i++, at++) {
        this.surfaces[at] =
          size <= 1
            ? grid.at(Math.floor(left + (i + 0.5) * size), Math.floor(top + (j + 0.5) * size))
            : highestIn(grid, looks, Math.round(left + i * size), y, Math.round(left + (i + 1) * size), bottom);
      }
    }
  }

  at(i: number, j: number): number {
    return this.surfaces[(j + 1) * this.stride + i + 1];
  }

  /** Whether a dot has a neighbour of another surface. */
  isRim(i: number, j: number): boolean {
    const { surfaces, stride } = this;
    const at = (j + 1) * stride + i + 1;
    const own = surfaces[at];
    return (
      surfaces[at - 1] !== own ||
      surfaces[at + 1] !== own ||
      surfaces[at - stride] !== own ||
      surfaces[at + stride] !== own
    );
  }

  isInked(i: number, j: number): boolean {
    const own = this.at(i, j);
    return this.looks[own].isInked(i, j, this.isRim(i, j), this.at(i, j - 1) !== own);
  }

  /** The halo that a neighbour casts on a dot of plain floor, if any. */
  haloAt(i: number, j: number): Rgba | undefined {
    if (!this.isRim(i, j)) return undefined;
    return this.haloOf(i, j + 1) ?? this.haloOf(i, j - 1) ?? this.haloOf(i - 1, j) ?? this.haloOf(i + 1, j);
  }

  private haloOf(i: number, j: number): Rgba | undefined {
    const surface = this.at(i, j);
    return surface !== OUTSIDE && this.looks[surface].rank > 0 ? this.looks[surface].halo : undefined;
  }
}

function highestIn(
  grid: Grid,
  looks: readonly Look[],
  left: number,
  top: number,
  right: number,
  bottom: number,
): number {
  const endX = Math.min(right, grid.width);
  const endY = Math.min(bottom, grid.height);
  let best = OUTSIDE;
  let bestRank = -1;
  for (let y0 = Math.max(top, 0); y0 < endY; y0 = (y0 | BLOCK_MASK) + 1) {
    for (let x0 = Math.max(left, 0); x0 < endX; x0 = (x0 | BLOCK_MASK) + 1) {
      // One pixel stands for a block of one surface.
      const lastInBlock = grid.uniformAt(x0 >> BLOCK_SHIFT, y0 >> BLOCK_SHIFT) === MIXED ? BLOCK_MASK : 0;
      for (let y = y0; y < endY && y <= (y0 | lastInBlock); y++) {
        for (let x = x0; x < endX && x <= (x0 | lastInBlock); x++) {
          const surface = grid.inside(x, y);
          if (looks[surface].rank <= bestRank) continue;
          best = surface;
          bestRank = looks[surface].rank;
        }
      }
    }
  }
  return best;
}
