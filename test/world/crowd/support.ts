import { fits } from '../../../src/collision/fits.js';
import { overlaps } from '../../../src/geometry/separation.js';
import { createWorld } from '../../../src/world/index.js';
import { seeded } from '../../support/random.js';
import { blankMask } from '../support.js';

export const SPEED = { speed: 120 };
export const BODIES = {
  discs: () => ({ radius: 8 }),
  boxes: () => ({ width: 16, height: 16 }),
  mixed: (random) =>
    [{ radius: 8 }, { radius: 5 }, { width: 14, height: 10 }, { radius: 10 }, { width: 9, height: 16 }][
      Math.floor(random() * 5)
    ],
};

/** Open floor with rectangles on it, each as left, top, right, bottom and, if it is no wall, its surface. */
export function maskWith(width, height, rectangles = []) {
  const mask = blankMask(width / 20, height / 20, { zoom: 20 });
  for (const [left, top, right, bottom, surface = 'obstacle'] of rectangles) {
    mask.paint({ x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top }, surface);
  }
  return mask;
}

export const worldWith = (...layout) => createWorld(maskWith(...layout));

/** Solid actors at random free places in a rectangle. */
export function scatter(world, count, [left, top, right, bottom], seed, bodyOf = BODIES.discs, map = 'main') {
  const random = seeded(seed);
  const actors = [];
  while (actors.length < count) {
    const body = { ...bodyOf(random), solid: true };
    const at = { map, x: left + random() * (right - left), y: top + random() * (bottom - top) };
    const placed = { ...body, ...at };
    if (fits(world.maps[map].mask, placed) && world.maps[map].actorsIn(placed).length === 0) {
      actors.push(world.spawn(body, { at }));
    }
  }
  return actors;
}

/** Updates until `isDone`, and throws if two solids ever overlap or one is in a wall. Returns the seconds that it took. */
export function run(world, limit, { hertz = 60, isDone = () => !world.actors.some((a) => a.isWalking), each } = {}) {
  for (let tick = 0; tick < limit * hertz; tick++) {
    each?.(tick / hertz);
    world.update(1 / hertz);
    const sorted = world.actors.filter(({ solid }) => solid).sort((a, b) => a.x - b.x);
    for (const [i, actor] of sorted.entries()) {
      if (tick % 16 === 0 && !fits(world.maps[actor.map].mask, actor)) throw new Error(`${actor.id} is in a wall.`);
      for (let j = i + 1; j < sorted.length && sorted[j].x - actor.x < 32; j++) {
        const other = sorted[j];
        if (Math.abs(other.y - actor.y) < 32 && other.map === actor.map && overlaps(actor, other)) {
          throw new Error(`${actor.id} overlaps ${other.id} at tick ${tick}.`);
        }
      }
    }
    if (isDone()) return (tick + 1) / hertz;
  }
  return Infinity;
}

export function arrivals(world) {
  const log = [];
  world.on('arrive', ({ actor, status }) => log.push({ actor, status }));
  return log;
}

/** Each scene gives a world whose actors are walking, and says when it is over. */
export const scenes = {
  door(seed, bodyOf, goalOf = () => ({ x: 800, y: 300 })) {
    const top = 200 + ((seed * 37) % 200);
    const world = worldWith(1400, 600, [
      [400, 0, 416, top],
      [400, top + 24, 416, 600],
    ]);
    const actors = scatter(world, 200, [0, 0, 390, 600], seed, bodyOf);
    for (const [i, actor] of actors.entries()) actor.walkTo(goalOf(i), SPEED);
    return { world, isDone: () => actors.every(({ x }) => x > 416) };
  },

  corridor(seed, bodyOf, width = 40, count = 50) {
    const world = worldWith(1200, 400, [
      [400, 0, 800, 180],
      [400, 180 + width, 800, 400],
    ]);
    const east = scatter(world, count, [100, 0, 390, 400], seed, bodyOf);
    const west = scatter(world, count, [810, 0, 1100, 400], seed + 100, bodyOf);
    for (const actor of east) actor.walkTo({ x: 1120, y: 200 }, SPEED);
    for (const actor of west) actor.walkTo({ x: 80, y: 200 }, SPEED);
    return { world, isDone: () => east.every(({ x }) => x > 800) && west.every(({ x }) => x < 400) };
  },

  bends(seed, bodyOf, width, count) {
    const world = worldWith(600, 400, [
      [150, 0, 450, 100],
      [150, 100 + width, 300, 400],
      [300 + width, 100, 450, 260],
      [300, 260 + width, 450, 400],
    ]);
    const east = scatter(world, count, [20, 60, 140, 200], seed, bodyOf);
    const west = scatter(world, count, [460, 200, 580, 340], seed + 100, bodyOf);
    for (const actor of east) actor.walkTo({ x: 550, y: 200 }, SPEED);
    for (const actor of west) actor.walkTo({ x: 50, y: 200 }, SPEED);
    return { world, isDone: () => east.every(({ x }) => x > 450) && west.every(({ x }) => x < 150) };
  },

  gathering(seed, bodyOf) {
    const world = worldWith(800, 600);
    for (const actor of scatter(world, 100, [0, 0, 250, 600], seed, bodyOf)) actor.walkTo({ x: 550, y: 300 }, SPEED);
    return { world };
  },

  plugged(seed, bodyOf, count = 20) {
    const world = worldWith(800, 600, [
      [400, 0, 416, 140],
      [400, 164, 416, 480],
      [400, 504, 416, 600],
    ]);
    world.spawn({ radius: 8, solid: true }, { at: { x: 408, y: 152 } });
    const actors = scatter(world, count, [100, 0, 380, 300], seed, bodyOf);
    for (const actor of actors) actor.walkTo({ x: 650, y: 150 }, SPEED);
    return { world, isDone: () => actors.every(({ x }) => x > 416) };
  },
};
