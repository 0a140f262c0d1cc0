import { UNSET } from '../../core/unset.js';
import { Separation, separate } from '../../geometry/separation.js';
import type { Steering, Walker } from '../routes/walk-state.js';
import { blockEachOther } from './crowd.js';
import { Planes, TOUCH } from './planes.js';
import { LastShape, lengthOf, ownShape } from './shapes.js';
import { Area } from './spatial-grid.js';
import { isStanding } from './standers.js';
import { backOff, leadOut, sidestep, spiral } from './tactics.js';

/** The room that a walker leaves to those with right of way, as a fraction of its half size. */
const MARGIN = 0.375;
/** Headings whose cosine is less than this are opposed. */
const OPPOSED = -0.3;
/** A queue is jammed when its head has been held up for longer than this, in seconds, and a walker in it stuck after this. */
const JAM = 0.6;
const STUCK = 2;
/** What right of way loses on being handed down, in margins. Among the stuck it is little, so that one walker's prevails. */
const HANDICAP = 2;
const STUCK_HANDICAP = 0.05;
/** The stuck give up this fraction of their time to going the other way, which loosens wedges. */
const LOOSENING = 0.25;

/** Chooses a walker's step among its neighbours. */
export class Avoidance {
  readonly planes: Planes = new Planes();
  /** The length of route that is left. */
  left: number = UNSET;
  /** Whose each plane is. */
  private readonly others: Walker[] = [];
  private isHindered = false;
  /** It is pressing on somebody with right of way in a jam. */
  private isCramping = false;
  /** How many who stand hinder it, and the plane of the nearest that stands or comes; -1 for none. */
  private standers = 0;
  private passed = 0;
  private readonly theirShape = new LastShape();
  private readonly separation = new Separation();
  private readonly area = new Area();

  /** Turns the step wanted in `planes` into the one to take. Returns whether anybody made it change. */
  choose(actor: Walker, steering: Steering): boolean {
    const { planes } = this;
    planes.x = planes.wantedX;
    planes.y = planes.wantedY;
    this.survey(actor, steering);
    if (steering.spiral !== 0) spiral(planes, steering);
    else if (this.isHindered) this.evade(actor, steering);
    else return false;
    planes.clip();
    return true;
  }

  /** Fires `bump` for those that the chosen step ends against. */
  bump({ mover }: Walker, { headingX, headingY }: Steering): void {
    const { all, count, x, y } = this.planes;
    for (let i = 0; i < count; i++) {
      const { normalX, normalY, gap } = all[i];
      if (gap + x * normalX + y * normalY > TOUCH || headingX * normalX + headingY * normalY >= 0) continue;
      mover.bump({ other: this.others[i], normalX: normalX + 0, normalY: normalY + 0, turn: 0 });
    }
  }

  /** Makes a plane for each neighbour, and settles who has right of way. */
  private survey(actor: Walker, steering: Steering): void {
    const { separation, area, planes } = this;
    const { body, x, y } = actor;
    const { solids } = actor.liveMap.crowd;
    const target = actor.walk?.target;
    const own = ownShape.of(body);
    const margin = MARGIN * Math.min(own.halfWidth, own.halfHeight);
    const range = margin + planes.stride;
    area.x = own.x = x;
    area.y = own.y = y;
    area.halfWidth = own.halfWidth + range;
    area.halfHeight = own.halfHeight + range;
    const found = body.solid === false ? 0 : solids.find(area, actor.slot);
    const { headingX, headingY, precedence, held } = steering;
    steering.precedence = this.left;
    steering.jam = held > JAM ? actor.id : undefined;
    planes.count = this.standers = 0;
    this.passed = -1;
    this.isHindered = this.isCramping = false;
    let foremost = Infinity;
    for (let i = 0; i < found; i++) {
      const other = solids.found[i] as Walker;
      const theirs = this.theirShape.of(other.body);
      theirs.x = other.x;
      theirs.y = other.y;
      const { distance: gap, normalX, normalY } = separate(own, theirs, separation);
      if (gap >= range || !blockEachOther(body, other.body)) continue;
      this.others[planes.count] = other;
      const plane = planes.add();
      plane.normalX = plane.awayX = normalX;
      plane.normalY = plane.awayY = normalY;
      plane.gap = Math.max(0, gap);
      plane.least = Math.min(planes.stride, -gap);

      const outward = headingX * normalX + headingY * normalY;
      const rival = other === target || isStanding(other) ? undefined : other.walk?.state.steering;
      const isOpposed = rival !== undefined && rival.headingX * headingX + rival.headingY * headingY < OPPOSED;
      const hasWay =
        rival !== undefined &&
        (rival.precedence < precedence || (rival.precedence === precedence && other.rank < actor.rank)) &&
        other.walk?.target !== actor;
      if (hasWay) {
        plane.least = Math.min(planes.stride, margin - gap);
        // From centre to centre, since a box that is pressed flat against a wall can only give way sideways.
        const apart = lengthOf(x - theirs.x, y - theirs.y);
        if (apart > 0) {
          plane.awayX = (x - theirs.x) / apart;
          plane.awayY = (y - theirs.y) / apart;
        }
        // Backing away for another, it must get those behind it to back away too.
        const isJammed = rival.jam !== undefined;
        const isDriven = isJammed || (isOpposed && rival.headingX * normalX + rival.headingY * normalY > 0);
        if (isDriven && (gap < margin || held > STUCK)) {
          const handicap = (held > STUCK ? STUCK_HANDICAP : HANDICAP) * margin;
          steering.precedence = Math.min(steering.precedence, rival.precedence + handicap);
        }
        if (isJammed && gap < margin / 2 && outward < -OPPOSED) this.isCramping = true;
        if (rival.precedence < foremost) {
          foremost = rival.precedence;
          steering.jam = rival.jam;
        }
      }

      const isClear = planes.x * normalX + planes.y * normalY >= -gap;
      if (isClear && planes.x * plane.awayX + planes.y * plane.awayY >= plane.least) continue;
      this.isHindered = true;
      if (other === target || outward >= 0 || (rival && !isOpposed)) continue;
      if (!rival) this.standers++;
      if (this.passed < 0 || gap < planes.all[this.passed].gap) this.passed = planes.count - 1;
    }
  }

  private evade(actor: Walker, steering: Steering): void {
    const { planes, passed, standers } = this;
    const { held, jam } = steering;
    const isStuck = held > STUCK && jam !== undefined;
    const isLoosening = isStuck && standers === 0 && held % STUCK >= (1 - LOOSENING) * STUCK;
    if (isStuck && jam !== actor.id && leadOut(planes, actor, steering, isLoosening ? -1 : 1)) return;
    if ((isLoosening && jam === actor.id) || (this.isCramping && passed < 0)) backOff(planes, steering);
    else if (passed >= 0 && standers < 2) {
      sidestep(planes, planes.all[passed], actor, this.others[passed], steering, standers > 0);
    }
  }
}
