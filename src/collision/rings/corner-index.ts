import type { Point } from '../../core/shapes.js';

const CELL_SHIFT = 4;

/** The corners of all rings, numbered in order, and listed by the square cell that they lie in. */
export class CornerIndex {
  readonly isDropped: Uint8Array;
  private readonly corners: Point[] = [];
  private readonly columns: number;
  /** Linked lists: by cell its last corner, and by corner the one before. -1 ends one. */
  private readonly lasts: Int32Array;
  private readonly earlier: Int32Array;

  constructor(
    rings: readonly Point[][],
    private readonly width: number,
    private readonly height: number,
  ) {
    for (const ring of rings) for (const corner of ring) this.corners.push(corner);
    this.columns = (width >> CELL_SHIFT) + 1;
    this.lasts = new Int32Array(this.columns * ((height >> CELL_SHIFT) + 1)).fill(-1);
    this.earlier = new Int32Array(this.corners.length);
    this.isDropped = new Uint8Array(this.corners.length);
    this.corners.forEach(({ x, y }, number) => {
      const cell = (y >> CELL_SHIFT) * this.columns + (x >> CELL_SHIFT);
      this.earlier[number] = this.lasts[cell];
      this.lasts[cell] = number;
    });
  }

  /** Whether `test` holds for a corner that is not dropped, of at least those within `margin` of a segment. */
  some(a: Point, b: Point, margin: number, test: (corner: Point, number: number) => boolean): boolean {
    const cellOf = (at: number, size: number): number => Math.max(0, Math.min(size, at)) >> CELL_SHIFT;
    const firstColumn = cellOf(Math.min(a.x, b.x) - margin - 1, this.width);
    const lastColumn = cellOf(Math.max(a.x, b.x) + margin + 1, this.width);
    const lastRow = cellOf(Math.max(a.y, b.y) + margin + 1, this.height);
    for (let row = cellOf(Math.min(a.y, b.y) - margin - 1, this.height); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        for (let number = this.lasts[row * this.columns + column]; number >= 0; number = this.earlier[number]) {
          if (!this.isDropped[number] && test(this.corners[number], number)) return true;
        }
      }
    }
    return false;
  }
}
