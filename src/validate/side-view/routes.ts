import type { Place } from '../../world/regions/region.js';
import type { Level } from '../level.js';
import { travellersOf } from '../travellers.js';
import { Course } from './course.js';
import { historyOf, type Keys, type Pose } from './pilot.js';

/** Keys to hold for a number of ticks of 1/60 s. */
export interface HeldKeys extends Keys {
  ticks: number;
}

/** Proof that a body with `platformer` can get to a region or a ledge. */
export interface PlatformerRoute {
  /** The world file or bare mask. */
  file: string;
  /** Its name under `bodies`. */
  body: string;
  /** The name of the region that the last tick enters, or null for a ledge. */
  region: string | null;
  /** Where to spawn the body, and where its centre is after the last tick. */
  from: Place;
  to: Place;
  inputs: HeldKeys[];
}

/** A route to each region and each ledge that is reached. */
export function routesOf(level: Level): PlatformerRoute[] {
  const courses = travellersOf(level).filter((one) => one instanceof Course);
  return courses.flatMap(({ body, regions, ledges }) => {
    const route = (region: string | null, pose: Pose): PlatformerRoute => {
      const [first, ...holds] = historyOf(pose);
      const [from, to] = [first, pose].map(({ map, x, y }) => ({ map, x, y }));
      return { file: level.file, body: body.name, region, from, to, inputs: joinHolds(holds) };
    };
    return [
      ...Array.from(regions, ([{ name }, pose]) => route(name, pose)),
      ...Array.from(ledges.values(), (pose) => route(null, pose)),
    ];
  });
}

function joinHolds(holds: readonly Pose[]): HeldKeys[] {
  const inputs: HeldKeys[] = [];
  for (const { keys, ticks } of holds) {
    const last = inputs.at(-1);
    if (last && last.x === keys.x && last.y === keys.y && last.jump === keys.jump) last.ticks += ticks;
    else if (ticks > 0) inputs.push({ ...keys, ticks });
  }
  return inputs;
}
