import type { Point } from '../../core/shapes.js';
import type { Spot } from '../problem.js';
import { listed, placeName } from '../words.js';
import { type Ground, type Ledge, spanOf } from './ground.js';
import type { Shortfall } from './shortfall.js';

/** An ignore this far above or below a body on a ledge, in map pixels, still means the ledge. */
const IGNORE_MARGIN = 8;
/** A jump that misses by less than this, in map pixels, does not fail for want of height or range. */
const LEAST_SHORTFALL = 0.05;

/** The whole pixel under the foot of a body that stands at a place. */
export function footOf({ figure }: Ground, { x, y }: Point): Point {
  return { x: Math.round(x), y: Math.round(y + figure.size.halfHeight) };
}

/** A place on the ground, framed with the `shown` ledges. An ignore on any of the `covered` ones means it. */
export function ledgeSpot(ground: Ground, at: Point, shown: readonly Ledge[], covered: readonly Ledge[]): Spot {
  const { name, mask } = ground.map;
  const { halfWidth, halfHeight } = ground.figure.size;
  const [left, top, right, bottom] = Object.values(spanOf(ground, shown)).map((side) => Math.round(side / mask.scale));
  const isOn = ({ x, y }: Point, stand: Point): boolean =>
    Math.abs(stand.x - x) <= halfWidth + ground.spacing && Math.abs(stand.y - y) <= halfHeight + IGNORE_MARGIN;
  const covers = (place: Point): boolean => covered.some(({ stands }) => stands.some((stand) => isOn(place, stand)));
  const bounds = shown.length > 0 ? { left, top, right, bottom } : undefined;
  return { map: name, ...footOf(ground, at), bounds, covers };
}

export function fallsShort(shortfall: Shortfall | undefined): shortfall is Shortfall {
  return shortfall !== undefined && shortfall.distance >= LEAST_SHORTFALL;
}

/** `The best jump, from 80, 200, falls 9 px short in height.` */
export function describeShortfall({ from, up, across }: Shortfall): string {
  const part = (pixels: number, what: string): string[] =>
    pixels >= LEAST_SHORTFALL / 2 ? [`${Math.max(1, Math.round(pixels))} px short in ${what}`] : [];
  const parts = [...part(up, 'height'), ...part(across, 'range')];
  return `The best jump, from ${placeName(footOf(from.ledge.ground, from))}, falls ${listed(parts)}.`;
}

/** How a finding is silenced when the game has a way that the validator cannot know. */
export function ifCarried(isBare: boolean, rule: string, { x, y }: Point, other = 'it is meant'): string {
  if (isBare) return '';
  return ` If a lift or a spring does the job, or ${other}, add { "rule": "${rule}", "at": [${x}, ${y}] } to the map's "ignore".`;
}
