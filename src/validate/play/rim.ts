import type { Point } from '../../core/shapes.js';
import { senseOf } from '../../world/actors/body.js';
import type { ActorBody } from '../../world/level/definition.js';
import { sizeOf } from '../words.js';

/** An overlap must be this deep to count, in mask pixels. */
const DEPTH = 0.01;
/** Places along each quarter of the rim. */
const SAMPLES = 4;

/**
 * Places from which a body that senses with its whole shape just overlaps a pixel, in map pixels from the pixel's middle.
 * There are none for a body that senses with its centre.
 */
export function rimOf(body: ActorBody, scale: number): Point[] {
  const [width, height] = sizeOf(body);
  if (senseOf(body) !== 'body' || width === 0) return [];
  const radius = body.radius === undefined ? 0 : width / 2;
  const [halfX, halfY] = [width, height].map((side) => side / 2 - radius + (0.5 - DEPTH) * scale);
  const quarter: Point[] = [];
  for (let i = 0; i <= SAMPLES; i++) {
    const [fraction, angle] = [i / SAMPLES, (i / SAMPLES) * (Math.PI / 2)];
    if (radius > 0) quarter.push({ x: halfX + radius * Math.cos(angle), y: halfY + radius * Math.sin(angle) });
    else quarter.push({ x: halfX, y: halfY * fraction }, { x: halfX * fraction, y: halfY });
  }
  return [1, -1].flatMap((signX) =>
    [1, -1].flatMap((signY) => quarter.map(({ x, y }) => ({ x: x * signX, y: y * signY }))),
  );
}
