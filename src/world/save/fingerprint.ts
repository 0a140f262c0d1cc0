import { remember } from '../../core/collections.js';
import { hashText, mix } from '../../mask/codec/format.js';
import { MIXED } from '../../mask/grid.js';
import type { Mask } from '../../mask/mask.js';
import type { MapBlueprint } from '../level/blueprint.js';

/**
 * A hash of each part of an unpainted map. Stored snapshots hold it, so it must come out the same in every release.
 * The order of a palette or of a world file's keys makes no difference to it.
 */
export type Fingerprint = Record<'mask' | 'palette' | 'regions' | 'spawns', number>;

const cache = new WeakMap<MapBlueprint, Fingerprint>();

export function fingerprintOf(map: MapBlueprint): Readonly<Fingerprint> {
  const { mask, layout, spawns } = map;
  return remember(cache, map, () => ({
    mask: mixPixels(hashSet([[mask.width, mask.height, mask.scale]]), mask),
    palette: hashSet(
      mask.surfaces.map((at) => [at.name, at.kind, at.blocks.toSorted(), at.affects.toSorted(), at.speed, at.repeat]),
    ),
    regions: hashSet(
      [...new Set(layout.entries.values())].map(({ name, at, rect, to, when, repeat, open }) => {
        const bounds = [rect?.left, rect?.top, rect?.width, rect?.height];
        return [name, at, ...bounds, to?.map, to?.spawn, when, repeat, open === true];
      }),
    ),
    spawns: hashSet(Object.values(spawns).map(({ spawn, x, y }) => [spawn, x, y])),
  }));
}

/** @internal Surfaces count by name, and pixels in squares of 16 with the map's edge repeated. */
export function mixPixels(seed: number, { grid, surfaces }: Mask): number {
  const codes = surfaces.map(({ name }) => hashText(name));
  let hash = seed;
  for (let row = 0; row < grid.rows; row++) {
    for (let column = 0; column < grid.columns; column++) {
      const uniform = grid.uniformAt(column, row);
      if (uniform !== MIXED) hash = mix(hash, codes[uniform]);
      else for (const surface of grid.readBlock(column, row)) hash = mix(hash, codes[surface]);
    }
  }
  return hash;
}

function hashSet(items: readonly unknown[]): number {
  return hashText(JSON.stringify(items.map((item) => JSON.stringify(item)).sort()));
}
