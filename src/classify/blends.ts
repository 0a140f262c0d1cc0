import { colorDistance, isOnTheWay, type Rgba } from '../palette/color.js';
import { EdgeMemo } from './edge-memo.js';
import { FAINT, MATCHED, ODD, SURE } from './labels.js';
import { createMixer } from './mixer.js';
import { type Sheet, STEP_X, STEP_Y } from './sheet.js';
import { Spots } from './spots.js';
import { CLOSE, createSurroundings } from './surroundings.js';
import { createLineGuesser } from './thin-lines.js';

/** How far to look for the colours of a blend: the half-width of the softest brush, in pixels. */
const RANGE = 64;
/** After this many unexplained pixels, with few explained among them, loading will fail: looking further is waste. */
const MAX_PUZZLES = 5000;
/** The fraction of a pixel that makes it a wall. At a half, thin walls leak. */
const WALL_FRACTION = 0.4;
/** The same along the crest of a thin wall, which blur spreads out. */
const CREST_FRACTION = 0.25;
/** The least change from pixel to pixel that tells an edge from a painted gradient. */
const STEEP = 16;

export interface Unsure {
  /** The pixels that no blend explains. */
  odd: Spots;
  /** The blends that took more than their eight neighbours to explain. */
  vague: Spots;
  /** Whether the image is a mask with wide edges. */
  isBlurred: boolean;
  /** Whether it is a picture and no mask, so that most of it was left unread. */
  hasGivenUp: boolean;
}

/** The second colour rule: gives each unsure pixel to one of the surfaces blended in it, or returns it as odd. */
export function resolveBlends(sheet: Sheet, lossy: boolean): Unsure {
  const { labels, verdicts, guesses } = sheet;
  const { swatches, surfaces, other } = sheet.palette;
  // A second opinion: hue smeared almost wholly, or colours mixed in linear light.
  const mixOtherwise = lossy ? createMixer(swatches, 0.5, 0.9) : createMixer(swatches, 1, 0, true);
  const around = createSurroundings(sheet, lossy);
  const { seen, fractions, mix } = around;
  const guessLine = createLineGuesser(sheet, around, lossy);
  const stops = swatches.map(({ surface }) => surfaces[surface].blocks.length);
  // Beside `other`, whatever is not plainly a blend is art.
  const slack = lossy ? 40 : other ? CLOSE : 32;
  const memo = new EdgeMemo(sheet);
  const odd = new Spots();
  const vague = new Spots();
  const isMostlySoft = sheet.soft.size > (sheet.raster.width * sheet.raster.height) / 2;
  let puzzles = 0;
  let hasGivenUp = false;

  const isCrest = (x: number, y: number, swatch: number): boolean => {
    const away = (axis: number, step: number): number =>
      colorDistance(sheet.colorAt(x + axis * step, y + (1 - axis) * step), swatches[swatch].color);
    const here = away(0, 0);
    return [0, 1].some((axis) => [-1, 1].every((side) => away(axis, side) >= here && away(axis, side * 3) > here + 24));
  };

  const isOnSlope = (x: number, y: number, color: Rgba): boolean => {
    for (let i = 0; i < 8; i += 2) {
      const a = sheet.colorAt(x + STEP_X[i], y + STEP_Y[i]);
      const b = sheet.colorAt(x - STEP_X[i], y - STEP_Y[i]);
      if (colorDistance(a, color) > STEEP && colorDistance(b, color) > STEEP && isOnTheWay(a, color, b)) return true;
    }
    return false;
  };

  const pickSurface = (x: number, y: number): number => {
    const { count } = around;
    let main = 0;
    for (let i = 1; i < count; i++) if (fractions[i] > fractions[main]) main = i;
    let best = main;
    for (let i = 0; i < count; i++) {
      if (i === main || !stops[seen[i]] || fractions[i] < CREST_FRACTION) continue;
      const isWall = fractions[i] >= WALL_FRACTION && stops[seen[i]] > stops[seen[best]];
      if (isWall || (!around.isSharp && isCrest(x, y, seen[i]))) best = i;
    }
    return swatches[seen[best]].surface;
  };

  const resolve = (x: number, y: number, slot: number, color: Rgba): void => {
    const isMatched = labels[slot] & MATCHED;
    // Flat paint is no blend, whatever its colour.
    const isFlat = !lossy && !isMatched && sheet.isFlat(x, y);
    const miss = around.look(x, y, puzzles > MAX_PUZZLES ? 1 : isFlat ? 2 : RANGE);
    const { count, isThin } = around;
    let limit = slack;
    for (let i = 0; i < count && !other; i++) limit = Math.max(limit, swatches[seen[i]].tolerance);
    const isBlend = !isFlat && (count > 1 || lossy) && miss <= limit;
    if (count > 0 && (isBlend || !isMatched)) verdicts[slot] = pickSurface(x, y);
    if (isBlend && around.isSharp) memo.keep(verdicts[slot]);
    else if (isBlend) vague.add(x, y);
    if (isBlend) return;
    if (count > 1 && !isFlat && mixOtherwise(color, seen, count, fractions) <= limit * (lossy ? 1 : 0.6)) {
      verdicts[slot] = pickSurface(x, y);
      vague.add(x, y);
      return;
    }

    odd.add(x, y);
    if (!isMatched) labels[slot] |= ODD;
    if (puzzles > MAX_PUZZLES) return;
    // A steep slope is a blend, even of colours too thin to be seen.
    if (!isMatched && !other && isOnSlope(x, y, color)) labels[slot] |= FAINT;
    if (count === 0 || (!isThin && (other || isFlat))) return;
    seen[count] = guessLine(x, y);
    if (seen.indexOf(seen[count]) < count) return;
    if (mix(color, seen, ++around.count, fractions) > limit * (lossy ? 1.5 : 1)) return;
    guesses[slot] = pickSurface(x, y);
    if (isMatched ? guesses[slot] !== verdicts[slot] : isThin && !isFlat) labels[slot] |= ODD | FAINT;
  };

  sheet.scan(sheet.soft, SURE, 0, (x, y, slot) => {
    if (hasGivenUp) return;
    const color = sheet.colorAt(x, y);
    const known = memo.recall(x, y, slot, color);
    if (known) verdicts[slot] = known;
    else resolve(x, y, slot, color);
    const isPuzzle = !other && (labels[slot] & (ODD | FAINT)) === ODD && !sheet.isAlike(x, y, 0);
    puzzles = Math.max(0, puzzles + (isPuzzle ? 1 : -0.25));
    hasGivenUp = isMostlySoft && puzzles > MAX_PUZZLES * 4;
  });
  let unexplained = 0;
  sheet.scan(odd, ODD | FAINT, ODD, (_x, _y, slot) => guesses[slot] || unexplained++);
  const isBlurred = !other && !sheet.raster.lossy && vague.size > Math.max(sheet.soft.size / 10, unexplained);
  return { odd, vague, isBlurred, hasGivenUp };
}
