import { withCapacity } from '../core/arrays.js';
import type { Bounds } from '../core/shapes.js';
import type { Collider } from '../geometry/collider.js';
import { Segments } from '../geometry/segments.js';
import { Range, selectSegments } from '../geometry/select.js';
import { SPARE } from '../geometry/tolerances.js';
import type { Outline } from './outline.js';

/** The last list that `findSegments` made: its length, and then where each segment is in the outline's pool. */
let found: Int32Array = /* @__PURE__ */ new Int32Array(64);

/** The segments that come into a box of whole numbers: its chords and edges, or else its bare pixel edges. */
export function findSegments(outline: Outline, { left, top, right, bottom }: Bounds, isSmooth: boolean): Int32Array {
  const { firstColumn, lastColumn, firstRow, lastRow } = outline.chunksIn(left, top, right, bottom);
  let count = 0;
  for (let row = firstRow; row <= lastRow; row++) {
    for (let column = firstColumn; column <= lastColumn; column++) {
      const chunk = isSmooth ? outline.listAt(column, row) : outline.stairsAt(column, row);
      const { pool } = outline;
      found = withCapacity(found, count + 1 + pool[chunk]);
      for (let at = chunk + 1, end = at + pool[chunk]; at < end; at += 4) {
        // Both differences of a pair are negative when both ends are beyond that side of the box.
        const beyondX = ((pool[at] - left) & (pool[at + 2] - left)) | ((right - pool[at]) & (right - pool[at + 2]));
        const beyondY =
          ((pool[at + 1] - top) & (pool[at + 3] - top)) | ((bottom - pool[at + 1]) & (bottom - pool[at + 3]));
        if ((beyondX | beyondY) >= 0) found[++count] = at;
      }
    }
  }
  found[0] = count;
  return found;
}

/** Fills a list straight from an outline's chunks, keeping nothing for next time. */
export function gatherOutline(
  segments: Segments,
  collider: Collider,
  range: Range,
  outline: Outline,
  isSmooth = true,
): Segments {
  const { x, y } = range;
  const { width, height } = outline.grid;
  const halfWidth = collider.halfWidth + range.radius + SPARE;
  const halfHeight = collider.halfHeight + range.radius + SPARE;
  const { own } = segments.reset();
  if (x + halfWidth < 0 || y + halfHeight < 0 || x - halfWidth > width || y - halfHeight > height) return segments;
  const [left, top] = [Math.max(0, x - halfWidth) | 0, Math.max(0, y - halfHeight) | 0];
  const [right, bottom] = [Math.min(width, x + halfWidth) | 0, Math.min(height, y + halfHeight) | 0];
  const list = findSegments(outline, { left, top, right, bottom }, isSmooth);
  for (let i = 1; i <= list[0]; i++) list[i] = own.addFrom(outline.pool, list[i]);
  selectSegments(segments, collider, range, { table: own, lists: list }, 0);
  return segments;
}

const touching: Segments = /* @__PURE__ */ new Segments();
const here: Range = /* @__PURE__ */ new Range();

/** The segments of any outline that a collider may touch where it stands. Valid until the next call. */
export function segmentsTouching(collider: Collider, outline: Outline): Segments {
  return gatherOutline(touching, collider, here.around(collider, 0), outline);
}
