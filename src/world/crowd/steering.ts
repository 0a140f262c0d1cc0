import { type MoveOptions, move } from '../../collision/move.js';
import type { Point } from '../../core/shapes.js';
import { UNSET } from '../../core/unset.js';
import { CELL_SIZE, type Clearance } from '../../mask/clearance.js';
import type { Ending } from '../actors/actor-mover.js';
import type { Steering, Walker, WalkState } from '../routes/walk-state.js';
import { NOWHERE } from '../sensing/presence.js';
import { clearanceOf, type Senses } from '../sensing/senses.js';
import { Avoidance } from './avoidance.js';
import { isAstray, isSafe, pullTaut } from './course.js';
import { Passage } from './passage.js';
import { lengthOf, ownShape, sizeOf } from './shapes.js';

/** The cosines and sines of the turns that are tried along the edge of a hazard. */
const SWERVES = [1, 0, 0.8, 0.6, 0.8, -0.6, 0.28, 0.96, 0.28, -0.96];
/** A wall's outline lies within this many mask pixels of its own. */
const OUTLINE_MARGIN = 2;
const STOP_DEAD: MoveOptions = { slide: false };

/** Takes walkers' steps among others, and off their routes. It keeps nothing between steps, so all share one. */
export class Steerer {
  /** How many seconds the last step was for. */
  seconds: number = UNSET;
  private readonly avoidance = new Avoidance();
  private readonly trial = new Passage();
  /** Where the last probe ended. */
  private readonly end: Point = { x: UNSET, y: UNSET };
  private clearance?: Clearance;
  private senses?: Senses;

  /** Steps towards the next waypoint. Returns null, having not moved, if the step is the route's own and needs the mover. */
  step(actor: Walker, state: WalkState, steering: Steering, available: number): Ending | 'open' | null {
    const { avoidance } = this;
    const { planes } = avoidance;
    const { x, y } = actor;
    const pace = state.speed * actor.terrainSpeed;
    // A step is short, so that it sees others coming.
    this.seconds = Math.min(available, sizeOf(actor) / pace);
    const stride = pace * this.seconds;
    steering.caution = Math.max(0, steering.caution - this.seconds);
    pullTaut(actor, state, steering);
    const next = state.points[state.points.length - 1];
    const distance = lengthOf(next.x - x, next.y - y);
    if (distance === 0) return null;
    steering.headingX = (next.x - x) / distance;
    steering.headingY = (next.y - y) / distance;
    planes.stride = stride;
    avoidance.rightOfWay.left = distance + steering.beyond;
    planes.wantedX = steering.headingX * Math.min(stride, distance);
    planes.wantedY = steering.headingY * Math.min(stride, distance);
    const isHindered = avoidance.choose(actor, steering);
    const isOpen = distance > 2 * stride && this.isInOpen(actor);
    const bumps = isHindered && actor.world.events.isListenedTo;
    if (!isOpen || bumps) actor.mover.begin();
    if (bumps) avoidance.bump(actor, steering);
    if (isOpen) {
      actor.x = x + planes.x;
      actor.y = y + planes.y;
      actor.refile();
      return 'open';
    }
    const isOwn = !isHindered && !state.chase?.isDirect && !isAstray(actor, steering.from, next);
    return isOwn ? null : this.stepWarily(actor, state, steering);
  }

  /** Whether no step can meet a wall or anything to feel. */
  private isInOpen(actor: Walker): boolean {
    const { senses } = actor;
    const { grid, scale } = actor.liveMap.mask;
    if (this.clearance?.grid !== grid || this.senses !== senses) {
      this.senses = senses;
      this.clearance = clearanceOf(grid, { felt: senses.minded });
    }
    const { halfWidth, halfHeight } = ownShape.of(actor.body);
    const reach = (Math.max(halfWidth, halfHeight) + this.avoidance.planes.stride) / scale + OUTLINE_MARGIN;
    const left = actor.x / scale - reach;
    const top = actor.y / scale - reach;
    if (!(left >= 0 && top >= 0 && left + 2 * reach < grid.width && top + 2 * reach < grid.height)) return false;
    const room = this.clearance.squareAt(left | 0, top | 0) * CELL_SIZE;
    return actor.inside === NOWHERE && room >= 2 * reach + Math.max(left % CELL_SIZE, top % CELL_SIZE);
  }

  private stepWarily(actor: Walker, state: WalkState, steering: Steering): Ending {
    const { end, trial } = this;
    const { planes } = this.avoidance;
    const { x, y, mover, liveMap } = actor;
    // The second try keeps off the wall that the first met.
    for (let tries = 0; tries < 2; tries++) {
      if (planes.x === 0 && planes.y === 0) return 'whole';
      const contact = move(liveMap.mask, actor, planes.x, planes.y, STOP_DEAD);
      this.putBack(actor, x, y);
      // Skimming a slope bends a step without a contact.
      if (!contact && planes.allows(end.x - x, end.y - y) && isSafe(actor, state, end, true)) {
        return mover.followTo(end.x, end.y);
      }
      steering.hasBrushed = true;
      if (!contact || tries > 0 || !planes.addWall(contact)) break;
    }
    // The mover itself slides, and nudges it round a corner.
    for (let i = 0; i < SWERVES.length; i += 2) {
      const [cos, sin] = [SWERVES[i], SWERVES[i + 1]];
      const dx = (planes.x * cos - planes.y * sin) * cos;
      const dy = (planes.x * sin + planes.y * cos) * cos;
      trial.travel(liveMap.crowd, actor, dx, dy, undefined);
      this.putBack(actor, x, y);
      if (this.isTrialSafe(actor, state)) return mover.stretch(dx, dy, undefined, true);
    }
    return 'whole';
  }

  /** A slide bends, and may cut the corner of a hazard that the straight way to its end would miss. */
  private isTrialSafe(actor: Walker, state: WalkState): boolean {
    const { x, y } = actor;
    const way = [...this.trial.turns, this.end.x, this.end.y];
    let i = 0;
    for (; i < way.length && isSafe(actor, state, { x: way[i], y: way[i + 1] }, i + 2 === way.length); i += 2) {
      actor.x = way[i];
      actor.y = way[i + 1];
    }
    this.putBack(actor, x, y);
    return i === way.length;
  }

  private putBack(actor: Walker, x: number, y: number): void {
    this.end.x = actor.x;
    this.end.y = actor.y;
    actor.x = x;
    actor.y = y;
  }
}
