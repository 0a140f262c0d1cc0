import type { Candidates, Source } from '../../collision/candidates.js';
import { type Contact, contactAt } from '../../collision/contact.js';
import type { Motion, Trace } from '../../collision/motion.js';
import { type MoveOptions, travel } from '../../collision/move.js';
import { wallsOf } from '../../collision/walls.js';
import { lengthOf, type Point } from '../../core/shapes.js';
import type { Collider } from '../../geometry/collider.js';
import type { Range } from '../../geometry/select.js';
import type { Sweep } from '../../geometry/sweep.js';
import type { Crowd, Member } from './crowd.js';

/** A hit on a solid actor. */
export interface Meeting {
  other: Member;
  normalX: number;
  normalY: number;
  /** How many numbers were in `turns` by then. */
  turn: number;
}

/** Takes an actor past walls and solid actors, feeling no ground, and keeps the way that it went and whom it met. */
export class Passage implements Trace, Source {
  readonly turns: number[] = [];
  readonly meetings: Meeting[] = [];
  /** Whom the contact is with; null for a wall. */
  first: Member | null = null;
  /** If that is an actor, the first wall after it, and how many numbers were in `turns` by then. */
  wall: { contact: Contact; turn: number } | null = null;
  private member!: Member;
  private crowd!: Crowd;

  travel(crowd: Crowd, member: Member, dx: number, dy: number, options: MoveOptions | undefined): Contact | null {
    return travel(crowd.mask, member, dx, dy, options, this, this.start(crowd, member));
  }

  /** Apart from `travel`, which stays short enough to be inlined, so that its numbers are never boxed. */
  private start(crowd: Crowd, member: Member): Source | null {
    // Setting the length would be slower, and would give up the array's memory each time.
    while (this.turns.length > 0) this.turns.pop();
    while (this.meetings.length > 0) this.meetings.pop();
    this.first = null;
    this.member = member;
    if (member.grid !== crowd.solids) return null;
    this.crowd = crowd;
    return this;
  }

  gather(candidates: Candidates, collider: Collider, range: Range): void {
    this.crowd.gatherSolids(this.member, candidates, collider, range);
  }

  meet(owner: object, { normalX, normalY }: Sweep, isFirst: boolean): void {
    const other = owner as Member;
    if (isFirst) {
      this.first = other;
      this.wall = null;
    }
    this.meetings.push({ other, normalX, normalY, turn: this.turns.length });
  }

  meetWall(sweep: Sweep, { dx, dy, remaining }: Motion): void {
    if (this.first === null || this.wall !== null) return;
    const { mask } = this.crowd;
    const contact = contactAt(mask, wallsOf(mask, this.member.body.channel), sweep, null);
    contact.fraction = Math.max(0, 1 - (remaining * mask.scale) / lengthOf({ x: dx, y: dy }));
    this.wall = { contact, turn: this.turns.length };
  }

  admits(place: Point): boolean {
    return this.member.mayStepTo(place);
  }
}
