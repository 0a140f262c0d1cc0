import type { Rgba } from '../palette/color.js';
import { MATCHED, ODD, SETTLED, SURE, SWATCH } from './labels.js';
import { NOWHERE, type Sheet, STEP_X, STEP_Y } from './sheet.js';
import { Spots } from './spots.js';

/** A soft edge changes shade wherever it turns: at least at its two ends, and once in this many pixels. */
const MAX_STRAIGHT = 200;

/** A connected group of absorbed pixels that have one colour. */
export interface Stroke {
  color: Rgba;
  size: number;
  /** Whether no other shade continues it. */
  isCrisp: boolean;
  /** The first two palette colours that it touches, if it could be an edge between them. */
  between?: [Rgba, Rgba];
}

/** The strokes of each wanted colour. This overwrites the sheet's guesses. */
export function* findStrokes(sheet: Sheet, isWanted: (color: Rgba) => boolean): Iterable<Stroke> {
  const { labels, present, soft } = sheet;
  const { swatches } = sheet.palette;
  const isSeen = sheet.guesses.fill(0);
  const pixels = new Spots();
  /** A blend, or the faint end of one: a near match for a swatch that is elsewhere painted exactly. */
  const isShade = (color: Rgba, label: number): boolean =>
    !(label & (ODD | SETTLED)) &&
    (!(label & MATCHED) || (present[label & SWATCH] > 0 && color !== swatches[label & SWATCH].color));

  for (let at = 0; at < soft.size; at++) {
    const first = sheet.cellAt(soft.x(at), soft.y(at));
    if (isSeen[first] || labels[first] & MATCHED) continue;
    const color = sheet.colorAt(soft.x(at), soft.y(at));
    if (!isWanted(color)) continue;
    const sides: Rgba[] = [];
    let contacts = 0;
    pixels.size = 0;
    pixels.add(soft.x(at), soft.y(at));
    isSeen[first] = 1;
    sheet.scan(pixels, 0, 0, (fromX, fromY) => {
      for (let i = 0; i < 8; i++) {
        const [x, y] = [fromX + STEP_X[i], fromY + STEP_Y[i]];
        const next = sheet.cellAt(x, y);
        if (next === NOWHERE) continue;
        const label = labels[next];
        const side = swatches[label & SWATCH].color;
        if (label & SURE && !sides.includes(side)) sides.push(side);
        const beside = sheet.colorAt(x, y);
        if (beside !== color) contacts += +isShade(beside, label);
        else if (next >= sheet.firstOwnCell && !isSeen[next] && !(label & MATCHED)) {
          isSeen[next] = 1;
          pixels.add(x, y);
        }
      }
    });
    const isCrisp = contacts < Math.max(2, pixels.size / MAX_STRAIGHT);
    const isEdge = sides.length > 1 && !(labels[first] & ODD);
    yield { color, size: pixels.size, isCrisp, between: isEdge ? [sides[0], sides[1]] : undefined };
  }
}
