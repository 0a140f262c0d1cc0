import type { Point } from '../../core/shapes.js';
import type { Extent } from '../../mask/patches.js';
import type { LevelMap } from '../level.js';
import { pixelSpot, type Spot } from '../problem.js';
import { sizeOf } from '../words.js';
import type { Journey } from './journey.js';
import type { Area } from './terrain.js';
import type { Traveller } from './traveller.js';

/** The middle of a room and the floor that it spans. An ignore anywhere on that floor means it. */
export function roomSpot(map: LevelMap, room: Area): Required<Spot> {
  const { terrain } = room;
  const { left, top, right, bottom, x, y } = room.extent as Extent;
  const { grid, scale } = map.mask;
  const [padX, padY] = sizeOf(terrain.shape).map((side) => Math.floor(side / 2 / scale + terrain.step / 2));
  const bounds = {
    left: Math.max(0, left - padX),
    top: Math.max(0, top - padY),
    right: Math.min(grid.width, right + padX),
    bottom: Math.min(grid.height, bottom + padY),
  };
  const slack = terrain.step + 1;
  const covers = (place: Point): boolean =>
    place.x / scale >= bounds.left - slack &&
    place.x / scale <= bounds.right + slack &&
    place.y / scale >= bounds.top - slack &&
    place.y / scale <= bounds.bottom + slack &&
    terrain.landAt(place).includes(room);
  return { ...pixelSpot(map, x, y), map: map.name, bounds, covers };
}

/** `about 120×80 px`. */
export function roomSize(map: LevelMap, room: Area): string {
  const { left, top, right, bottom } = roomSpot(map, room).bounds;
  return `about ${[right - left, bottom - top].map((side) => Math.round(side * map.mask.scale)).join('×')} px`;
}

/** Whether a journey gets to the middle of another body's room; undefined when its own body cannot stand there. */
export function getsTo(journey: Journey, map: LevelMap, room: Area): boolean | undefined {
  const { x, y } = room.extent as Extent;
  const terrain = journey.terrains.get(map);
  if (!terrain) return false;
  const area = terrain.areaOfPixel(x, y);
  return area && journey.areas.has(area);
}

/** The sentence that names the bodies that do get somewhere. */
export function onlyFor(journeys: readonly Traveller[]): string {
  if (journeys.length === 0) return '';
  return ` Only ${journeys.map(({ body }) => body.label).join(' or ')} can.`;
}

/** How a finding is silenced when the level is meant that way. */
export function ifMeant(isBare: boolean): string {
  return isBare ? '' : ' If it is meant, add it to the map\'s "ignore".';
}
