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
  mask: Mask<Name>,
  walls: Walls,
  sweep: Sweep,
  owner: object | null,
): Contact<Name> {
  const { x, y, tag } = sweep;
  // Most walls are tagged with their surface. Another body's is the ground's.
  const surface = tag >= 0 ? tag : owner === null ? nearestWall(walls, sweep) : walls.grid.under(sweep);
  return {
    surface: mask.lookup[surface],
    normalX: sweep.normalX + 0,
    normalY: sweep.normalY + 0,
    x: x * mask.scale,
    y: y * mask.scale,
    fraction: Number.NaN,
  };
}

/** The surface of the wall or platform pixel that is nearest to just behind a hit. */
function nearestWall({ grid, blockers, platforms }: Walls, { x, y, faceX, faceY }: Sweep): number {
  const [behindX, behindY] = [x - faceX / 2, y - faceY / 2];
  let nearest = grid.at(Math.floor(behindX), Math.floor(behindY));
  for (let i = 0, least = Infinity; i < 9; i++) {
    const [column, row] = [Math.floor(behindX) + (i % 3) - 1, Math.floor(behindY + Math.floor(i / 3)) - 1];
    const surface = grid.at(column, row);
    const distance = Math.abs(column + 0.5 - behindX) + Math.abs(row + 0.5 - behindY);
    if (distance < least && (blockers[surface] || platforms?.blockers[surface])) [nearest, least] = [surface, distance];
  }
  return nearest;
}
