import { UNSET } from '../core/unset.js';
import type { Collider } from '../geometry/collider.js';
import type { Segment, Segments } from '../geometry/segments.js';
import { Range } from '../geometry/select.js';
import type { Sweep } from '../geometry/sweep.js';
import * as geometry from '../geometry/tolerances.js';
import { Candidates, type Source } from './candidates.js';
import { gatherOutline } from './gather.js';
import { isWithin } from './overlap.js';
import { gatherPlatforms } from './platforms.js';
import * as tolerances from './tolerances.js';
import type { Walls } from './walls.js';

const { SWEEP_SLACK } = geometry;
const { MAX_BACKOFF, ROUNDING_GAP, SKIN } = tolerances;

/** A long sweep gathers this many pixels of its way at a time. */
const STRETCH = 16;

/** What one collider can hit: the walls, and whatever else a source adds. */
export class Scene {
  walls!: Walls;
  source: Source | null = null;
  /** Map pixels to a mask pixel. */
  scale: number = UNSET;
  /** See `TravelOptions`. */
  lip: number = UNSET;
  readonly candidates: Candidates = new Candidates();
  readonly range: Range = new Range();
  /** Whether `candidates` holds all that the sweeps to come can hit. Otherwise each gathers its own. */
  isGathered = false;
  /** Places in stair notches. The chords over them give way to the pixel edges beneath. */
  private notched: readonly Collider[] | null = null;

  openNotches(notched: readonly Collider[] | null): void {
    this.notched = notched;
    this.isGathered = false;
  }

  /** Fills `candidates` for `range`. Returns true if the range is known to lie on open ground. */
  gather(collider: Collider): boolean {
    const { candidates, range } = this;
    candidates.count = 1;
    const isOpen = this.walls.gather(candidates.walls, collider, range);
    if (this.notched !== null) this.swapChords(collider, this.notched);
    const { platforms } = this.walls;
    if (platforms !== null && this.lip >= 0)
      gatherPlatforms(candidates.open(), collider, range, platforms, this.lip / this.scale);
    if (this.source !== null) this.source.gather(candidates, collider, range);
    return isOpen;
  }

  gatherAround(collider: Collider, radius: number): Segments {
    this.range.around(collider, radius);
    this.gather(collider);
    this.isGathered = false;
    return this.candidates.walls;
  }

  /** The first segment in the collider's way, valid until the next gathering. The collider stays where it is. */
  cast(collider: Collider, sweep: Sweep): Segment | null {
    return this.isGathered ? this.candidates.sweep(collider, sweep) : this.castInStretches(collider, sweep);
  }

  /** Moves the collider up to its hit: flush with a horizontal or vertical side, and a skin short of anything else. */
  advance(collider: Collider, sweep: Sweep, hit: Segment): void {
    const { normalX, normalY } = sweep;
    const isFlush = (normalX === 0 || normalY === 0) && !collider.isPoint;
    const backoff = (isFlush ? SWEEP_SLACK : SKIN) / sweep.approach;
    const distance = sweep.distance - Math.min(backoff, MAX_BACKOFF);
    sweep.distance = distance > SWEEP_SLACK ? distance : 0;
    collider.x += sweep.directionX * sweep.distance;
    collider.y += sweep.directionY * sweep.distance;
    if (!isFlush) return;
    const isEnd = sweep.along > 0;
    if (normalY === 0) {
      const side = (isEnd ? hit.endX : hit.startX) + normalX * hit.radius;
      collider.x = restingPlace(side, normalX, collider.halfWidth, this.scale);
    } else {
      const side = (isEnd ? hit.endY : hit.startY) + normalY * hit.radius;
      collider.y = restingPlace(side, normalY, collider.halfHeight, this.scale);
    }
  }

  private castInStretches(collider: Collider, sweep: Sweep): Segment | null {
    const { directionX, directionY, distance } = sweep;
    const { halfWidth, halfHeight } = collider;
    const { width, height } = this.walls.grid;
    const { range } = this;
    for (let from = 0; from < distance; from = sweep.distance) {
      const x = collider.x + directionX * from;
      const y = collider.y + directionY * from;
      // Off the map and not heading back, it can meet no wall, and its stretches double.
      const hasLeft =
        (x < -halfWidth && directionX <= 0) ||
        (x > width + halfWidth && directionX >= 0) ||
        (y < -halfHeight && directionY <= 0) ||
        (y > height + halfHeight && directionY >= 0);
      sweep.distance = Math.min(distance, from + STRETCH + (hasLeft ? from : 0));
      range.radius = (sweep.distance - from) / 2;
      range.travel = sweep.distance;
      range.x = x + directionX * range.radius;
      range.y = y + directionY * range.radius;
      if (hasLeft && this.source === null) break;
      if (hasLeft) this.source?.gather(this.candidates.clear(), collider, range);
      else this.gather(collider);
      const hit = this.candidates.sweep(collider, sweep);
      if (hit) return hit;
    }
    sweep.distance = distance;
    return null;
  }

  private swapChords(collider: Collider, notched: readonly Collider[]): void {
    const { candidates } = this;
    candidates.walls.drop((segment) => segment.isSlanted && notched.some((place) => isWithin(place, segment)));
    gatherOutline(candidates.open(), collider, this.range, this.walls.outline, false);
  }
}

/** Where a centre rests against a horizontal or vertical side, `half` away from it along `normal`, which is 1 or -1. */
export function restingPlace(side: number, normal: number, half: number, scale: number): number {
  const place = side + normal * half;
  return Number.isInteger(place * 1024) && Number.isInteger(scale * 1024) ? place : place + normal * ROUNDING_GAP;
}

/** The same for any collider. A point keeps its skin, or it would be in the wall as `pickColor` sees it. */
export function restingHalf({ isPoint }: Collider, half: number): number {
  return isPoint ? SKIN : half;
}
