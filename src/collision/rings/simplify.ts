import type { Size } from '../../core/rects.js';
import { nearestOn, type Point } from '../../core/shapes.js';
import { CornerIndex } from './corner-index.js';

/** A side stands for at most this many corners, which keeps the time in step with their number. */
const MAX_SPAN = 256;
const FEWEST_CORNERS = 4;

/**
 * Douglas-Peucker on rings that neither touch nor cross, in place, and keeping them so: a shortcut is taken only if no
 * other corner lies on it or in what it cuts off. A corner off the pixels' lattice has strayed by `strayed` already.
 */
export function simplifyRings(rings: Point[][], size: Size, tolerance: number, strayed: number): void {
  const index = new CornerIndex(rings, size.width, size.height);
  let first = 0;
  for (const ring of rings) {
    const { length } = ring;
    if (length > FEWEST_CORNERS) new Simplifier(ring, first, index, tolerance, strayed).run(size);
    first += length;
  }
}

class Simplifier {
  private left: number;

  /** The ring's corners are numbered from `first` in the index. */
  constructor(
    private readonly ring: Point[],
    private readonly first: number,
    private readonly index: CornerIndex,
    private readonly tolerance: number,
    private readonly strayed: number,
  ) {
    this.left = ring.length;
  }

  run(size: Size): void {
    const { ring, index, first } = this;
    const count = ring.length;
    const anchors = ring.flatMap((_, i) => (i === 0 || this.isFixed(i, size) ? [i] : []));
    const spans = anchors.map((from, i) => [from, anchors[i + 1] ?? count]);
    ring.push(ring[0]);
    for (let span = spans.pop(); span; span = spans.pop()) {
      const [from, to] = span;
      const middle = to - from > 1 ? this.shorten(from, to) : -1;
      if (middle >= 0) spans.push([from, middle], [middle, to]);
    }
    let kept = 0;
    for (let i = 0; i < count; i++) if (!index.isDropped[first + i]) ring[kept++] = ring[i];
    ring.length = kept;
  }

  /** A corner stays if it holds a wall against the map's edge, or squares off the end of a thin wall or slit. */
  private isFixed(i: number, { width, height }: Size): boolean {
    const { ring, tolerance } = this;
    const { x, y } = ring[i];
    if (x === 0 || y === 0 || x === width || y === height) return true;
    const count = ring.length;
    for (let start = i + count - 2; start < i + count; start++) {
      const a = ring[start % count];
      const b = ring[(start + 1) % count];
      const c = ring[(start + 2) % count];
      const d = ring[(start + 3) % count];
      const turnsBack = (b.x - a.x) * (d.x - c.x) + (b.y - a.y) * (d.y - c.y) < 0;
      if (turnsBack && stepsBetween(b, c) <= 2 * tolerance) {
        if (Math.min(stepsBetween(a, b), stepsBetween(c, d)) > tolerance) return true;
      }
    }
    return false;
  }

  /** Drops the corners between two others and returns -1, or returns the one to keep. */
  private shorten(from: number, to: number): number {
    const { ring, index, first } = this;
    const [a, b] = [ring[from], ring[to]];
    const isLong = to - from > MAX_SPAN;
    const skipped = isLong ? (to - from) >> 2 : 1;
    let furthest = from + 1;
    let most = -1;
    let isBridged = a.x % 1 !== 0 || b.x % 1 !== 0;
    for (let i = from + skipped; i <= to - skipped; i++) {
      isBridged ||= ring[i].x !== Math.floor(ring[i].x);
      const squared = squaredDistance(ring[i], a, b);
      if (squared <= most) continue;
      most = squared;
      furthest = i;
    }
    const stray = Math.sqrt(most);
    const dropped = to - from - 1;
    if (isLong || stray + (isBridged ? this.strayed : 0) >= this.tolerance) return furthest;
    if (this.left - dropped < FEWEST_CORNERS) return furthest;
    const isInTheWay = (corner: Point, number: number): boolean =>
      (number < first + from || number >= first + to) &&
      corner !== b &&
      squaredDistance(corner, a, b) <= most + 1e-9 &&
      this.isCutOff(corner, from, to);
    if (index.some(a, b, stray, isInTheWay)) return furthest;
    index.isDropped.fill(1, first + from + 1, first + to);
    this.left -= dropped;
    return -1;
  }

  /** Whether a point is on the shortcut, or the ring from `from` to `to` and back along the shortcut winds round it. */
  private isCutOff(point: Point, from: number, to: number): boolean {
    const { ring } = this;
    if (squaredDistance(point, ring[from], ring[to]) < 1e-18) return true;
    let winding = 0;
    for (let i = from, a = ring[to]; i <= to; a = ring[i++]) {
      const b = ring[i];
      if (a.y <= point.y === b.y <= point.y) continue;
      const side = (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
      if (side > 0 === b.y > a.y) winding += b.y > a.y ? 1 : -1;
    }
    return winding !== 0;
  }
}

function stepsBetween(a: Point, b: Point): number {
  return Math.abs(b.x - a.x) + Math.abs(b.y - a.y);
}

function squaredDistance(place: Point, a: Point, b: Point): number {
  const along = nearestOn(a, b, place);
  const offX = place.x - a.x - along * (b.x - a.x);
  const offY = place.y - a.y - along * (b.y - a.y);
  return offX * offX + offY * offY;
}
