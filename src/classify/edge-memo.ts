import { BLOCK_MASK, BLOCK_SIZE } from '../mask/grid.js';
import type { Rgba } from '../palette/color.js';
import { SURE, SWATCH } from './labels.js';
import { type Sheet, STEP_X, STEP_Y } from './sheet.js';

const MEMO_BITS = 11;

/** Most soft pixels are one of a few hundred shades between two sure neighbours, so each verdict is worked out once. */
export class EdgeMemo {
  /** For each entry a colour, its pair of swatches, and the verdict. */
  private readonly entries = new Int32Array(3 << MEMO_BITS);
  private entry = 0;
  private color = 0;
  private pair = 0;

  constructor(private readonly sheet: Sheet) {}

  /** The surface that was given to this colour among the same sure neighbours, or 0. */
  recall(x: number, y: number, slot: number, color: Rgba): number {
    const { sheet, entries } = this;
    const isInner = ((x + 1) & BLOCK_MASK) > 1 && ((y + 1) & BLOCK_MASK) > 1;
    let pair = 0;
    for (let i = 0; i < 8; i++) {
      const label = isInner
        ? sheet.labels[slot + STEP_X[i] + STEP_Y[i] * BLOCK_SIZE]
        : sheet.labelAt(x + STEP_X[i], y + STEP_Y[i]);
      const swatch = label & (SURE | SWATCH);
      if (swatch < SURE || swatch === pair >> 16 || swatch === (pair & 65535)) continue;
      if (pair >> 16) {
        this.pair = 0;
        return 0;
      }
      pair = (pair << 16) | swatch;
    }
    const entry = (Math.imul(color + Math.imul(pair, 0x85ebca6b), 0x9e3779b1) >>> (32 - MEMO_BITS)) * 3;
    this.entry = entry;
    this.color = color;
    this.pair = pair;
    return entries[entry] === color && entries[entry + 1] === pair ? entries[entry + 2] : 0;
  }

  /** Keeps the verdict for the pixel last recalled, which must depend on its eight neighbours alone. */
  keep(surface: number): void {
    if (!this.pair) return;
    this.entries[this.entry] = this.color;
    this.entries[this.entry + 1] = this.pair;
    this.entries[this.entry + 2] = surface;
  }
}
