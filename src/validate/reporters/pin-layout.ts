import { clamp } from '../../core/clamp.js';
import type { Finding } from '../../core/findings.js';
import { type Size, scaled } from '../../core/rects.js';
import { type Bounds, type Point, pointBetween } from '../../core/shapes.js';

/** A place that a finding is about, in map pixels. */
export interface Mark extends Point {
  bounds?: Bounds;
  /** The wrong paint that is there. */
  color?: string;
}

/** A finding, with the number that every output gives it. */
export interface Marked extends Finding {
  number: number;
  marks: readonly Mark[];
}

/** A mark as it is drawn, in the picture's own pixels. */
export interface Pin extends Point {
  owner: Marked;
  /** Goes round what is too large for the ring. */
  frame?: Bounds;
  /** The colour of paint that is too small to see, to show enlarged in the ring. */
  swatch?: string;
  /** Small in a crowd, and 0 where it would lie on another ring, which then stands for both. */
  radius: number;
  /** The middle of its number, half its width, and where the line to it leaves the ring. Absent where there is no space. */
  label?: Point & { half: number; from: Point };
}

export const RING = 13;
export const SWATCH = 10;
/** Half a label's height. */
export const BADGE = 10;
export const DIGIT_PITCH = 8;

const SMALL_RING = 4;
/** More rings than this within a square of three rings a side are a crowd. */
const CROWD = 4;
const CELL = 4;
/** More cells than a row has. */
const ROW = 2 ** 24;
/** How far from its ring a label may stand, and the ways that it may go, the best first. */
const GAPS = [0, 20, 42];
const WAYS = [
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
  [0, -1.4],
  [0, 1.4],
  [1.4, 0],
  [-1.4, 0],
];

/** The parts of a picture that are spoken for. */
class Occupancy {
  private readonly cells: Set<number> = new Set();

  isFree(centre: Point, halfWidth: number, halfHeight: number): boolean {
    return this.every(centre, halfWidth, halfHeight, (cell) => !this.cells.has(cell));
  }

  take(centre: Point, halfWidth: number, halfHeight: number): void {
    this.every(centre, halfWidth, halfHeight, (cell) => this.cells.add(cell));
  }

  private every({ x, y }: Point, halfWidth: number, halfHeight: number, test: (cell: number) => unknown): boolean {
    for (let row = Math.floor((y - halfHeight) / CELL); row * CELL <= y + halfHeight; row++) {
      for (let column = Math.floor((x - halfWidth) / CELL); column * CELL <= x + halfWidth; column++) {
        if (!test(row * ROW + column)) return false;
      }
    }
    return true;
  }
}

/**
 * Pins findings on a picture of `zoom` pixels to a map pixel, so that no number hides another or a ringed place.
 * Earlier findings get the best places, and each gets its first number before any gets a second. They are
 * listed last, to be drawn on top.
 */
export function layOutPins(owners: readonly Marked[], zoom: number, canvas: Size): Pin[] {
  const pins = [
    ...owners.flatMap((owner) => owner.marks.slice(0, 1).map((mark) => toPin(owner, mark, zoom, canvas))),
    ...owners.flatMap((owner) => owner.marks.slice(1).map((mark) => toPin(owner, mark, zoom, canvas))),
  ];
  const [ringed, covered] = [new Occupancy(), new Occupancy()];
  for (const pin of pins) {
    if (ringed.isFree(pin, 0, 0)) ringed.take(pin, SMALL_RING, SMALL_RING);
    else pin.radius = 0;
  }
  const rings = pins.filter(({ radius }) => radius > 0);
  const isInCrowd = crowdsOf(rings);
  for (const pin of rings) {
    if (isInCrowd(pin)) Object.assign(pin, { radius: SMALL_RING, frame: undefined });
    covered.take(pin, SWATCH / 2, SWATCH / 2);
  }
  for (const pin of pins) {
    pin.label = findLabel(pin, covered, canvas);
    if (pin.label) covered.take(pin.label, pin.label.half, BADGE);
  }
  return pins.reverse();
}

function crowdsOf(rings: readonly Point[]): (place: Point) => boolean {
  const cellOf = ({ x, y }: Point): number => Math.floor(y / (2 * RING)) * ROW + Math.floor(x / (2 * RING));
  const counts = new Map<number, number>();
  for (const cell of rings.map(cellOf)) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  const around = [-ROW, 0, ROW].flatMap((row) => [row - 1, row, row + 1]);
  return (place) => around.reduce((sum, step) => sum + (counts.get(cellOf(place) + step) ?? 0), 0) > CROWD;
}

function toPin(owner: Marked, { x, y, bounds, color }: Mark, zoom: number, canvas: Size): Pin {
  const frame = scaled(bounds ?? { left: x, top: y, right: x, bottom: y }, zoom);
  const [width, height] = [frame.right - frame.left, frame.bottom - frame.top];
  return {
    owner,
    x: clamp(x * zoom, 0, canvas.width),
    y: clamp(y * zoom, 0, canvas.height),
    frame: Math.max(width, height) >= 2 * RING ? frame : undefined,
    swatch: Math.min(width, height) < SWATCH ? color : undefined,
    radius: RING,
  };
}

function findLabel({ x, y, radius, owner }: Pin, covered: Occupancy, canvas: Size): Pin['label'] {
  const half = BADGE + ((String(owner.number).length - 1) * DIGIT_PITCH) / 2;
  for (const gap of GAPS) {
    for (const [dx, dy] of WAYS) {
      const at = { x: x + dx * (half + 9 + gap), y: y + dy * (BADGE + 9 + gap), half };
      const isShown = at.x >= half && at.x + half <= canvas.width && at.y >= BADGE && at.y + BADGE <= canvas.height;
      if (!isShown || !covered.isFree(at, half, BADGE)) continue;
      return { ...at, from: pointBetween({ x, y }, at, radius / Math.hypot(at.x - x, at.y - y)) };
    }
  }
  return undefined;
}
