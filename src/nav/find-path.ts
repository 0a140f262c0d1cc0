import { type Body, type BodyShape, checkShape, type Point } from '../core/shapes.js';
import { checkMask, type Mask } from '../mask/mask.js';
import { type Path, planPath, type Sensing } from './plan.js';
import { searchOf } from './space.js';
import { areasOf, spaceOf } from './space-cache.js';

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

/** Builds now all that `findPath` would build for bodies of this shape and channel, so that no query has to. */
export function preparePaths<Name extends string>(
  mask: Mask<Name>,
  shape: BodyShape & Sensing = {},
  options?: PathOptions<NoInfer<Name>>,
): void {
  checkMask(mask);
  checkShape('shape', shape);
  for (const use of ['paths', 'careful'] as const) {
    const space = spaceOf(mask, shape, use, options?.avoid, areasOf(mask, shape.channel));
    searchOf(space).landmarks.invest(Infinity);
    if (shape.sense !== 'body' || !space.hasHazards) return;
  }
}
