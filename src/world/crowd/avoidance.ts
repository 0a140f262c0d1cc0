import { Separation, separate } from '../../geometry/separation.js';
import type { Steering, Walker } from '../routes/walk-state.js';
import { blockEachOther } from './crowd.js';
import { Planes, TOUCH } from './planes.js';
import { areOpposed, RightOfWay, STUCK } from './right-of-way.js';
import { LastShape, ownShape } from './shapes.js';
import { Area } from './spatial-grid.js';
import { isStanding } from './standers.js';
import { backOff, keepRight, leadOut, sidestep, spiral } from './tactics.js';

/** The stuck give up this fraction of their time to going the other way, which loosens wedges. */
const LOOSENING = 0.25;

/** Chooses a walker's step among its neighbours. */
export class Avoidance {
  readonly planes: Planes = new Planes();
  readonly rightOfWay: RightOfWay = new RightOfWay();
  /** Whose each plane is. */
  private readonly others: Walker[] = [];
  private isHindered = false;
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

  /** Makes a plane for each neighbour, and finds who is in the way. */
  private survey(actor: Walker, steering: Steering): void {
    const { separation, area, planes, rightOfWay } = this;
    const { body, x, y } = actor;
    const { solids } = actor.liveMap.crowd;
    const target = actor.walk?.target;
    const own = ownShape.of(body);
    rightOfWay.begin(actor, steering, own);
    const range = rightOfWay.range + planes.stride;
    area.x = own.x = x;
    area.y = own.y = y;
    area.halfWidth = own.halfWidth + range;
    area.halfHeight = own.halfHeight + range;
    const found = body.solid === false ? 0 : solids.find(area, actor.slot);
    const { headingX, headingY } = steering;
    planes.count = this.standers = 0;
    this.passed = -1;
    this.isHindered = false;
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
      plane.least = -gap;
      const rival = other === target || isStanding(other) ? undefined : other.walk?.state.steering;
      if (rival) rightOfWay.settle(actor, steering, other, rival, plane);
      plane.least = Math.min(planes.stride, plane.least);

      const isClear = planes.x * normalX + planes.y * normalY >= -gap;
      if (isClear && planes.x * plane.awayX + planes.y * plane.awayY >= plane.least) continue;
      this.isHindered = true;
      if (other === target || headingX * normalX + headingY * normalY >= 0) continue;
      if (rival && !areOpposed(steering, rival)) continue;
      if (!rival) this.standers++;
      if (this.passed < 0 || gap < planes.all[this.passed].gap) this.passed = planes.count - 1;
    }
    if (planes.count === 0) steering.deference = 0;
    rightOfWay.end(steering);
  }

  private evade(actor: Walker, steering: Steering): void {
    const { planes, passed, standers } = this;
    const { held, jam } = steering;
    if (steering.caution > 0) keepRight(planes);
    const isStuck = held > STUCK && jam !== undefined;
    const isLoosening = isStuck && standers === 0 && held % STUCK >= (1 - LOOSENING) * STUCK;
    if (isStuck && jam !== actor.id && leadOut(planes, actor, steering, isLoosening ? -1 : 1)) return;
    if ((isLoosening && jam === actor.id) || (this.rightOfWay.isCramping && passed < 0)) backOff(planes, steering);
    else if (passed >= 0 && standers < 2) {
      sidestep(planes, planes.all[passed], actor, this.others[passed], steering, standers > 0);
    }
  }
}
