import type { Collider } from '../geometry/collider.js';
import { SKIN } from './tolerances.js';

/** The gap left to a horizontal or vertical wall when the touching position would round into it. */
const ROUNDING_GAP = 1e-10;

/** Where a centre rests against a horizontal or vertical side, `half` away from it along `normal`, which is 1 or -1. */
export function restingPlace(side: number, normal: number, half: number, scale: number): number {
  const place = side + normal * half;
  return Number.isInteger(place * 1024) && Number.isInteger(scale * 1024) ? place : place + normal * ROUNDING_GAP;
}

/** That `half` for any collider. A point keeps its skin, or it would be in the wall as `pickColor` sees it. */
export function restingHalf({ isPoint }: Collider, half: number): number {
  return isPoint ? SKIN : half;
}
