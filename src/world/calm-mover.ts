import type { Contact } from '../collision/contact.js';
import type { MoveOptions } from '../collision/move.js';
import { CELL_SIZE, type Clearance } from '../mask/clearance.js';
import type { Feeler } from './body-sense.js';
import type { Member } from './crowd/crowd.js';
import { Passage } from './crowd/passage.js';
import { NOWHERE } from './presence.js';
import { clearanceOf, type Senses } from './senses.js';

/** Makes the common move: a short one, with nothing to feel nearby. A world's actors share one, so it stays in the cache. */
export class CalmMover extends Passage {
  /** How far the nearest pixel is that the last actor would feel. */
  private clearance: Clearance | null = null;
  private senses: Senses | null = null;

  /** Returns undefined, having done nothing, if the move is not calm. */
  move(
    actor: Feeler & Member & { x: number; y: number },
    dx: number,
    dy: number,
    options: MoveOptions | undefined,
  ): Contact | null | undefined {
    const { x, y, senses } = actor;
    const { crowd } = actor.liveMap;
    const { grid, scale } = crowd.mask;
    const column = scale === 1 ? x : x / scale;
    const row = scale === 1 ? y : y / scale;
    if (actor.inside !== NOWHERE || actor.announced !== NOWHERE || actor.heard !== undefined) return undefined;
    if (!(column >= 0 && row >= 0 && column < grid.width && row < grid.height)) return undefined;
    if (this.clearance?.grid !== grid || this.senses !== senses) {
      this.senses = senses;
      this.clearance = clearanceOf(grid, senses);
    }
    const clear = (this.clearance.guessRingsAt(column | 0, row | 0) - 1) * CELL_SIZE * scale - actor.reach;
    if (!(Math.abs(dx) < clear && Math.abs(dy) < clear)) return undefined;

    const contact = this.travel(crowd, actor, dx, dy, options);
    if (contact !== null && !this.hasStayedNear(actor, x, y, clear)) {
      actor.x = x;
      actor.y = y;
      return undefined;
    }
    if (actor.grid !== null) actor.grid.update(actor.slot, actor);
    return contact;
  }

  /** Getting out of a wall or round a corner may lead further than was asked. */
  private hasStayedNear(actor: Member, x: number, y: number, clear: number): boolean {
    const { turns } = this;
    let isNear = Math.abs(actor.x - x) < clear && Math.abs(actor.y - y) < clear;
    for (let i = 0; i < turns.length; i++) isNear &&= Math.abs(turns[i] - (i & 1 ? y : x)) < clear;
    return isNear;
  }
}
