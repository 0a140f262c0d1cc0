import { UNSET } from '../core/unset.js';
import type { Collider } from './collider.js';
import type { Segment, Segments } from './segments.js';
import * as tolerances from './tolerances.js';

const { MAX_START_DEPTH, PARALLEL, SEAM, TOUCH } = tolerances;

/** The square of a longer sweep would overflow. Cut to this, it still leaves any map far behind. */
const LONGEST = 1e150;

/** A straight way for a collider and, after a hit, what ends it. */
export class Sweep {
  /** A unit vector. */
  directionX: number = UNSET;
  directionY: number = UNSET;
  /** How far to go. A hit cuts it short. */
  distance: number = UNSET;
  /** A unit vector out of what was hit. It always opposes the direction. */
  normalX: number = UNSET;
  normalY: number = UNSET;
  /** Where along the segment the hit is, from its start. */
  along: number = UNSET;

  aim(dx: number, dy: number): this {
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (distance > LONGEST) return this.aim(dx / 16, dy / 16);
    this.distance = distance;
    this.directionX = distance > 0 ? dx / distance : 0;
    this.directionY = distance > 0 ? dy / distance : 0;
    return this;
  }

  /** The cosine between the direction and the way straight into what was hit. */
  get approach(): number {
    return -(this.directionX * this.normalX + this.directionY * this.normalY);
  }
}

/** The first segment in the collider's way, if any, valid until another is read. The collider stays where it is. */
export function sweepSegments(collider: Collider, segments: Segments, sweep: Sweep): Segment | null {
  const { directionX, directionY } = sweep;
  const { x, y } = collider;
  const { entries, middle } = segments;
  const { rows } = segments.table;
  const { radius } = segments.segment;
  const halfLane = collider.support(directionY, -directionX) + radius;
  let hit = -1;
  for (let i = segments.first, { end } = segments; i < end; i++) {
    const row = entries[i];
    const normalX = rows[row + 4];
    const normalY = rows[row + 5];
    const length = rows[row + 6];
    const fromX = x - rows[row];
    const fromY = y - rows[row + 1];
    const support = collider.support(normalX, normalY) + radius;
    const height = fromX * normalX + fromY * normalY;
    const approach = -(directionX * normalX + directionY * normalY);
    const halfShadow = approach * length * 0.5;
    // Does it face the collider, lie across its lane, and have a line that is reached in time?
    const isAside = Math.abs(fromX * directionY - fromY * directionX - halfShadow) >= halfLane + halfShadow;
    const isLate = height - support >= sweep.distance * approach;
    if (length > 0 && +(approach <= PARALLEL) | +isAside | +isLate | +(height <= -support)) continue;

    // It touches the line on the segment's face, or else can only hit the nearer end.
    const distance = height > support ? (height - support) / approach : 0;
    const lean = collider.lean(normalX, normalY) * (height > support ? 1 : height / support);
    const along = (fromY + directionY * distance) * normalX - (fromX + directionX * distance) * normalY + lean;
    if (along < -SEAM || along > length + SEAM || length === 0) {
      const isEnd = +(along > 0);
      const corner = row + 2 * isEnd;
      const isHit =
        segments.segment.lip < 0
          ? sweepCorner(collider, segments, corner, sweep)
          : sweepLedge(collider, segments, row, corner, sweep);
      if (!isHit) continue;
      sweep.along = isEnd * length;
    } else if (height > 0) {
      sweep.distance = distance;
      sweep.normalX = normalX;
      sweep.normalY = normalY;
      sweep.along = along;
    } else continue;
    hit = i;
    // A body that presses on a wall hits it at once, and all that it does not touch is further.
    if (sweep.distance + Math.abs(x - segments.originX) + Math.abs(y - segments.originY) < TOUCH) end = middle;
  }
  return hit < 0 ? null : segments.at(hit);
}

/** The end of a platform stops only what comes down on it, or meets it with the foot. */
function sweepLedge(collider: Collider, segments: Segments, row: number, corner: number, sweep: Sweep): boolean {
  const { distance, normalX, normalY } = sweep;
  if (!sweepCorner(collider, segments, corner, sweep)) return false;
  const { rows } = segments.table;
  const height = collider.y + sweep.directionY * sweep.distance + collider.halfHeight - rows[corner + 1];
  if (sweep.normalY <= Math.max(rows[row + 5], -Math.SQRT1_2) || height <= segments.segment.lip) return true;
  Object.assign(sweep, { distance, normalX, normalY });
  return false;
}

/** Casts the collider's centre against the collider's own shape, set round a corner, whose x is at that place in the table. */
function sweepCorner(collider: Collider, { table, segment }: Segments, corner: number, sweep: Sweep): boolean {
  const { directionX, directionY } = sweep;
  const radius = collider.radius + segment.radius;
  let toX = table.rows[corner] - collider.x;
  let toY = table.rows[corner + 1] - collider.y;

  if (collider.hasCore) {
    // First the rectangle round it all, in the core's own axes: u along its length and v across.
    const { unitX, unitY, halfLength, halfBreadth } = collider;
    const toU = toX * unitX + toY * unitY;
    const toV = toY * unitX - toX * unitY;
    const speedU = directionX * unitX + directionY * unitY;
    const speedV = directionY * unitX - directionX * unitY;
    const signU = 1 - 2 * +(speedU < 0);
    const signV = 1 - 2 * +(speedV < 0);
    const gapU = toU * signU - halfLength - radius;
    const gapV = toV * signV - halfBreadth - radius;
    const enterU = gapU / Math.abs(speedU);
    const enterV = gapV / Math.abs(speedV);
    const exitU = (toU * signU + halfLength + radius) / Math.abs(speedU);
    const exitV = (toV * signV + halfBreadth + radius) / Math.abs(speedV);
    const isLengthwise = enterU > enterV;
    const enter = isLengthwise ? enterU : enterV;
    const distance = Math.max(enter, 0);
    if (!(enterU < exitU && distance < exitU && distance < exitV && enter < sweep.distance)) return false;
    const u = speedU * distance - toU;
    const v = speedV * distance - toV;
    if (radius === 0 || Math.abs(u) <= halfLength || Math.abs(v) <= halfBreadth) {
      if ((isLengthwise ? gapU : gapV) < -MAX_START_DEPTH) return false;
      sweep.distance = distance;
      sweep.normalX = isLengthwise ? -signU * unitX : signV * unitY;
      sweep.normalY = isLengthwise ? -signU * unitY : -signV * unitX;
      return true;
    }
    // It enters by a rounded corner, so it hits that corner's circle or nothing.
    const cornerU = u < 0 ? -halfLength : halfLength;
    const cornerV = v < 0 ? -halfBreadth : halfBreadth;
    toX += cornerU * unitX - cornerV * unitY;
    toY += cornerU * unitY + cornerV * unitX;
  }

  const ahead = toX * directionX + toY * directionY;
  const aside = toX * directionY - toY * directionX;
  const squaredDepth = radius * radius - aside * aside;
  if (ahead <= PARALLEL || squaredDepth <= 0) return false;
  const distance = Math.max(0, ahead - Math.sqrt(squaredDepth));
  if (distance >= sweep.distance) return false;
  const awayX = directionX * distance - toX;
  const awayY = directionY * distance - toY;
  const away = Math.sqrt(awayX * awayX + awayY * awayY);
  sweep.distance = distance;
  sweep.normalX = awayX / away;
  sweep.normalY = awayY / away;
  return true;
}
