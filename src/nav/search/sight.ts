import type { Point } from '../../core/shapes.js';
import { UNSET } from '../../core/unset.js';
import { SHELVES as BAND_SHELVES } from '../mesh/band.js';
import { CORNER as CORNER_FIELDS } from '../mesh/grow.js';
import type { Located, Navmesh } from '../mesh/navmesh.js';
import { TRAPEZOID as TRAPEZOID_FIELDS } from '../mesh/trapezoids.js';
import { NEAR as TOLERANCE } from '../tolerances.js';

// V8 folds a file's own constants into its code, but loads and checks an import at each use.
const SHELVES = BAND_SHELVES;
const CORNER = CORNER_FIELDS;
const TRAPEZOID = TRAPEZOID_FIELDS;
const NEAR = TOLERANCE;
/** Widens a wedge of directions by more than rounding can have narrowed it. */
const WIDER = 1e-11;
/** Looks go this much further than they must, for rounding. */
const LOOK_MARGIN = 0.01;

/** Finds the corners that a straight line from a place only touches, by narrowing cones of sight through portal after portal. */
export class Sight {
  /** The corners found by the last look: the first `count` of these. */
  readonly seen: Int32Array;
  count = 0;
  private readonly stamps: Float64Array;
  private stamp = 0;
  private x = UNSET;
  private y = UNSET;
  /** From the place to the other end of a way, and the length that the way must keep within. */
  private toEndX = UNSET;
  private toEndY = UNSET;
  private longest = UNSET;
  /** Cones still to follow: a trapezoid, and the least and most x gained for each pixel of height. */
  private readonly cones: number[] = [];

  constructor(private readonly mesh: Navmesh) {
    this.seen = new Int32Array(mesh.corners.length / CORNER);
    this.stamps = new Float64Array(this.seen.length);
  }

  /** Looks all round from a place, or at least at the corners on a way to `end` of up to `longest`. */
  lookRound(place: Located, end: Point = place, longest = Infinity): void {
    this.begin(place);
    this.toEndX = end.x - place.x;
    this.toEndY = end.y - place.y;
    this.longest = longest + LOOK_MARGIN;
    this.lookBothWays(place.holders, -Infinity, Infinity);
  }

  /** Looks from a corner both ways along its tangents, the only ways that a shortest path leaves it. */
  lookAlong(corner: number): void {
    const { corners } = this.mesh;
    const i = corner * CORNER;
    const place = this.mesh.located({ x: corners[i], y: corners[i + 1] });
    const { holders } = place;
    this.begin(place);
    // The tangents, turned to point downwards, run from one of these to the other.
    const firstY = corners[i + 2];
    const lastY = corners[i + 4];
    const first = -corners[i + 3] / firstY;
    const last = -corners[i + 5] / lastY;
    // Slopes fall as tangents turn round a corner, and jump from -Infinity to Infinity where they are horizontal.
    const most = firstY === 0 ? Infinity : first + WIDER * (1 + first * first);
    const least = lastY === 0 ? -Infinity : last - WIDER * (1 + last * last);
    if (firstY * lastY >= 0) this.lookBothWays(holders, least, most);
    else {
      this.lookBothWays(holders, -Infinity, most);
      this.lookBothWays(holders, least, Infinity);
    }
  }

  private begin({ x, y, holders }: Located): void {
    const { corners } = this.mesh;
    const { starts, items } = this.mesh.shelves;
    this.x = x;
    this.y = y;
    this.count = 0;
    this.longest = Infinity;
    this.stamp++;
    for (const trapezoid of holders) {
      for (let item = starts[trapezoid * SHELVES]; item < starts[(trapezoid + 1) * SHELVES]; item++) {
        const corner = items[item];
        if (isTangent(corners, corner, corners[corner * CORNER] - x, corners[corner * CORNER + 1] - y))
          this.see(corner);
      }
    }
  }

  private see(corner: number): void {
    if (this.stamps[corner] === this.stamp) return;
    this.stamps[corner] = this.stamp;
    this.seen[this.count++] = corner;
  }

  private lookBothWays(holders: readonly number[], least: number, most: number): void {
    this.look(holders, 1, least, most);
    this.look(holders, -1, -most, -least);
  }

  /** Follows one cone downwards (`sign` 1) or upwards (-1). */
  private look(holders: readonly number[], sign: number, firstLeast: number, firstMost: number): void {
    const { x, y, cones } = this;
    const { trapezoids, corners, portalEnds } = this.mesh;
    const { starts, items } = this.mesh.shelves;
    const { ranges, beyond } = sign > 0 ? this.mesh.down : this.mesh.up;
    const farSide = sign > 0 ? 1 : 0;
    // The corners worth seeing lie in an ellipse with the two ends as its foci. It is deepest at this slope.
    const { toEndX, toEndY, longest } = this;
    const deepest = toEndX / Math.sqrt(longest * longest - toEndX * toEndX);
    const breadth = (longest * longest - toEndX * toEndX - toEndY * toEndY) / 2;
    let waiting = 0;
    for (const trapezoid of holders) {
      // Past a portal that the place itself lies on is another of the holders.
      if ((trapezoids[trapezoid * TRAPEZOID + farSide] - y) * sign <= NEAR) continue;
      cones[waiting++] = trapezoid;
      cones[waiting++] = firstLeast;
      cones[waiting++] = firstMost;
    }
    while (waiting > 0) {
      let most = cones[--waiting];
      let least = cones[--waiting];
      // How far up or down the cone stays in the ellipse.
      let depth = Infinity;
      for (let trapezoid = cones[--waiting] | 0, isNarrowed = true; trapezoid >= 0; ) {
        // The corners on the near side were met in the trapezoid before.
        const shelf = trapezoid * SHELVES + farSide;
        for (let item = starts[shelf], end = starts[shelf + 2]; item < end; item++) {
          const corner = items[item];
          const dx = corners[corner * CORNER] - x;
          const dy = corners[corner * CORNER + 1] - y;
          const isInCone = +(dx + NEAR >= least * dy * sign) & +(dx - NEAR <= most * dy * sign);
          if (isInCone & isTangent(corners, corner, dx, dy)) this.see(corner);
        }
        if (isNarrowed && longest < Infinity) {
          const slope = Math.max(least, Math.min(most, deepest));
          depth = breadth / (longest * Math.sqrt(1 + slope * slope) - toEndX * slope - toEndY * sign);
        }
        isNarrowed = false;
        const height = (trapezoids[trapezoid * TRAPEZOID + farSide] - y) * sign;
        if (height > depth) break;
        const perHeight = 1 / height;
        const outerLeast = least;
        const outerMost = most;
        const end = ranges[2 * trapezoid + 1];
        let portal = ranges[2 * trapezoid];
        for (trapezoid = -1; portal < end; portal++) {
          const left = (portalEnds[2 * portal] - NEAR - x) * perHeight;
          const right = (portalEnds[2 * portal + 1] + NEAR - x) * perHeight;
          if (left > outerMost || right < outerLeast) continue;
          if (trapezoid >= 0) {
            isNarrowed = true;
            cones[waiting++] = trapezoid;
            cones[waiting++] = least;
            cones[waiting++] = most;
          }
          trapezoid = beyond[portal];
          least = Math.max(left, outerLeast);
          most = Math.min(right, outerMost);
        }
      }
    }
  }
}

/** 1 if a line through a corner, along (dx, dy), only touches the wall there. A number, so that it takes no branch. */
export function isTangent(corners: Float64Array, corner: number, dx: number, dy: number): number {
  const i = corner * CORNER;
  const before = dx * corners[i + 2] + dy * corners[i + 3];
  const after = dx * corners[i + 4] + dy * corners[i + 5];
  return (+(before <= NEAR) | +(after <= NEAR)) & (+(before >= -NEAR) | +(after >= -NEAR));
}
