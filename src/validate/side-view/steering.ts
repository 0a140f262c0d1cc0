import { clamp } from '../../core/clamp.js';
import type { PlatformerState } from '../../platformer/state.js';
import { TICK } from './grain.js';
import { type Keys, LONGEST_HOLD, type Pilot, type Pose } from './pilot.js';

const RELEASED: readonly Keys[] = [1, -1, 0].map((x) => ({ x, y: 0, jump: false }));
const HELD_OR_RELEASED: readonly Keys[] = [...RELEASED, ...RELEASED.map((keys) => ({ ...keys, jump: true }))];
/** A flight through a cell that others have passed is followed only if it is higher by this much of a cell. */
const HIGHER = 0.2;
/** Flights are steered up to this many cells beyond the map's edges. */
const MARGIN = 16;
/** Speeds are told apart in this many classes each way, on each axis. */
const [CLASSES_X, CLASSES_Y] = [2, 15];

/**
 * Tries every way to steer through the air, changing keys once a slice. A flight is dropped where an earlier one has been
 * at much the same speed, so one `Steering` serves only take-offs between which the body can come and go.
 */
export class Steering {
  /** By cell and class of speed, the top of the highest arc that has passed. */
  private readonly tops = new Map<number, number>();
  private readonly speedStepX: number;
  private readonly speedStepY: number;
  private readonly columns: number;

  constructor(
    private readonly pilot: Pilot,
    private readonly mapWidth: number,
  ) {
    const { tuning, grain } = pilot;
    const seconds = grain.slice * TICK;
    this.speedStepX = Math.max(tuning.speed / CLASSES_X, tuning.acceleration * seconds);
    this.speedStepY = Math.max(tuning.gravity * seconds, tuning.takeOffSpeed / 4);
    this.columns = Math.ceil(mapWidth / grain.cellWidth) + 2 * MARGIN + 1;
  }

  /** Tells `onEnd` of each moment at which a flight from `takeOff` leaves the air. */
  fly(takeOff: Pose, onEnd: (pose: Pose) => void): void {
    const { pilot } = this;
    const flights: Pose[] = [];
    const follow = (pose: Pose): void => {
      if (pose.ending !== null || pose.state.stance !== 'air') onEnd(pose);
      else if (this.isNew(pose.state)) flights.push(pose);
    };
    follow(takeOff);
    for (const from of flights) {
      const key = this.keyOf(from.state);
      let ticks = 0;
      const isDone = (state: PlatformerState): boolean =>
        state.stance !== 'air' || (++ticks >= pilot.grain.slice && this.keyOf(state) !== key);
      const hold = (keys: Keys): Pose => {
        ticks = 0;
        return pilot.hold(from, keys, LONGEST_HOLD, isDone);
      };
      for (const keys of from.state.jumpSpeed < 0 ? HELD_OR_RELEASED : RELEASED) {
        const pose = hold(keys);
        if (pilot.hasPassedLadder && !keys.jump) follow(hold({ ...keys, y: -1 }));
        follow(pose);
      }
    }
  }

  private isNew(state: PlatformerState): boolean {
    const { cellWidth, cellHeight } = this.pilot.grain;
    const { x, y, speedY } = state;
    const beyond = Math.max(-x, x - this.mapWidth) / cellWidth;
    if (beyond > MARGIN || -y / cellHeight > MARGIN) return false;
    const key = this.keyOf(state);
    // A fall has no height left to gain.
    const top = speedY < this.speedStepY ? y - (speedY * speedY) / (2 * this.pilot.tuning.gravity) : 0;
    if (top > (this.tops.get(key) ?? Infinity) - HIGHER * cellHeight) return false;
    this.tops.set(key, top);
    return true;
  }

  private keyOf({ x, y, speedX, speedY }: PlatformerState): number {
    const { cellWidth, cellHeight, slice } = this.pilot.grain;
    const classX = clamp(Math.trunc(speedX / this.speedStepX), -CLASSES_X, CLASSES_X);
    const classY = clamp(Math.round(speedY / this.speedStepY), -CLASSES_Y, CLASSES_Y);
    // A cell is as tall as a slice of the fall is long.
    const height = Math.max(cellHeight, Math.min(classY * this.speedStepY, this.pilot.tuning.maxFall) * slice * TICK);
    const place = Math.floor(y / height) * this.columns + Math.floor(x / cellWidth);
    return (place * (2 * CLASSES_X + 1) + classX) * (2 * CLASSES_Y + 1) + classY;
  }
}
