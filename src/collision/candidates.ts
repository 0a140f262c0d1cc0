import { withCapacity } from '../core/arrays.js';
import { UNSET } from '../core/unset.js';
import type { Collider } from '../geometry/collider.js';
import { Segments } from '../geometry/segments.js';
import type { Outline } from './outline.js';
import { NOTCH_DEPTH, SPARE } from './tolerances.js';

/** A disc that a collider's centre stays in, so that what it could touch is gathered once. */
export class Range {
  x: number = UNSET;
  y: number = UNSET;
  radius: number = UNSET;
  /** The furthest that the centre gets from where it stands. */
  travel: number = UNSET;

  around({ x, y }: Collider, radius: number): this {
    this.x = x;
    this.y = y;
    this.radius = this.travel = radius;
    return this;
  }
}

/** Something besides walls that stops bodies. Its segments name their owner. */
export interface Source {
  /** Adds all that the collider could touch from where it stands, while its centre stays in the range. */
  gather(segments: Segments, collider: Collider, range: Range): void;
}

/** Lists of an outline's segments, each list after its length. An entry is where the segment starts in the outline's pool. */
export class SegmentLists {
  entries: Int32Array = new Int32Array(64);
  length = 0;

  /** Appends the list of the segments that come into a box, and returns where it starts. */
  list(outline: Outline, left: number, top: number, right: number, bottom: number, isSmooth: boolean): number {
    const start = this.push(0);
    const { firstColumn, lastColumn, firstRow, lastRow } = outline.chunksIn(left, top, right, bottom);
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const chunk = isSmooth ? outline.listAt(column, row) : outline.stairsAt(column, row);
        const { pool } = outline;
        for (let i = chunk + 1, end = i + pool[chunk]; i < end; i += 4) {
          if (!isBeyond(pool, i, left, top, right, bottom)) this.push(i);
        }
      }
    }
    this.entries[start] = this.length - start - 1;
    return start;
  }

  /** Drops the repeats from the last list: a chord is in every chunk that it touches. */
  dropRepeats(start: number, pool: Uint16Array): void {
    const { entries } = this;
    let end = start + 1;
    for (let i = end; i < this.length; i++) {
      const at = entries[i];
      const isChord = pool[at] !== pool[at + 2] && pool[at + 1] !== pool[at + 3];
      let twin = isChord ? start + 1 : end;
      while (twin < end && !isSame(pool, at, entries[twin])) twin++;
      if (twin === end) entries[end++] = at;
    }
    this.length = end;
    entries[start] = end - start - 1;
  }

  private push(entry: number): number {
    this.entries = withCapacity(this.entries, this.length + 1);
    this.entries[this.length] = entry;
    return this.length++;
  }
}

const passing: SegmentLists = /* @__PURE__ */ new SegmentLists();

/** Gathers straight from an outline's chunks: its chords and edges, or else its bare pixel edges. */
export function gatherOutline(
  segments: Segments,
  collider: Collider,
  range: Range,
  outline: Outline,
  isSmooth = true,
): void {
  const { x, y } = range;
  const { width, height } = outline.grid;
  const halfWidth = collider.halfWidth + range.radius + SPARE;
  const halfHeight = collider.halfHeight + range.radius + SPARE;
  if (x + halfWidth < 0 || y + halfHeight < 0 || x - halfWidth > width || y - halfHeight > height) return;
  const [left, top] = [Math.max(0, x - halfWidth) | 0, Math.max(0, y - halfHeight) | 0];
  const [right, bottom] = [Math.min(width, x + halfWidth) | 0, Math.min(height, y + halfHeight) | 0];
  passing.length = 0;
  passing.list(outline, left, top, right, bottom, isSmooth);
  segments.add(collider, outline.pool, passing.entries, 0, 0, null);
}

const touching: Segments = /* @__PURE__ */ new Segments();
const here: Range = /* @__PURE__ */ new Range();

/** The segments of any outline that a collider may touch where it stands. Valid until the next call. */
export function segmentsTouching(collider: Collider, outline: Outline): Segments {
  touching.begin(collider, NOTCH_DEPTH);
  gatherOutline(touching, collider, here.around(collider, 0), outline);
  return touching;
}

function isBeyond(pool: Uint16Array, at: number, left: number, top: number, right: number, bottom: number): boolean {
  const startX = pool[at];
  const startY = pool[at + 1];
  const endX = pool[at + 2];
  const endY = pool[at + 3];
  // Both differences of a pair are negative when both ends are beyond that side of the box.
  const beyondX = ((startX - left) & (endX - left)) | ((right - startX) & (right - endX));
  return (beyondX | ((startY - top) & (endY - top)) | ((bottom - startY) & (bottom - endY))) < 0;
}

function isSame(pool: Uint16Array, a: number, b: number): boolean {
  return (
    pool[a] === pool[b] && pool[a + 1] === pool[b + 1] && pool[a + 2] === pool[b + 2] && pool[a + 3] === pool[b + 3]
  );
}
