import { UNSET } from '../../core/unset.js';
import { Collider } from '../../geometry/collider.js';
import { Separation, separate } from '../../geometry/separation.js';
import type { Steering, Walker, WalkState } from '../routes/walk-state.js';
import { blockEachOther } from './crowd.js';
import { Area } from './spatial-grid.js';
import { isStanding } from './standers.js';

/** The room that a walker leaves to those with right of way, as a fraction of its half size. */
export const MARGIN = 0.375;
/** A gap this small is a touch, in map pixels. */
export const TOUCH = 1e-6;
/** Headings whose cosine is less than this are opposed. */
const OPPOSED = -0.3;
/** What right of way loses, in map pixels, on being handed down a queue. */
const HANDICAP = 1;
const PASSES = 3;
/** Of a sixteenth of a circle. */
const [TURN_COSINE, TURN_SINE] = [0.9238795325112867, 0.3826834323650898];

/** The numbers that each neighbour has in `planes`: the normal away from it, the gap, and how far to go along the normal. */
const [NORMAL_X, NORMAL_Y, GAP, LEAST, PLANE] = [0, 1, 2, 3, 4];

/** Chooses a walker's step among its neighbours, each of which lies wholly behind a plane that the step does not cross. */
export class Avoidance {
  /** The step: first the one wanted, and then the one chosen. */
  x: number = UNSET;
  y: number = UNSET;
  /** The longest that it may be. */
  stride: number = UNSET;
  private count = 0;
  private readonly others: Walker[] = [];
  private planes = new Float64Array(16 * PLANE);
  private readonly own = new Collider(0);
  private readonly theirs = new Collider(0);
  private readonly separation = new Separation();
  private readonly area = new Area();

  /** Returns whether anybody made it change the step. */
  choose(actor: Walker, state: WalkState, steering: Steering): boolean {
    this.count = 0;
    if (actor.body.solid === false) return false;
    const { own, theirs, separation, area, stride, others } = this;
    const { solids } = actor.liveMap.crowd;
    own.setShape(actor.body, 1);
    const margin = MARGIN * Math.min(own.halfWidth, own.halfHeight);
    const range = margin + stride;
    area.x = own.x = actor.x;
    area.y = own.y = actor.y;
    area.halfWidth = own.halfWidth + range;
    area.halfHeight = own.halfHeight + range;
    const found = solids.find(area, actor.slot);
    if (found * PLANE > this.planes.length) this.planes = new Float64Array(2 * found * PLANE);
    const { planes } = this;
    const { headingX, headingY } = steering;
    const before = steering.precedence;
    let precedence = this.left;
    let isHindered = false;
    let [standers, passed, passedGap] = [0, -1, Infinity];
    for (let i = 0; i < found; i++) {
      const other = solids.found[i] as Walker;
      if (!blockEachOther(actor.body, other.body)) continue;
      theirs.setShape(other.body, 1);
      theirs.x = other.x;
      theirs.y = other.y;
      const { distance: gap, normalX, normalY } = separate(own, theirs, separation);
      if (gap >= range) continue;
      const walk = other.walk?.state;
      const rival = walk?.steering;
      const isTarget = state.chase !== undefined && state.chase.target === other.id;
      const isMoving = rival !== undefined && !isStanding(other) && !isTarget;
      const hasWay =
        isMoving &&
        (rival.precedence < before || (rival.precedence === before && other.rank < actor.rank)) &&
        walk?.chase?.target !== actor.id;
      // Backing away for another, it must get those behind it to back away too.
      if (hasWay && gap < margin && rival.headingX * normalX + rival.headingY * normalY > 0) {
        const isOpposed = rival.headingX * headingX + rival.headingY * headingY < OPPOSED;
        if (isOpposed || rival.held > 0) precedence = Math.min(precedence, rival.precedence + HANDICAP);
      }
      const least = Math.min(stride, hasWay ? margin - gap : -gap);
      const at = this.count * PLANE;
      planes[at + NORMAL_X] = normalX;
      planes[at + NORMAL_Y] = normalY;
      planes[at + GAP] = Math.max(0, gap);
      planes[at + LEAST] = least;
      others[this.count++] = other;
      if (this.x * normalX + this.y * normalY >= least - TOUCH) continue;
      isHindered = true;
      if (isTarget || headingX * normalX + headingY * normalY >= 0) continue;
      if (!isMoving) standers++;
      const isPassed = !isMoving || rival.headingX * headingX + rival.headingY * headingY < OPPOSED;
      if (isPassed && gap < passedGap) {
        passed = this.count - 1;
        passedGap = gap;
      }
    }
    steering.precedence = precedence;
    if (steering.spiral !== 0) this.spiral(steering);
    else if (!isHindered) return false;
    else if (passed >= 0 && standers < 2) this.sidestep(actor, passed, steering, standers > 0);
    this.clip();
    return true;
  }

  /** The length of route that is left. */
  left: number = UNSET;

  /** Whether a step keeps clear of every neighbour. */
  allows(x: number, y: number): boolean {
    const { planes } = this;
    for (let at = 0; at < this.count * PLANE; at += PLANE) {
      if (x * planes[at + NORMAL_X] + y * planes[at + NORMAL_Y] < -planes[at + GAP] - 1e-12) return false;
    }
    return true;
  }

  /** Fires `bump` for those that the chosen step ends against. */
  bump({ mover }: Walker, { headingX, headingY }: Steering): void {
    const { planes } = this;
    for (let i = 0, at = 0; i < this.count; i++, at += PLANE) {
      const normalX = planes[at + NORMAL_X] + 0;
      const normalY = planes[at + NORMAL_Y] + 0;
      if (planes[at + GAP] + this.x * normalX + this.y * normalY > TOUCH) continue;
      if (headingX * normalX + headingY * normalY < 0) mover.bump({ other: this.others[i], normalX, normalY, turn: 0 });
    }
  }

  /** Turns along a neighbour's side: the nearer way round one who stands, and to the right of one who comes. */
  private sidestep(actor: Walker, index: number, { headingX, headingY, held }: Steering, isStill: boolean): void {
    const { planes, stride } = this;
    const other = this.others[index];
    const [dx, dy] = [other.x - actor.x, other.y - actor.y];
    const distance = Math.sqrt(dx * dx + dy * dy);
    // Whoever stands on the goal is not to be circled.
    if (isStill && this.left < 1.5 * distance) return;
    const toRight = (headingX * dy - headingY * dx) / distance;
    let side = toRight > (isStill ? 0 : 0.5) ? -1 : 1;
    if (!isStill && Math.floor(held) % 2 === 1) side = -side;
    const x = planes[index * PLANE + NORMAL_Y] * side;
    const y = -planes[index * PLANE + NORMAL_X] * side;
    if (isStill && x * headingX + y * headingY < -0.5) return;
    this.x = x * stride;
    this.y = y * stride;
  }

  /** Turns ever further from its heading until the step is free. */
  private spiral({ headingX, headingY, spiral }: Steering): void {
    let [x, y] = [headingX * this.stride, headingY * this.stride];
    for (let turns = 1; turns <= 8; turns++) {
      [x, y] = [x * TURN_COSINE - y * TURN_SINE * spiral, y * TURN_COSINE + x * TURN_SINE * spiral];
      if (turns > 1 && this.allows(x, y)) break;
    }
    this.x = x;
    this.y = y;
  }

  /** Keeps the margins as well as it can, and the gaps without fail. */
  private clip(): void {
    const { planes, stride } = this;
    const end = this.count * PLANE;
    let { x, y } = this;
    for (let pass = 0; pass <= PASSES; pass++) {
      for (let at = 0; at < end; at += PLANE) {
        const least = pass < PASSES ? planes[at + LEAST] : -planes[at + GAP];
        const lack = Math.max(0, least - x * planes[at + NORMAL_X] - y * planes[at + NORMAL_Y]);
        x += lack * planes[at + NORMAL_X];
        y += lack * planes[at + NORMAL_Y];
      }
    }
    let kept = Math.min(1, stride / Math.sqrt(x * x + y * y) || 0);
    for (let at = 0; at < end; at += PLANE) {
      const inward = -x * planes[at + NORMAL_X] - y * planes[at + NORMAL_Y];
      if (inward * kept > planes[at + GAP] + 1e-13) kept = planes[at + GAP] / inward;
    }
    this.x = x * kept;
    this.y = y * kept;
  }
}
