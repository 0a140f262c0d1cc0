import type { Collider } from '../geometry/collider.js';
import type { Segments } from '../geometry/segments.js';
import type { Range } from '../geometry/select.js';

/** All that one collider may hit, a list for each owner. The lists are reused, so none outlives the next gathering. */
export interface Candidates {
  /** An empty list for another owner, or with none for more of the mask's. */
  open(owner?: object): Segments;
}

/** Something besides walls that stops bodies. */
export interface Source {
  /** Adds all that the collider could touch from where it stands, while its centre stays in the range. */
  gather(candidates: Candidates, collider: Collider, range: Range): void;
}
