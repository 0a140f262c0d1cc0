import { fits, touching } from '../../collision/fits.js';
import { move } from '../../collision/move.js';
import { nearestFit } from '../../collision/nearest-fit.js';
import { middleOf } from '../../core/rects.js';
import { type Body, type BodyShape, distanceBetween, type Point } from '../../core/shapes.js';
import { sizeOf } from '../../geometry/measure.js';
import { resize } from '../../geometry/sizes.js';
import type { Mask } from '../../mask/mask.js';
import type { Extent } from '../../mask/patches.js';
import type { MapBlueprint } from '../../world/level/blueprint.js';
import type { ActorBody } from '../../world/level/definition.js';
import { formsRegions } from '../../world/regions/region.js';
import { type Component, Terrain } from './terrain.js';

/** Spare space around the body, in map pixels, the most comfortable first. */
const MARGINS = [24, 8, 0];
/** Ground whose normal points further up than this, within 20°, is gentle enough to start on. */
const GENTLE = -0.94;
/** Columns that are tried for ground, at most. */
const MAX_COLUMNS = 512;

/**
 * A place on plain floor, with space to spare, in the map's largest area: near its middle or, for a platformer, on the
 * ground near its left end. Null when the body fits nowhere.
 */
export function findOpenSpawn(map: MapBlueprint, shape: ActorBody): Point | null {
  const { mask } = map;
  const [floor] = new Terrain(map, shape).floors;
  if (!floor) return nearestFit(mask, { ...shape, ...middleOf(mask) });
  const onGround = shape.platformer && findGround(mask, shape, floor);
  if (onGround) return onGround;
  const toMap = (x: number, y: number): Point => ({ x: (x + 0.5) * mask.scale, y: (y + 0.5) * mask.scale });
  const { left, top, right, bottom, x, y } = floor.extent as Extent;
  const middle = toMap((left + right) / 2, (top + bottom) / 2);
  const places = floor.runs
    .flatMap(({ y, first, last }) => [0.5, 0.2, 0.8].map((fraction) => toMap(first + (last - first) * fraction, y)))
    .map(({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) }))
    .sort((a, b) => distanceBetween(a, middle) - distanceBetween(b, middle));
  for (const margin of MARGINS) {
    const grown = resize(shape, (across) => across + 2 * margin);
    const found = places.find((place) => isPlain(mask, { ...grown, ...place }));
    if (found) return found;
  }
  return toMap(x, y);
}

/** Painted ground comes before the map's bottom edge, which in many games is a fall out of the level. */
function findGround(mask: Mask, shape: BodyShape, floor: Component): Point | undefined {
  const [width, height] = sizeOf(shape);
  const landings = landingsIn(mask, shape, floor);
  for (const isPainted of [true, false]) {
    for (const margin of MARGINS) {
      const found = landings.find(({ x, y, surface }) => {
        if (isPainted && surface === 'outside') return false;
        // The space is looked for above its foot, clear of a gentle slope, and the ground must go on under it.
        const above = { width: width + 2 * margin, height: height + margin, x, y: y - margin, channel: shape.channel };
        const isHeld = (side: number): boolean => !fits(mask, { ...shape, x: x + side * margin, y: y + margin / 2 });
        return isPlain(mask, { ...shape, x, y }) && (margin === 0 || (isPlain(mask, above) && [-1, 1].every(isHeld)));
      });
      if (found) return { x: found.x, y: found.y };
    }
  }
  return undefined;
}

/** The places, in whole pixels, where a body that is let down on a floor meets gentle ground. From the left, then the top. */
function landingsIn(mask: Mask, shape: BodyShape, { runs, terrain }: Component): (Point & { surface: string })[] {
  const { scale } = mask;
  const stride = Math.max(terrain.step, Math.ceil(mask.width / scale / MAX_COLUMNS));
  const drop = (terrain.step + 2) * scale;
  const landings = [];
  for (const { y, first, last } of runs) {
    for (let column = Math.ceil(first / stride) * stride; column <= last; column += stride) {
      const body = { ...shape, x: Math.floor((column + 0.5) * scale), y: (y + 0.5) * scale };
      const ground = move(mask, body, 0, drop, { slide: false, nudge: 0 });
      if (!ground || ground.normalY > GENTLE) continue;
      landings.push({ x: Math.round(body.x), y: Math.floor(body.y + 0.01), surface: ground.surface.name });
    }
  }
  return landings.sort((a, b) => a.x - b.x || a.y - b.y);
}

function isPlain(mask: Mask, body: Body): boolean {
  return fits(mask, body) && !touching(mask, body).some(formsRegions);
}
