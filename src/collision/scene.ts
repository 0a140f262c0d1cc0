import { UNSET } from '../core/unset.js';
import type { Collider } from '../geometry/collider.js';
import { Segments } from '../geometry/segments.js';
import { Range } from '../geometry/select.js';
import { type Sweep, sweepSegments } from '../geometry/sweep.js';
import type { Candidates, Source } from './candidates.js';
import { gatherOutline } from './gather.js';
import { isWithin } from './overlap.js';
import { gatherPlatforms } from './platforms.js';
import { SHORT_MOVE } from './tolerances.js';
import type { Walls } from './walls.js';

/** What one collider can hit: the walls, and whatever else a source adds. */
export class Scene implements Candidates {
  /** Set before each use. A field that is added later would give scenes two layouts in V8. */
  walls = null as unknown as Walls;
  source: Source | null = null;
  /** Map pixels to a mask pixel. */
  scale: number = UNSET;
  /** See `TravelOptions`. */
  lip: number = UNSET;
  /** Places in stair notches. The chords over them give way to the pixel edges beneath. */
  notched: readonly Collider[] | null = null;
  readonly range: Range = new Range();
  /** The walls in the range, and then the other lists. */
  readonly near: Segments = new Segments();
  private readonly others: Segments[] = [];
  otherCount = 0;
  /** Whether the lists hold all that the sweeps to come can hit. Otherwise each gathers its own. */
  isGathered = false;

  openNotches(notched: readonly Collider[] | null): void {
    this.notched = notched;
    this.isGathered = false;
  }

  open(owner?: object): Segments {
    if (this.otherCount === this.others.length) this.others.push(new Segments());
    return this.others[this.otherCount++].reset(owner);
  }

  /** Fills the lists for `range`. */
  gather(collider: Collider, start?: number): void {
    const { walls } = this;
    this.otherCount = 0;
    const hasOthers = this.notched !== null || walls.platforms !== null || this.source !== null;
    walls.gather(this.near, collider, this.range, start);
    if (hasOthers) this.gatherOthers(collider);
  }

  gatherAround(collider: Collider, radius: number): Segments {
    this.range.around(collider, radius);
    this.gather(collider);
    this.isGathered = false;
    return this.near;
  }

  /** The list that holds the first segment in the collider's way. The collider stays where it is. */
  cast(collider: Collider, sweep: Sweep): Segments | null {
    return this.isGathered === true ? this.castGathered(collider, sweep) : this.castInStretches(collider, sweep);
  }

  castGathered(collider: Collider, sweep: Sweep): Segments | null {
    if (this.otherCount === 0) return sweepSegments(collider, this.near, sweep);
    return this.castAll(collider, sweep);
  }

  /** Apart from `castGathered`, which stays short enough to be inlined. */
  private castAll(collider: Collider, sweep: Sweep): Segments | null {
    let hit = sweepSegments(collider, this.near, sweep);
    for (let i = 0; i < this.otherCount; i++) hit = sweepSegments(collider, this.others[i], sweep) ?? hit;
    return hit;
  }

  private gatherOthers(collider: Collider): void {
    const { walls, notched, range } = this;
    if (notched !== null) {
      this.near.drop((segment) => segment.isSlanted && notched.some((place) => isWithin(place, segment)));
      gatherOutline(this.open(), collider, range, walls.outline, false);
    }
    if (walls.platforms !== null && this.lip >= 0)
      gatherPlatforms(this.open(), collider, range, walls.platforms, this.lip / this.scale);
    this.source?.gather(this, collider, range);
  }

  private castInStretches(collider: Collider, sweep: Sweep): Segments | null {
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
      if (hasLeft && this.source === null) break;
      sweep.distance = Math.min(distance, from + SHORT_MOVE + (hasLeft ? from : 0));
      const radius = (sweep.distance - from) / 2;
      range.set(x + directionX * radius, y + directionY * radius, radius, sweep.distance);
      if (hasLeft) {
        this.near.clear();
        this.otherCount = 0;
        this.source?.gather(this, collider, range);
      } else this.gather(collider);
      const hit = this.castGathered(collider, sweep);
      if (hit) return hit;
    }
    sweep.distance = distance;
    return null;
  }
}
