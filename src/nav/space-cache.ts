import { clamp } from '../core/clamp.js';
import { invalidArgument } from '../core/errors.js';
import type { BodyShape, Bounds } from '../core/shapes.js';
import { isSameShape } from '../geometry/sizes.js';
import type { Layer } from '../mask/grid.js';
import type { Mask } from '../mask/mask.js';
import { defaultsOf } from './areas.js';
import { type Space, SpaceBuilder } from './space.js';

/** What a mask's spaces may take together. The one longest unused makes way. */
const BYTES_PER_PIXEL = 96;
const LEAST_BUDGET = 32 << 20;
const MOST_BUDGET = 384 << 20;
/** What a space costs beside its arrays. */
const OVERHEAD = 128 << 10;

class SpaceCache implements Layer {
  /** The most recently used comes first. */
  constructor(readonly builders: SpaceBuilder[]) {}

  invalidate(changed: Bounds): void {
    for (const builder of this.builders) builder.invalidate(changed);
  }

  fork(): SpaceCache {
    return new SpaceCache(this.builders.map((builder) => builder.fork()));
  }
}

export function buildersOf({ grid }: Mask): SpaceBuilder[] {
  return grid.layer(SpaceCache, () => new SpaceCache([])).builders;
}

/** The up-to-date configuration space on a mask of a shape that `resize` gave. */
export function spaceOf(mask: Mask, shape: BodyShape, avoid: readonly string[] | undefined, isCareful: boolean): Space {
  if (avoid !== undefined && !Array.isArray(avoid)) throw invalidArgument('avoid', avoid, 'an array of surface names');
  const { areas } = defaultsOf(mask, shape.channel);
  const key = avoid ? `[${avoid.map((name) => mask.palette.indexOf(name)).sort()}]${areas.key}` : areas.key;
  const builders = buildersOf(mask);
  const index = builders.findIndex(
    ({ profile }) => profile.key === key && profile.isCareful === isCareful && isSameShape(profile.shape, shape),
  );
  if (index < 0) {
    let spare = clamp(BYTES_PER_PIXEL * mask.grid.width * mask.grid.height, LEAST_BUDGET, MOST_BUDGET);
    const firstOver = builders.findIndex(({ bytes }) => {
      spare -= OVERHEAD + bytes;
      return spare < 0;
    });
    // The last one used stays whatever its size, since one query may need two.
    if (firstOver >= 0) builders.length = Math.max(1, firstOver);
    builders.unshift(new SpaceBuilder({ shape, avoid: avoid?.slice(), isCareful, key }));
  } else if (index > 0) builders.unshift(...builders.splice(index, 1));
  return builders[0].spaceOf(mask, areas);
}
