import { SIDE_VIEW } from '../../validate/bare-mask.js';
import type { ActorBody, WorldDefinition } from '../../world/level/definition.js';
import type { Addition } from '../json-text.js';

export const SIDE_VIEW_ADVICE: readonly string[] = [
  'For platforms to jump up through, and for ladders, paint each in a colour of its own and name it in the palette:',
  '  "planks": { "color": "#0000ff", "kind": "platform" }, "ladder": { "color": "#00ffff", "kind": "ladder" }',
];

/** Makes the hero of an existing world a platformer. A world with no bodies gets `fresh`. */
export function toSideView(
  world: WorldDefinition<string>,
  heroName: string | undefined,
  fresh: ActorBody,
): { hero: ActorBody; addition: Addition } {
  if (world.bodies && heroName !== undefined) {
    const hero = { ...world.bodies[heroName], ...SIDE_VIEW };
    return { hero, addition: { path: ['bodies', heroName], properties: { ...SIDE_VIEW } } };
  }
  const bodies = { hero: fresh };
  const addition = world.bodies ? { path: ['bodies'], properties: bodies } : { path: [], properties: { bodies } };
  return { hero: fresh, addition };
}
