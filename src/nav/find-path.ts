import { type Body, type BodyShape, checkShape, type Point } from '../core/shapes.js';
import { resize } from '../geometry/sizes.js';
import { checkMask, type Mask } from '../mask/mask.js';
import { type Path, planPath, type Sensing } from './plan.js';
import { sizeClassOf } from './size-class.js';
import { searchOf } from './space.js';
import { buildersOf, spaceOf } from './space-cache.js';

/** A body between two size classes seldom needs its own navmesh, so a horde does not get those in advance. */
const FEW_SPACES = 8;

export interface PathOptions<Name extends string = string> {
  /** Surfaces that the body's centre keeps off when there is a way round. The default is the traps that affect it. */
  avoid?: readonly Name[];
}

/** The quickest way for a body to a goal, or to the nearest place to it that the body can reach. */
export function findPath<Name extends string>(
  mask: Mask<Name>,
  body: Body & Sensing,
  goal: Point,
  options?: PathOptions<NoInfer<Name>>,
): Path {
  const { status, points, length } = planPath(mask, body, goal, { avoid: options?.avoid });
  return { status, points, length };
}

/** Builds now the navmesh and tables that `findPath` uses for bodies of this shape and channel. */
export function preparePaths<Name extends string>(
  mask: Mask<Name>,
  shape: BodyShape & Sensing = {},
  options?: PathOptions<NoInfer<Name>>,
): void {
  checkMask(mask);
  checkShape('shape', shape);
  const sizes = [sizeClassOf(shape, mask.scale, 1), sizeClassOf(shape, mask.scale, -1)];
  if (buildersOf(mask).length < FEW_SPACES) sizes.push(resize(shape));
  for (const size of sizes) {
    for (const isCareful of [false, true]) {
      const space = spaceOf(mask, size, options?.avoid, isCareful);
      searchOf(space).landmarks.invest(Infinity);
      if (shape.sense !== 'body' || !space.hasHazards) break;
    }
  }
}
