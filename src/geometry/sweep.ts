import { UNSET } from '../core/unset.js';
import type { Collider } from './collider.js';
import type { Segments } from './segments.js';
import * as tolerances from './tolerances.js';

const MAX_START_DEPTH = tolerances.MAX_START_DEPTH;
const PARALLEL = tolerances.PARALLEL;
const TOUCH = tolerances.TOUCH;

/** Masking an index tells V8 that adding to it cannot overflow. */
const INDEX_BITS = 0x3fffffff;

/** A segment's face extends this far past its ends, so that rounding opens no seam between a face and its corner. */
const SEAM = 1e-10;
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
  /** Where they touch. */
  x: number = UNSET;
  y: number = UNSET;
  /** The segment's normal and half its length, and how far past its middle that is. At a corner, the two normals differ. */
  faceX: number = UNSET;
  faceY: number = UNSET;
  half: number = UNSET;
  along: number = UNSET;
  /** The segment's, as its table has it. */
  tag = -1;

  aim(dx: number, dy: number): this {
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (distance > LONGEST) return this.aim(dx / 16, dy / 16);
    this.distance = distance;
    this.directionX = distance > 0 ? dx / distance : 0;
    this.directionY = distance > 0 ? dy / distance : 0;
    return this;
  }

  get isSlanted(): boolean {
    return this.faceX * this.faceY !== 0;
  }

  /** The cosine between the direction and the way straight into what was hit. */
  get approach(): number {
    return -(this.directionX * this.normalX + this.directionY * this.normalY);
  }
}

/**
 * Cuts the sweep short at the first segment in the collider's way, and returns the list if there is one. `Collider.support` is
 * spelt out here and in `selectSegments`, since a loop would load its fields again on each turn.
 */
export function sweepSegments(collider: Collider, segments: Segments, sweep: Sweep): Segments | null {
  const { directionX, directionY } = sweep;
  const { x, y, hasCore, axisX, axisY, halfBreadth } = collider;
  const { entries } = segments;
  const { rows } = segments.table;
  const radius = collider.radius + segments.radius;
  let halfLane = radius;
  if (hasCore) halfLane += Math.abs(directionY * axisX - directionX * axisY) + Math.abs(directionX) * halfBreadth;
  let hit: Segments | null = null;
  for (let i = segments.first, { end } = segments; i < end; i++) {
    const row = entries[i] & INDEX_BITS;
    const normalX = rows[row + 2];
    const normalY = rows[row + 3];
    const half = rows[row + 4];
    const approach = -(directionX * normalX + directionY * normalY);
    if (approach < PARALLEL * half) continue;
    const fromX = x - rows[row];
    const fromY = y - rows[row + 1];
    const height = fromX * normalX + fromY * normalY;
    let support = radius;
    if (hasCore) support += Math.abs(normalX * axisX + normalY * axisY) + Math.abs(normalY) * halfBreadth;
    // Does it face the collider, lie across its lane, and have a line that is reached in time? A dot has only the lane.
    const isAside = Math.abs(fromX * directionY - fromY * directionX) >= halfLane + approach * half;
    if (+isAside | +(height - support > sweep.distance * approach)) continue;

    // It touches the line on the segment's face, or else can only hit the nearer end.
    const distance = height > support ? (height - support) / approach : 0;
    let along = (fromY + directionY * distance) * normalX - (fromX + directionX * distance) * normalY;
    if (hasCore) along += collider.lean(normalX, normalY) * (height > support ? 1 : height / support);
    if (Math.abs(along) <= half + SEAM && height > 0) {
      sweep.distance = distance;
      sweep.normalX = normalX;
      sweep.normalY = normalY;
      sweep.x = rows[row] - normalY * along + normalX * segments.radius;
      sweep.y = rows[row + 1] + normalX * along + normalY * segments.radius;
    } else {
      const sign = 1 - 2 * +(along < 0);
      if (half > 0 && (height <= -support || Math.abs(along) <= half + SEAM)) continue;
      if (!(segments.lip < 0 ? sweepCorner : sweepLedge)(collider, segments, row, sign, sweep)) continue;
      along = sign * half;
    }
    sweep.faceX = normalX;
    sweep.faceY = normalY;
    sweep.half = half;
    sweep.along = along;
    sweep.tag = rows[row + 7] | 0;
    segments.hit = i;
    hit = segments;
    // A body that presses on a wall hits it at once, and all that it does not touch is further.
    if (sweep.distance + Math.abs(x - segments.originX) + Math.abs(y - segments.originY) < TOUCH) end = segments.middle;
  }
  return hit;
}

/** The end of a platform stops only what comes down on it, or meets it with the foot. */
function sweepLedge(collider: Collider, segments: Segments, row: number, sign: number, sweep: Sweep): boolean {
  const { distance, normalX, normalY, x, y } = sweep;
  if (!sweepCorner(collider, segments, row, sign, sweep)) return false;
  const height = collider.y + sweep.directionY * sweep.distance + collider.halfHeight - sweep.y;
  if (sweep.normalY <= Math.max(segments.table.rows[row + 3], -Math.SQRT1_2) || height <= segments.lip) return true;
  Object.assign(sweep, { distance, normalX, normalY, x, y });
  return false;
}

/** Casts the collider's centre against the collider's own shape, set round a segment's start (-1) or end (1). */
function sweepCorner(collider: Collider, segments: Segments, row: number, sign: number, sweep: Sweep): boolean {
  const { directionX, directionY } = sweep;
  const radius = collider.radius + segments.radius;
  const { rows } = segments.table;
  const cornerX = rows[row] + sign * rows[row + 5];
  const cornerY = rows[row + 1] + sign * rows[row + 6];
  let toX = cornerX - collider.x;
  let toY = cornerY - collider.y;
  let distance = -1;
  let normalX = 0;
  let normalY = 0;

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
    const start = Math.max(enter, 0);
    if (!(enterU < exitU && start < exitU && start < exitV && enter < sweep.distance)) return false;
    const u = speedU * start - toU;
    const v = speedV * start - toV;
    if (radius === 0 || Math.abs(u) <= halfLength || Math.abs(v) <= halfBreadth) {
      if ((isLengthwise ? gapU : gapV) < -MAX_START_DEPTH) return false;
      distance = start;
      normalX = isLengthwise ? -signU * unitX : signV * unitY;
      normalY = isLengthwise ? -signU * unitY : -signV * unitX;
    } else {
      // It enters by a rounded corner, so it hits that corner's circle or nothing.
      const cornerU = u < 0 ? -halfLength : halfLength;
      const cornerV = v < 0 ? -halfBreadth : halfBreadth;
      toX += cornerU * unitX - cornerV * unitY;
      toY += cornerU * unitY + cornerV * unitX;
    }
  }

  if (distance < 0) {
    const ahead = toX * directionX + toY * directionY;
    const aside = toX * directionY - toY * directionX;
    const squaredDepth = radius * radius - aside * aside;
    if (ahead <= PARALLEL || squaredDepth <= 0) return false;
    distance = Math.max(0, ahead - Math.sqrt(squaredDepth));
    if (distance >= sweep.distance) return false;
    const awayX = directionX * distance - toX;
    const awayY = directionY * distance - toY;
    const away = Math.sqrt(awayX * awayX + awayY * awayY);
    normalX = awayX / away;
    normalY = awayY / away;
  }
  sweep.distance = distance;
  sweep.normalX = normalX;
  sweep.normalY = normalY;
  sweep.x = cornerX + normalX * segments.radius;
  sweep.y = cornerY + normalY * segments.radius;
  return true;
}
