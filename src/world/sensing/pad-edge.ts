import { fits } from '../../collision/fits.js';
import { type BodyShape, type Point, shapeOf } from '../../core/shapes.js';
import { type Crossing, crossingsAlong, firstCrossing, type Sensor } from './crossing.js';

/** How far a leg goes into its pad, in mask pixels, so that rounding cannot leave the walk short of it. */
export const PAD_DEPTH = 0.01;
/** A centre this near to a pixel's edge is on it, in mask pixels. It is more than the least step that the mover takes. */
const ON_EDGE = 2e-3;

/**
 * The first crossing of a body's centre. A centre that a wall stops exactly on a pad's edge has stepped on the pad,
 * whichever pixel that edge belongs to, so an exit as deep as the body's radius works on every side.
 */
export function nextCrossing(
  sensor: Sensor,
  shape: BodyShape,
  x: number,
  y: number,
  toX: number,
  toY: number,
): Crossing | null {
  let first = firstCrossing(sensor, x, y, toX, toY);
  const { layout, mask } = sensor.liveMap;
  if (layout.pads.length === 0) return first;
  const sidesX = Number(isOnEdge(toX / mask.scale));
  const sidesY = Number(isOnEdge(toY / mask.scale));
  for (let sideX = 0 - sidesX; sideX <= sidesX; sideX++) {
    for (let sideY = 0 - sidesY; sideY <= sidesY; sideY++) {
      if (sideX === 0 && sideY === 0) continue;
      const pad = padBeside(sensor, shape, { x, y }, { x: toX, y: toY }, { x: sideX, y: sideY });
      if (pad && (!first || pad.fraction < first.fraction)) first = pad;
    }
  }
  return first;
}

function isOnEdge(position: number): boolean {
  return Math.abs(position - Math.round(position)) <= ON_EDGE;
}

/** Where a segment would first enter a pad if it lay a hair to one side, and a wall keeps the body from going there. */
function padBeside(start: Sensor, shape: BodyShape, from: Point, to: Point, side: Point): Crossing | undefined {
  const { mask } = start.liveMap;
  const shift = ({ x, y }: Point, by: number): Point => ({
    x: x + side.x * by * mask.scale,
    y: y + side.y * by * mask.scale,
  });
  const pad = crossingsAlong(start, shift(from, ON_EDGE), shift(to, ON_EDGE)).find(
    ({ region, after }) =>
      region?.to &&
      region !== start.region &&
      !fits(mask, { ...shift(after, PAD_DEPTH - ON_EDGE), ...shapeOf(shape), channel: shape.channel }),
  );
  return pad && { ...pad, before: shift(pad.before, -ON_EDGE), after: shift(pad.after, -ON_EDGE) };
}
