import type { Bounds, Point } from '../../core/shapes.js';
import { BLOCK_MASK, BLOCK_SHIFT } from '../../mask/grid.js';
import type { WallBits } from '../wall-bits.js';
import type { Sector } from './cone.js';
import { type Fan, FRONT, NOTHING, SIDE } from './fan.js';

/** The kind of a task that is still a beam. */
const BEAM = 3;
const NO_BAND = -2;
/** A beam looks this much to each side, so that rounding hides no pixel from it. */
const MARGIN = 1e-9;
/** Stands for no distance at all, which a slope cannot be divided out of. */
const TINY = 1e-200;

/**
 * Exact shadow casting. A beam between two slopes goes away from the eye a row at a time, and the walls in each row
 * split it into narrower beams. Beams never widen, so none passes between pixels that share a corner.
 */
export class ShadowCaster {
  /** Four numbers a task: its kind, its row or its face's offset, and its low and high slope. The last is the next. */
  private readonly tasks: number[] = [];
  private count = 0;

  /** The eye is in mask pixels. All beyond `range` is taken for open. */
  constructor(
    private readonly bits: WallBits,
    private readonly range: Bounds,
    private readonly eye: Point,
    private readonly fan: Fan,
  ) {}

  /** The edge of what is seen between two slopes in one half, clockwise. */
  cast({ sign, low, high }: Sector): Point[] {
    const { tasks, fan, range, eye } = this;
    fan.begin(sign, high);
    const first = sign > 0 ? Math.max(range.top, Math.floor(eye.y)) : Math.min(range.bottom, Math.ceil(eye.y)) - 1;
    this.push(BEAM, first, low, high);
    while (this.count > 0) {
      this.count -= 4;
      const i = this.count;
      if (tasks[i] === BEAM) this.follow(i);
      else fan.add(tasks[i], tasks[i + 1], tasks[i + 2]);
    }
    return fan.end();
  }

  /** Takes a beam to the first row in which it may meet a wall. */
  private follow(task: number): void {
    const { bits, range, tasks } = this;
    const { sign, radius } = this.fan;
    const { x, y } = this.eye;
    const low = tasks[task + 2];
    const high = tasks[task + 3];
    const least = Math.max(0, low, -high);
    const furthest = radius / Math.sqrt(least * least + 1);
    const toNear = sign > 0 ? 0 : 1;
    // After a band turns out to hold a wall, its rows are taken one by one.
    let busyBand = NO_BAND;
    for (let row = tasks[task + 1] | 0; row >= range.top && row < range.bottom; ) {
      const near = Math.max(TINY, (row + toNear - y) * sign);
      if (near >= furthest) break;
      const rest = sign > 0 ? ~row & BLOCK_MASK : row & BLOCK_MASK;
      const rows = row >> BLOCK_SHIFT === busyBand ? 1 : rest + 1;
      const far = (row + toNear + rows * sign - y) * sign;
      const from = clamp(Math.floor(x + low * (low < 0 ? far : near) - MARGIN), range);
      const to = clamp(Math.floor(x + high * (high > 0 ? far : near) + MARGIN) + 1, range);
      if (rows > 1 ? bits.isBandOpen(row, from, to) : bits.nextWall(row, from, to) === to) row += rows * sign;
      else if (rows > 1) busyBand = row >> BLOCK_SHIFT;
      else {
        this.split(task, row, from, to);
        return;
      }
    }
    this.fan.add(NOTHING, 0, low);
  }

  /** Replaces a beam with what the gaps in one row make of it, by rising slope. */
  private split(task: number, row: number, from: number, to: number): void {
    const { bits, tasks } = this;
    const { sign } = this.fan;
    const { x, y } = this.eye;
    const near = Math.max(TINY, sign > 0 ? row - y : y - (row + 1));
    const far = sign > 0 ? row + 1 - y : y - row;
    const high = tasks[task + 3];
    let done = tasks[task + 2];
    for (let start = bits.nextOpen(row, from, to); start < to; ) {
      const end = bits.nextWall(row, start, to);
      const left = start === from ? -Infinity : start - x;
      const right = end === to ? Infinity : end - x;
      const enterLow = Math.max(done, left / near);
      const enterHigh = Math.min(high, right / near);
      if (enterLow < enterHigh) {
        const leaveLow = Math.min(enterHigh, Math.max(enterLow, left / far));
        const leaveHigh = Math.max(leaveLow, Math.min(enterHigh, right / far));
        this.push(FRONT, near, done, enterLow);
        this.push(SIDE, left, enterLow, leaveLow);
        this.push(BEAM, row + sign, leaveLow, leaveHigh);
        this.push(SIDE, right, leaveHigh, enterHigh);
        done = enterHigh;
      }
      start = bits.nextOpen(row, end, to);
    }
    this.push(FRONT, near, done, high);
  }

  private push(kind: number, at: number, low: number, high: number): void {
    if (!(low < high)) return;
    const { tasks, count } = this;
    tasks[count] = kind;
    tasks[count + 1] = at;
    tasks[count + 2] = low;
    tasks[count + 3] = high;
    this.count = count + 4;
  }
}

function clamp(column: number, { left, right }: Bounds): number {
  return (column < left ? left : column > right ? right : column) | 0;
}
