import { unitAt } from '../../core/angles.js';
import type { Point } from '../../core/shapes.js';

/** What a beam ends on: a pixel's face across its way, a face beside it, or nothing within range. */
export const FRONT = 0;
export const SIDE = 1;
export const NOTHING = 2;
/** Stands for the slope of a horizontal direction. */
export const FLAT = 1e12;
/** Points nearer than this are one, in map pixels. */
export const SAME_PLACE = 1e-7;

/** The slopes that cut a half circle into 64 equal arcs, falling. Chords of those miss 0.04% of its area. */
const ARC_SLOPES: number[] = /* @__PURE__ */ Array.from({ length: 63 }, (_, i) => {
  const { x, y } = unitAt(((31 - i) * Math.PI) / 64);
  return y / x;
});

/**
 * Collects the far ends of beams, side by side, into points cut off at a radius. A direction is a slope, x over y, in
 * the half below the eye or in the mirror image of the half above. Each half is taken by falling slope.
 */
export class Fan {
  private points: Point[] = [];
  /** 1 for the half below, -1 for the half above. */
  sign = 1;
  /** The latest stretch, which the next may still extend. `at` is how far its line is from the eye. */
  private kind = NOTHING;
  private at = 0;
  private from = 0;
  private to = 0;
  private lastX = Infinity;
  private lastY = Infinity;

  /** The radius and all offsets are in mask pixels, and the eye and the points in map pixels. */
  constructor(
    private readonly eye: Point,
    readonly radius: number,
    private readonly scale: number,
    /** The offsets of the map's left and right edge, if they block. One cut here saves splitting a beam in every row. */
    private readonly sides: { left: number; right: number } | null,
  ) {}

  begin(sign: number, slope: number): void {
    this.points = [];
    this.lastX = Infinity;
    this.sign = sign;
    this.from = slope;
    this.to = slope;
  }

  /** Goes on from the last slope to `to`. */
  add(kind: number, at: number, to: number): void {
    const { sides } = this;
    if (sides === null || kind === SIDE) {
      this.addWithinRadius(kind, at, to);
      return;
    }
    const perDepth = kind === FRONT ? 1 / at : 0;
    this.addWithinRadius(SIDE, sides.right, Math.max(to, sides.right * perDepth));
    this.addWithinRadius(kind, at, Math.max(to, sides.left * perDepth));
    this.addWithinRadius(SIDE, sides.left, to);
  }

  /** The points since `begin`, clockwise. */
  end(): Point[] {
    this.flush();
    return this.sign > 0 ? this.points : this.points.reverse();
  }

  private addWithinRadius(kind: number, at: number, to: number): void {
    if (!(to < this.to)) return;
    if (kind === NOTHING) {
      this.extend(NOTHING, 0, to);
      return;
    }
    const squared = this.radius * this.radius - at * at;
    const half = Math.sqrt(squared);
    // The slopes between which the face is within the radius.
    const high = kind === FRONT ? half / at : at < 0 ? at / half : Infinity;
    const low = kind === FRONT ? -high : at > 0 ? at / half : -Infinity;
    if (squared > 0) {
      this.extend(NOTHING, 0, Math.max(high, to));
      this.extend(kind, at, Math.max(low, to));
    }
    this.extend(NOTHING, 0, to);
  }

  private flush(): void {
    const { kind, at, from, to } = this;
    if (!(to < from)) return;
    this.from = to;
    if (kind === FRONT) {
      this.push(from * at, at);
      this.push(to * at, at);
    } else if (kind === SIDE) {
      this.push(at, at && at / from);
      this.push(at, at && at / to);
    } else {
      this.pushOnArc(from);
      for (let i = 0; i < ARC_SLOPES.length && ARC_SLOPES[i] > to; i++) {
        if (ARC_SLOPES[i] < from) this.pushOnArc(ARC_SLOPES[i]);
      }
      this.pushOnArc(to);
    }
  }

  /** Adds an offset from the eye, unless the last point was there. */
  private push(offsetX: number, offsetY: number): void {
    const x = this.eye.x + offsetX * this.scale;
    const y = this.eye.y + offsetY * this.sign * this.scale;
    if (Math.abs(x - this.lastX) + Math.abs(y - this.lastY) < SAME_PLACE) return;
    this.lastX = x;
    this.lastY = y;
    this.points.push({ x, y });
  }

  private extend(kind: number, at: number, to: number): void {
    if (!(to < this.to)) return;
    if (kind !== this.kind || at !== this.at) this.flush();
    this.kind = kind;
    this.at = at;
    this.to = to;
  }

  private pushOnArc(slope: number): void {
    const y = this.radius / Math.sqrt(slope * slope + 1);
    this.push(slope * y, y);
  }
}
