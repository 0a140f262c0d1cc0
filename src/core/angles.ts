import type { Point } from './shapes.js';

/** The cosine and sine of an angle up to π, by their series, since engines differ in their own. */
export function unitAt(angle: number): Point {
  let [x, y] = [1, 0];
  for (let term = 30; term > 0; term--) [x, y] = [1 - (y * angle) / term, (x * angle) / term];
  return { x, y };
}
