import { remember } from '../../core/collections.js';
import { distanceBetween, type Point } from '../../core/shapes.js';
import { queryFrom } from '../../nav/plan.js';
import type { Query } from '../../nav/query.js';
import { sizeClassOf } from '../../nav/size-class.js';
import { widen } from '../../nav/snap.js';
import type { Place, Region } from '../regions/region.js';
import { regionOn } from '../sensing/crossing.js';
import { padMeant } from './find-leg.js';
import type { Planner } from './planner.js';

/** The gap to a goal that can be reached, which is plainly less than that to any that cannot. */
export const NO_GAP = -2;

/** What is connected to a place, which takes no search. It is for the size class below the actor's, so it may promise too much. */
export interface Surveys {
  /** Places that are connected to each other get the same array. */
  padsFrom(place: Place): readonly Region[];
  /** How near to the goal a leg from a place on its map can end. */
  gapFrom(place: Place): number;
}

export function surveysFor(goal: Point, plannerOf: (map: string) => Planner): Surveys {
  const queries = new Map<Place | string, Query>();
  const pads = new Map<Query, readonly Region[]>();
  const gaps = new Map<Query, number>();

  /** Places that are connected to the same open ground share one. */
  const queryAt = (place: Place): Query =>
    remember(queries, place, () => {
      const planner = plannerOf(place.map);
      const { mask } = planner.map;
      const body = planner.bodyAt(place);
      const query = queryFrom(mask, body, sizeClassOf(body, mask.scale, -1), planner);
      const { layers } = query.asker.space.areaGraph.mesh;
      const open = [...query.reachable].filter((component) => !layers[component]);
      const shared = open.length > 0 ? remember(queries, `${open.sort()} ${place.map}`, () => query) : query;
      widen(shared.start);
      return shared;
    });

  const padsFrom = (place: Place): readonly Region[] => {
    const planner = plannerOf(place.map);
    const query = planner.pads.length > 0 && queryAt(place);
    if (!query || query.start.anchors.length === 0) return planner.pads;
    return remember(pads, query, () => {
      const sensor = planner.sensorAt(place);
      const pixels = query.asker.space.areaGraph.pixelsBeside(query.reachable);
      const beside = new Set(pixels.map(({ x, y }) => regionOn(sensor, x, y)));
      // Paint can make one area of several pads, and then its one pixel does not speak for them all.
      return planner.pads.filter((pad) => beside.has(pad) || planner.map.mask.paintedRegions?.growth.has(pad));
    });
  };

  const gapFrom = (place: Place): number => {
    const query = queryAt(place);
    return remember(gaps, query, () => {
      if (query.isStuck) return Infinity;
      const { scale } = query.asker.mask;
      const to = { x: goal.x / scale, y: goal.y / scale };
      if (query.leadsTo(to)) return NO_GAP;
      const [nearest] = query.nearestTo(to);
      const end = { x: nearest.x * scale, y: nearest.y * scale };
      const pad = padMeant(plannerOf(place.map), goal, end);
      return pad && padsFrom(place).includes(pad) ? NO_GAP : distanceBetween(end, goal);
    });
  };
  return { padsFrom, gapFrom };
}
