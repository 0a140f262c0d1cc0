import type { Point } from '../core/shapes.js';
import type { Grid } from '../mask/grid.js';
import { findComponents } from '../mask/patches.js';
import { OUTSIDE } from '../palette/surface.js';

/** A free pixel in a crack. A pinhole is shut in on every side, and has no width. All in mask pixels. */
export interface Crack extends Point {
  width?: number;
}

const MAX_PINHOLE = 4;
/** A flood whose front is no longer than this is still inside the crack. */
const THIN_FRONT = 3;
/** One whose front is this long, and that holds a free square, has come out onto open floor. */
const OPEN_FRONT = 9;
const OPEN_SQUARE = 5;
/** Floods that meet within this many steps of a crack went round a pebble, not through a wall. */
const DETOUR = 36;
const MAX_STEPS = 160;
const WINDOW = 2 * (MAX_STEPS + 8);
/** The part of its surroundings that the end of a stroke covers at most; a boulder covers more. */
const STROKE_COVER = 0.42;
const STROKE_RADIUS = 16;

/** From a wall pixel's corner to the wall pixels that leave a gap of 1 or 2 px, nearest first. */
const ACROSS = [0, 1, 2, 3]
  .flatMap((i, _, all) => all.map((j) => ({ i, j, width: Math.hypot(Math.max(0, i - 1), Math.max(0, j - 1)) })))
  .filter(({ width }) => width > 0 && width <= 2)
  .sort((a, b) => a.width - b.width || a.i + a.j - b.i - b.j);

/** The flood on one side of a gap. */
interface Side {
  mark: number;
  /** x and y of each pixel, in the order reached; the front starts at `frontStart`. */
  pixels: number[];
  frontStart: number;
  /** The last step inside the crack, and how many of `pixels` lie there. */
  mouth: number;
  thinLength: number;
  /** The step at which the front grew long. */
  opened?: number;
  isOnFloor: boolean;
}

/** Finds pinholes, and hairline gaps that lead through a wall from open floor to open floor. */
export class CrackFinder {
  private readonly cracks: Crack[] = [];
  /** A bit for each pixel that is already explained. */
  private readonly settled: Uint8Array;
  /** Who has been on each pixel of the window round a gap. Most maps have no gap to flood. */
  private marks?: Int32Array;
  private lastMark = 0;

  constructor(
    private readonly grid: Grid,
    private readonly blockers: Uint8Array,
  ) {
    this.settled = new Uint8Array(Math.ceil((grid.width * grid.height) / 8));
  }

  /** Up to `limit` pinholes and as many gaps, so that harmless pinholes never crowd out a gap. */
  find(limit: number): { cracks: Crack[]; isWhole: boolean } {
    const { cracks, grid, blockers } = this;
    const patches = findComponents(grid, Int16Array.from(blockers));
    const sizes = new Float64Array(patches.surfaces.length);
    patches.forEachRun((patch, y, left, right) => {
      const isAtEdge = left === 0 || y === 0 || right === grid.width || y === grid.height - 1;
      sizes[patch] += isAtEdge && !blockers[OUTSIDE] ? Infinity : right - left;
    });
    const pinholes: Crack[] = [];
    patches.forEachRun((patch, y, left, right) => {
      if (patches.surfaces[patch] && cracks.length < limit) {
        // Every gap has a wall's outer corner on one side.
        this.inspectEnd(left, y, -1);
        this.inspectEnd(right - 1, y, 1);
      } else if (!patches.surfaces[patch] && sizes[patch] <= MAX_PINHOLE && pinholes.length < limit) {
        pinholes.push({ x: left, y });
        sizes[patch] = Infinity;
      }
    });
    return { cracks: [...cracks, ...pinholes], isWhole: cracks.length < limit && pinholes.length < limit };
  }

  private isWall(x: number, y: number): boolean {
    return this.blockers[this.grid.at(x, y)] === 1;
  }

  /** Marks a pixel as explained, and says whether it already was. */
  private settle(x: number, y: number): boolean {
    if (x < 0 || y < 0 || x >= this.grid.width || y >= this.grid.height) return true;
    const index = y * this.grid.width + x;
    const was = this.settled[index >> 3] & (1 << (index & 7));
    this.settled[index >> 3] |= 1 << (index & 7);
    return was > 0;
  }

  /** Looks for a gap at the end of a run of wall that faces along `dx`. */
  private inspectEnd(x: number, y: number, dx: number): void {
    for (let dy = -1; dy < 2; dy += 2) {
      if (this.isWall(x + dx, y) || this.isWall(x, y + dy) || this.isWall(x + dx, y + dy)) continue;
      for (let index = 0; index < ACROSS.length; index++) {
        const { i, j, width } = ACROSS[index];
        if (!this.isWall(x + i * dx, y + j * dy)) continue;
        const gap = { x: x + Math.sign(i) * dx, y: y + Math.sign(j) * dy, width };
        if (!this.settle(gap.x, gap.y) && this.leadsThrough(x, y, i * dx, j * dy)) this.cracks.push(gap);
        break;
      }
    }
  }

  /** Plugs the gap between two wall pixels, floods the floor on both sides, and judges what it finds. */
  private leadsThrough(x: number, y: number, dx: number, dy: number): boolean {
    this.marks ??= new Int32Array(WINDOW * WINDOW);
    const { marks } = this;
    const origin = (WINDOW / 2 - y) * WINDOW + WINDOW / 2 - x;
    const plug = ++this.lastMark;
    const sides = [0, 1].map(
      (): Side => ({ mark: ++this.lastMark, pixels: [], frontStart: 0, mouth: 0, thinLength: 0, isOnFloor: false }),
    );
    const plugged: Point[] = [];
    for (let j = Math.min(0, dy); j <= Math.max(0, dy); j++) {
      for (let i = Math.min(0, dx); i <= Math.max(0, dx); i++) {
        marks[origin + (y + j) * WINDOW + x + i] = plug;
        if (!this.isWall(x + i, y + j)) plugged.push({ x: x + i, y: y + j });
      }
    }
    let haveMet = false;
    const enter = (side: Side | undefined, px: number, py: number): void => {
      const index = origin + py * WINDOW + px;
      if (marks[index] === plug || this.isWall(px, py)) return;
      const owner = side ?? sides[Number(dx * (py - y) > dy * (px - x))];
      if (marks[index] < plug) {
        marks[index] = owner.mark;
        owner.pixels.push(px, py);
      } else if (marks[index] !== owner.mark) haveMet = true;
    };
    const spread = (side: Side | undefined, px: number, py: number): void => {
      enter(side, px - 1, py);
      enter(side, px + 1, py);
      enter(side, px, py - 1);
      enter(side, px, py + 1);
    };
    for (const pixel of plugged) spread(undefined, pixel.x, pixel.y);

    let isShut = false;
    const isDone = (side: Side, step: number): boolean => side.isOnFloor && step > side.mouth + DETOUR;
    for (let step = 1; step < MAX_STEPS && !haveMet && !isShut && !sides.every((side) => isDone(side, step)); step++) {
      for (const side of sides) {
        const { pixels, frontStart } = side;
        const end = pixels.length;
        const front = (end - frontStart) / 2;
        if (front >= OPEN_FRONT) side.opened ??= step;
        if (side.opened === undefined && front <= THIN_FRONT) [side.mouth, side.thinLength] = [step, end];
        if (!side.isOnFloor && (front === 0 || step > side.mouth + DETOUR)) isShut = true;
        for (let i = frontStart; i < end; i += 2) {
          if (side.opened !== undefined) side.isOnFloor ||= this.isInOpenSquare(pixels[i], pixels[i + 1]);
          spread(side, pixels[i], pixels[i + 1]);
        }
        side.frontStart = end;
      }
    }
    for (const pixel of plugged) this.settle(pixel.x, pixel.y);
    for (const { pixels, thinLength, isOnFloor } of sides) {
      const end = isShut && !isOnFloor ? pixels.length : thinLength;
      for (let i = 0; i < end; i += 2) this.settle(pixels[i], pixels[i + 1]);
    }
    if (haveMet || !sides.every(({ isOnFloor }) => isOnFloor)) return false;

    // Two round obstacles that nearly touch leave a gap too, but one that widens slowly, between two solid masses.
    const widening = Math.max(...sides.map(({ opened = 0, mouth }) => opened - mouth));
    if (widening <= 4) return true;
    if (widening <= 6 && sides[0].mouth + sides[1].mouth >= 16) return true;
    return this.isStrokeEnd(x, y, -dx, -dy) || this.isStrokeEnd(x + dx, y + dy, dx, dy);
  }

  private isInOpenSquare(x: number, y: number): boolean {
    const half = OPEN_SQUARE >> 1;
    for (let j = -half; j <= half; j++) for (let i = -half; i <= half; i++) if (this.isWall(x + i, y + j)) return false;
    return true;
  }

  /** Whether the wall at a pixel covers little of the half disc behind it. */
  private isStrokeEnd(x: number, y: number, backX: number, backY: number): boolean {
    let [walls, all] = [0, 0];
    for (let j = -STROKE_RADIUS; j <= STROKE_RADIUS; j++) {
      for (let i = -STROKE_RADIUS; i <= STROKE_RADIUS; i++) {
        if (i * backX + j * backY < 0 || i * i + j * j > STROKE_RADIUS * STROKE_RADIUS) continue;
        all++;
        if (this.isWall(x + i, y + j)) walls++;
      }
    }
    return walls < all * STROKE_COVER;
  }
}
