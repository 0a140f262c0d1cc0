import { BLOCK_AREA, BLOCK_MASK, BLOCK_SHIFT, BLOCK_SIZE, Grid } from '../mask/grid.js';
import type { Rgba } from '../palette/color.js';
import type { CompiledPalette } from '../palette/compile.js';
import { createLabeller, EXACT, MATCHED, SETTLED, SURE, SWATCH } from './labels.js';
import { colorAt, isFlatBlock, type Raster } from './raster.js';
import { Spots } from './spots.js';
import type { UnknownColors } from './unknown.js';

/** Steps to a pixel's neighbours, first along the axes. Direction `i ^ 1` is the opposite of `i`. */
export const STEP_X: Int8Array = /* @__PURE__ */ Int8Array.of(1, -1, 0, 0, 1, -1, 1, -1);
export const STEP_Y: Int8Array = /* @__PURE__ */ Int8Array.of(0, 0, 1, -1, 1, -1, -1, 1);
/** A slot that is evidence for nothing, which stands for whatever is off the image. */
export const NOWHERE: number = BLOCK_AREA;

/** The working copy of an image that is being classified: a slot for each pixel, which blocks of one colour share. */
export class Sheet {
  readonly labels: Uint16Array;
  /** The surface that each slot has so far. */
  readonly verdicts: Uint8Array;
  /** For an odd slot, its surface if it proves to be part of a thin line. */
  readonly guesses: Uint8Array;
  /** Where each block's slots start. Below `firstOwnSlot`, they are shared. */
  private readonly starts: Int32Array;
  readonly firstOwnSlot: number;
  private readonly columns: number;
  /** The pixels with slots of their own whose colour is not exactly a swatch's. */
  readonly soft: Spots = new Spots();
  /** 1 for each swatch that some pixel with a slot of its own has exactly. */
  readonly present: Uint8Array = new Uint8Array(SWATCH + 1);
  private readonly view: DataView;
  readonly labelOf: (color: Rgba) => number;

  constructor(
    readonly raster: Raster,
    readonly palette: CompiledPalette,
    unknown: UnknownColors,
  ) {
    const { data, width, height, lossy } = raster;
    this.view = new DataView(data.buffer, data.byteOffset, data.length);
    this.labelOf = createLabeller(palette.swatches, lossy);
    this.columns = Math.ceil(width / BLOCK_SIZE);
    this.starts = new Int32Array(this.columns * Math.ceil(height / BLOCK_SIZE));
    // Each swatch has two shared blocks: one that matches it, and one that is merely nearest to it.
    this.firstOwnSlot = palette.swatches.length * 2 * BLOCK_AREA;
    const slotCount = this.shareFlatBlocks(unknown);
    this.labels = new Uint16Array(slotCount);
    this.verdicts = new Uint8Array(slotCount);
    this.guesses = new Uint8Array(slotCount);
    for (let slot = 0; slot < this.firstOwnSlot; slot += BLOCK_AREA) {
      const label = (slot / BLOCK_AREA / 2) | (slot & BLOCK_AREA ? SETTLED : MATCHED | EXACT | SURE);
      this.labels.fill(label, slot, slot + BLOCK_AREA);
      this.verdicts.fill(this.surfaceOf(label), slot, slot + BLOCK_AREA);
    }
    for (let block = 0; block < this.starts.length; block++) {
      if (this.starts[block] >= this.firstOwnSlot) this.labelBlock(block);
    }
  }

  slotAt(x: number, y: number): number {
    if (x < 0 || y < 0 || x >= this.raster.width || y >= this.raster.height) return NOWHERE;
    const start = this.starts[(y >> BLOCK_SHIFT) * this.columns + (x >> BLOCK_SHIFT)];
    return start + ((y & BLOCK_MASK) << BLOCK_SHIFT) + (x & BLOCK_MASK);
  }

  labelAt(x: number, y: number): number {
    return this.labels[this.slotAt(x, y)];
  }

  /** Off the image, the nearest pixel's colour. */
  colorAt(x: number, y: number): Rgba {
    const { raster } = this;
    return colorAt(raster, Math.max(0, Math.min(raster.width - 1, x)), Math.max(0, Math.min(raster.height - 1, y)));
  }

  /** Whether a pixel has just the colour of its neighbour in a direction. */
  isAlike(x: number, y: number, direction: number): boolean {
    return this.colorAt(x, y) === this.colorAt(x + STEP_X[direction], y + STEP_Y[direction]);
  }

  isFlat(x: number, y: number): boolean {
    for (let i = 7; i >= 0; i--) if (!this.isAlike(x, y, i)) return false;
    return true;
  }

  /** Visits each of `spots` whose label, under `flags`, equals `wanted`, including those added on the way. */
  scan(spots: Spots, flags: number, wanted: number, visit: (x: number, y: number, slot: number) => void): void {
    for (let i = 0; i < spots.size; i++) {
      const slot = this.slotAt(spots.x(i), spots.y(i));
      if ((this.labels[slot] & flags) === wanted) visit(spots.x(i), spots.y(i), slot);
    }
  }

  /**
   * Floods from the pixels of `group`, adding each neighbour that `joins`, which must say so only once of a pixel. It is
   * told the neighbour's slot, and the pixel and direction from which it is met.
   */
  flood(group: Spots, joins: (next: number, x: number, y: number, direction: number) => unknown): void {
    for (let at = 0; at < group.size; at++) {
      const x = group.x(at);
      const y = group.y(at);
      for (let i = 0; i < 8; i++) {
        const next = this.slotAt(x + STEP_X[i], y + STEP_Y[i]);
        if (joins(next, x, y, i)) group.add(x + STEP_X[i], y + STEP_Y[i]);
      }
    }
  }

  /** A grid of a value for each slot, all of them below `count`. */
  toGrid(values: Uint8Array, count: number): Grid {
    const { raster, starts, columns } = this;
    const grid = new Grid(raster.width, raster.height, count);
    for (let block = 0; block < starts.length; block++) {
      const [column, row, start] = [block % columns, (block / columns) | 0, starts[block]];
      if (start < this.firstOwnSlot) grid.setUniform(block, values[start]);
      else grid.writeBlock(column, row, values.subarray(start, start + BLOCK_AREA));
    }
    return grid.seal();
  }

  surfaceOf(label: number): number {
    const { other, swatches } = this.palette;
    return other && !(label & MATCHED) ? other : swatches[label & SWATCH].surface;
  }

  /** Fills `starts`, and returns how many slots are needed. */
  private shareFlatBlocks(unknown: UnknownColors): number {
    const { raster, view, starts } = this;
    let slotCount = this.firstOwnSlot;
    for (let y = 0, block = 0; y < raster.height; y += BLOCK_SIZE) {
      for (let x = 0; x < raster.width; x += BLOCK_SIZE, block++) {
        if (!isFlatBlock(raster, view, x, y)) {
          starts[block] = slotCount;
          slotCount += BLOCK_AREA;
          continue;
        }
        const label = this.labelOf(colorAt(raster, x, y));
        starts[block] = ((label & SWATCH) * 2 + (label & MATCHED ? 0 : 1)) * BLOCK_AREA;
        if (label & MATCHED || this.palette.other) continue;
        unknown.list(x, y);
        unknown.count(x, y, BLOCK_AREA);
      }
    }
    return slotCount;
  }

  private labelBlock(block: number): void {
    const { raster, view, labels, verdicts, soft } = this;
    const left = (block % this.columns) << BLOCK_SHIFT;
    const top = (block / this.columns) << BLOCK_SHIFT;
    const right = Math.min(raster.width, left + BLOCK_SIZE);
    const bottom = Math.min(raster.height, top + BLOCK_SIZE);
    const step = raster.isRgb ? 3 : 4;
    const lastWord = view.byteLength - 4;
    const softBefore = soft.size;
    let flags = 0;
    let label = -1;
    let surface = 0;
    let isSoft = false;
    // Four bytes that start with the pixel before. The same four again mean the same colour.
    let previous = 0;
    // Touching every row first lets the processor fetch them together, which halves the time.
    for (let y = top; y < bottom; y++) {
      previous ^= raster.data[(y * raster.width + left) * step] ^ raster.data[(y * raster.width + right) * step - 1];
    }
    for (let y = top; y < bottom; y++) {
      let at = (y * raster.width + left) * step;
      let slot = this.starts[block] + ((y - top) << BLOCK_SHIFT);
      for (let x = left; x < right; x++, slot++, at += step) {
        const word = at > lastWord ? ~previous : view.getInt32(at, true);
        if (word !== previous || label < 0) {
          previous = word;
          label = this.labelOf(colorAt(raster, x, y));
          surface = this.surfaceOf(label);
          flags |= label;
          isSoft = !(label & EXACT);
          if (!isSoft) this.present[label & SWATCH] = 1;
        }
        labels[slot] = label;
        verdicts[slot] = surface;
        if (isSoft) soft.add(x, y);
      }
    }
    if (flags & MATCHED || !this.palette.other) return;
    // Nothing but art.
    this.starts[block] = NOWHERE;
    soft.size = softBefore;
  }
}
