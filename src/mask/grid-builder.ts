import { withCapacity } from '../core/arrays.js';
import { BLOCK_AREA, BLOCK_SIZE, Grid, isUniform, padBlock } from './grid.js';

/** Collects blocks, in any order, into a new grid. Every block must be set before `finish`. */
export class GridBuilder {
  readonly columns: number;
  readonly rows: number;
  private readonly table: Int32Array;
  private pool: Uint8Array;
  private length: number;

  constructor(
    readonly width: number,
    readonly height: number,
    readonly surfaceCount: number,
  ) {
    this.columns = Math.ceil(width / BLOCK_SIZE);
    this.rows = Math.ceil(height / BLOCK_SIZE);
    this.table = new Int32Array(this.columns * this.rows);
    this.length = surfaceCount * BLOCK_AREA;
    this.pool = new Uint8Array(this.length);
    for (let surface = 1; surface < surfaceCount; surface++) {
      this.pool.fill(surface, surface * BLOCK_AREA, (surface + 1) * BLOCK_AREA);
    }
  }

  setUniform(column: number, row: number, surface: number): void {
    this.table[row * this.columns + column] = surface * BLOCK_AREA;
  }

  /** `pixels` holds a whole block, row by row; the part beyond the map's edge is overwritten. */
  setBlock(column: number, row: number, pixels: Uint8Array): void {
    padBlock(pixels, this.width - column * BLOCK_SIZE, this.height - row * BLOCK_SIZE);
    if (isUniform(pixels)) {
      this.setUniform(column, row, pixels[0]);
      return;
    }
    this.pool = withCapacity(this.pool, this.length + BLOCK_AREA);
    this.pool.set(pixels, this.length);
    this.table[row * this.columns + column] = this.length;
    this.length += BLOCK_AREA;
  }

  /** Makes a block share the pixels of one that is already set. */
  repeatBlock(column: number, row: number, fromColumn: number, fromRow: number): void {
    this.table[row * this.columns + column] = this.table[fromRow * this.columns + fromColumn];
  }

  finish(): Grid {
    return new Grid(this.width, this.height, this.surfaceCount, this.table, this.pool.slice(0, this.length));
  }
}
