import { quote } from '../../core/errors.js';
import { MAX_PIXELS, MAX_SIDE, MAX_SURFACES } from '../../core/limits.js';
import { KEEP, TILE_SIZE } from '../../mask/codec/format.js';
import { createTileValues } from '../../mask/codec/writer.js';
import { OUTSIDE } from '../../palette/surface.js';
import { refuse, type SavedRegion } from './format.js';
import { encodeTile, joinTiles, type SavedLabel, tileAt } from './tiles.js';

/** Paint as version 1 holds it. */
export interface PaintRuns {
  map: string;
  surfaces: string[];
  /** Horizontal runs of changed mask pixels, in reading order, five numbers each: x, y, length, surface, region. */
  runs: number[];
}

const RUN_SIZE = 5;
const NO_REGION = -1;

export function runsToTiles(paint: PaintRuns, regions: readonly SavedRegion[]): string {
  if (!isSound(paint, regions)) refuse(`Its paint does not fit map ${quote(paint.map)}.`);
  const { surfaces, runs } = paint;
  const pieces = new Map<number, [run: number, left: number, right: number][]>();
  for (let run = 0; run < runs.length; run += RUN_SIZE) {
    const [left, y, length] = runs.slice(run, run + 3);
    for (let x = left & -TILE_SIZE; x < left + length; x += TILE_SIZE) {
      const list = pieces.get(tileAt(x, y)) ?? [];
      list.push([run, Math.max(0, left - x), Math.min(TILE_SIZE, left + length - x)]);
      pieces.set(tileAt(x, y), list);
    }
  }
  const values = createTileValues();
  const words = new Map<number, string>();
  for (const [tile, list] of pieces) {
    const labels: SavedLabel[] = [];
    const numbers = new Map<number, number>();
    values.fill(KEEP);
    for (const [run, left, right] of list) {
      const [, y, , surface, number] = runs.slice(run, run + RUN_SIZE);
      const region = regions[number];
      if (region && !numbers.has(number)) {
        numbers.set(number, surfaces.length + labels.push([surface, region.name, region.x, region.y]) - 1);
      }
      const start = (y % TILE_SIZE) * TILE_SIZE;
      values.fill(numbers.get(number) ?? surface, start + left, start + right);
    }
    words.set(tile, encodeTile(tile, values, labels));
  }
  return joinTiles(words);
}

function isSound({ map, surfaces, runs }: PaintRuns, regions: readonly SavedRegion[]): boolean {
  if (runs.length % RUN_SIZE !== 0 || !runs.every(Number.isInteger) || surfaces.length > MAX_SURFACES + 1) return false;
  for (let run = 0, next = 0, pixels = 0; run < runs.length; run += RUN_SIZE) {
    const [left, y, length, surface, number] = runs.slice(run, run + RUN_SIZE);
    if (!(left >= 0 && length > 0 && left + length <= MAX_SIDE && y < MAX_SIDE && y * MAX_SIDE + left >= next))
      return false;
    if (!(surface > OUTSIDE && surface < surfaces.length)) return false;
    const region = regions[number];
    if (number !== NO_REGION && !(region?.map === map && region.surface === surfaces[surface])) return false;
    next = y * MAX_SIDE + left + length;
    pixels += length;
    if (pixels > MAX_PIXELS) return false;
  }
  return true;
}
