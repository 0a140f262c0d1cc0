import { DEFAULT_TOLERANCE } from '../palette/compile.js';
import { FAINT, MATCHED, ODD, SETTLED, SURE, SWATCH } from './labels.js';
import { createMixer } from './mixer.js';
import { NOWHERE, type Sheet, STEP_X, STEP_Y } from './sheet.js';
import { Spots } from './spots.js';
import type { UnknownColors } from './unknown.js';

/** The most pixels in a stray speck. Beside `other`, where art has fine detail, a third of it. */
const MAX_SPECK = 12;
/** The same where the colours keep changing, as where several blurred edges meet. */
const MAX_SMUDGE = 64;

/**
 * Sorts each group of odd pixels into a patch (the third colour rule), a thin line or a stray speck. `isBlurred` says
 * that most edges are wide: a faint band is then a sliver, where in a sharp image it is paint of another colour.
 */
export function settleOddPixels(sheet: Sheet, odd: Spots, unknown: UnknownColors, isBlurred: boolean): void {
  const { labels, verdicts, guesses } = sheet;
  const { other, swatches } = sheet.palette;
  const mix = createMixer(swatches);
  const everySwatch = Int32Array.from(swatches.keys());
  const fractions = new Float64Array(swatches.length);
  const maxSpeck = other ? MAX_SPECK / 3 : MAX_SPECK;
  const group = new Spots();
  const add = (x: number, y: number): void => {
    group.add(x, y);
    labels[sheet.cellAt(x, y)] |= SETTLED;
  };
  const forEach = (visit: (x: number, y: number, cell: number) => void): void => sheet.scan(group, 0, 0, visit);
  const grow = (joins: (next: number, cell: number, x: number, y: number, direction: number) => unknown): void =>
    forEach((x, y, cell) => {
      for (let i = 0; i < 8; i++) {
        const next = sheet.cellAt(x + STEP_X[i], y + STEP_Y[i]);
        if (joins(next, cell, x, y, i) && !(labels[next] & SETTLED)) add(x + STEP_X[i], y + STEP_Y[i]);
      }
    });
  // A patch's rim may pass for a blend, but has the patch's own colour.
  const claimRim = (): void => grow((_next, _cell, x, y, i) => sheet.isAlike(x, y, i));
  const isFlatPatch = (cell: number): boolean =>
    cell < sheet.firstOwnCell && cell !== NOWHERE && !(labels[cell] & MATCHED);

  sheet.scan(odd, ODD | FAINT | SETTLED, ODD, (firstX, firstY) => {
    let isPatch = false;
    let alikePairs = 0;
    group.size = 0;
    add(firstX, firstY);
    grow((next, _cell, x, y, i) => {
      isPatch ||= isFlatPatch(next);
      if (sheet.isAlike(x, y, i)) alikePairs++;
      return (labels[next] & (ODD | FAINT)) === ODD;
    });
    let hasFlat = false;
    let foreign = 0;
    forEach((x, y, cell) => {
      if (isBlurred && guesses[cell]) return;
      hasFlat ||= sheet.isFlat(x, y);
      if (!isBlurred || mix(sheet.colorAt(x, y), everySwatch, swatches.length, fractions) > DEFAULT_TOLERANCE)
        foreign++;
    });
    if (hasFlat) claimRim();
    const isEven = !isBlurred && alikePairs > group.size * 1.5;
    const isPaint = hasFlat || other || isEven || foreign > (isBlurred ? MAX_SPECK : MAX_SMUDGE);
    if (!isPatch && !(isPaint && group.size > maxSpeck)) {
      forEach((_x, _y, cell) => (labels[cell] = (labels[cell] ^ SETTLED) | ODD | FAINT));
      return;
    }
    claimRim();
    let isListed = isPatch;
    forEach((x, y, cell) => {
      verdicts[cell] = sheet.surfaceOf(labels[cell] & SWATCH);
      labels[cell] |= MATCHED;
      if (other || !sheet.isFlat(x, y)) return;
      unknown.list(x, y);
      isListed = true;
    });
    if (other) return;
    if (!isListed) unknown.list(group.x(group.size >> 1), group.y(group.size >> 1));
    forEach((x, y) => unknown.count(x, y, 1));
  });

  sheet.scan(odd, ODD | SETTLED, ODD, (firstX, firstY) => {
    let continuesLine = false;
    let isSoft = !other;
    let isOnSoftEdge = false;
    group.size = 0;
    add(firstX, firstY);
    grow((next, cell, x, y, i) => {
      const isOdd = labels[next] & ODD;
      isSoft ||= !!isOdd && !sheet.isAlike(x, y, i);
      continuesLine ||= !isOdd && verdicts[next] === guesses[cell] && verdicts[next] !== verdicts[cell];
      isOnSoftEdge ||= !(labels[next] & (ODD | SURE | SETTLED));
      return isOdd;
    });
    const isSmall = group.size <= maxSpeck;
    // Only stray specks stay odd.
    if (isSmall && !continuesLine && !isOnSoftEdge) return;
    forEach((_x, _y, cell) => {
      // A crisp line in a colour of its own is art.
      if (!isSmall && !isSoft) verdicts[cell] = other;
      else if (!isSmall || continuesLine) verdicts[cell] = guesses[cell] || verdicts[cell];
      labels[cell] ^= SETTLED | ODD;
    });
  });
}
