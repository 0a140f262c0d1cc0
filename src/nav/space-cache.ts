import { invalidArgument } from '../core/errors.js';
import { type BodyShape, type Bounds, turningRadius } from '../core/shapes.js';
import type { Layer } from '../mask/grid.js';
import { type Areas, type MaskWithAreas, teleportAreas } from './areas.js';
import { type Profile, type Space, SpaceBuilder } from './space.js';

/** What a mask's spaces may take together. The one longest unused makes way. */
const BYTES_PER_PIXEL = 96;
const LEAST_BUDGET = 32 << 20;
const MOST_BUDGET = 384 << 20;
/** What a space costs beside its arrays. */
const OVERHEAD = 128 << 10;

interface Entry {
  builder: SpaceBuilder;
  /** The `avoid` list and the key of the areas. */
  key: string;
}

class SpaceCache implements Layer {
  /** The most recently used comes first. */
  constructor(readonly entries: Entry[] = []) {}

  invalidate(changed: Bounds): void {
    for (const { builder } of this.entries) builder.invalidate(changed);
  }

  fork(): SpaceCache {
    return new SpaceCache(this.entries.map(({ builder, key }) => ({ builder: builder.fork(), key })));
  }
}

const createCache = (): SpaceCache => new SpaceCache();

export function areasOf(mask: MaskWithAreas, channel = 'ground'): Areas {
  return mask.areasOf?.(channel) ?? teleportAreas(mask, channel);
}

export function countSpaces(mask: MaskWithAreas): number {
  return mask.grid.layer(SpaceCache, createCache).entries.length;
}

/** The up-to-date configuration space of a shape on a mask. */
export function spaceOf(
  mask: MaskWithAreas,
  body: BodyShape,
  use: Profile['use'],
  avoid: readonly string[] | undefined,
  areas: Areas,
): Space {
  if (avoid !== undefined && !Array.isArray(avoid)) throw invalidArgument('avoid', avoid, 'an array of surface names');
  const channel = body.channel ?? 'ground';
  const radius = turningRadius(body);
  const width = radius === undefined ? body.width : undefined;
  const height = radius === undefined ? body.height : undefined;
  const key = avoid ? `[${avoid.map((name) => mask.palette.indexOf(name)).sort()}]${areas.key}` : areas.key;

  const { entries } = mask.grid.layer(SpaceCache, createCache);
  let index = 0;
  for (; index < entries.length; index++) {
    const { profile } = entries[index].builder;
    const { shape } = profile;
    const isSameShape = shape.radius === radius && shape.width === width && shape.height === height;
    if (isSameShape && profile.channel === channel && profile.use === use && entries[index].key === key) break;
  }
  if (index === entries.length) {
    const pixels = mask.grid.width * mask.grid.height;
    trim(entries, Math.max(LEAST_BUDGET, Math.min(MOST_BUDGET, BYTES_PER_PIXEL * pixels)));
    const profile = { shape: { radius, width, height }, channel, avoid: avoid?.slice(), use };
    entries.unshift({ builder: new SpaceBuilder(mask, profile), key });
  } else if (index > 0) entries.unshift(...entries.splice(index, 1));
  return entries[0].builder.spaceOf(mask, areas);
}

/** The last one used stays whatever its size, since one query may need two. */
function trim(entries: Entry[], budget: number): void {
  let bytes = 0;
  const firstOver = entries.findIndex(({ builder }) => {
    bytes += OVERHEAD + builder.bytes;
    return bytes > budget;
  });
  if (firstOver >= 0) entries.length = Math.max(1, firstOver);
}
