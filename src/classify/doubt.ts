import { colorDistance, isOnTheWay, liesBetween, type Rgba } from '../palette/color.js';
import type { Swatch } from '../palette/compile.js';
import { EXACT, MATCHED, SURE, SWATCH } from './labels.js';
import { createMixer } from './mixer.js';
import { type Sheet, STEP_X, STEP_Y } from './sheet.js';
import { CLOSE } from './surroundings.js';

/** A colour that differs from its neighbours by no more than this is flat paint. */
const FLAT = 3;
const LOSSY_NOISE = 24;
/** One step of an anti-aliased edge that is nearly vertical or horizontal. */
const COVERAGE_STEP = 48;

/** Which swatches a mix of the others can pass for, as orange can be red and yellow. */
export function findMixable(swatches: readonly Swatch[]): boolean[] {
  const mix = createMixer(swatches);
  const fractions = new Float64Array(swatches.length);
  return swatches.map(({ color, tolerance }, index) => {
    const others = Int32Array.from(swatches.keys()).filter((i) => i !== index);
    return mix(color, others, others.length, fractions) <= tolerance + FLAT;
  });
}

/** Whether the image was lossy before it was last saved: near-palette colours that rise and fall from pixel to pixel. */
export function hasRinging(sheet: Sheet, isMixable: boolean[]): boolean {
  const green = (x: number, y: number): number => (sheet.colorAt(x, y) >> 8) & 255;
  const turns = (x: number, y: number): boolean =>
    (green(x, y) - green(x - 1, y)) * (green(x, y) - green(x + 1, y)) > 1;
  let excess = 0;
  sheet.scan(sheet.soft, 0, 0, (x, y, slot) => {
    if (y & 3) return;
    const label = sheet.labels[slot];
    if (!(label & MATCHED)) excess--;
    else if (!(((sheet.labelAt(x - 1, y) ^ label) | (sheet.labelAt(x + 1, y) ^ label)) & ~EXACT)) {
      // The crest of a blurred line may pass for a mixable swatch, but it turns only once.
      if (turns(x, y) && (!isMixable[label & SWATCH] || turns(x + 1, y))) excess += 8;
    }
  });
  return excess > 0;
}

/** Takes the `SURE` flag from pixels that may owe their palette colour to a blend, as orange does to red and yellow. */
export function doubtBlends(sheet: Sheet, isMixable: boolean[], lossy: boolean): void {
  const { labels } = sheet;
  const { swatches } = sheet.palette;
  const noise = lossy ? LOSSY_NOISE : FLAT;

  /** Whether a pixel is on a slope between its neighbours, or on a line that another swatch, spread thin, would make. */
  const couldBeBlend = (x: number, y: number, own: number): boolean => {
    const color = sheet.colorAt(x, y);
    for (let i = 0; i < 16; i += 2) {
      const dx = STEP_X[i & 7] << (i >> 3);
      const dy = STEP_Y[i & 7] << (i >> 3);
      const a = sheet.colorAt(x + dx, y + dy);
      const b = sheet.colorAt(x - dx, y - dy);
      if (colorDistance(a, color) <= noise || colorDistance(b, color) <= noise) continue;
      const isSource = ({ color: source }: Swatch, swatch: number): boolean =>
        swatch !== own && isOnTheWay(a, color, source) && isOnTheWay(b, color, source);
      if (isOnTheWay(a, color, b) || swatches.some(isSource)) return true;
    }
    return false;
  };

  const mix = createMixer(swatches);
  const parts = new Int32Array(16);
  const fractions = new Float64Array(16);
  /** Whether a pixel is a mix of the exact colours that meet around it. */
  const isJunction = (x: number, y: number, own: number): boolean => {
    let count = 0;
    for (let i = 0; i < 16; i++) {
      const label = sheet.labelAt(x + (STEP_X[i & 7] << (i >> 3)), y + (STEP_Y[i & 7] << (i >> 3)));
      if (label & EXACT && (label & SWATCH) !== own) parts[count++] = label & SWATCH;
    }
    return mix(sheet.colorAt(x, y), parts, count, fractions) <= CLOSE;
  };

  sheet.scan(sheet.soft, SURE, SURE, (x, y, slot) => {
    const label = labels[slot];
    for (let i = 0, spare = lossy ? 2 : 0; i < 8 && isMixable[label & SWATCH]; i++) {
      const nextX = x + STEP_X[i];
      const nextY = y + STEP_Y[i];
      const isLike = lossy
        ? !((sheet.labelAt(nextX, nextY) ^ label) & (SWATCH | MATCHED))
        : colorDistance(sheet.colorAt(x, y), sheet.colorAt(nextX, nextY)) <= FLAT;
      if (isLike || spare-- > 0) continue;
      if (couldBeBlend(x, y, label & SWATCH) || isJunction(x, y, label & SWATCH)) labels[slot] &= ~SURE;
      return;
    }
  });

  const isBetween = (x: number, y: number, color: Rgba, end: Rgba): boolean =>
    STEP_X.some((step, i) => {
      const start = sheet.colorAt(x + step, y + STEP_Y[i]);
      return start !== color && liesBetween(start, color, end);
    });
  if (!isMixable.some((isAtRisk, swatch) => isAtRisk && sheet.present[swatch])) return;
  // An exact colour is paint, unless it is one stage of a ramp that a doubtful neighbour continues.
  sheet.scan(sheet.soft, SURE, 0, (fromX, fromY) => {
    for (let i = 0; i < 8; i++) {
      for (let x = fromX + STEP_X[i], y = fromY + STEP_Y[i]; ; x += STEP_X[i], y += STEP_Y[i]) {
        const slot = sheet.slotAt(x, y);
        if (!(labels[slot] & EXACT && labels[slot] & SURE && isMixable[labels[slot] & SWATCH])) break;
        const color = sheet.colorAt(x, y);
        const end = sheet.colorAt(fromX, fromY);
        if (slot < sheet.firstOwnSlot || color === end || !isBetween(x, y, color, end)) break;
        labels[slot] &= ~(SURE | EXACT);
        sheet.soft.add(x, y);
        if (colorDistance(color, end) > COVERAGE_STEP) break;
      }
    }
  });
}
