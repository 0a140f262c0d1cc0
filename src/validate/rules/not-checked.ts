import { quote } from '../../core/errors.js';
import { canHost, type Level } from '../level.js';
import type { Report } from '../problem.js';
import { Course } from '../side-view/course.js';
import { missesOf } from '../side-view/misses.js';
import { travellersOf } from '../travellers.js';

/** Says which checks a fault elsewhere keeps from running. A rule that meets a limit of its own says so itself. */
export function* notChecked(level: Level): Iterable<Report> {
  const { definition, maps, unread, start } = level;
  if (!definition) {
    yield { severity: 'warning', message: 'No map is checked until the errors in the world file are mended.' };
    return;
  }
  for (const map of unread.keys()) {
    const message =
      `Map ${quote(map)} could not be read, so it is not checked. ` +
      'The other maps are checked as if all its teleports could be reached.';
    yield { severity: 'warning', map, message };
  }
  if (definition.start !== undefined && !start) {
    const message =
      '"start" names no spawn, so dead ends and unreachable maps are not checked. ' +
      'The other checks set out from every spawn.';
    yield { severity: 'warning', message };
  }
  const travellers = maps.length > 0 ? travellersOf(level) : [];
  for (const { body, isStarted } of travellers) {
    const foreign = maps.filter((map) => !canHost(map, body));
    const what = `Where ${body.label} can go is not checked`;
    if (!isStarted && foreign.length < maps.length) {
      yield { severity: body.isHero ? 'warning' : 'info', message: `${what}: it has nowhere to set out from.` };
    }
    for (const { name } of foreign) {
      const message = `${what} on this map, whose palette lacks the channel ${quote(body.channel)}.`;
      yield { severity: body.isHero ? 'warning' : 'info', map: name, message };
    }
  }
  // The search goes on past what is reached, and may run out of ticks there.
  for (const course of travellers.filter((one) => one instanceof Course)) {
    const { body, search } = course;
    if (body.isHero && course.isWhole) missesOf(course);
    if (search.isWhole) continue;
    const message =
      `Where ${body.label} can go is not fully checked: it has too many ways to jump. ` +
      'Check its "platformer" options, and clean any noise off the masks.';
    yield { severity: body.isHero ? 'warning' : 'info', message };
  }
}
