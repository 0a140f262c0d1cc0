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
    for (let at = 0; at < island.size && island.size <= MAX_ISLAND; at++) {
      for (let i = 0; i < 8; i++) {
        const x = island.x(at) + STEP_X[i];
        const y = island.y(at) + STEP_Y[i];
        const next = sheet.cellAt(x, y);
        if (next === NOWHERE || marks[next] === IN_HAND) continue;
        if (verdicts[next] !== surface) {
          shore ||= verdicts[next];
          isBetweenTwo ||= shore !== verdicts[next];
        } else if (labels[next] & SURE || marks[next]) return false;
        else {
          marks[next] = IN_HAND;
          island.add(x, y);
        }
      }
    }
    return isBetweenTwo && island.size <= MAX_ISLAND;
  };

  /** Gives a pixel the nearest in colour of the surfaces beside it. A wall stays a wall if it can, so as not to leak. */
  const dissolve = (x: number, y: number, cell: number): void => {
    const own = verdicts[cell];
    let least = Infinity;
    for (let i = 0; i < 8; i++) {
      const next = sheet.cellAt(x + STEP_X[i], y + STEP_Y[i]);
      if (next === NOWHERE || verdicts[next] === own) continue;
      let cost = FAR;
      for (const { color, surface } of swatches) {
        if (surface === verdicts[next]) cost = Math.min(cost, colorDistance(sheet.colorAt(x, y), color));
      }
      if (isWall(own) && isWall(verdicts[next])) cost -= FAR;
      if (cost >= least) continue;
      least = cost;
      verdicts[cell] = verdicts[next];
    }
  };

  for (const spots of suspects) {
    sheet.scan(spots, SURE, 0, (x, y, cell) => {
      if (marks[cell] || verdicts[cell] === other) return;
      island.size = 0;
      island.add(x, y);
      marks[cell] = IN_HAND;
      const mark = isIsland(verdicts[cell]) ? 0 : KEPT;
      if (!mark) sheet.scan(island, 0, 0, dissolve);
      for (let at = 0; at < island.size; at++) marks[sheet.cellAt(island.x(at), island.y(at))] = mark;
    });
  }
}
