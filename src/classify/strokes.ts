import { remember } from '../core/collections.js';
import type { Rgba } from '../palette/color.js';
import { MATCHED, ODD, SETTLED, SURE, SWATCH } from './labels.js';
import { NOWHERE, type Sheet, STEP_X, STEP_Y } from './sheet.js';
import { Spots } from './spots.js';

/** A soft edge changes shade wherever it turns: at least at its two ends, and once in this many pixels. */
const MAX_STRAIGHT = 200;
/** A longer stroke between two surfaces may be a straight soft edge. */
const MAX_MARKER = 4;

/** All the strokes of one colour. A stroke is a connected group of absorbed pixels, and crisp if no other shade continues it. */
export interface Tally {
  pixels: number;
  crispPixels: number;
  /** Whether a crisp stroke is short, or no edge. */
  hasMarker: boolean;
  /** The first two palette colours that a stroke touches, if it could be an edge between them. */
  between?: [Rgba, Rgba];
}

/** The strokes of each wanted colour. This overwrites the sheet's guesses. */
export function tallyStrokes(sheet: Sheet, isWanted: (color: Rgba) => boolean): Map<Rgba, Tally> {
  const tallies = new Map<Rgba, Tally>();
  const { labels, present, soft } = sheet;
  const { swatches } = sheet.palette;
  const isSeen = sheet.guesses.fill(0);
  const pixels = new Spots();
  /** A blend, or the faint end of one: a near match for a swatch that is elsewhere painted exactly. */
  const isShade = (color: Rgba, label: number): boolean =>
    !(label & (ODD | SETTLED)) &&
    (!(label & MATCHED) || (present[label & SWATCH] > 0 && color !== swatches[label & SWATCH].color));

  sheet.scan(soft, MATCHED, 0, (firstX, firstY, first) => {
    const color = sheet.colorAt(firstX, firstY);
    if (isSeen[first] || !isWanted(color)) return;
    const sides: Rgba[] = [];
    let contacts = 0;
    pixels.restart(firstX, firstY);
    isSeen[first] = 1;
    sheet.flood(pixels, (next, x, y, i) => {
      if (next === NOWHERE) return false;
      const label = labels[next];
      const side = swatches[label & SWATCH].color;
      if (label & SURE && !sides.includes(side)) sides.push(side);
      const beside = sheet.colorAt(x + STEP_X[i], y + STEP_Y[i]);
      if (beside !== color) contacts += +isShade(beside, label);
      const joins = beside === color && next >= sheet.firstOwnSlot && !isSeen[next] && !(label & MATCHED);
      if (joins) isSeen[next] = 1;
      return joins;
    });
    const tally = remember(tallies, color, (): Tally => ({ pixels: 0, crispPixels: 0, hasMarker: false }));
    const isEdge = sides.length > 1 && !(labels[first] & ODD);
    tally.pixels += pixels.size;
    if (isEdge) tally.between ??= [sides[0], sides[1]];
    if (contacts >= Math.max(2, pixels.size / MAX_STRAIGHT)) return;
    tally.crispPixels += pixels.size;
    tally.hasMarker ||= pixels.size <= MAX_MARKER || !isEdge;
  });
  return tallies;
}
