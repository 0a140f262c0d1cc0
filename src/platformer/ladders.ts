import { Walls } from '../collision/walls.js';
import { remember } from '../core/collections.js';
import type { Mask } from '../mask/mask.js';

/** By a channel's blockers, its ladders, or null if it has none. One array for each, since layers are kept by it. */
const known: WeakMap<Uint8Array, Uint8Array | null> = new WeakMap();

/** The ladders that a channel can climb, as walls whose tops it can stand on. */
export function laddersOf({ grid, palette }: Mask, channel: string): Walls | null {
  const ladders = remember(known, palette.blockers(channel), () => {
    const flags = palette.surfaces.map(({ kind, affects }) => +(kind === 'ladder' && affects.includes(channel)));
    return flags.includes(1) ? Uint8Array.from(flags) : null;
  });
  return ladders ? grid.layer(ladders, () => new Walls(grid, channel, ladders)) : null;
}
