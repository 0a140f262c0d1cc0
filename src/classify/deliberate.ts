import { colorDistance, type Rgba } from '../palette/color.js';
import { MATCHED, SETTLED } from './labels.js';
import type { Sheet } from './sheet.js';
import { type Tally, tallyStrokes } from './strokes.js';
import { CLOSE } from './surroundings.js';
import { isTileMap } from './tile-map.js';
import type { UnknownColors } from './unknown.js';

/** One colour that covers this much of a map is more than the rim of something else. */
const MUCH = 0.05;
/** Even flat paint has a few strokes that touch another colour's. */
const CRISP_FRACTION = 0.75;
const SAMPLES = 1000;

/**
 * Takes back from the second colour rule what was painted on purpose: a flat colour that covers much of the map, and
 * the markers of a map with one pixel a tile. Seen alone, each such pixel passes for a blend or a speck.
 */
export function claimDeliberateColors(sheet: Sheet, unknown: UnknownColors, scale: number): void {
  const { labels, verdicts, raster, palette } = sheet;
  const hasTiles = isTileMap(sheet, scale);
  // One or two straight soft edges can cover much of a small map.
  const much = Math.max(raster.width * raster.height * MUCH, 2 * Math.max(raster.width, raster.height) + 1);
  const common = findCommonColors(sheet, much / 2);
  if (!hasTiles && common.size === 0) return;

  const tallies = tallyStrokes(sheet, (color) => hasTiles || common.has(color));
  const isCrisp = ({ pixels, crispPixels }: Tally): boolean => crispPixels > pixels * CRISP_FRACTION;
  // Among soft edges, a lone pixel is one more of them.
  const crispPixels = [...tallies.values()].reduce((sum, tally) => sum + (isCrisp(tally) ? tally.pixels : 0), 0);
  const allPixels = [...tallies.values()].reduce((sum, { pixels }) => sum + pixels, 0);
  const hasMarkers = hasTiles && crispPixels > allPixels * CRISP_FRACTION;
  /** Walls moved by part of a pixel gain on one side the fraction that they lose on the other. */
  const isShifted = (color: Rgba, { between: sides }: Tally): boolean =>
    !!sides &&
    [...common].some((far) => Math.abs(colorDistance(sides[0], color) - colorDistance(sides[1], far)) <= CLOSE);

  const deliberate = new Set<Rgba>();
  for (const [color, tally] of tallies) {
    const coversMuch = tally.pixels >= much && (hasTiles || !isShifted(color, tally));
    if (isCrisp(tally) && (coversMuch || (hasMarkers && tally.hasMarker))) deliberate.add(color);
  }
  if (deliberate.size === 0) return;

  sheet.scan(sheet.soft, MATCHED, 0, (x, y, slot) => {
    if (!deliberate.has(sheet.colorAt(x, y))) return;
    verdicts[slot] = sheet.surfaceOf(labels[slot]);
    labels[slot] |= MATCHED | SETTLED;
    if (palette.other) return;
    unknown.list(x, y);
    unknown.count(x, y, 1);
  });
}

/** The absorbed colours that, by a sample, have about this many pixels or more. */
function findCommonColors(sheet: Sheet, pixels: number): Set<Rgba> {
  const { soft } = sheet;
  const common = new Set<Rgba>();
  if (soft.size < pixels) return common;
  const counts = new Map<Rgba, number>();
  // Uneven steps, which cannot fall in with a pattern of tiles.
  const step = Math.ceil(soft.size / SAMPLES);
  for (let start = 0, turn = 0; start < soft.size; start += step, turn++) {
    const i = Math.min(soft.size - 1, start + ((Math.imul(turn, 0x9e3779b1) >>> 8) % step));
    if (sheet.labelAt(soft.x(i), soft.y(i)) & MATCHED) continue;
    const color = sheet.colorAt(soft.x(i), soft.y(i));
    const count = (counts.get(color) ?? 0) + step;
    counts.set(color, count);
    if (count >= pixels) common.add(color);
  }
  return common;
}
