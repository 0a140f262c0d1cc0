import { clamp } from '../core/clamp.js';
import { invalidArgument } from '../core/errors.js';
import { checkPoint, type Point } from '../core/shapes.js';
import { checkMask, type Mask } from '../mask/mask.js';
import { OUTSIDE, type Surface } from '../palette/surface.js';
import { checkFrame, type Frame, type FramePose, requirePositive, requireWhole } from './frame.js';

export interface SilhouetteOptions extends FramePose {
  /** The least alpha that is solid, from 1 to 255. The default is 128. */
  threshold?: number;
}

/** A frame's solid pixels, as runs in rows. Make one with `createSilhouette`. */
export class Silhouette {
  /** @internal The edges of the rows, from the pivot, in map pixels. */
  readonly rowEdges: number[] = [];
  /** @internal Where each row starts in `runs`. */
  readonly rowStarts: number[] = [0];
  /** @internal The left and right of each run, from the pivot, in map pixels. */
  readonly runs: number[] = [];
  /** @internal */
  left = Infinity;
  /** @internal */
  right = -Infinity;

  /** Whether it shares any area with another, when their pivots are at these places. Touching is not overlapping. */
  overlaps(at: Point, other: Silhouette, otherAt: Point): boolean {
    if (!(other instanceof Silhouette)) throw invalidArgument('other', other, 'the result of createSilhouette');
    checkPoint('at', at);
    checkPoint('otherAt', otherAt);
    const dx = otherAt.x - at.x;
    const dy = otherAt.y - at.y;
    if (this.right <= other.left + dx || other.right + dx <= this.left) return false;
    const [mine, theirs] = [this.rowEdges, other.rowEdges];
    for (let row = 0, otherRow = 0; row + 1 < mine.length && otherRow + 1 < theirs.length; ) {
      const bottom = theirs[otherRow + 1] + dy;
      const isBeside = mine[row] < bottom && theirs[otherRow] + dy < mine[row + 1];
      if (isBeside && this.rowOverlaps(row, other, otherRow, dx)) return true;
      if (mine[row + 1] < bottom) row++;
      else otherRow++;
    }
    return false;
  }

  /** A surface under it that blocks the channel, `ground` by default, or null. */
  hits<Name extends string>(
    at: Point,
    mask: Mask<Name>,
    { channel = 'ground' }: { channel?: string } = {},
  ): Surface<Name | 'outside'> | null {
    checkPoint('at', at);
    checkMask(mask);
    const { grid, scale } = mask;
    const blocks = mask.palette.blockers(channel);
    const { rowEdges, rowStarts, runs } = this;
    // One pixel beyond the edge stands for all that is outside.
    const first = (edge: number, size: number): number => clamp(Math.floor(edge / scale), -1, size);
    const last = (edge: number, size: number): number => clamp(Math.ceil(edge / scale) - 1, -1, size);
    let isOutside = false;
    for (let row = 0; row + 1 < rowEdges.length; row++) {
      const bottom = last(at.y + rowEdges[row + 1], grid.height);
      for (let y = first(at.y + rowEdges[row], grid.height); y <= bottom; y++) {
        for (let run = rowStarts[row]; run < rowStarts[row + 1]; run += 2) {
          const right = last(at.x + runs[run + 1], grid.width);
          for (let x = first(at.x + runs[run], grid.width); x <= right; x++) {
            const surface = grid.at(x, y);
            if (surface === OUTSIDE) isOutside = true;
            else if (blocks[surface]) return mask.lookup[surface];
          }
        }
      }
    }
    return isOutside && blocks[OUTSIDE] ? mask.lookup[OUTSIDE] : null;
  }

  private rowOverlaps(row: number, other: Silhouette, otherRow: number, dx: number): boolean {
    let run = this.rowStarts[row];
    let otherRun = other.rowStarts[otherRow];
    while (run < this.rowStarts[row + 1] && otherRun < other.rowStarts[otherRow + 1]) {
      if (this.runs[run + 1] <= other.runs[otherRun] + dx) run += 2;
      else if (other.runs[otherRun + 1] + dx <= this.runs[run]) otherRun += 2;
      else return true;
    }
    return false;
  }
}

/** The solid pixels of a frame, lying exactly where `drawFrame` draws them with the same `scale` and `flipX`. */
export function createSilhouette(
  frame: Frame,
  { scale = 1, flipX = false, threshold = 128 }: SilhouetteOptions = {},
): Silhouette {
  checkFrame(frame);
  requirePositive('scale', scale);
  requireWhole('threshold', threshold, 1, 255);
  const { image, source, trim, pivot, rotated } = frame;
  if (image?.data?.length !== image?.width * image?.height * 4) {
    throw invalidArgument('frame.image', image, 'RGBA pixels, as loadSheet and loadAtlas give, or an ImageData');
  }
  const isSolid = (column: number, row: number): boolean => {
    const along = flipX ? trim.width - 1 - column : column;
    const x = source.left + (rotated ? trim.height - 1 - row : along);
    const y = source.top + (rotated ? along : row);
    return image.data[(y * image.width + x) * 4 + 3] >= threshold;
  };
  const unflipped = trim.left - pivot.x * frame.width;
  const left = flipX ? -unflipped - trim.width : unflipped;
  const top = trim.top - pivot.y * frame.height;
  const silhouette = new Silhouette();
  silhouette.rowEdges.push(top * scale);
  for (let row = 0; row < trim.height; row++) {
    for (let column = 0, inRun = false; column <= trim.width; column++) {
      if (inRun === (column < trim.width && isSolid(column, row))) continue;
      inRun = !inRun;
      const edge = (left + column) * scale;
      silhouette.runs.push(edge);
      silhouette.left = Math.min(silhouette.left, edge);
      silhouette.right = Math.max(silhouette.right, edge);
    }
    silhouette.rowEdges.push((top + row + 1) * scale);
    silhouette.rowStarts.push(silhouette.runs.length);
  }
  return silhouette;
}
