import type { OverlaidMap } from '../../../canvas/overlay.js';
import { colorAt } from '../../../classify/raster.js';
import type { Pixels, Point } from '../../../core/shapes.js';
import { loadPixels } from '../../../load/image.js';
import { loadWorld } from '../../../load/load-world.js';
import { formatColor } from '../../../palette/color.js';
import type { ActorBody, WorldDefinition } from '../../../world/level/definition.js';
import type { Place } from '../../../world/regions/region.js';
import type { World } from '../../../world/world.js';
import type { WorldMap } from '../../../world/world-map.js';
import type { Playable } from '../update.js';

/** One save of the level, loaded. */
export interface Session {
  world: World;
  /** By map. */
  art: Map<string, ImageBitmap>;
  wrongPaint: Map<string, Pixels>;
  /** The maps with wrong paint, less the regions on it, whose names would pass it off as what it is read as. */
  overlaid: Map<string, OverlaidMap>;
  level: Playable;
  bodies: Map<string, ActorBody>;
  /** The names that its regions' `when` use. */
  conditions: string[];
  /** What the browser could not show. */
  errors: string[];
}

export async function loadSession(level: Playable, isOpen: (condition: string) => boolean): Promise<Session> {
  const { world: definition } = level;
  const regions = Object.values(definition.maps).flatMap((map) => Object.values(map.regions ?? {}));
  const conditions = [...new Set(regions.flatMap(({ when }) => when ?? []))];
  const world = await loadWorld(definition, {
    conditions: Object.fromEntries(conditions.map((name) => [name, () => isOpen(name)])),
  });
  const errors: string[] = [];
  const art: Session['art'] = new Map();
  for (const { name, image } of Object.values(world.maps)) {
    try {
      if (image) art.set(name, await createImageBitmap(await (await fetch(image)).blob()));
    } catch {
      errors.push(`The browser cannot show the art of ${name}. Save it again.`);
    }
  }
  const wrongPaint: Session['wrongPaint'] = new Map();
  const overlaid: Session['overlaid'] = new Map();
  for (const [name, url] of level.wrongPaint) {
    wrongPaint.set(name, await loadPixels(url));
    const map = world.maps[name];
    const regions = Object.entries(map.regions).filter(([, at]) => !wrongPaintAt(wrongPaint, map, at));
    overlaid.set(name, { name, mask: map.mask, regions: Object.fromEntries(regions) });
  }
  return { world, art, wrongPaint, overlaid, level, bodies: bodiesOf(definition), conditions, errors };
}

/** The colour that is painted at a place, if the palette lacks it. */
export function wrongPaintAt(
  wrongPaint: Session['wrongPaint'],
  { name, mask }: WorldMap,
  { x, y }: Point,
): string | undefined {
  const pixels = wrongPaint.get(name);
  if (!pixels || !(x >= 0 && y >= 0 && x < mask.width && y < mask.height)) return undefined;
  const color = colorAt(pixels, Math.floor(x / mask.scale), Math.floor(y / mask.scale));
  return color ? formatColor(color) : undefined;
}

export function entranceOf({ level }: Session, name: string): Place {
  return level.entrances.find(({ map }) => map === name) as Place;
}

/** The world's own bodies, then a few to try that it lacks. */
function bodiesOf(definition: WorldDefinition<string>): Session['bodies'] {
  const bodies = new Map<string, ActorBody>(Object.entries(definition.bodies ?? {}));
  const shapes = [...bodies.values()];
  const [first = { radius: 8 }] = shapes;
  if (bodies.size === 0) bodies.set('hero', first);
  if (!bodies.has('flyer') && !shapes.some(({ channel }) => channel === 'air')) {
    bodies.set('flyer', { ...first, channel: 'air', platformer: undefined });
  }
  if (!bodies.has('point')) bodies.set('point', {});
  return bodies;
}
