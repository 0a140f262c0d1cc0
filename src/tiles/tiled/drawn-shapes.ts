import type { Point } from '../../core/shapes.js';
import type { Tile } from '../tile-map.js';
import type { Shape } from './shapes.js';

/** Collision tiles are often see-through, so that the art shows beneath them. */
const FAINTEST_FILL = 32;
/** As a fraction of the tile's side. Anything thinner is a stroke of a mark or an outline. */
const THINNEST_FILL = 3 / 16;

interface Drawing {
  width: number;
  height: number;
  has(x: number, y: number): boolean;
}

/** The outlines of what is drawn on a tile. Unless `isForced`, null for anything but a filled slope or part block. */
export function drawnShapes(tile: Tile, isForced: boolean): Shape[] | null {
  const drawing = drawingOf(tile);
  return isForced || (sidesOf(drawing).some(standsOnTop) && isThick(drawing)) ? trace(drawing) : null;
}

function drawingOf({ image, source: { left, top, width, height } }: Tile): Drawing {
  const alphaAt = (x: number, y: number): number => image.data[((top + y) * image.width + left + x) * 4 + 3];
  let strongest = 1;
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) strongest = Math.max(strongest, alphaAt(x, y));
  const least = Math.min(FAINTEST_FILL, strongest / 2);
  return { width, height, has: (x, y) => alphaAt(x, y) >= least };
}

/** The drawing with each of its sides on top. */
function sidesOf(drawing: Drawing): Drawing[] {
  const turned: Drawing = { width: drawing.height, height: drawing.width, has: (x, y) => drawing.has(y, x) };
  return [drawing, turned].flatMap((one) => [one, { ...one, has: (x, y) => one.has(x, one.height - 1 - y) }]);
}

/** Whether the drawing lies along half of the top or more, and is unbroken from there in every column. */
function standsOnTop({ width, height, has }: Drawing): boolean {
  let footing = 0;
  for (let x = 0; x < width; x++) {
    if (has(x, 0)) footing++;
    for (let y = 1; y < height; y++) if (has(x, y) && !has(x, y - 1)) return false;
  }
  return footing >= width / 2;
}

/** Whether a square too large for a stroke fits in the drawing. */
function isThick({ width, height, has }: Drawing): boolean {
  const side = Math.max(2, Math.min(width, height) * THINNEST_FILL);
  const depths = new Int32Array(width);
  for (let y = 0; y < height; y++) {
    for (let x = 0, deepColumns = 0; x < width; x++) {
      depths[x] = has(x, y) ? depths[x] + 1 : 0;
      deepColumns = depths[x] >= side ? deepColumns + 1 : 0;
      if (deepColumns >= side) return true;
    }
  }
  return false;
}

/** Stacks each row's runs of pixels on those that they touch in the row above, and outlines each stack. */
function trace({ width, height, has }: Drawing): Shape[] {
  const stacks: [left: Point[], right: Point[]][] = [];
  let above: typeof stacks = [];
  for (let y = 0; y < height; y++) {
    const row: typeof stacks = [];
    for (let x = 0; x < width; x++) {
      if (!has(x, y)) continue;
      const start = x;
      while (x < width && has(x, y)) x++;
      let stack = above[row.length];
      if (!(stack && endOf(stack[0]).x < x && endOf(stack[1]).x > start)) {
        stack = [[], []];
        stacks.push(stack);
      }
      extend(stack[0], start, y);
      extend(stack[1], x, y);
      row.push(stack);
    }
    above = row;
  }
  return stacks.map(([left, right]) => ({ points: [...left, ...right.reverse()], isLine: false }));
}

function endOf(side: Point[]): Point {
  return side[side.length - 1];
}

function extend(side: Point[], x: number, y: number): void {
  if (side.at(-1)?.x === x) side.pop();
  else side.push({ x, y });
  side.push({ x, y: y + 1 });
}
