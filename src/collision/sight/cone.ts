import { unitAt } from '../../core/angles.js';
import type { Point } from '../../core/shapes.js';
import { FLAT } from './fan.js';

/** The directions between two slopes (see `Fan`), below the eye if `sign` is 1 and above it if -1. */
export interface Sector {
  sign: number;
  low: number;
  high: number;
}

export const ALL_ROUND: readonly Sector[] = [
  { sign: 1, low: -FLAT, high: FLAT },
  { sign: -1, low: -FLAT, high: FLAT },
];

/** A cone of less than a full circle as sectors, clockwise. */
export function sectorsOf(direction: Point, angle: number): Sector[] {
  const size = Math.max(Math.abs(direction.x), Math.abs(direction.y));
  const ahead = { x: direction.x / size, y: direction.y / size };
  const { x: cos, y: sin } = unitAt(angle / 2);
  const [first, last] = [-sin, sin].map((turn) => {
    const edge = { x: ahead.x * cos - ahead.y * turn, y: ahead.x * turn + ahead.y * cos };
    // In both halves, -x / y rises clockwise.
    const order = edge.y === 0 ? -FLAT : Math.max(-FLAT, Math.min(FLAT, -edge.x / edge.y));
    return { sign: Math.sign(edge.y || edge.x), order };
  });
  const sector = (sign: number, from: number, to: number): Sector =>
    sign > 0 ? { sign, low: -to, high: -from } : { sign, low: from, high: to };
  const [head, tail] = [sector(first.sign, first.order, FLAT), sector(last.sign, -FLAT, last.order)];
  if (first.sign !== last.sign) return [head, tail];
  const wraps = angle > 1.5 * Math.PI || (angle > 0.5 * Math.PI && first.order >= last.order);
  return wraps ? [head, sector(-first.sign, -FLAT, FLAT), tail] : [sector(first.sign, first.order, last.order)];
}
