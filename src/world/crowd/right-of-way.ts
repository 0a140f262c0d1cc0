import { distanceBetween } from '../../core/shapes.js';
import { UNSET } from '../../core/unset.js';
import type { Collider } from '../../geometry/collider.js';
import type { Steering, Walker } from '../routes/walk-state.js';
import type { Plane } from './planes.js';
import { lengthOf } from './shapes.js';

/** The room that a walker leaves beside one with right of way, as a fraction of its half size. */
const MARGIN = 0.375;
/** In a one-way stream it leaves this fraction more in front of that one, and as much less behind. */
const FORESIGHT = 0.8;
/** And it gives room from a place ahead of that one, by this fraction of their distance, which clears its way. */
const CLEARING = 0.65;
/** Headings whose cosine is less than this are opposed. */
const OPPOSED = -0.3;
/** Walkers go one way if it is more than this. In a jam it must be more still, since at a bend those who meet are square on. */
const ALIGNED = 0.3;
const JAM_ALIGNED = 0.6;
/** Opposed walkers whose waypoints are within this many half sizes are making for one door from its two sides. */
const ONE_DOOR = 8;
/** How long a walker keeps right after meeting someone, in seconds, and how much less for each who passes the word on. */
const CAUTION = 1;
const CAUTION_LOSS = 0.15;
/** How much of another's lead a walker adds to its precedence on falling in behind. */
const LEAD_WEIGHT = 0.1;
/** A queue is jammed when its head has been held up for longer than this, in seconds, and a walker in it stuck after this. */
const JAM = 0.6;
export const STUCK = 2;
/** What right of way loses on being handed down, in margins. Among the stuck it is little, so that one walker's prevails. */
const HANDICAP = 2;
const STUCK_HANDICAP = 0.05;

export function areOpposed(a: Steering, b: Steering): boolean {
  return a.headingX * b.headingX + a.headingY * b.headingY < OPPOSED;
}

/** Settles which of its neighbours a walker gives room to in one step, and what precedence they leave it with. */
export class RightOfWay {
  /** The length of route that is left. */
  left: number = UNSET;
  /** It gives room to nobody further off. */
  range: number = UNSET;
  /** It is pressing on somebody with right of way in a jam. */
  isCramping = false;
  private size: number = UNSET;
  /** The least precedence that has been handed down to it, and that of those it gives room to. */
  private handed: number = UNSET;
  private foremost: number = UNSET;

  begin({ id }: Walker, steering: Steering, { halfWidth, halfHeight }: Collider): void {
    this.size = Math.min(halfWidth, halfHeight);
    this.range = MARGIN * (1 + FORESIGHT) * this.size;
    this.handed = this.foremost = Infinity;
    this.isCramping = false;
    steering.jam = steering.held > JAM ? id : undefined;
  }

  /** Makes a neighbour's plane give room, if the neighbour has right of way. */
  settle(actor: Walker, steering: Steering, other: Walker, rival: Steering, plane: Plane): void {
    const isOpposed = areOpposed(steering, rival);
    const isOncoming = isOpposed && !haveOneGoal(actor, other) && waypointGap(actor, other) > ONE_DOOR * this.size;
    steering.caution = isOncoming ? CAUTION : Math.max(steering.caution, rival.caution - CAUTION_LOSS);
    if (!this.yieldsTo(actor, steering, other, rival) || other.walk?.target === actor) return;
    const { normalX, normalY, gap } = plane;
    const margin = MARGIN * this.size;
    const towards = rival.headingX * normalX + rival.headingY * normalY;
    const isJammed = rival.jam !== undefined;
    const isFlowing = !(isJammed || isOpposed || rival.isDriven || steering.caution > 0);
    plane.least += isFlowing ? margin * (1 + FORESIGHT * towards) : margin;
    // Not along the normal, since a box that is pressed flat against a wall can only give way sideways.
    const ahead = isFlowing ? CLEARING * lengthOf(actor.x - other.x, actor.y - other.y) : 0;
    const awayX = actor.x - other.x - ahead * rival.headingX;
    const awayY = actor.y - other.y - ahead * rival.headingY;
    const apart = lengthOf(awayX, awayY);
    if (apart > 0) {
      plane.awayX = awayX / apart;
      plane.awayY = awayY / apart;
    }
    // Backing away for another, it must get those behind it to back away too.
    const isStuck = steering.held > STUCK;
    if ((isJammed || (towards > 0 && isOpposed)) && (plane.least > 0 || isStuck)) {
      this.handed = Math.min(this.handed, rival.precedence + (isStuck ? STUCK_HANDICAP : HANDICAP) * margin);
    }
    const outward = steering.headingX * normalX + steering.headingY * normalY;
    if (isJammed && gap < margin / 2 && outward < -OPPOSED) this.isCramping = true;
    if (rival.precedence < this.foremost) {
      this.foremost = rival.precedence;
      steering.jam = rival.jam;
    }
  }

  end(steering: Steering): void {
    const own = this.left + steering.deference;
    steering.isDriven = this.handed < own;
    steering.precedence = Math.min(own, this.handed);
  }

  /** Lengths left to different goals say nothing of who is first at a door, so there a walker falls in behind the one in front. */
  private yieldsTo(actor: Walker, steering: Steering, other: Walker, rival: Steering): boolean {
    const cosine = steering.headingX * rival.headingX + steering.headingY * rival.headingY;
    const isPressed = steering.isDriven || rival.isDriven || rival.jam !== undefined;
    let lead = steering.precedence - rival.precedence;
    if (cosine > (isPressed ? JAM_ALIGNED : ALIGNED) && !haveOneGoal(actor, other)) {
      lead =
        (other.x - actor.x) * (steering.headingX + rival.headingX) +
        (other.y - actor.y) * (steering.headingY + rival.headingY);
      if (lead > 0)
        steering.deference = Math.max(steering.deference, rival.precedence + LEAD_WEIGHT * lead - this.left);
    }
    return (lead || actor.rank - other.rank) > 0;
  }
}

function haveOneGoal({ walk: a }: Walker, { walk: b }: Walker): boolean {
  if (a?.state.chase) return a.state.chase.target === b?.state.chase?.target;
  return a?.state.goal.x === b?.state.goal.x && a?.state.goal.y === b?.state.goal.y;
}

function waypointGap(a: Walker, b: Walker): number {
  return distanceBetween(a.walk?.state.points.at(-1) ?? a, b.walk?.state.points.at(-1) ?? b);
}
