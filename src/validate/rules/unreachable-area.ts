import { sizeName } from '../../geometry/measure.js';
import type { Level } from '../level.js';
import { floorSize, floorSpot, getsTo, ifMeant, onlyFor } from '../play/places.js';
import type { Report } from '../problem.js';
import { finishedJourneys } from '../travellers.js';
import { placeName } from '../words.js';

export function* unreachableArea(level: Level): Iterable<Report> {
  const journeys = finishedJourneys(level);
  for (const [index, journey] of journeys.entries()) {
    const { label, shape, channel } = journey.body;
    for (const [map, terrain] of journey.terrains) {
      for (const floor of terrain.floors) {
        if (journey.components.has(floor)) continue;
        if (journeys.slice(0, index).some((earlier) => getsTo(earlier, map, floor) === false)) continue;
        const others = journeys.filter((other) => getsTo(other, map, floor));
        const hasDoor = journey.isGuess && [...floor.regions].some(({ kind }) => kind === 'teleport');
        const spot = floorSpot(map, floor);
        const message =
          `There is no way for ${label} (${sizeName(shape)}) to get ${journey.originFor(map)} to the floor at ` +
          `${placeName(spot)} (${floorSize(map, floor)})${hasDoor ? ', unless a teleport leads there' : ''}.` +
          `${onlyFor(others)} Open a way in, or fill it with wall.${ifMeant(level.isBare)}`;
        // An island that a flyer gets to is likely meant for it.
        const isLikelyMeant = hasDoor || others.some(({ body }) => body.channel !== channel);
        const missed = { traveller: journey, goal: floor };
        yield { severity: journey.grade(isLikelyMeant ? 'info' : 'warning'), ...spot, message, missed };
      }
    }
  }
}
