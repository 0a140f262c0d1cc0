import { UNSET } from '../core/unset.js';
import type { Segment } from '../geometry/segments.js';
import type { Sweep } from '../geometry/sweep.js';
import type { Mask } from '../mask/mask.js';
import type { Surface } from '../palette/surface.js';
import type { Walls } from './walls.js';

const HAIR = 1e-6;

/** What stopped or turned a move. */
export interface Contact<Name extends string = string> {
  surface: Surface<Name | 'outside'>;
  /** A unit vector that points out of the wall as it was drawn, and against the move. */
  normalX: number;
  normalY: number;
  /** Where the body touches it. */
  x: number;
  y: number;
  /** How much of the move was made before it, from 0 to 1. */
  fraction: number;
}

/** @internal The contact for a sweep's hit, with its `fraction` yet to be set. */
export function contactAt<Name extends string>(
  { lookup, scale }: Mask<Name>,
  { grid, blockers, platforms }: Walls,
  { normalX, normalY, along }: Sweep,
  hit: Segment,
): Contact<Name> {
  // Stairs lie less than a pixel behind their chord, along the axis that it faces more. Failing that, the wall is next to it.
  const inside = along * (1 - 2 * HAIR) + HAIR * hit.length;
  const isSteep = +(Math.abs(hit.normalX) > Math.abs(hit.normalY));
  const stepX = 1 - 2 * +(hit.normalX > 0);
  const stepY = 1 - 2 * +(hit.normalY > 0);
  const depth = hit.owner === null ? 1 - HAIR : HAIR;
  const column = Math.floor(hit.startX - hit.normalY * inside + depth * (stepX & -isSteep)) | 0;
  const row = Math.floor(hit.startY + hit.normalX * inside + depth * (stepY & (isSteep - 1))) | 0;
  let surface = grid.at(column, row);
  for (let side = 1; !blockers[surface] && side < 4 && hit.owner === null && !platforms?.blockers[surface]; side++) {
    surface = grid.at(column + (side & 1) * stepX, row + (side >> 1) * stepY);
  }
  return {
    surface: lookup[surface],
    normalX: normalX + 0,
    normalY: normalY + 0,
    x: (hit.startX - hit.normalY * along + normalX * hit.radius) * scale,
    y: (hit.startY + hit.normalX * along + normalY * hit.radius) * scale,
    fraction: UNSET,
  };
}
