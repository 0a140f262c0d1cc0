import { DEFAULT_TOLERANCE } from '../palette/compile.js';
import { FAINT, MATCHED, ODD, SETTLED, SURE, SWATCH } from './labels.js';
import { createMixer } from './mixer.js';
import { NOWHERE, type Sheet } from './sheet.js';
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
  const forEach = (visit: (x: number, y: number, slot: number) => void): void => sheet.scan(group, 0, 0, visit);
  /** False if it was settled already. */
  const settle = (slot: number): boolean => {
    const isNew = !(labels[slot] & SETTLED);
    labels[slot] |= SETTLED;
    return isNew;
  };
  // A patch's rim may pass for a blend, but has the patch's own colour.
  const claimRim = (): void => sheet.flood(group, (next, x, y, i) => sheet.isAlike(x, y, i) && settle(next));
  const isFlatPatch = (slot: number): boolean =>
    slot < sheet.firstOwnSlot && slot !== NOWHERE && !(labels[slot] & MATCHED);

  sheet.scan(odd, ODD | FAINT | SETTLED, ODD, (firstX, firstY, first) => {
    let isPatch = false;
    let alikePairs = 0;
    group.restart(firstX, firstY);
    settle(first);
    sheet.flood(group, (next, x, y, i) => {
      isPatch ||= isFlatPatch(next);
      if (sheet.isAlike(x, y, i)) alikePairs++;
      return (labels[next] & (ODD | FAINT)) === ODD && settle(next);
    });
    let hasFlat = false;
    let foreign = 0;
    forEach((x, y, slot) => {
      if (isBlurred && guesses[slot]) return;
      hasFlat ||= sheet.isFlat(x, y);
      if (!isBlurred || mix(sheet.colorAt(x, y), everySwatch, swatches.length, fractions) > DEFAULT_TOLERANCE)
        foreign++;
    });
    if (hasFlat) claimRim();
    const isEven = !isBlurred && alikePairs > group.size * 1.5;
    const isPaint = hasFlat || other || isEven || foreign > (isBlurred ? MAX_SPECK : MAX_SMUDGE);
    if (!isPatch && !(isPaint && group.size > maxSpeck)) {
      forEach((_x, _y, slot) => (labels[slot] = (labels[slot] ^ SETTLED) | ODD | FAINT));
      return;
    }
    claimRim();
    let isListed = isPatch;
    forEach((x, y, slot) => {
      verdicts[slot] = sheet.surfaceOf(labels[slot] & SWATCH);
      labels[slot] |= MATCHED;
      if (other || !sheet.isFlat(x, y)) return;
      unknown.list(x, y);
      isListed = true;
    });
    if (other) return;
    if (!isListed) unknown.list(group.x(group.size >> 1), group.y(group.size >> 1));
    forEach((x, y) => unknown.count(x, y, 1));
  });

  sheet.scan(odd, ODD | SETTLED, ODD, (firstX, firstY, first) => {
    let continuesLine = false;
    let isSoft = !other;
    let isOnSoftEdge = false;
    group.restart(firstX, firstY);
    settle(first);
    sheet.flood(group, (next, x, y, i) => {
      const slot = sheet.slotAt(x, y);
      const isOdd = labels[next] & ODD;
      isSoft ||= !!isOdd && !sheet.isAlike(x, y, i);
      continuesLine ||= !isOdd && verdicts[next] === guesses[slot] && verdicts[next] !== verdicts[slot];
      isOnSoftEdge ||= !(labels[next] & (ODD | SURE | SETTLED));
      return isOdd && settle(next);
    });
    const isSmall = group.size <= maxSpeck;
    // Only stray specks stay odd.
    if (isSmall && !continuesLine && !isOnSoftEdge) return;
    forEach((_x, _y, slot) => {
      // A crisp line in a colour of its own is art.
      if (!isSmall && !isSoft) verdicts[slot] = other;
      else if (!isSmall || continuesLine) verdicts[slot] = guesses[slot] || verdicts[slot];
      labels[slot] ^= SETTLED | ODD;
    });
  });
}
