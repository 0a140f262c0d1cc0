import { distanceBetween, type Point } from '../../core/shapes.js';
import { gauge } from '../../geometry/measure.js';
import { BLOCK_AREA, BLOCK_SIZE, type Grid } from '../../mask/grid.js';
import { readPixels } from '../../mask/read.js';
import type { Terrain } from './terrain.js';

/** The level of a pixel that no wall comes near. A wall's own is 0. */
export const CLEAR = 255;
/** The mover's outline may close a slanted passage up to this much wider than the body, in mask pixels. */
const OUTLINE_ALLOWANCE = 3;
/** A box is as cramped just outside a door as in it. Cutting its corners a little puts the tightest pixel in the door. */
const BEVEL = 0.1;
const RECENTRINGS = 3;

/** The tightest place in a passage. Its middle is in mask pixels, its widths in map pixels. */
export interface Gap extends Point {
  width: number;
  /** What the body measures across the gap, and what it is sure to pass: a little more, on a slant. */
  snug: number;
  needed: number;
}

/** How cramped a body is at each pixel. It only locates and measures gaps; the mover says what is passable. */
export class GapGauge {
  /** How far a wall is felt, in mask pixels. */
  readonly range: number;
  private readonly grid: Grid;
  private readonly blockers: Uint8Array;

  constructor(private readonly terrain: Terrain) {
    const { grid, palette } = terrain.map.mask;
    this.grid = grid;
    this.blockers = palette.blockers(terrain.channel);
    this.range = Math.ceil(Math.max(terrain.size.halfWidth, terrain.size.halfHeight) + OUTLINE_ALLOWANCE);
  }

  /** A level for each pixel of a block, which rises with its distance from walls; undefined when no wall is near it. */
  ofBlock(column: number, row: number): Uint8Array | undefined {
    const { range } = this;
    const { size } = this.terrain;
    const side = BLOCK_SIZE + 2 * range;
    const [left, top] = [column * BLOCK_SIZE - range, row * BLOCK_SIZE - range];
    const bounds = { left, top, right: left + side, bottom: top + side };
    const walls = readPixels(this.grid, bounds, this.terrain.map.mask.palette).data;
    for (let i = 0; i < walls.length; i++) walls[i] = this.blockers[walls[i]];
    if (!walls.includes(1)) return undefined;

    const unit = (CLEAR - 1) / (1 + OUTLINE_ALLOWANCE / Math.min(size.halfWidth, size.halfHeight));
    // First the distance to a wall along each row, then the least over the rows above and below.
    const across = new Float32Array(side * BLOCK_SIZE).fill(Infinity);
    for (let y = 0; y < side; y++) {
      for (let direction = -1; direction < 2; direction += 2) {
        let distance = Infinity;
        for (let i = 0; i < range + BLOCK_SIZE; i++) {
          const x = direction > 0 ? i : side - 1 - i;
          distance = walls[y * side + x] ? 0 : distance + 1;
          const index = y * BLOCK_SIZE + x - range;
          if (i >= range) across[index] = Math.min(across[index], Math.max(0, distance - 0.5));
        }
      }
    }
    const levels = new Uint8Array(BLOCK_AREA);
    for (let i = 0; i < BLOCK_AREA; i++) {
      const centre = i + range * BLOCK_SIZE;
      let least = across[centre] / size.halfWidth;
      for (let dy = 1; dy <= range && dy - 0.5 < least * size.halfHeight; dy++) {
        const run = Math.min(across[centre - dy * BLOCK_SIZE], across[centre + dy * BLOCK_SIZE]);
        least = Math.min(least, gauge(size, run, dy - 0.5, BEVEL));
      }
      levels[i] = Math.min(CLEAR, Math.ceil(least * unit));
    }
    return levels;
  }

  /** The gap that a mask pixel lies in, if it lies between two walls and not merely beside one or in a corner. */
  measure(x: number, y: number): Gap | undefined {
    let middle = { x: x + 0.5, y: y + 0.5 };
    let [dx, dy, firstDistance] = [0, 0, 0];
    for (let i = 0; i < RECENTRINGS; i++) {
      const one = this.nearestWall(middle);
      const other = one && this.nearestWall(middle, one);
      if (!one || !other) return undefined;
      firstDistance ||= distanceBetween(one, middle);
      [dx, dy] = [Math.abs(one.x - other.x), Math.abs(one.y - other.y)].map((apart) => Math.max(0, apart - 1));
      middle = { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 };
    }
    const width = Math.hypot(dx, dy);
    const { size } = this.terrain;
    const snug = (2 * width) / gauge(size, dx, dy);
    // In a corner the walls close in with each recentring. The squarer a body, the further off it feels a gap.
    const least = Math.max(0, Math.SQRT2 * gauge(size, size.halfWidth, size.halfHeight) * firstDistance - 2.2);
    if (!(width > least && width < snug + OUTLINE_ALLOWANCE)) return undefined;
    // A line across a corner passes close to one of its walls.
    const wall = this.nearestWall(middle) as Point;
    if (distanceBetween(wall, middle) < 0.4 * width) return undefined;
    const needed = width < snug && (dx === 0 || dy === 0) ? snug : Math.ceil(snug - 1e-9) + OUTLINE_ALLOWANCE;
    const { scale } = this.terrain.map.mask;
    return {
      x: Math.floor(middle.x),
      y: Math.floor(middle.y),
      width: width * scale,
      snug: snug * scale,
      needed: needed * scale,
    };
  }

  /** The middle of the wall pixel nearest to a place, or of the nearest that faces `opposite` across it. */
  private nearestWall(from: Point, opposite?: Point): Point | undefined {
    const [column, row] = [Math.floor(from.x), Math.floor(from.y)];
    const [awayX, awayY] = opposite ? [from.x - opposite.x, from.y - opposite.y] : [0, 0];
    const leastDot = Math.hypot(awayX, awayY) / 2;
    let nearest: Point | undefined;
    let least = Infinity;
    // Square ring after square ring, until none can hold a nearer pixel.
    for (let ring = 0; ring <= 2 * this.range && ring - 0.5 < least; ring++) {
      for (let i = 0; i < Math.max(1, 8 * ring); i++) {
        const along = (i >> 2) - ring;
        const sign = i & 2 ? -1 : 1;
        const x = column + sign * (i & 1 ? ring : along);
        const y = row + sign * (i & 1 ? along : -ring);
        if (!this.blockers[this.grid.at(x, y)]) continue;
        const dx = x + 0.5 - from.x;
        const dy = y + 0.5 - from.y;
        const distance = Math.sqrt(dx * dx + dy * dy);
        if (distance >= least || dx * awayX + dy * awayY < leastDot * distance) continue;
        least = distance;
        nearest = { x: x + 0.5, y: y + 0.5 };
      }
    }
    return nearest;
  }
}
