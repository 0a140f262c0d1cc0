import type { Contact } from '../../collision/contact.js';
import type { MoveOptions } from '../../collision/move.js';
import { NOWHERE } from '../sensing/presence.js';
import { clearanceAround } from '../sensing/senses.js';
import type { ActorState } from './actor-state.js';

/** Makes the common move: a short one, with nothing to feel nearby. Returns undefined, having done nothing, for any other. */
export function moveCalmly(
  actor: ActorState,
  dx: number,
  dy: number,
  options?: MoveOptions,
): Contact | null | undefined {
  const { x, y } = actor;
  const calm = calmAround(actor);
  if (!(Math.abs(dx) < calm && Math.abs(dy) < calm)) return undefined;

  const { passage } = actor.world;
  const contact = passage.travel(actor.liveMap.crowd, actor, dx, dy, options);
  // Getting out of a wall or round a corner may lead further than was asked.
  const isNear = Math.abs(actor.x - x) < calm && Math.abs(actor.y - y) < calm;
  if (contact !== null && !(isNear && staysWithin(passage.turns, x, y, calm))) {
    actor.x = x;
    actor.y = y;
    return undefined;
  }
  actor.refile();
  return contact;
}

/** How far along each axis an actor can surely go with nothing to feel or to tell. */
export function calmAround(actor: ActorState): number {
  const hasRegions = actor.inside !== NOWHERE || actor.announced !== NOWHERE || actor.heard !== undefined;
  return hasRegions ? 0 : clearanceAround(actor, actor) - actor.senseRadius;
}

/** Whether a way of x, y pairs keeps within a distance of a place, along each axis. */
export function staysWithin(way: readonly number[], x: number, y: number, distance: number): boolean {
  let isNear = true;
  for (let i = 0; i < way.length; i++) isNear &&= Math.abs(way[i] - (i & 1 ? y : x)) < distance;
  return isNear;
}
