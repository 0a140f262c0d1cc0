import { withCapacity } from '../../core/arrays.js';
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
const ENDLESS = Number.POSITIVE_INFINITY;

/** Four numbers a task: its kind, its row or its face's offset, and its low and high slope. The last is the next. */
let stack: Float64Array = /* @__PURE__ */ new Float64Array(4);

/**
 * Exact shadow casting. A beam between two slopes goes away from the eye a row at a time, and the walls in each row
 * split it into narrower beams. Beams never widen, so none passes between pixels that share a corner.
 */
export class ShadowCaster {
  /** The eye is in mask pixels. All beyond `range` is taken for open. */
  constructor(
    private readonly bits: WallBits,
    private readonly range: Bounds,
    private readonly eye: Point,
    private readonly fan: Fan,
  ) {}

  /** The edge of what is seen between two slopes in one half, clockwise. */
  cast({ sign, low, high }: Sector): Point[] {
    const { fan, range, eye } = this;
    fan.begin(sign, high);
    const first = sign > 0 ? Math.max(range.top, Math.floor(eye.y)) : Math.min(range.bottom, Math.ceil(eye.y)) - 1;
    for (let top = push(stack, 0, BEAM, first, low, high); top > 0; ) {
      top -= 4;
      const tasks = stack;
      if (tasks[top] === BEAM) top = this.follow(top);
      else fan.add(tasks[top], tasks[top + 1], tasks[top + 2]);
    }
    return fan.end();
  }

  /** Takes a beam to the first row in which it may meet a wall. Returns the new top of the stack. */
  private follow(task: number): number {
    const { bits, range } = this;
    const { sign, radius } = this.fan;
    const { x, y } = this.eye;
    const tasks = stack;
    const low = tasks[task + 2];
    const high = tasks[task + 3];
    const least = Math.max(0, low, -high);
    const toNear = sign > 0 ? 0 : 1;
    const first = tasks[task + 1] | 0;
    // After a band turns out to hold a wall, its rows are taken one by one.
    let busyBand = NO_BAND;
    for (let row = first; row >= range.top && row < range.bottom; ) {
      const near = Math.max(TINY, (row + toNear - y) * sign);
      if (near * near * (least * least + 1) >= radius * radius) break;
      // The wall that made this beam most likely goes on in its first row.
      const rows = row === first || row >> BLOCK_SHIFT === busyBand ? 1 : ((sign > 0 ? ~row : row) & BLOCK_MASK) + 1;
      const far = (row + toNear + rows * sign - y) * sign;
      const from = clamp(Math.floor(x + low * (low < 0 ? far : near) - MARGIN), range);
      const to = clamp(Math.floor(x + high * (high > 0 ? far : near) + MARGIN) + 1, range);
      const wall = rows > 1 ? bits.nextWallInBand(row, from, to) : bits.nextWall(row, from, to);
      if (wall === to) row = (row + rows * sign) | 0;
      else if (rows > 1) busyBand = row >> BLOCK_SHIFT;
      else return this.split(task, row, from, wall, to);
    }
    this.fan.add(NOTHING, 0, low);
    return task;
  }

  /** Replaces a beam with what the gaps in one row make of it, by rising slope. `wall` is the row's first. */
  private split(task: number, row: number, from: number, wall: number, to: number): number {
    const { bits } = this;
    const { sign } = this.fan;
    const { x, y } = this.eye;
    const near = Math.max(TINY, sign > 0 ? row - y : y - (row + 1));
    const far = sign > 0 ? row + 1 - y : y - row;
    const high = stack[task + 3];
    let done = stack[task + 2];
    let top = task;
    // At most every other pixel opens a gap, and each gap makes four tasks.
    const most = top + 8 * (to - from + 2);
    if (most > stack.length) stack = withCapacity(stack, most);
    const tasks = stack;
    for (let start = wall > from ? from : bits.nextOpen(row, from, to); start < to; ) {
      const end = start === from ? wall : bits.nextWall(row, start, to);
      const left = start === from ? -ENDLESS : start - x;
      const right = end === to ? ENDLESS : end - x;
      const enterLow = Math.max(done, left / near);
      const enterHigh = Math.min(high, right / near);
      if (enterLow < enterHigh) {
        const leaveLow = Math.min(enterHigh, Math.max(enterLow, left / far));
        const leaveHigh = Math.max(leaveLow, Math.min(enterHigh, right / far));
        top = push(tasks, top, FRONT, near, done, enterLow);
        top = push(tasks, top, SIDE, left, enterLow, leaveLow);
        top = push(tasks, top, BEAM, row + sign, leaveLow, leaveHigh);
        top = push(tasks, top, SIDE, right, leaveHigh, enterHigh);
        done = enterHigh;
      }
      start = bits.nextOpen(row, end, to);
    }
    return push(tasks, top, FRONT, near, done, high);
  }
}

function push(tasks: Float64Array, top: number, kind: number, at: number, low: number, high: number): number {
  if (!(low < high)) return top;
  tasks[top] = kind;
  tasks[top + 1] = at;
  tasks[top + 2] = low;
  tasks[top + 3] = high;
  return top + 4;
}

function clamp(column: number, { left, right }: Bounds): number {
  return (column < left ? left : column > right ? right : column) | 0;
}
