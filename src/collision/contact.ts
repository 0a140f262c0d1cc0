import { UNSET } from '../core/unset.js';
import type { Segment } from '../geometry/segments.js';
import type { Sweep } from '../geometry/sweep.js';
import type { Mask } from '../mask/mask.js';
import type { Surface } from '../palette/surface.js';
import type { Walls } from './walls.js';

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
  // Just behind a pixel edge is its wall pixel; just behind a chord may be a notch, which has the wall next to it.
  const inside = along < 0.001 ? 0.001 : along > hit.length - 0.001 ? hit.length - 0.001 : along;
  const column = Math.floor(hit.startX - hit.normalY * inside - hit.normalX * 0.001);
  const row = Math.floor(hit.startY + hit.normalX * inside - hit.normalY * 0.001);
  let surface = grid.at(column, row);
  for (let side = 1; side < 4 && hit.owner === null && !blockers[surface] && !platforms?.blockers[surface]; side++) {
    surface = grid.at(column - (side & 1) * Math.sign(hit.normalX), row - (side >> 1) * Math.sign(hit.normalY));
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
