import { quote } from '../../core/errors.js';
import type { Level } from '../level.js';
import { ifMeant, onlyFor } from '../play/places.js';
import { type Report, regionName } from '../problem.js';
import { travellersOf } from '../travellers.js';

export function* unreachableMap(level: Level): Iterable<Report> {
  if (!level.start) return;
  const journeys = travellersOf(level).filter(({ isStarted, isWhole }) => isStarted && isWhole);
  const doors = new Map<string, string>();
  for (const [name, exits] of level.unread) {
    for (const { map } of exits) doors.set(map, `Open the way to ${quote(name)}, which leads there.`);
  }
  for (const map of level.maps) {
    for (const region of map.layout.extents.keys()) {
      if (!region.to || region.to.map === map.name) continue;
      doors.set(
        region.to.map,
        `Open the way to the ${regionName(map, region)} on ${quote(map.name)}, which leads there.`,
      );
    }
  }
  for (const map of level.maps) {
    const journey = journeys.find(({ maps }) => !maps.has(map));
    if (!journey) continue;
    const others = onlyFor(journeys.filter(({ maps }) => maps.has(map)));
    const fix = doors.get(map.name) ?? 'No teleport leads there: give one a "to" that names a spawn on it.';
    const message = `There is no way for ${journey.body.label} to get to map ${quote(map.name)}.${others} ${fix}${ifMeant(false)}`;
    yield { severity: journey.grade('warning'), map: map.name, message, missed: { journey, goal: map } };
  }
}
