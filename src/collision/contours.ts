import { lowestBit } from '../mask/bits.js';
import { MAX_CHORD, RAMP_PER_TREAD } from './tolerances.js';
import { CHUNK_SIZE, createWindow, MARGIN, readWindow, type WallPixels, WINDOW, WORDS_PER_ROW } from './window.js';

// Turns a square window of pixels into the outline of its middle chunk. A segment is four whole numbers, ax, ay, bx, by;
// its open side is towards (by - ay, ax - bx). A segment that is neither vertical nor horizontal is a chord over pixel stairs.
// Whether a chord exists depends only on the pixels near it, so chunks agree with each other and with mirror images.

const END = MARGIN + CHUNK_SIZE;

const walls: Int32Array = /* @__PURE__ */ createWindow();
/** By lattice point, whether a chord covers the pixel edge to its right, and the one below it. */
const coveredHorizontal: Int32Array = /* @__PURE__ */ createWindow();
const coveredVertical: Int32Array = /* @__PURE__ */ createWindow();
/** By column of the chunk, the row where its run of vertical edges began. */
const runStarts: Int32Array = /* @__PURE__ */ new Int32Array(CHUNK_SIZE);

/** The segments that touch the chunk, in window coordinates. */
export function traceOutline(pixels: WallPixels, column: number, row: number, isSmooth: boolean): number[] {
  readWindow(pixels, column, row, walls);
  if (isFlat()) return [];
  coveredHorizontal.fill(0);
  coveredVertical.fill(0);
  const segments = isSmooth ? findChords() : [];
  addHorizontalEdges(segments);
  addVerticalEdges(segments);
  return segments;
}

function wall(pixel: number): number {
  return (walls[pixel >> 5] >>> (pixel & 31)) & 1;
}

/** For each pixel of a word, the one to its left. */
function leftOf(word: number): number {
  return (walls[word] << 1) | (walls[word - 1] >>> 31);
}

/**
 * Whether the chunk and the ring of pixels around it all block or are all open. Then it owns no pixel edge,
 * and no chord enters it, since every pixel that a chord crosses has the wall at one corner.
 */
function isFlat(): boolean {
  const all = -wall(MARGIN * WINDOW + MARGIN);
  for (let y = MARGIN - 1; y <= END; y++) {
    const word = y * WORDS_PER_ROW + 1;
    if ((walls[word] ^ all) | (leftOf(word) ^ all) | ((walls[word + 1] ^ all) & 1)) return false;
  }
  return true;
}

/** Adds the longest runs of uncovered horizontal pixel edges. */
function addHorizontalEdges(segments: number[]): void {
  for (let y = MARGIN; y < END; y++) {
    const word = y * WORDS_PER_ROW + 1;
    const below = walls[word];
    for (let edges = (below ^ walls[word - WORDS_PER_ROW]) & ~coveredHorizontal[word]; edges !== 0; ) {
      const first = edges & -edges;
      const alike = edges & (below & first ? below : ~below);
      // Adding a run's lowest bit carries through the whole run.
      const run = alike & ~((alike + first) | 0);
      const start = MARGIN + lowestBit(run);
      const end = END - Math.clz32(run);
      if (below & first) segments.push(start, y, end, y);
      else segments.push(end, y, start, y);
      edges ^= run;
    }
  }
}

/** The same for vertical edges, following all columns down at once. */
function addVerticalEdges(segments: number[]): void {
  let edgesAbove = 0;
  for (let y = MARGIN; y <= END; y++) {
    const word = y * WORDS_PER_ROW + 1;
    const above = walls[word - WORDS_PER_ROW];
    const edges = y === END ? 0 : (walls[word] ^ leftOf(word)) & ~coveredVertical[word];
    const goOn = edges & edgesAbove & ~(walls[word] ^ above);
    for (let changes = (edges | edgesAbove) & ~goOn; changes !== 0; changes &= changes - 1) {
      const column = lowestBit(changes);
      const x = MARGIN + column;
      if ((edgesAbove >>> column) & 1) {
        if ((above >>> column) & 1) segments.push(x, y, x, runStarts[column]);
        else segments.push(x, runStarts[column], x, y);
      }
      runStarts[column] = y;
    }
    edgesAbove = edges;
  }
}

function findChords(): number[] {
  const chords: number[] = [];
  for (let y = MARGIN - MAX_CHORD; y <= END + MAX_CHORD; y++) {
    for (let first = 0; first < WINDOW; first += 32) {
      const word = (y * WINDOW + first) >> 5;
      const lowerRight = walls[word];
      const upperRight = walls[word - WORDS_PER_ROW];
      const lowerLeft = leftOf(word);
      const upperLeft = leftOf(word - WORDS_PER_ROW);
      const right = lowerRight | upperRight;
      // A convex corner has one wall pixel among its four, which lies towards (signX, signY).
      const isOdd = lowerRight ^ upperRight ^ lowerLeft ^ upperLeft;
      for (let corners = isOdd & (right ^ (lowerLeft | upperLeft)); corners !== 0; corners &= corners - 1) {
        const column = lowestBit(corners);
        const x = first + column;
        if (x < MARGIN - MAX_CHORD || x > END + MAX_CHORD) continue;
        const signX = 2 * ((right >>> column) & 1) - 1;
        const signY = 2 * (((lowerRight | lowerLeft) >>> column) & 1) - 1;
        if (mayEnterChunk(x, signX) && mayEnterChunk(y, -signY)) addChord(chords, x, y, signX, 0, 0, -signY);
        if (mayEnterChunk(x, -signX) && mayEnterChunk(y, signY)) addChord(chords, x, y, 0, signY, -signX, 0);
      }
    }
  }
  return chords;
}

function mayEnterChunk(at: number, direction: number): boolean {
  return direction > 0 ? at <= END : at >= MARGIN;
}

/**
 * Climbs the stairs from a convex corner, with treads along u and risers along v, and adds the longest chord that has every
 * corner under it and none a whole step under it. Stairs with another wall close by get no chord, which keeps passages open.
 */
function addChord(chords: number[], x: number, y: number, ux: number, uy: number, vx: number, vy: number): void {
  const u = ux + uy * WINDOW;
  const v = vx + vy * WINDOW;
  // From a lattice point to the pixel ahead of it and above it.
  const toPixel = (ux + vx < 0 ? -1 : 0) + (uy + vy < 0 ? -WINDOW : 0);
  const start = y * WINDOW + x + toPixel;
  const isForward = vx === uy && vy === -ux;
  const mayRamp = wall(start + u) === 1;
  if (!isForward && !mayRamp) return;

  // The chord's slope is at least endRise / endRun, and less than maxRise / maxRun.
  let endRun = 1;
  let endRise = 0;
  let maxRun = 0;
  let maxRise = 1;
  let run = 1;
  let rise = 0;
  let ramp = 0;
  // The square of four pixels behind and above the climber must be open. Each step tests what it adds to that square.
  let isCramped = wall(start) | wall(start + v) | wall(start - u) | wall(start - u + v);
  for (let i = start + u; !isCramped && run <= MAX_CHORD && rise < MAX_CHORD; ) {
    if ((rise + 1) * maxRun < maxRise * (run - 1)) {
      maxRun = run - 1;
      maxRise = rise + 1;
      if (endRise * maxRun >= maxRise * endRun) break;
    }
    if (wall(i)) {
      i += v;
      rise++;
      isCramped = wall(i - u + v) | wall(i - 2 * u + v);
      if (run === 1) ramp = rise;
      if (wall(i) || rise * endRun < endRise * run) continue;
      if (rise * maxRun >= maxRise * run) break;
      if (!isForward) return; // Its other end finds the same chord.
      endRun = run;
      endRise = rise;
    } else if (wall(i - v)) {
      isCramped = wall(i + v);
      i += u;
      run++;
    } else break;
  }

  if (endRise === 0) {
    // No corner to aim for: a lone one-pixel step gets a ramp down to the wall at its foot.
    let tread = 1;
    while (tread * RAMP_PER_TREAD < ramp && wall(start - (tread + 1) * v) > wall(start - (tread + 1) * v - u)) tread++;
    endRise = Math.min(ramp, tread * RAMP_PER_TREAD);
    if (endRise === 0) return;
  }

  const endX = x + endRun * ux + endRise * vx;
  const endY = y + endRun * uy + endRise * vy;
  if (Math.max(x, endX) < MARGIN || Math.min(x, endX) > END) return;
  if (Math.max(y, endY) < MARGIN || Math.min(y, endY) > END) return;
  for (let i = start, steps = endRun + endRise; steps > 0; steps--) {
    const step = wall(i) ? v : u;
    const point = i - toPixel + Math.min(step, 0);
    const covered = Math.abs(step) === 1 ? coveredHorizontal : coveredVertical;
    covered[point >> 5] |= 1 << (point & 31);
    i += step;
  }
  if (isForward) mergeChord(chords, x, y, endX, endY);
  else mergeChord(chords, endX, endY, x, y);
}

/** Adds a chord, unless another covers it; drops those that it covers, and joins those in line with it. */
function mergeChord(chords: number[], ax: number, ay: number, bx: number, by: number): void {
  const dx = bx - ax;
  const dy = by - ay;
  for (let i = chords.length - 4; i >= 0; i -= 4) {
    const cx = chords[i];
    const cy = chords[i + 1];
    const ex = chords[i + 2];
    const ey = chords[i + 3];
    if ((ex - cx) * dx < 0 || (ey - cy) * dy < 0) continue;
    if (spans(cx, cy, ex, ey, ax, ay) && spans(cx, cy, ex, ey, bx, by)) return;
    const spansStart = spans(ax, ay, bx, by, cx, cy);
    const spansEnd = spans(ax, ay, bx, by, ex, ey);
    if (!spansStart && !spansEnd) continue;
    const isInLine = (ex - cx) * dy === (ey - cy) * dx && (cx - ax) * dy === (cy - ay) * dx;
    if (!isInLine && !(spansStart && spansEnd)) continue;
    chords.splice(i, 4);
    if (spansStart && spansEnd) continue;
    if (spansStart) mergeChord(chords, ax, ay, ex, ey);
    else mergeChord(chords, cx, cy, bx, by);
    return;
  }
  chords.push(ax, ay, bx, by);
}

/** Whether a lattice point is on the stairs under a chord. */
function spans(ax: number, ay: number, bx: number, by: number, x: number, y: number): boolean {
  if ((x - ax) * (x - bx) > 0 || (y - ay) * (y - by) > 0) return false;
  const depth = (y - ay) * (bx - ax) - (x - ax) * (by - ay);
  return depth >= 0 && depth < Math.abs(bx - ax) + Math.abs(by - ay);
}
