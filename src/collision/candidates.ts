import type { Collider } from '../geometry/collider.js';
import { type Segment, Segments } from '../geometry/segments.js';
import type { Range } from '../geometry/select.js';
import { type Sweep, sweepSegments } from '../geometry/sweep.js';

/** Something besides walls that stops bodies. */
export interface Source {
  /** Adds all that the collider could touch from where it stands, while its centre stays in the range. */
  gather(candidates: Candidates, collider: Collider, range: Range): void;
}

/** All that one collider may hit, a list for each owner. The lists are reused, so none outlives the next gathering. */
export class Candidates {
  readonly walls: Segments = new Segments();
  readonly lists: Segments[] = [this.walls];
  count = 1;

  get isEmpty(): boolean {
    return this.count === 1 && this.walls.isEmpty;
  }

  clear(): this {
    this.count = 1;
    this.walls.clear();
    return this;
  }

  /** An empty list for another owner, or with none for more of the mask's. */
  open(owner: object | null = null): Segments {
    if (this.count === this.lists.length) this.lists.push(new Segments());
    return this.lists[this.count++].reset(owner);
  }

  /** The first segment in the collider's way. */
  sweep(collider: Collider, sweep: Sweep): Segment | null {
    let hit = sweepSegments(collider, this.walls, sweep);
    for (let i = 1; i < this.count; i++) hit = sweepSegments(collider, this.lists[i], sweep) ?? hit;
    return hit;
  }
}
