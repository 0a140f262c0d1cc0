import { quote } from '../../core/errors.js';
import type { Level } from '../level.js';
import { ifMeant, onlyFor } from '../play/places.js';
import { type Report, regionName } from '../problem.js';
import { finished } from '../travellers.js';

export function* unreachableMap(level: Level): Iterable<Report> {
  if (!level.start) return;
  const travellers = finished(level);
  const doors = new Map<string, string>();
  for (const [name, exits] of level.unread) {
    for (const { map } of exits) doors.set(map, quote(name));
  }
  for (const map of level.maps) {
    for (const region of map.layout.extents.keys()) {
      if (!region.to || region.to.map === map.name) continue;
      doors.set(region.to.map, `the ${regionName(map, region)} on ${quote(map.name)}`);
    }
  }
  for (const map of level.maps) {
    const traveller = travellers.find(({ maps }) => !maps.has(map));
    if (!traveller) continue;
    const others = onlyFor(travellers.filter(({ maps }) => maps.has(map)));
    const fix = doors.has(map.name)
      ? `Open the way to ${doors.get(map.name)}, which leads there.`
      : 'No teleport leads there: give one a "to" that names a spawn on it.';
    const message = `There is no way for ${traveller.body.label} to get to map ${quote(map.name)}.${others} ${fix}${ifMeant(false)}`;
    yield { severity: traveller.grade('warning'), map: map.name, message, missed: { traveller, goal: map } };
  }
}
