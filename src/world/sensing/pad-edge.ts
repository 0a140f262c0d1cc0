import { fits } from '../../collision/fits.js';
import { type BodyShape, shapeOf } from '../../core/shapes.js';
import { type Crossing, firstCrossing, type Sensor } from './crossing.js';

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
      const pad = padBeside(sensor, shape, x, y, toX, toY, sideX, sideY);
      if (pad && (!first || pad.fraction < first.fraction)) first = pad;
    }
  }
  return first;
}

function isOnEdge(position: number): boolean {
  return Math.abs(position - Math.round(position)) <= ON_EDGE;
}

/** Where a segment would first enter a pad if it lay a hair to one side, and a wall keeps the body from going there. */
function padBeside(
  start: Sensor,
  shape: BodyShape,
  x: number,
  y: number,
  toX: number,
  toY: number,
  sideX: number,
  sideY: number,
): Crossing | null {
  const { liveMap, senses } = start;
  const { mask } = liveMap;
  const shiftX = sideX * ON_EDGE * mask.scale;
  const shiftY = sideY * ON_EDGE * mask.scale;
  let crossing = firstCrossing(start, x + shiftX, y + shiftY, toX + shiftX, toY + shiftY);
  for (let done = 0; crossing; ) {
    const { region, speed, fraction, before, after } = crossing;
    done += (1 - done) * fraction;
    const end = { x: after.x - shiftX, y: after.y - shiftY };
    const deeper = { x: end.x + sideX * PAD_DEPTH * mask.scale, y: end.y + sideY * PAD_DEPTH * mask.scale };
    if (
      region?.to &&
      region !== start.region &&
      !fits(mask, { ...deeper, ...shapeOf(shape), channel: shape.channel })
    ) {
      return { ...crossing, fraction: done, before: { x: before.x - shiftX, y: before.y - shiftY }, after: end };
    }
    const sensor = { liveMap, senses, region, terrainSpeed: speed };
    crossing = firstCrossing(sensor, after.x, after.y, toX + shiftX, toY + shiftY);
  }
  return null;
}
