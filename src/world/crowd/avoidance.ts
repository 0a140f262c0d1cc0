import type { Contact } from '../../collision/contact.js';
import { UNSET } from '../../core/unset.js';
import { Separation, separate } from '../../geometry/separation.js';
import type { Steering, Walker } from '../routes/walk-state.js';
import { blockEachOther } from './crowd.js';
import { LastShape, lengthOf, ownShape } from './shapes.js';
import { Area } from './spatial-grid.js';
import { isStanding } from './standers.js';

/** The room that a walker leaves to those with right of way, as a fraction of its half size. */
const MARGIN = 0.375;
/** A gap this small is a touch, in map pixels. */
export const TOUCH = 1e-6;
/** Headings whose cosine is less than this are opposed. */
const OPPOSED = -0.3;
/** What right of way loses on being handed down a queue, in margins. */
const HANDICAP = 2;
/** A queue is jammed when its head has been held up for longer than this, in seconds. */
const JAM = 0.6;
/** One who comes is passed on the left only if the sine of the angle to it, to the right, is more than this. */
const LEFTISH = 0.5;
/** While it passes one who comes, it presses on by this fraction of its stride. */
const ONWARD = 0.7;
const PASSES = 4;
/** Of a sixteenth of a circle. */
const [TURN_COSINE, TURN_SINE] = [0.9238795325112867, 0.3826834323650898];

/** The numbers that each plane has: its normal and the gap to it; then the way to yield, and how far. */
const NORMAL_X = 0;
const NORMAL_Y = 1;
const GAP = 2;
const AWAY_X = 3;
const AWAY_Y = 4;
const LEAST = 5;
const PLANE = 6;

/** Chooses a walker's step among its neighbours, each of which lies wholly behind a plane that the step does not cross. */
export class Avoidance {
  /** The step: first the one wanted, and then the one chosen. */
  x: number = UNSET;
  y: number = UNSET;
  /** The longest that it may be. */
  stride: number = UNSET;
  /** The length of route that is left. */
  left: number = UNSET;
  private wantedX: number = UNSET;
  private wantedY: number = UNSET;
  private count = 0;
  private readonly others: Walker[] = [];
  private planes = new Float64Array(16 * PLANE);
  private readonly theirShape = new LastShape();
  private readonly separation = new Separation();
  private readonly area = new Area();

  /** Returns whether anybody made it change the step. */
  choose(actor: Walker, steering: Steering): boolean {
    const { separation, area, stride, others } = this;
    const { body } = actor;
    const { solids } = actor.liveMap.crowd;
    const own = ownShape.of(body);
    const margin = MARGIN * Math.min(own.halfWidth, own.halfHeight);
    const range = margin + stride;
    area.x = own.x = actor.x;
    area.y = own.y = actor.y;
    area.halfWidth = own.halfWidth + range;
    area.halfHeight = own.halfHeight + range;
    const found = body.solid === false ? 0 : solids.find(area, actor.slot);
    if (found * PLANE >= this.planes.length) this.planes = new Float64Array(2 * found * PLANE);
    const { planes } = this;
    const { headingX, headingY, precedence } = steering;
    steering.precedence = this.left;
    this.count = 0;
    this.wantedX = this.x;
    this.wantedY = this.y;
    let isHindered = false;
    let isCramping = false;
    let foremost = Infinity;
    steering.isJammed = steering.held > JAM;
    let standers = 0;
    let passed = -1;
    for (let i = 0; i < found; i++) {
      const other = solids.found[i] as Walker;
      if (!blockEachOther(body, other.body)) continue;
      const theirs = this.theirShape.of(other.body);
      theirs.x = other.x;
      theirs.y = other.y;
      const { distance: gap, normalX, normalY } = separate(own, theirs, separation);
      if (gap >= range) continue;
      const isTarget = other === actor.walk?.target;
      const rival = isTarget || isStanding(other) ? undefined : other.walk?.state.steering;
      const isOpposed = rival !== undefined && rival.headingX * headingX + rival.headingY * headingY < OPPOSED;
      const hasWay =
        rival !== undefined &&
        (rival.precedence < precedence || (rival.precedence === precedence && other.rank < actor.rank)) &&
        other.walk?.target !== actor;
      // Backing away for another, it must get those behind it to back away too.
      const isDriven = hasWay && isOpposed && rival.headingX * normalX + rival.headingY * normalY > 0;
      if (hasWay && gap < margin && (isDriven || rival.isJammed)) {
        steering.precedence = Math.min(steering.precedence, rival.precedence + HANDICAP * margin);
      }
      const isFacing = headingX * normalX + headingY * normalY < -OPPOSED;
      if (hasWay && gap < margin / 2 && rival.isJammed && isFacing) isCramping = true;
      if (hasWay && rival.precedence < foremost) {
        foremost = rival.precedence;
        steering.isJammed = rival.isJammed;
      }
      const least = Math.min(stride, hasWay ? margin - gap : -gap);
      const at = this.count * PLANE;
      planes[at + NORMAL_X] = normalX;
      planes[at + NORMAL_Y] = normalY;
      planes[at + GAP] = Math.max(0, gap);
      planes[at + LEAST] = least;
      // From centre to centre, since a box that is pressed flat against a wall can only give way sideways.
      const apart = hasWay ? lengthOf(actor.x - other.x, actor.y - other.y) : 0;
      planes[at + AWAY_X] = apart > 0 ? (actor.x - other.x) / apart : normalX;
      planes[at + AWAY_Y] = apart > 0 ? (actor.y - other.y) / apart : normalY;
      others[this.count++] = other;
      const isClear = this.x * normalX + this.y * normalY >= -gap;
      if (isClear && this.x * planes[at + AWAY_X] + this.y * planes[at + AWAY_Y] >= least) continue;
      isHindered = true;
      if (isTarget || headingX * normalX + headingY * normalY >= 0) continue;
      if (!rival) standers++;
      if ((!rival || isOpposed) && (passed < 0 || gap < planes[passed * PLANE + GAP])) passed = this.count - 1;
    }
    if (steering.spiral !== 0) this.spiral(steering);
    else if (!isHindered) return false;
    else if (isCramping && passed < 0) this.backOff(steering);
    else if (passed >= 0 && standers < 2) this.sidestep(actor, passed, steering, standers > 0);
    this.clip();
    return true;
  }

  /** Chooses again, keeping off a wall that the step met. Returns false, and keeps the step, if little would be left of it. */
  addWall({ normalX, normalY, fraction }: Contact): boolean {
    const { x, y } = this;
    const gap = Math.max(0, -fraction * (this.x * normalX + this.y * normalY) - TOUCH);
    const at = this.count++ * PLANE;
    this.planes[at + NORMAL_X] = this.planes[at + AWAY_X] = normalX;
    this.planes[at + NORMAL_Y] = this.planes[at + AWAY_Y] = normalY;
    this.planes[at + GAP] = gap;
    this.planes[at + LEAST] = -gap;
    this.clip();
    if (4 * lengthOf(this.x, this.y) > lengthOf(x, y)) return true;
    this.x = x;
    this.y = y;
    return false;
  }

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
    const dx = this.others[index].x - actor.x;
    const dy = this.others[index].y - actor.y;
    const distance = lengthOf(dx, dy);
    // Whoever stands on the goal is not to be circled.
    if (isStill && this.left < 1.5 * distance) return;
    let side = headingX * dy - headingY * dx > (isStill ? 0 : LEFTISH * distance) ? -1 : 1;
    if (!isStill && Math.floor(held) % 2 === 1) side = -side;
    const x = planes[index * PLANE + NORMAL_Y] * side;
    const y = -planes[index * PLANE + NORMAL_X] * side;
    if (isStill && x * headingX + y * headingY < -0.5) return;
    const onward = isStill ? 0 : ONWARD;
    this.wantedX = (x + onward * headingX) * stride;
    this.wantedY = (y + onward * headingY) * stride;
  }

  /** Pressing on a jam would keep it wedged. If that is not enough, the way back may bend, so it tries each side in turn. */
  private backOff({ headingX, headingY, held }: Steering): void {
    const side = held < 1 ? 0 : 2 * (Math.floor(held) % 2) - 1;
    this.wantedX = (-headingX / 2 - headingY * side) * this.stride;
    this.wantedY = (-headingY / 2 + headingX * side) * this.stride;
  }

  /** Turns ever further from its heading until the step is free. */
  private spiral({ headingX, headingY, spiral }: Steering): void {
    let x = headingX * this.stride;
    let y = headingY * this.stride;
    for (let turns = 1; turns <= 8; turns++) {
      const turnedX = x * TURN_COSINE - y * TURN_SINE * spiral;
      y = y * TURN_COSINE + x * TURN_SINE * spiral;
      x = turnedX;
      if (turns > 1 && this.allows(x, y)) break;
    }
    this.wantedX = x;
    this.wantedY = y;
  }

  /** Keeps the margins as well as it can, and the gaps without fail. */
  private clip(): void {
    const { planes, stride } = this;
    const end = this.count * PLANE;
    let x = this.wantedX;
    let y = this.wantedY;
    for (let pass = 0; pass <= PASSES; pass++) {
      let lacks = 0;
      for (let at = 0; at < end; at += PLANE) {
        const normal = at + (pass < PASSES ? AWAY_X : NORMAL_X);
        const least = pass < PASSES ? planes[at + LEAST] : -planes[at + GAP];
        const lack = least - x * planes[normal] - y * planes[normal + 1];
        if (lack <= 0) continue;
        x += lack * planes[normal];
        y += lack * planes[normal + 1];
        lacks += lack;
      }
      if (lacks < TOUCH && pass < PASSES) pass = PASSES - 1;
    }
    let kept = Math.min(1, stride / lengthOf(x, y) || 0);
    for (let at = 0; at < end; at += PLANE) {
      const inward = -x * planes[at + NORMAL_X] - y * planes[at + NORMAL_Y];
      if (inward * kept > planes[at + GAP] + 1e-13) kept = planes[at + GAP] / inward;
    }
    this.x = x * kept;
    this.y = y * kept;
  }
}
