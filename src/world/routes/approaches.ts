import FlatQueue from 'flatqueue';
import { type Bounds, distanceBetween, type Point } from '../../core/shapes.js';
import type { Region } from '../regions/region.js';
import { regionOn, type Sensor } from '../sensing/crossing.js';
import { PAD_DEPTH } from '../sensing/pad-edge.js';

/** A place just off a pad, from which the body can step to `inside`. */
export interface Approach extends Point {
  inside: Point;
}

/** Whether the body can go straight from one place to another. */
export type StepTest = (from: Point, to: Point) => boolean;

/** A side of one of a pad's pixels. `x` and `y` are the middle of the pixel beyond it, in map pixels. */
export interface Side extends Point {
  /** From the pad's pixel to that one, in map pixels. */
  outX: number;
  outY: number;
  /** Whether the pad goes on above it, or to its left. */
  goesOn: boolean;
  /** Null if the body cannot come this way. Trying costs a move, so it is undefined until a route wants to. */
  approach: Approach | null | undefined;
}

const OUTWARDS = [
  [-1, 0],
  [0, -1],
  [1, 0],
  [0, 1],
];

/** The sides of a pad that face open ground. */
export function sidesOf(sensor: Sensor, pad: Region, { left, top, right, bottom }: Bounds): Side[] {
  const { mask, layout } = sensor.liveMap;
  const { grid, scale } = mask;
  const surface = mask.lookup.indexOf(pad.surface);
  const isPad = (x: number, y: number): boolean => grid.at(x, y) === surface && regionOn(sensor, x, y) === pad;
  const sides: Side[] = [];
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      for (let i = 0; i < OUTWARDS.length && grid.at(column, row) === surface; i++) {
        const dx = OUTWARDS[i][0];
        const dy = OUTWARDS[i][1];
        const beyond = grid.at(column + dx, row + dy);
        // Neighbours of one surface share a region, unless a range has come between them.
        if (sensor.senses.blockers[beyond] || (beyond === surface && layout.ranges.size === 0)) continue;
        if (!isPad(column, row) || regionOn(sensor, column + dx, row + dy)?.to) continue;
        const [x, y] = [(column + dx + 0.5) * scale, (row + dy + 0.5) * scale];
        const goesOn = isPad(column - Math.abs(dy), row - Math.abs(dx));
        sides.push({ x, y, outX: dx * scale, outY: dy * scale, goesOn, approach: undefined });
      }
    }
  }
  return sides;
}

/** The approach whose side has the least score. */
export function bestApproach(sides: Side[], score: (place: Point) => number, isClear: StepTest): Approach | null {
  const queue = new FlatQueue<Side>();
  for (const side of sides) if (side.approach !== null) queue.push(side, score(side));
  for (let side = queue.pop(); side; side = queue.pop())
    if (approachBy(side, isClear)) return side.approach as Approach;
  return null;
}

/** The approaches within `range` of a place. */
export function approachesNear(sides: Side[], place: Point, range: number, isClear: StepTest): Approach[] {
  return sides
    .filter((side) => distanceBetween(side, place) <= range + Math.abs(side.outX + side.outY))
    .flatMap((side) => approachBy(side, isClear) ?? [])
    .filter((approach) => distanceBetween(approach, place) <= range);
}

function approachBy(side: Side, isClear: StepTest): Approach | null {
  const { x, y, outX, outY } = side;
  // In a door no wider than the body, the centre can only be on a pixel's edge.
  for (const aside of side.approach !== undefined ? [] : side.goesOn ? [0, 0.5] : [0]) {
    const at = (depth: number): Point => ({
      x: x - outX * depth - Math.abs(outY) * aside,
      y: y - outY * depth - Math.abs(outX) * aside,
    });
    // A wall may stop the centre on the very edge.
    const inside = [at(0.5 + PAD_DEPTH), at(0.5)].find((end) => isClear(at(0), end));
    side.approach = inside ? { ...at(0), inside } : null;
    if (inside) break;
  }
  return side.approach ?? null;
}
