import { Walls } from '../collision/walls.js';
import type { Mask } from '../mask/mask.js';

/** By a channel's blockers, its ladders, or null if it has none. One array for each, since layers are kept by it. */
const known: WeakMap<Uint8Array, Uint8Array | null> = new WeakMap();

/** The ladders that a channel can climb, as walls whose tops it can stand on. */
export function laddersOf({ grid, palette }: Mask, channel: string): Walls | null {
  const key = palette.blockers(channel);
  if (!known.has(key)) {
    const flags = Uint8Array.from(
      palette.surfaces,
      ({ kind, affects }) => +(kind === 'ladder' && affects.includes(channel)),
    );
    known.set(key, flags.includes(1) ? flags : null);
  }
  const ladders = known.get(key);
  return ladders ? grid.layer(ladders, () => new Walls(grid, channel, ladders)) : null;
}
