import { BLOCK_AREA, Grid } from './grid.js';

/** Collects blocks, each once and in any order, into a new grid. */
export class GridBuilder {
  readonly columns: number;
  readonly rows: number;
  private readonly grid: Grid;

  constructor(
    width: number,
    height: number,
    readonly surfaceCount: number,
  ) {
    this.grid = new Grid(width, height, surfaceCount);
    this.columns = this.grid.columns;
    this.rows = this.grid.rows;
  }

  setUniform(column: number, row: number, surface: number): void {
    this.grid.table[row * this.columns + column] = surface * BLOCK_AREA;
  }

  /** `pixels` holds a whole block, row by row; the part beyond the map's edge is overwritten. */
  setBlock(column: number, row: number, pixels: Uint8Array): void {
    this.grid.writeBlock(column, row, pixels);
  }

  /** Makes a block share the pixels of one that is already set. */
  repeatBlock(column: number, row: number, fromColumn: number, fromRow: number): void {
    const { table } = this.grid;
    table[row * this.columns + column] = table[fromRow * this.columns + fromColumn];
  }

  finish(): Grid {
    return this.grid.seal();
  }
}
