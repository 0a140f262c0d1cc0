import { invalidArgument } from '../core/errors.js';
import { type BodyShape, type Bounds, turningRadius } from '../core/shapes.js';
import type { Layer } from '../mask/grid.js';
import type { Mask } from '../mask/mask.js';
import type { Closed } from './fences.js';
import { type Chart, Navigator } from './navigator.js';

/** How many kinds of body a mask keeps a mesh for. The one longest unused makes way. */
export const MAX_PROFILES = 16;

export interface PlanOptions {
  avoid?: readonly string[];
  closed?: Closed;
  /** For asking only what is connected: slow and fast ground is then not traced. */
  ignoresSpeed?: boolean;
}

interface Entry {
  navigator: Navigator;
  /** The `avoid` list and the key of `closed`. */
  key: string;
}

class Navigators implements Layer {
  /** The most recently used comes first. */
  constructor(readonly entries: Entry[] = []) {}

  invalidate(changed: Bounds): void {
    for (const { navigator } of this.entries) navigator.invalidate(changed);
  }

  fork(): Navigators {
    return new Navigators(this.entries.map(({ navigator, key }) => ({ navigator: navigator.fork(), key })));
  }
}

const createNavigators = (): Navigators => new Navigators();

/** The up-to-date chart of a mask for a shape. */
export function chartOf(mask: Mask, body: BodyShape, { avoid, closed, ignoresSpeed }: PlanOptions): Chart {
  if (avoid !== undefined && !Array.isArray(avoid)) throw invalidArgument('avoid', avoid, 'an array of surface names');
  const channel = body.channel ?? 'ground';
  const radius = turningRadius(body);
  const width = radius === undefined ? body.width : undefined;
  const height = radius === undefined ? body.height : undefined;
  const avoidKey = avoid ? `[${avoid.map((name) => mask.palette.indexOf(name)).sort()}]` : '';
  const key = closed ? `${avoidKey}:${closed.key}` : avoidKey;

  const { entries } = mask.grid.layer(Navigators, createNavigators);
  let index = 0;
  for (; index < entries.length; index++) {
    const { profile } = entries[index].navigator;
    const { shape } = profile;
    const isSameShape = shape.radius === radius && shape.width === width && shape.height === height;
    if (
      isSameShape &&
      profile.channel === channel &&
      profile.ignoresSpeed === ignoresSpeed &&
      entries[index].key === key
    )
      break;
  }
  if (index === entries.length) {
    const navigator = new Navigator(mask, {
      shape: { radius, width, height },
      channel,
      avoid: avoid?.slice(),
      ignoresSpeed,
    });
    entries.unshift({ navigator, key });
    entries.length = Math.min(entries.length, MAX_PROFILES);
  } else if (index > 0) entries.unshift(...entries.splice(index, 1));
  return entries[0].navigator.chartOf(mask, closed);
}
