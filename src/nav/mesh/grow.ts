import { NONE, surfaceUnder } from '../../collision/fits.js';
import { EMPTY, type Outline } from '../../collision/outline.js';
import { CHUNK_SHIFT } from '../../collision/window.js';
import { Collider } from '../../geometry/collider.js';
import { ARC_OUTSET, SHRINK } from '../tolerances.js';
import { addAxes, addThroats, bisect, turnAt } from './fans.js';
import type { Offsets } from './offsets.js';

/** A collected segment is its start, its end and its unit normal. */
const STRIDE = 6;
/** A line is buried only if it is at least this deep in a wall all along. */
const BURIED = 0.01;
/** Costly ground gives a band at most about this many corners. A speckle of traps has no way round worth finding. */
const MAX_SOFT_CORNERS = 2048;

const NO_BEND = 1 << 30;

/** The shape that an outline is grown by. A margin is a small circle whose corners are left sharp. */
export interface Growth {
  collider: Collider;
  isMargin: boolean;
  /** For ground that paths may bend round, but that bounds nothing: the `SOFTNESS` of its corners. */
  softness?: number;
  isAreaEdge?: boolean;
  /** For ground that is worth crossing: how far apart the places on its edge are where a path may turn into it. */
  fordSpacing?: number;
}

/** Adds the lines along which a body's centre runs while the body touches an outline. */
export function grow(offsets: Offsets, outline: Outline, growth: Growth): void {
  new Grower(offsets, outline, growth).run();
}

class Grower {
  private readonly collider: Collider;
  private readonly trial: Collider = new Collider();
  private readonly range: number;
  private readonly segments: number[];
  /** Where walls are dense beside the body's size, most lines are buried, and would cross each other endlessly. */
  private readonly isDense: boolean;

  constructor(
    private readonly offsets: Offsets,
    private readonly outline: Outline,
    private readonly growth: Growth,
  ) {
    const { collider } = growth;
    this.collider = collider;
    this.range = collider.halfHeight * 1.5 + 1;
    this.segments = collectSegments(outline, offsets.top - this.range, offsets.bottom + this.range);
    const pixels = outline.grid.width * (offsets.bottom - offsets.top + 2 * this.range);
    this.isDense = (this.segments.length / STRIDE) * collider.halfWidth * collider.halfHeight > pixels / 2;
  }

  run(): void {
    const { segments, collider, offsets, range } = this;
    const { softness, isAreaEdge } = this.growth;
    const { starts, sameStart } = indexByStart(segments);
    const step = STRIDE * (softness === 1 ? Math.ceil(segments.length / STRIDE / MAX_SOFT_CORNERS) : 1);
    const bends = new Int32Array(sameStart.length).fill(NO_BEND);
    for (let i = 0; i < segments.length; i += step) {
      const normalX = segments[i + 4];
      const normalY = segments[i + 5];
      if (Number.isNaN(normalX)) continue;
      const x = segments[i + 2];
      const y = segments[i + 3];
      const outX = supportX(collider, normalX);
      const outY = supportY(collider, normalY);
      if (this.isExposed(segments[i] + outX, segments[i + 1] + outY, x + outX, y + outY) && !softness) {
        offsets.addLine(segments[i] + outX, segments[i + 1] + outY, x + outX, y + outY, normalX, normalY, isAreaEdge);
      }
      if (this.growth.fordSpacing) this.addFords(i, this.growth.fordSpacing);
      if (y < offsets.top - range || y > offsets.bottom + range || this.isPinch(x, y)) continue;
      const first = starts.get(latticeKey(x, y)) ?? -1;
      for (let next = first; next >= 0; next = sameStart[next / STRIDE]) {
        const normals = [normalX, normalY, segments[next + 4], segments[next + 5]];
        if (turnAt(normals, 0) < 1e-9) continue;
        // Chords in line with each other can end at one corner, whose fan is wanted once.
        const bend = Math.round(normalX * 4e4 + normalY * 3e3 + normals[2] * 2e5 + normals[3] * 7e4);
        if (bends[first / STRIDE] !== bend) this.roundCorner(x, y, normals);
        bends[first / STRIDE] = bend;
      }
    }
  }

  /** Adds a ford wherever a segment crosses a line of a square lattice, of the lines that it meets more squarely. */
  private addFords(i: number, spacing: number): void {
    const [ax, ay, bx, by, normalX, normalY] = this.segments.slice(i, i + STRIDE);
    const [from, to] = Math.abs(normalY) > Math.abs(normalX) ? [ax, bx] : [ay, by];
    const { halfWidth } = this.collider;
    for (
      let at = (Math.ceil(Math.min(from, to) / spacing - 0.5) + 0.5) * spacing;
      at < Math.max(from, to);
      at += spacing
    ) {
      const fraction = (at - from) / (to - from);
      this.offsets.addFord(
        ax + (bx - ax) * fraction + normalX * halfWidth,
        ay + (by - ay) * fraction + normalY * halfWidth,
      );
    }
  }

  /** Whether two wall pixels meet only at this corner, where the outline turns inwards on both sides. */
  private isPinch(x: number, y: number): boolean {
    const { grid, blockers } = this.outline;
    if (this.outline.readWalls) return false;
    return (
      blockers[grid.at(x, y)] === blockers[grid.at(x - 1, y - 1)] &&
      blockers[grid.at(x - 1, y)] === blockers[grid.at(x, y - 1)]
    );
  }

  private roundCorner(x: number, y: number, normals: number[]): void {
    const { collider, trial } = this;
    if (collider.hasCore) addAxes(normals);
    else if (!this.growth.isMargin) {
      bisect(normals);
      if (this.isDense && !this.followFan(x, y, normals, false)) return;
      trial.x = x;
      trial.y = y;
      addThroats(normals, this.outline, trial.setCircle(2 * ARC_OUTSET * collider.halfWidth), collider.halfWidth);
    }
    this.followFan(x, y, normals, true);
  }

  /** Goes round a corner by one tangent for each normal. Returns whether any of them is exposed. */
  private followFan(x: number, y: number, normals: number[], isAdding: boolean): boolean {
    const { collider, offsets } = this;
    const { softness = 0, isAreaEdge } = this.growth;
    let fromX = x + supportX(collider, normals[0]);
    let fromY = y + supportY(collider, normals[1]);
    let isAnyExposed = false;
    for (let i = 0; i < normals.length; i += 2) {
      let outX = normals[i];
      let outY = normals[i + 1];
      if (i + 2 < normals.length) {
        // Where this tangent meets the next. On an axis that is exactly one radius out, which rounding must not spoil.
        const spread = 1 + outX * normals[i + 2] + outY * normals[i + 3];
        outX = outY === 0 ? outX : normals[i + 3] === 0 ? normals[i + 2] : (outX + normals[i + 2]) / spread;
        outY = normals[i] === 0 ? outY : normals[i + 2] === 0 ? normals[i + 3] : (outY + normals[i + 3]) / spread;
      }
      const toX = x + supportX(collider, outX);
      const toY = y + supportY(collider, outY);
      const isExposed = this.isExposed(fromX, fromY, toX, toY);
      if (isExposed && isAdding && !softness)
        offsets.addLine(fromX, fromY, toX, toY, normals[i], normals[i + 1], isAreaEdge);
      if (isExposed && isAdding && i + 2 < normals.length) offsets.addCorner(toX, toY, normals, i, softness);
      isAnyExposed ||= isExposed;
      fromX = toX;
      fromY = toY;
    }
    return isAnyExposed;
  }

  /** False only for a line that is surely buried: a smaller body at its middle lies inside the body anywhere on it. */
  private isExposed(x0: number, y0: number, x1: number, y1: number): boolean {
    if (!this.isDense) return true;
    const { collider, trial } = this;
    const halfX = Math.abs(x1 - x0) / 2;
    const halfY = Math.abs(y1 - y0) / 2;
    // A box's side is as long as the box, so it is judged in halves.
    if (collider.hasCore && (halfX > collider.halfWidth / 2 || halfY > collider.halfHeight / 2)) {
      const x = (x0 + x1) / 2;
      const y = (y0 + y1) / 2;
      return this.isExposed(x0, y0, x, y) || this.isExposed(x, y, x1, y1);
    }
    trial.x = (x0 + x1) / 2;
    trial.y = (y0 + y1) / 2;
    if (!trial.setInside(collider, halfX + BURIED, halfY + BURIED)) return true;
    return surfaceUnder(this.outline.grid, this.outline.blockers, trial) === NONE;
  }
}

/** Chains the segments that start at each lattice point. A chord is listed by each chunk it touches: repeats lose their normal. */
function indexByStart(segments: number[]): { starts: Map<number, number>; sameStart: Int32Array } {
  const starts = new Map<number, number>();
  const sameStart = new Int32Array(segments.length / STRIDE);
  for (let i = 0; i < segments.length; i += STRIDE) {
    const key = latticeKey(segments[i], segments[i + 1]);
    let twin = starts.get(key) ?? -1;
    sameStart[i / STRIDE] = twin;
    while (twin >= 0 && (segments[twin + 2] !== segments[i + 2] || segments[twin + 3] !== segments[i + 3])) {
      twin = sameStart[twin / STRIDE];
    }
    if (twin < 0) starts.set(key, i);
    else segments[i + 4] = Number.NaN;
  }
  return { starts, sameStart };
}

function latticeKey(x: number, y: number): number {
  return y * 32_771 + x;
}

function collectSegments(outline: Outline, top: number, bottom: number): number[] {
  const segments: number[] = [];
  const lastRow = Math.min(outline.rows - 1, Math.floor(bottom) >> CHUNK_SHIFT);
  for (let row = Math.max(0, (Math.floor(top) - 1) >> CHUNK_SHIFT); row <= lastRow; row++) {
    for (let column = 0; column < outline.columns; column++) {
      if (outline.listAt(column, row) === EMPTY) continue;
      const chunk = outline.segmentsAt(column, row);
      for (let i = 0; i < chunk.length; i += 4) {
        if (Math.max(chunk[i + 1], chunk[i + 3]) < top || Math.min(chunk[i + 1], chunk[i + 3]) > bottom) continue;
        const dx = chunk[i + 2] - chunk[i];
        const dy = chunk[i + 3] - chunk[i + 1];
        const length = Math.sqrt(dx * dx + dy * dy);
        segments.push(chunk[i], chunk[i + 1], chunk[i + 2], chunk[i + 3], dy / length, -dx / length);
      }
    }
  }
  return segments;
}

function supportX(collider: Collider, normalX: number): number {
  return (collider.halfWidth - SHRINK) * (collider.hasCore ? Math.sign(normalX) : normalX);
}

function supportY(collider: Collider, normalY: number): number {
  return (collider.halfHeight - SHRINK) * (collider.hasCore ? Math.sign(normalY) : normalY);
}
