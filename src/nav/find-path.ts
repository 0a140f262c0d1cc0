import { type Body, type BodyShape, checkShape, type Point } from '../core/shapes.js';
import { checkMask, type Mask } from '../mask/mask.js';
import { chartOf } from './charts.js';
import { searchOf } from './navigator.js';
import { type Path, planPath } from './plan.js';

export interface PathOptions<Name extends string = string> {
  /** Surfaces that the body's centre keeps off when there is a way round. The default is the traps that affect it. */
  avoid?: readonly Name[];
}

/** The quickest way for a body to a goal, or to the nearest place to it that the body can reach. */
export function findPath<Name extends string>(
  mask: Mask<Name>,
  body: Body,
  goal: Point,
  options?: PathOptions<NoInfer<Name>>,
): Path {
  const { status, points, length } = planPath(mask, body, goal, { avoid: options?.avoid });
  return { status, points, length };
}

/** Builds now all that `findPath` would build for bodies of this shape and channel, so that no query has to. */
export function preparePaths<Name extends string>(
  mask: Mask<Name>,
  shape: BodyShape = {},
  options?: PathOptions<NoInfer<Name>>,
): void {
  checkMask(mask);
  checkShape('shape', shape);
  searchOf(chartOf(mask, shape, { avoid: options?.avoid })).landmarks.invest(Infinity);
}
