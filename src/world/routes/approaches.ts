import FlatQueue from 'flatqueue';
import { MARGIN } from '../../collision/window.js';
import { type Bounds, distanceBetween, type Point } from '../../core/shapes.js';
import { outerRadius } from '../../geometry/sizes.js';
import { canStep } from '../../nav/steps.js';
import type { Region } from '../regions/region.js';
import { regionOn, type Sensor } from '../sensing/crossing.js';
import { PAD_DEPTH } from '../sensing/pad-edge.js';
import { cached } from './leg-cache.js';
import type { Planner } from './planner.js';

/** A place just off a pad, from which the body can step to `inside`. */
export interface Approach extends Point {
  inside: Point;
}

/** The ways onto one pad for one body. */
export interface Approaches {
  /** Whether the body can go straight from one place to another. */
  isClear(from: Point, to: Point): boolean;
  /** The one whose side has the least score. */
  best(score: (place: Point) => number): Approach | null;
  near(place: Point, range: number): Approach[];
}

/** A side of one of a pad's pixels. `x` and `y` are the middle of the pixel beyond it, in map pixels. */
interface Side extends Point {
  column: number;
  row: number;
  outX: number;
  outY: number;
  /** Whether the pad goes on above it, or to its left. */
  goesOn: boolean;
  /** Null if the body cannot come this way. Trying costs a move, so it is undefined until a route wants to. */
  approach: Approach | null | undefined;
}

const OUTWARDS = [-1, 0, 0, -1, 1, 0, 0, 1];

export function approachesTo({ map, bodyAt, sensorAt }: Planner, pad: Region): Approaches {
  const { mask, layout } = map;
  const { scale } = mask;
  const body = bodyAt({ x: 0, y: 0 });
  const sides = cached(mask.grid, [layout.id, body, pad.name, pad.surface.name], () => {
    const bounds = map.mask.boundsOf(pad) as Bounds;
    const value = sidesOf(sensorAt(pad), pad, bounds);
    return { value, places: 2 * value.length, bounds, margin: outerRadius(body) / scale + MARGIN + 2 };
  });
  const isClear = (from: Point, to: Point): boolean => canStep(mask, bodyAt(from), to);
  const approachBy = (side: Side): Approach | null => {
    if (side.approach !== undefined) return side.approach;
    const { column, row, outX, outY } = side;
    side.approach = null;
    // In a door no wider than the body, the centre can only be on a pixel's edge.
    for (const aside of side.goesOn ? [0.5, 0] : [0.5]) {
      const at = (out: number): Point => ({
        x: (column + (outX ? 0.5 + outX * out : aside)) * scale,
        y: (row + (outY ? 0.5 + outY * out : aside)) * scale,
      });
      // A wall may stop the centre on the very edge.
      const inside = [at(0.5 - PAD_DEPTH), at(0.5)].find((end) => isClear(at(1), end));
      if (inside) side.approach ??= { ...at(1), inside };
    }
    return side.approach;
  };
  return {
    isClear,
    best(score) {
      const queue = new FlatQueue<Side>();
      // Sides that are known to fail go in too, or what was asked before would decide between equal scores.
      for (const side of sides) queue.push(side, score(side));
      let approach: Approach | null = null;
      while (!approach && queue.length > 0) approach = approachBy(queue.pop() as Side);
      return approach;
    },
    near: (place, range) =>
      sides
        .filter((side) => distanceBetween(side, place) <= range + scale)
        .flatMap((side) => approachBy(side) ?? [])
        .filter((approach) => distanceBetween(approach, place) <= range),
  };
}

/** The sides of a pad that face open ground. */
function sidesOf(sensor: Sensor, pad: Region, { left, top, right, bottom }: Bounds): Side[] {
  const { mask, layout } = sensor.liveMap;
  const { grid, scale } = mask;
  const surface = mask.lookup.indexOf(pad.surface);
  const isPad = (x: number, y: number): boolean => grid.at(x, y) === surface && regionOn(sensor, x, y) === pad;
  const sides: Side[] = [];
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      for (let i = 0; i < OUTWARDS.length && grid.at(column, row) === surface; i += 2) {
        const outX = OUTWARDS[i];
        const outY = OUTWARDS[i + 1];
        const beyond = grid.at(column + outX, row + outY);
        // Neighbours of one surface share a region, unless a range has come between them.
        if (sensor.senses.blockers[beyond] || (beyond === surface && layout.ranges.size === 0)) continue;
        if (!isPad(column, row) || regionOn(sensor, column + outX, row + outY)?.to) continue;
        const [x, y] = [(column + outX + 0.5) * scale, (row + outY + 0.5) * scale];
        const goesOn = isPad(column - Math.abs(outY), row - Math.abs(outX));
        sides.push({ x, y, column, row, outX, outY, goesOn, approach: undefined });
      }
    }
  }
  return sides;
}
