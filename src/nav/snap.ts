import { colliderFits, fits } from '../collision/fits.js';
import { move, travel } from '../collision/move.js';
import { clamp } from '../core/clamp.js';
import { distanceBetween, type Point } from '../core/shapes.js';
import { Collider } from '../geometry/collider.js';
import { outerRadius } from '../geometry/sizes.js';
import { layersAt } from './areas.js';
import type { Located } from './mesh/navmesh.js';
import { spotsNear, spotsOutwards } from './mesh/nearest.js';
import { TRAPEZOID } from './mesh/trapezoids.js';
import type { Space } from './space.js';
import { type Asker, bodyAt, costOfStep, DIRECTIONS, type End } from './steps.js';

/** The navmesh is looked for this far from a stair notch, in mask pixels. */
const NOTCH_RANGE = 16;
/** The same from a place on a trap or pad, beyond the body's size, where those count as walls. */
const HAZARD_RANGE = 64;
/** How far a body may have to go before it can turn, in its own sizes. */
const TURNING_SIZES = 32;
/** Spots tried in vain from one place, and trails pushed on from. */
const MAX_TRIALS = 48;
/** Pushes that end this near to each other found the same place. */
const TRAIL_SPACING = 0.05;

/** A place that the mover can get to from an end, the places on the way there, and the cost. */
interface Trail extends Point {
  before: readonly Point[];
  cost: number;
}

/** A trail that has got to the navmesh. */
export interface Anchor extends Trail, Located {
  /** In the navmesh that is cut along the areas' edges. */
  component: number;
}

/** An end, with its ways onto the navmesh and the trails that were tried. */
export interface Snapped extends End {
  anchors: Anchor[];
  trails: Trail[];
  isWide: boolean;
}

/** Finds an end's nearest ways onto the navmesh. */
export function snap(asker: Asker, place: Point, isGoal: boolean): Snapped {
  const trail = trailAt(place);
  const own = layersAt(asker.mask.grid, asker.areas, place);
  const end: Snapped = { asker, place, isGoal, own, anchors: [], trails: [trail], isWide: false };
  if (!addHolders(end, trail)) explore(end, false);
  return end;
}

/** Adds the ways onto every other component close by, which the mover may get to through a notch. */
export function widen(end: Snapped): Snapped {
  const { mesh } = end.asker.space.areaGraph;
  if (!end.isWide && spotsNear(mesh, end.place, NOTCH_RANGE, (one) => isWanted(end, one)).length > 0)
    explore(end, true);
  end.isWide = true;
  return end;
}

/** Two places in one tight spot need no navmesh between them. */
export function wayOffNavmesh(start: Snapped, goal: Snapped): Point[] | null {
  if (start.anchors[0]?.before.length === 0 && goal.anchors.length > 0) return null;
  for (const last of goal.trails) {
    const first = start.trails.find((trail) => costOfStep(start, trail, last) < Infinity);
    if (first) return joinTrails(first, [], last);
  }
  return null;
}

export function trailAt({ x, y }: Point, before: readonly Point[] = [], cost = 0): Trail {
  return { x, y, before, cost };
}

export function joinTrails(first: Trail, between: Point[], last: Trail): Point[] {
  const way = [...first.before, first, ...between, last];
  for (let i = last.before.length - 1; i >= 0; i--) way.push(last.before[i]);
  return way;
}

/** An anchor at the end of a trail, in a trapezoid of the cut navmesh. `known` are all those that hold it. */
export function anchorAt(
  { mesh: whole, areaGraph }: Space,
  trail: Trail,
  trapezoid: number,
  known?: readonly number[],
): Anchor {
  const { mesh } = areaGraph;
  const component = mesh.components[trapezoid];
  // A place that is a rounding error outside would lie behind the corners along that side.
  const y = clamp(trail.y, mesh.trapezoids[trapezoid * TRAPEZOID], mesh.trapezoids[trapezoid * TRAPEZOID + 1]);
  const x = clamp(trail.x, mesh.sideAt(trapezoid, 0, y), mesh.sideAt(trapezoid, 1, y));
  let holders = known?.length === 1 && mesh === whole ? known : whole.located({ x, y }).holders;
  // Components may meet at a point, and rounding may leave a place in no trapezoid.
  if (mesh === whole && holders !== known)
    holders = [trapezoid, ...holders.filter((other) => other !== trapezoid && mesh.components[other] === component)];
  else if (holders.length === 0)
    holders = spotsNear(whole, { x, y }, 1, () => true)
      .slice(0, 1)
      .map((spot) => spot.trapezoid);
  return { x, y, holders, component, before: trail.before, cost: trail.cost };
}

function isWanted({ anchors, asker, own }: Snapped, component: number): boolean {
  for (const anchor of anchors) if (anchor.component === component) return false;
  return asker.space.areaGraph.isOpen(component, asker.filter, own);
}

function extend(end: End, trail: Trail, to: Point): Trail | null {
  const cost = trail.cost + costOfStep(end, trail, to);
  return cost < Infinity ? trailAt(to, [...trail.before, trail], cost) : null;
}

/** Anchors a trail where it ends. Returns whether it could. */
function addHolders(end: Snapped, trail: Trail): boolean {
  const { anchors, asker } = end;
  const { mesh } = asker.space.areaGraph;
  const { holders } = mesh.located(trail);
  const count = anchors.length;
  for (const holder of holders)
    if (isWanted(end, mesh.components[holder])) anchors.push(anchorAt(asker.space, trail, holder, holders));
  return anchors.length > count;
}

/** Steps to the navmesh, or else lets the mover find its own way out of a place too tight to see it from. */
function explore(end: Snapped, wantsAll: boolean): void {
  const { anchors, asker } = end;
  const { mask, shape, space } = asker;
  const { scale } = mask;
  const { mesh } = space.areaGraph;
  const radius = outerRadius(shape) / scale;
  const first = wayOut(end);
  const trails = first ? [first] : [];
  end.trails = trails;

  /** Anchors a trail by straight steps, to the nearest components or to all within range. */
  const addSteps = (trail: Trail, isWide: boolean): void => {
    const count = anchors.length;
    const limit = space.isCareful ? HAZARD_RANGE + 2 * radius : NOTCH_RANGE;
    let misses = 0;
    for (const spots of spotsOutwards(mesh, trail, limit, (one) => isWanted(end, one))) {
      for (const spot of spots) {
        if (!isWanted(end, mesh.components[spot.trapezoid])) continue;
        const step = extend(end, trail, spot);
        if (step) anchors.push(anchorAt(space, step, spot.trapezoid));
        else if (++misses === MAX_TRIALS) return;
      }
      if (anchors.length > count && !isWide) return;
    }
  };

  /** Pushes the body every way, to get it out of a gap that it fits only thanks to its notches. */
  const push = (from: Trail, length: number, isWide: boolean): void => {
    for (const [dx, dy] of DIRECTIONS) {
      if (anchors.length > 0 && !isWide) return;
      const turns: number[] = [];
      const body = bodyAt(end, from);
      travel(mask, body, dx * length * scale, dy * length * scale, undefined, { turns }, null);
      turns.push(body.x, body.y);
      for (let i = 0, last = from; i < turns.length; i += 2) {
        const trail = extend(end, last, { x: turns[i] / scale, y: turns[i + 1] / scale });
        if (!trail) break;
        const isNew = trails.every((other) => distanceBetween(other, trail) > TRAIL_SPACING);
        if (isNew) trails.push(trail);
        if (!addHolders(end, trail) && isNew && space.mesh.located(trail).holders.length === 0) addSteps(trail, false);
        last = trail;
      }
    }
  };

  if (!first) return;
  if (wantsAll || !addHolders(end, first)) addSteps(first, wantsAll);
  const size = radius + 4;
  const canTurn = fits(mask, bodyAt({ ...end, isGoal: true }, first));
  const longest = canTurn ? 2 : TURNING_SIZES;
  for (let times = 1; times <= longest; times *= 2) push(first, times * size, wantsAll && times === 1);
  // The way out of a pocket under the outline may bend.
  for (let i = 1; i < Math.min(trails.length, MAX_TRIALS); i++) push(trails[i], size, false);
}

/** The end, or for a start in a wall the place where its first move puts it. Null for an end that stays in a wall. */
function wayOut(end: End): Trail | null {
  const { place, asker } = end;
  const { mask } = asker;
  const { grid, palette, scale } = mask;
  const body = bodyAt(end, place);
  if (end.isGoal) {
    const blockers = palette.barriers(body.channel ?? 'ground');
    return colliderFits({ grid, blockers }, new Collider().set(body, scale)) ? trailAt(place) : null;
  }
  if (!move(mask, body, 0, 0)) return trailAt(place);
  return fits(mask, body) ? trailAt({ x: body.x / scale, y: body.y / scale }, [place]) : null;
}
