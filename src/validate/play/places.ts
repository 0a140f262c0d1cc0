import { clipped, contains, grown, scaled } from '../../core/rects.js';
import type { Point } from '../../core/shapes.js';
import type { Extent } from '../../mask/patches.js';
import type { LevelMap } from '../level.js';
import { pixelSpot, type Spot } from '../problem.js';
import type { Journey } from './journey.js';
import type { Component } from './terrain.js';
import type { Traveller } from './traveller.js';

/** The middle of a floor and all that it spans. An ignore anywhere on it means it. */
export function floorSpot(map: LevelMap, floor: Component): Required<Spot> {
  const { terrain } = floor;
  const { size, step } = terrain;
  const extent = floor.extent as Extent;
  const { grid, scale } = map.mask;
  const bounds = clipped(
    grown(extent, Math.floor(size.halfWidth + step / 2), Math.floor(size.halfHeight + step / 2)),
    grid,
  );
  const covers = (place: Point): boolean =>
    contains(scaled(grown(bounds, step + 1), scale), place) && terrain.landAt(place).includes(floor);
  return { ...pixelSpot(map, extent.x, extent.y), map: map.name, bounds, covers };
}

/** `about 120×80 px`. */
export function floorSize(map: LevelMap, floor: Component): string {
  const { left, top, right, bottom } = floorSpot(map, floor).bounds;
  return `about ${[right - left, bottom - top].map((side) => Math.round(side * map.mask.scale)).join('×')} px`;
}

/** Whether a journey gets to the middle of another body's floor; undefined when its own body cannot stand there. */
export function getsTo(journey: Journey, map: LevelMap, floor: Component): boolean | undefined {
  const { x, y } = floor.extent as Extent;
  const terrain = journey.terrains.get(map);
  if (!terrain) return false;
  const component = terrain.componentOfPixel(x, y);
  return component && journey.components.has(component);
}

/** The sentence that names the bodies that do get somewhere. */
export function onlyFor(travellers: readonly Traveller[]): string {
  if (travellers.length === 0) return '';
  return ` Only ${travellers.map(({ body }) => body.label).join(' or ')} can.`;
}

/** How a finding is silenced when the level is meant that way. */
export function ifMeant(isBare: boolean): string {
  return isBare ? '' : ' If it is meant, add it to the map\'s "ignore".';
}
