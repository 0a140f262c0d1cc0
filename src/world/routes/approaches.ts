import { type Bounds, distanceBetween, type Point } from '../../core/shapes.js';
import type { Region } from '../regions/region.js';
import { regionOn, type Sensor } from '../sensing/crossing.js';
import { PAD_DEPTH } from '../sensing/pad-edge.js';

/** A place just off a pad, from which the body can step to `inside`. */
export interface Approach extends Point {
  inside: Point;
  pad: Region;
}

/** Whether the body can go straight from one place to another. */
export type StepTest = (from: Point, to: Point) => boolean;

/** A side of one of a pad's pixels. `x` and `y` are the middle of the pixel beyond it. */
interface Side extends Point {
  outX: number;
  outY: number;
  /** Whether the pad goes on above it, or to its left. */
  goesOn: boolean;
  /** Null if the body cannot come this way, and undefined until that is asked. */
  approach: Approach | null | undefined;
}

const OUTWARDS = [-1, 0, 0, -1, 1, 0, 0, 1];

/** The ways onto one pad for one shape. Trying a way costs a move, so only those that a route wants are tried. */
export class Approaches {
  readonly sides: Side[] = [];
  private readonly scale: number;

  constructor(
    sensor: Sensor,
    private readonly pad: Region,
    { left, top, right, bottom }: Bounds,
  ) {
    const { grid, scale } = sensor.liveMap.mask;
    this.scale = scale;
    const surface = sensor.liveMap.mask.lookup.indexOf(pad.surface);
    const isPad = (x: number, y: number): boolean => grid.at(x, y) === surface && regionOn(sensor, x, y) === pad;
    // Neighbours of one surface share a region, unless a range has come between them.
    const isDivisible = sensor.liveMap.layout.ranges.size > 0;
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        for (let i = grid.at(column, row) === surface ? 0 : OUTWARDS.length; i < OUTWARDS.length; i += 2) {
          const [outX, outY] = [OUTWARDS[i], OUTWARDS[i + 1]];
          const beyond = grid.at(column + outX, row + outY);
          if (sensor.senses.blockers[beyond] || (beyond === surface && !isDivisible)) continue;
          if (!isPad(column, row) || regionOn(sensor, column + outX, row + outY)?.to) continue;
          const [x, y] = [(column + outX + 0.5) * scale, (row + outY + 0.5) * scale];
          this.sides.push({
            x,
            y,
            outX,
            outY,
            goesOn: isPad(column - Math.abs(outY), row - Math.abs(outX)),
            approach: undefined,
          });
        }
      }
    }
  }

  /** The approach whose place has the least score. */
  best(score: (place: Point) => number, isClear: StepTest): Approach | undefined {
    const { sides } = this;
    const scores = sides.map((side) => (side.approach === null ? Infinity : score(side)));
    const least = scores.reduce((a, b) => Math.min(a, b), Infinity);
    if (least === Infinity) return undefined;
    const first = this.resolve(sides[scores.indexOf(least)], isClear);
    if (first) return first;
    const order = [...scores.keys()].filter((i) => scores[i] < Infinity).sort((a, b) => scores[a] - scores[b]);
    return sides[order.find((i) => this.resolve(sides[i], isClear)) ?? -1]?.approach ?? undefined;
  }

  within(place: Point, range: number, isClear: StepTest): Approach[] {
    return this.sides
      .filter((side) => distanceBetween(side, place) <= range + this.scale)
      .flatMap((side) => this.resolve(side, isClear) ?? [])
      .filter((approach) => distanceBetween(approach, place) <= range);
  }

  private resolve(side: Side, isClear: StepTest): Approach | null {
    if (side.approach !== undefined) return side.approach;
    const { outX, outY } = side;
    const { scale, pad } = this;
    const [column, row] = [Math.floor(side.x / scale) - outX, Math.floor(side.y / scale) - outY];
    side.approach = null;
    // In a door no wider than the body, the centre can only be on a pixel's edge.
    for (const aside of side.goesOn ? [0.5, 0] : [0.5]) {
      const at = (out: number): Point => ({
        x: (column + (outX ? 0.5 + outX * out : aside)) * scale,
        y: (row + (outY ? 0.5 + outY * out : aside)) * scale,
      });
      // A wall may stop the centre on the very edge.
      const inside = [at(0.5 - PAD_DEPTH), at(0.5)].find((end) => isClear(at(1), end));
      if (!inside) continue;
      side.approach = { ...at(1), inside, pad };
      break;
    }
    return side.approach;
  }
}
