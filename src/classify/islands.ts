import { colorDistance } from '../palette/color.js';
import { SURE } from './labels.js';
import { NOWHERE, type Sheet, STEP_X, STEP_Y } from './sheet.js';
import { Spots } from './spots.js';

const MAX_ISLAND = 16;
const [IN_HAND, KEPT] = [1, 2];
/** More than any distance between colours. */
const FAR = 1000;

/**
 * Where colours meet, their mix can pass for a surface that is not there. It shows as a small island, between two or
 * more other surfaces, with no sure pixel of its own. This gives such islands to the surfaces around them.
 */
export function dissolveIslands(sheet: Sheet, suspects: Spots[]): void {
  const { labels, verdicts } = sheet;
  const { swatches, surfaces, other } = sheet.palette;
  // The guesses have served their turn.
  const marks = sheet.guesses.fill(0);
  const island = new Spots();
  const isWall = (surface: number): boolean => surfaces[surface].blocks.length > 0;

  /** Grows `island` from its first pixel, until it is whole or proves to be none. */
  const isIsland = (surface: number): boolean => {
    let shore = 0;
    let isBetweenTwo = false;
    let isAnchored = false;
    sheet.flood(island, (next) => {
      if (isAnchored || next === NOWHERE || marks[next] === IN_HAND) return false;
      if (verdicts[next] !== surface) {
        shore ||= verdicts[next];
        isBetweenTwo ||= shore !== verdicts[next];
        return false;
      }
      isAnchored = (labels[next] & SURE) > 0 || marks[next] === KEPT || island.size === MAX_ISLAND;
      if (!isAnchored) marks[next] = IN_HAND;
      return !isAnchored;
    });
    return isBetweenTwo && !isAnchored;
  };

  /** Gives a pixel the nearest in colour of the surfaces beside it. A wall stays a wall if it can, so as not to leak. */
  const dissolve = (x: number, y: number, slot: number): void => {
    const own = verdicts[slot];
    let least = Infinity;
    for (let i = 0; i < 8; i++) {
      const next = sheet.slotAt(x + STEP_X[i], y + STEP_Y[i]);
      if (next === NOWHERE || verdicts[next] === own) continue;
      let cost = FAR;
      for (const { color, surface } of swatches) {
        if (surface === verdicts[next]) cost = Math.min(cost, colorDistance(sheet.colorAt(x, y), color));
      }
      if (isWall(own) && isWall(verdicts[next])) cost -= FAR;
      if (cost >= least) continue;
      least = cost;
      verdicts[slot] = verdicts[next];
    }
  };

  for (const spots of suspects) {
    sheet.scan(spots, SURE, 0, (x, y, slot) => {
      if (marks[slot] || verdicts[slot] === other) return;
      island.restart(x, y);
      marks[slot] = IN_HAND;
      const mark = isIsland(verdicts[slot]) ? 0 : KEPT;
      if (!mark) sheet.scan(island, 0, 0, dissolve);
      for (let at = 0; at < island.size; at++) marks[sheet.slotAt(island.x(at), island.y(at))] = mark;
    });
  }
}
