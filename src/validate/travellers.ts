import type { Level } from './level.js';
import { journeysOf } from './play/journey.js';
import type { Traveller } from './play/traveller.js';
import { coursesOf } from './side-view/course.js';

/** Where each kind of body gets to, the hero first. */
export function travellersOf(level: Level): Traveller[] {
  return [...journeysOf(level), ...coursesOf(level)].sort((a, b) => Number(b.body.isHero) - Number(a.body.isHero));
}
