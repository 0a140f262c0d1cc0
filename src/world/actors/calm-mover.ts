import type { Contact } from '../../collision/contact.js';
import type { MoveOptions } from '../../collision/move.js';
import { CELL_SIZE, type Clearance } from '../../mask/clearance.js';
import type { Member } from '../crowd/crowd.js';
import { Passage } from '../crowd/passage.js';
import type { Feeler } from '../sensing/body-sense.js';
import { NOWHERE } from '../sensing/presence.js';
import { clearanceOf, type Senses } from '../sensing/senses.js';

type Mover = Feeler & Member & { x: number; y: number };

/** Makes the common move: a short one, with nothing to feel nearby. A world's actors share one, so it stays in the cache. */
export class CalmMover extends Passage {
  /** How far the nearest pixel is that the last actor would feel. */
  private clearance: Clearance | null = null;
  private senses: Senses | null = null;

  /** Returns undefined, having done nothing, if the move is not calm. */
  move(actor: Mover, dx: number, dy: number, options: MoveOptions | undefined): Contact | null | undefined {
    const { x, y } = actor;
    const clear = this.clearanceFor(actor);
    if (!(Math.abs(dx) < clear && Math.abs(dy) < clear)) return undefined;

    const contact = this.travel(actor.liveMap.crowd, actor, dx, dy, options);
    // Getting out of a wall or round a corner may lead further than was asked.
    const isNear = Math.abs(actor.x - x) < clear && Math.abs(actor.y - y) < clear;
    if (contact !== null && !(isNear && staysNear(this.turns, x, y, clear))) {
      actor.x = x;
      actor.y = y;
      return undefined;
    }
    if (actor.grid !== null) actor.grid.update(actor.slot, actor);
    return contact;
  }

  /** Whether there is nothing for the actor to feel along a way of x, y pairs. */
  isCalm(actor: Mover, way: readonly number[]): boolean {
    return staysNear(way, actor.x, actor.y, this.clearanceFor(actor));
  }

  /** How far along each axis the actor can surely go and feel nothing new. */
  private clearanceFor(actor: Mover): number {
    const { senses } = actor;
    const { grid, scale } = actor.liveMap.crowd.mask;
    const column = actor.x / scale;
    const row = actor.y / scale;
    if (actor.inside !== NOWHERE || actor.announced !== NOWHERE || actor.heard !== undefined) return 0;
    if (!(column >= 0 && row >= 0 && column < grid.width && row < grid.height)) return 0;
    if (this.clearance?.grid !== grid || this.senses !== senses) {
      this.senses = senses;
      this.clearance = clearanceOf(grid, senses);
    }
    return (this.clearance.guessRingsAt(column | 0, row | 0) - 1) * CELL_SIZE * scale - actor.reach;
  }
}

function staysNear(way: readonly number[], x: number, y: number, clear: number): boolean {
  let isNear = true;
  for (let i = 0; i < way.length; i++) isNear &&= Math.abs(way[i] - (i & 1 ? y : x)) < clear;
  return isNear;
}
