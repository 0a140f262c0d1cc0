import type { Point } from '../../core/shapes.js';
import type { WallBits } from '../wall-bits.js';

/**
 * The left and right ends of all runs of wall pixels, in reading order, so that an even edge starts a run and an odd one
 * ends it. With the wall on its right hand, an outline goes up the first kind and down the second.
 */
export class RunEdges {
  readonly xs: number[] = [];
  readonly rows: number[] = [];
  /** The edge that the outline takes after this one. */
  readonly next: Int32Array;
  /** `HEAD` and `TAIL`, for the ends of an edge where two wall pixels share only a corner. */
  private readonly pinches: Uint8Array;

  /** At a shared corner, the outline cuts `bridge` into both open pixels and so joins the walls; at 0 it parts them. */
  constructor(
    bits: WallBits,
    private readonly bridge: number,
  ) {
    const { width, height } = bits.grid;
    bits.refresh({ left: 0, top: 0, right: width, bottom: height });
    const starts = [0, 0];
    for (let row = 0; row < height; row++) {
      for (let x = bits.nextWall(row, 0, width); x < width; x = bits.nextWall(row, x, width)) {
        const end = bits.nextOpen(row, x, width);
        this.xs.push(x, end);
        this.rows.push(row, row);
        x = end;
      }
      starts.push(this.xs.length);
    }
    starts.push(this.xs.length);
    this.next = new Int32Array(this.xs.length);
    this.pinches = new Uint8Array(this.xs.length);
    for (let y = 0; y <= height; y++) this.link(starts[y], starts[y + 1], starts[y + 2]);
  }

  /** Adds the two corners between an edge and the next, unless the outline runs straight on. */
  addCorners(edge: number, corners: Point[]): void {
    const { xs, pinches } = this;
    const next = this.next[edge];
    if (xs[edge] === xs[next]) return;
    const y = this.rows[edge] + (edge & 1);
    const across = Math.sign(xs[next] - xs[edge]);
    const [head, tail] = [pinches[edge] & HEAD ? this.bridge : 0, pinches[next] & TAIL ? this.bridge : 0];
    corners.push({ x: xs[edge] + across * head, y: edge & 1 ? y - head : y + head });
    corners.push({ x: xs[next] - across * tail, y: next & 1 ? y + tail : y - tail });
  }

  /** Along the line between two rows, their edges pair off from left to right. */
  private link(firstAbove: number, firstBelow: number, end: number): void {
    const { xs, next, pinches } = this;
    const firstOfPinch = this.bridge > 0 ? 0 : 1;
    const arrives = (edge: number): boolean => edge < firstBelow === ((edge & 1) === 1);
    for (let above = firstAbove, below = firstBelow, waiting = -1; above < firstBelow || below < end; ) {
      const lead = above === firstBelow ? -1 : below === end ? 1 : xs[below] - xs[above];
      if (lead === 0 && (above ^ below) & 1) {
        pinches[above] |= above & 1 ? HEAD : TAIL;
        pinches[below] |= above & 1 ? HEAD : TAIL;
      }
      const edge = lead > 0 || (lead === 0 && (above & 1) === firstOfPinch) ? above++ : below++;
      if (waiting >= 0 && arrives(edge)) next[edge] = waiting;
      else if (waiting >= 0) next[waiting] = edge;
      waiting = waiting < 0 ? edge : -1;
    }
  }
}

const HEAD = 1;
const TAIL = 2;
