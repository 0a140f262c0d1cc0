import { fits, touching } from '../../collision/fits.js';
import { nearestFit } from '../../collision/nearest-fit.js';
import { type BodyShape, type Point, turningRadius } from '../../core/shapes.js';
import type { Extent } from '../../mask/patches.js';
import type { MapBlueprint } from '../../world/blueprint.js';
import { formsRegions } from '../../world/region.js';
import { Terrain } from './terrain.js';

/** Spare room around the body, in map pixels, the most comfortable first. */
const MARGINS = [24, 8, 0];

/** A place on plain floor, with room to spare, near the middle of the map's largest area. Null when the body fits nowhere. */
export function findRoomySpawn(map: MapBlueprint, shape: BodyShape): Point | null {
  const { mask } = map;
  const [room] = new Terrain(map, shape).rooms;
  if (!room) return nearestFit(mask, { ...shape, x: mask.width / 2, y: mask.height / 2 });
  const toMap = (x: number, y: number): Point => ({ x: (x + 0.5) * mask.scale, y: (y + 0.5) * mask.scale });
  const { left, top, right, bottom, x, y } = room.extent as Extent;
  const middle = toMap((left + right) / 2, (top + bottom) / 2);
  const places: Point[] = [];
  for (let i = 0; i < room.runs.length; i += 3) {
    const [row, first, last] = room.runs.slice(i, i + 3);
    for (const share of [0.5, 0.2, 0.8]) {
      const place = toMap(first + (last - first) * share, row);
      places.push({ x: Math.floor(place.x), y: Math.floor(place.y) });
    }
  }
  const distance = (place: Point): number => Math.hypot(place.x - middle.x, place.y - middle.y);
  places.sort((a, b) => distance(a) - distance(b));
  for (const margin of MARGINS) {
    const { width = 0, height = 0, channel } = shape;
    const radius = turningRadius(shape);
    const roomy =
      radius === undefined ? { width: width + 2 * margin, height: height + 2 * margin } : { radius: radius + margin };
    const found = places.find((place) => {
      const body = { ...roomy, ...place, channel };
      return fits(mask, body) && !touching(mask, body).some(formsRegions);
    });
    if (found) return found;
  }
  return toMap(x, y);
}
