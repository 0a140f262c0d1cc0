import type { Level } from '../level.js';
import { startedJourneys } from '../play/journey.js';
import { getsTo, ifMeant, onlyFor, roomSize, roomSpot } from '../play/places.js';
import type { Report } from '../problem.js';
import { placeName, sizeName } from '../words.js';

export function* unreachableArea(level: Level): Iterable<Report> {
  const journeys = startedJourneys(level);
  for (const [index, journey] of journeys.entries()) {
    const { label, shape, channel } = journey.body;
    for (const [map, terrain] of journey.terrains) {
      for (const room of terrain.rooms) {
        if (journey.areas.has(room)) continue;
        if (journeys.slice(0, index).some((earlier) => getsTo(earlier, map, room) === false)) continue;
        const others = journeys.filter((other) => getsTo(other, map, room));
        const hasDoor = journey.isGuess && [...room.regions].some(({ kind }) => kind === 'teleport');
        const spot = roomSpot(map, room);
        const message =
          `There is no way for ${label} (${sizeName(shape)}) to get ${journey.originFor(map)} to the floor at ` +
          `${placeName(spot)} (${roomSize(map, room)})${hasDoor ? ', unless a teleport leads there' : ''}.` +
          `${onlyFor(others)} Open a way in, or fill it with wall.${ifMeant(level.isBare)}`;
        // An island that a flyer gets to is likely meant for it.
        const isLikelyMeant = hasDoor || others.some(({ body }) => body.channel !== channel);
        const missed = { journey, goal: room };
        yield { severity: journey.grade(isLikelyMeant ? 'info' : 'warning'), ...spot, message, missed };
      }
    }
  }
}
