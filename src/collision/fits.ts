import type { Body } from '../core/shapes.js';
import { Collider } from '../geometry/collider.js';
import { FIT_SLACK } from '../geometry/tolerances.js';
import { BLOCK_MASK, BLOCK_SHIFT, type Grid, MIXED } from '../mask/grid.js';
import { checkMask, type Mask } from '../mask/mask.js';
import { OUTSIDE, type Surface } from '../palette/surface.js';
import { type Blocking, settlePoint } from './point.js';

export const NONE = -1;

const shared: Collider = /* @__PURE__ */ new Collider();

/** Whether the body overlaps no pixel that blocks its channel. Touching is not overlapping. */
export function fits(mask: Mask, body: Body): boolean {
  checkMask(mask);
  shared.set(body, mask.scale);
  return colliderFits({ grid: mask.grid, blockers: mask.palette.blockers(body.channel ?? 'ground') }, shared);
}

/** The surfaces under a body, in the palette's order, whether or not they block it. */
export function touching<Name extends string>(mask: Mask<Name>, body: Body): Surface<Name | 'outside'>[] {
  checkMask(mask);
  if (shared.set(body, mask.scale).isPoint) return [mask.pickColor(body.x, body.y)];
  const unseen = unseenUnder(mask.grid, new Uint8Array(mask.lookup.length).fill(1), shared);
  return mask.surfaces.filter((surface) => mask.lookup.some((at, index) => at === surface && !unseen[index]));
}

export function colliderFits(walls: Blocking, collider: Collider): boolean {
  if (collider.isPoint) return settlePoint(walls, { x: collider.x, y: collider.y });
  return surfaceUnder(walls.grid, walls.blockers, collider) === NONE;
}

/** A copy of `wanted` without the surfaces that the collider overlaps. */
export function unseenUnder(grid: Grid, wanted: Uint8Array, collider: Collider): Uint8Array {
  const unseen = wanted.slice();
  for (let found = surfaceUnder(grid, unseen, collider); found !== NONE; found = surfaceUnder(grid, unseen, collider)) {
    unseen[found] = 0;
  }
  return unseen;
}

/** Any `wanted` surface that the collider overlaps, or `NONE`. */
export function surfaceUnder(grid: Grid, wanted: Uint8Array, collider: Collider): number {
  const { x, y } = collider;
  const halfWidth = collider.halfWidth - FIT_SLACK;
  const halfHeight = collider.halfHeight - FIT_SLACK;
  const { width, height } = grid;
  if (x - halfWidth < 0 || y - halfHeight < 0 || x + halfWidth > width || y + halfHeight > height) {
    if (wanted[OUTSIDE]) return OUTSIDE;
    if (x + halfWidth < 0 || y + halfHeight < 0 || x - halfWidth > width || y - halfHeight > height) return NONE;
  }
  const left = Math.max(0, Math.floor(x - halfWidth)) | 0;
  const right = Math.min(width, Math.ceil(x + halfWidth)) | 0;
  const bottom = Math.min(height, Math.ceil(y + halfHeight)) | 0;
  const depth = FIT_SLACK - collider.slack;
  for (let y0 = Math.max(0, Math.floor(y - halfHeight)) | 0; y0 < bottom; y0 = (y0 | BLOCK_MASK) + 1) {
    const y1 = Math.min(bottom, (y0 | BLOCK_MASK) + 1);
    for (let x0 = left; x0 < right; x0 = (x0 | BLOCK_MASK) + 1) {
      const uniform = grid.uniformAt(x0 >> BLOCK_SHIFT, y0 >> BLOCK_SHIFT);
      if (uniform !== MIXED && !wanted[uniform]) continue;
      const x1 = Math.min(right, (x0 | BLOCK_MASK) + 1);
      for (let row = y0; row < y1; row++) {
        // The pixel row is narrowed by the slack that the collider still has.
        const low = row - y + depth;
        const high = row + 1 - y - depth;
        const toRight = collider.extentBetween(low, high);
        const toLeft = collider.unitY === 0 ? toRight : collider.extentBetween(-high, -low);
        const to = Math.min(x1, Math.ceil(x + toRight - depth)) | 0;
        for (let column = Math.max(x0, Math.floor(x - toLeft + depth)) | 0; column < to; column++) {
          const surface = grid.inside(column, row);
          if (wanted[surface]) return surface;
        }
      }
    }
  }
  return NONE;
}
