import { distanceBetween } from '../../core/shapes.js';
import { Collider } from '../../geometry/collider.js';
import { Separation, separate } from '../../geometry/separation.js';
import type { Steering, Walker } from '../routes/walk-state.js';
import { blockEachOther } from './crowd.js';
import { lengthOf, type Plane, type Step } from './planes.js';
import { isStanding } from './standers.js';

/** The room that a walker leaves beside one with right of way, as a fraction of its size. */
const MARGIN = 0.375;
/** In a one-way stream it leaves this fraction more in front of that one, and as much less behind. */
const FORESIGHT = 0.8;
/** And it gives room from a place ahead of that one, by this fraction of their distance, which clears its way. */
const CLEARING = 0.65;
/** There, what is left of a hindered step is stretched by up to this, so that it slips past and does not brake the stream. */
const HASTE = 2;
/** Headings go one way if their cosine is more than this, and are opposed if it is less than minus this. */
const ALIGNED = 0.3;
/** Opposed walkers whose waypoints are within this many sizes are making for one door from its two sides. */
const ONE_DOOR = 8;
/** How long a walker keeps right after meeting someone, in seconds, and how much less for each who passes the word on. */
const CAUTION = 1;
const CAUTION_LOSS = 0.15;
/** How much of another's lead a walker adds to its precedence on falling in behind. */
const LEAD_WEIGHT = 0.1;
/** What right of way loses on being handed down, in sizes. */
const HANDICAP = 0.75;
/** A walker that has been held up for longer than this without being driven back is wedged, in seconds. */
const WEDGED = 1;
/** Of about a seventh of a circle, and of a sixteenth. */
const [DRIFT_COSINE, DRIFT_SINE] = [0.6, 0.8];
const [VEER_COSINE, VEER_SINE] = [0.9238795325112867, 0.3826834323650898];

/** Most of a crowd have one body, so a shape seldom has to be read again. */
class LastShape {
  private readonly collider = new Collider(0);
  private body?: object;

  place({ x, y, body }: Walker): Collider {
    const { collider } = this;
    if (body !== this.body) collider.setShape(body, 1);
    this.body = body;
    collider.x = x;
    collider.y = y;
    return collider;
  }
}

const own: LastShape = /* @__PURE__ */ new LastShape();
const theirs: LastShape = /* @__PURE__ */ new LastShape();
const area: Collider = /* @__PURE__ */ new Collider(0);
const separation: Separation = /* @__PURE__ */ new Separation();

/** Turns the step that a walker wants into one that suits its neighbours. Returns whether any of them made it change. */
export function avoid(actor: Walker, steering: Steering, step: Step): boolean {
  const { body, size, walk } = actor;
  const { solids } = actor.liveMap.crowd;
  const range = MARGIN * (1 + FORESIGHT) * size + step.stride;
  const shape = own.place(actor);
  area.x = shape.x;
  area.y = shape.y;
  area.halfWidth = shape.halfWidth + range;
  area.halfHeight = shape.halfHeight + range;
  const count = body.solid ? solids.find(area, actor.slot) : 0;
  let isHindered = Boolean(steering.spiral);
  let handed = Infinity;
  // The one who stands in its way, or null if several do.
  let stander: Walker | null | undefined;
  step.count = 0;
  for (let i = 0; i < count; i++) {
    const other = solids.found[i] as Walker;
    const { distance, normalX, normalY } = separate(shape, theirs.place(other), separation);
    if (distance >= range || !blockEachOther(body, other.body)) continue;
    const plane = step.addPlane();
    plane.other = other;
    plane.normalX = plane.awayX = normalX;
    plane.normalY = plane.awayY = normalY;
    plane.gap = Math.max(0, distance);
    plane.least = -distance;
    const isTarget = other === walk?.target;
    const rival = isTarget || isStanding(other) ? undefined : other.walk?.state.steering;
    if (rival && yieldsTo(actor, steering, other, rival)) {
      giveRoom(actor, steering, rival, plane);
      // Backing away for another, it must get those behind it to back away too.
      const isComing = rival.headingX * normalX + rival.headingY * normalY > 0 && cosineOf(steering, rival) < -ALIGNED;
      if (plane.least > 0 && (isComing || rival.precedence < rival.left)) {
        handed = Math.min(handed, rival.precedence + HANDICAP * size);
      }
    }
    plane.least = Math.min(step.stride, plane.least);
    const isInTheWay = step.x * normalX + step.y * normalY < -distance;
    isHindered ||= isInTheWay || step.x * plane.awayX + step.y * plane.awayY < plane.least;
    if (isInTheWay && !rival && !isTarget) stander = stander === undefined ? other : null;
  }
  if (step.count === 0 || steering.caution > 0) steering.deference = 0;
  steering.precedence = Math.min(handed, steering.left + steering.deference);
  if (isHindered) evade(actor, steering, step, stander);
  return isHindered;
}

/** Lengths left to different goals say nothing of who is first at a door, so there a walker falls in behind the one in front. */
function yieldsTo(actor: Walker, steering: Steering, other: Walker, rival: Steering): boolean {
  const cosine = cosineOf(steering, rival);
  const isStranger = Math.abs(cosine) > ALIGNED && !haveOneGoal(actor, other);
  const isOncoming = isStranger && cosine < 0 && waypointGap(actor, other) > ONE_DOOR * actor.size;
  steering.caution = isOncoming ? CAUTION : Math.max(steering.caution, rival.caution - CAUTION_LOSS);
  let lead = steering.precedence - rival.precedence;
  if (isStranger && cosine > 0) {
    lead =
      (other.x - actor.x) * (steering.headingX + rival.headingX) +
      (other.y - actor.y) * (steering.headingY + rival.headingY);
    const behind = rival.precedence + LEAD_WEIGHT * lead - steering.left;
    if (lead > 0) steering.deference = Math.max(steering.deference, behind);
  }
  return (lead || actor.rank - other.rank) > 0 && other.walk?.target !== actor;
}

function giveRoom(actor: Walker, { caution }: Steering, { headingX, headingY }: Steering, plane: Plane): void {
  const dx = actor.x - plane.other.x;
  const dy = actor.y - plane.other.y;
  const flow = caution > 0 ? 0 : 1;
  plane.least += MARGIN * actor.size * (1 + flow * FORESIGHT * (headingX * plane.normalX + headingY * plane.normalY));
  // Not along the normal, since a box that is pressed flat against a wall can only give way sideways.
  const ahead = flow * CLEARING * lengthOf(dx, dy);
  const apart = lengthOf(dx - ahead * headingX, dy - ahead * headingY);
  if (apart === 0) return;
  plane.awayX = (dx - ahead * headingX) / apart;
  plane.awayY = (dy - ahead * headingY) / apart;
}

/** Turns a hindered step aside, and clips it. */
function evade(actor: Walker, steering: Steering, step: Step, stander?: Walker | null): void {
  const { headingX, headingY, spiral, caution, left } = steering;
  if (spiral) veer(step, spiral, 8);
  else if (stander) {
    const [dx, dy] = [stander.x - actor.x, stander.y - actor.y];
    // Whoever stands on the goal is not to be circled.
    if (left > 1.5 * lengthOf(dx, dy)) veer(step, headingX * dy > headingY * dx ? -1 : 1, 5);
  } else {
    for (let turns = driftOf(actor, steering); turns > 0; turns--) step.turn(DRIFT_COSINE, DRIFT_SINE);
  }
  step.giveRoom();
  step.fit(caution === 0 && step.x * headingX + step.y * headingY > 0 ? HASTE : 1);
}

/**
 * How many sevenths of a circle to turn right. In two-way traffic it is one, so that lanes form, or two for a walker that
 * has to back out along a wall. One that is wedged spends half of each second on another way.
 */
function driftOf({ size }: Walker, { held, caution, left, mark, precedence, hasBrushed }: Steering): number {
  if (held > WEDGED && held % 1 >= 0.5 && left - mark < size) return (Math.floor(held) * 3) % 7;
  if (caution === 0) return 0;
  return precedence < left && hasBrushed && held > WEDGED / 2 ? 2 : 1;
}

/** Turns to one side, by at most so many sixteenths of a circle, until the step is free. */
function veer(step: Step, side: number, most: number): void {
  for (let turns = 0; turns < most && (turns === 0 || step.freeFraction < 1); turns++) {
    step.turn(VEER_COSINE, side * VEER_SINE);
  }
}

function cosineOf(a: Steering, b: Steering): number {
  return a.headingX * b.headingX + a.headingY * b.headingY;
}

function haveOneGoal({ walk: a }: Walker, { walk: b }: Walker): boolean {
  if (a?.state.chase) return a.state.chase.target === b?.state.chase?.target;
  return a?.state.goal.x === b?.state.goal.x && a?.state.goal.y === b?.state.goal.y;
}

function waypointGap(a: Walker, b: Walker): number {
  return distanceBetween(a.walk?.state.points.at(-1) ?? a, b.walk?.state.points.at(-1) ?? b);
}
