import { colorAt, type Raster } from '../classify/raster.js';
import { Spots } from '../classify/spots.js';
import type { Bounds } from '../core/shapes.js';
import type { Rgba } from '../palette/color.js';

/** Off-palette pixels that were read as their surroundings, in mask pixels. The first one stands for them all. */
export interface Absorbed extends Bounds {
  count: number;
  x: number;
  y: number;
  color: Rgba;
  surface: number;
}

/** Specks that lie in neighbouring cells count as one. */
const CELL_SHIFT = 2;
const CELL_STRIDE = 1 << 14;
const MAX_SPECKS = 1000;

/** Listens to the classifier. Findings are made from its summaries, and pictures from its lists of pixels. */
export class AbsorbedPixels {
  softEdges?: Absorbed;
  readonly specks: Absorbed[] = [];
  /** The stray pixels of every speck past the limit. */
  otherStrays?: Absorbed;
  readonly softPixels: Spots = new Spots();
  readonly strayPixels: Spots = new Spots();

  listenTo(raster: Raster): (x: number, y: number, surface: number, isStray: boolean) => void {
    const cells = new Map<number, Absorbed>();
    const start = (x: number, y: number, surface: number): Absorbed => {
      const color = colorAt(raster, x, y);
      return { count: 0, x, y, color, surface, left: x, top: y, right: x, bottom: y };
    };
    const speckAt = (x: number, y: number, surface: number): Absorbed => {
      const cell = (y >> CELL_SHIFT) * CELL_STRIDE + (x >> CELL_SHIFT);
      let speck: Absorbed | undefined;
      for (let i = 0; i < 9 && !speck; i++) speck = cells.get(cell + (((i / 3) | 0) - 1) * CELL_STRIDE + (i % 3) - 1);
      speck ??= this.specks[this.specks.push(start(x, y, surface)) - 1];
      cells.set(cell, speck);
      return speck;
    };
    return (x, y, surface, isStray) => {
      (isStray ? this.strayPixels : this.softPixels).add(x, y);
      if (!isStray) {
        this.softEdges ??= start(x, y, surface);
        add(this.softEdges, x, y);
      } else if (this.specks.length < MAX_SPECKS) {
        add(speckAt(x, y, surface), x, y);
      } else {
        this.otherStrays ??= start(x, y, surface);
        add(this.otherStrays, x, y);
      }
    };
  }
}

function add(group: Absorbed, x: number, y: number): void {
  group.count++;
  if (x < group.left) group.left = x;
  if (y < group.top) group.top = y;
  if (x >= group.right) group.right = x + 1;
  if (y >= group.bottom) group.bottom = y + 1;
}
