import { nearestFit } from '../../../collision/nearest-fit.js';
import type { BodyShape } from '../../../core/shapes.js';
import { loadWorld } from '../../../load/load-world.js';
import type { Actor } from '../../../world/actor.js';
import type { WorldDefinition } from '../../../world/definition.js';
import type { Place } from '../../../world/region.js';
import type { World } from '../../../world/world.js';

/** One save of the level, loaded. */
export interface Session {
  world: World;
  art: Map<string, ImageBitmap>;
  bodies: Map<string, BodyShape>;
  /** The names that its regions' `when` use. */
  conditions: string[];
}

export async function loadSession(
  definition: WorldDefinition<string>,
  isOpen: (condition: string) => boolean,
): Promise<Session> {
  const regions = Object.values(definition.maps).flatMap((map) => Object.values(map.regions ?? {}));
  const conditions = [...new Set(regions.flatMap(({ when }) => when ?? []))];
  const world = await loadWorld(definition, {
    conditions: Object.fromEntries(conditions.map((name) => [name, () => isOpen(name)])),
  });
  const art: Session['art'] = new Map();
  for (const { name, image } of Object.values(world.maps)) {
    if (!image) continue;
    const blob = await (await fetch(image)).blob();
    const bitmap = await createImageBitmap(blob).catch((cause) => {
      throw new Error(`The browser cannot show the art of ${name}. Save it again.`, { cause });
    });
    art.set(name, bitmap);
  }
  return { world, art, bodies: bodiesOf(definition), conditions };
}

/** The world's own bodies, then a few to try that it lacks. */
function bodiesOf(definition: WorldDefinition<string>): Session['bodies'] {
  const bodies = new Map<string, BodyShape>(Object.entries(definition.bodies ?? {}));
  const shapes = [...bodies.values()];
  const [first = { radius: 8 }] = shapes;
  if (bodies.size === 0) bodies.set('hero', first);
  if (!bodies.has('flyer') && !shapes.some(({ channel }) => channel === 'air')) {
    bodies.set('flyer', { ...first, channel: 'air' });
  }
  if (!bodies.has('point')) bodies.set('point', {});
  return bodies;
}

/** Adds a body at a place, or at the start if that map is gone, and steps it out of any wall. */
export function spawnNear(world: World, body: BodyShape, place?: Place): Actor {
  const actor = world.spawn(body, { at: place && place.map in world.maps ? place : undefined });
  placeNear(world, actor, actor);
  return actor;
}

export function placeNear(world: World, actor: Actor, { map, x, y }: Place): void {
  const { radius, width, height, channel } = actor;
  const room = nearestFit(world.maps[map].mask, { x, y, radius, width, height, channel });
  actor.place({ map, x, y, ...room });
}
