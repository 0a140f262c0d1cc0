import { groupBy, remember } from '../core/collections.js';
import { shapeOf } from '../core/shapes.js';
import { senseOf } from '../world/actors/body.js';
import type { Level, LevelBody } from './level.js';
import { Journey } from './play/journey.js';
import { Course } from './side-view/course.js';

const known = new WeakMap<Level, (Journey | Course)[]>();

/** Where each kind of body gets to, the hero first. */
export function travellersOf(level: Level): (Journey | Course)[] {
  const kindOf = ({ shape, channel }: LevelBody): string =>
    JSON.stringify([shapeOf(shape), channel, senseOf(shape), shape.platformer]);
  const travel = ([body]: LevelBody[]): Journey | Course => new (body.shape.platformer ? Course : Journey)(level, body);
  return remember(known, level, () => Array.from(groupBy(level.bodies, kindOf).values(), travel));
}

/** Those whose misses prove something. `not-checked` tells of the others. */
export function finished(level: Level): (Journey | Course)[] {
  return travellersOf(level).filter(({ isStarted, isWhole }) => isStarted && isWhole);
}

export const finishedJourneys = (level: Level): Journey[] => finished(level).filter((one) => one instanceof Journey);
export const finishedCourses = (level: Level): Course[] => finished(level).filter((one) => one instanceof Course);
