import { afterEach, describe, expect, it, vi } from 'vitest';
import { distanceBetween } from '../../../src/core/shapes.js';
import { overlaps } from '../../../src/geometry/separation.js';
import { Query } from '../../../src/nav/query.js';
import { createWorld } from '../../../src/world/index.js';
import { record } from '../support.js';
import { arrivals, BODIES, maskWith, run, SPEED, scatter, scenes, worldWith } from './support.js';

const kinds = Object.keys(BODIES);
/** Each kind of body at each rate, on a layout of its own. */
const cases = kinds.flatMap((kind, i) => [30, 60, 144].map((hertz, j) => [kind, hertz, 11 + 3 * i + j]));
const solid = (world, x, y, body = { radius: 8 }) => world.spawn({ ...body, solid: true }, { at: { x, y } });
const statuses = (log) => log.map(({ status }) => status);

afterEach(() => vi.restoreAllMocks());

describe.each(cases)('%s at %i Hz', (kind, hertz, seed) => {
  const bodyOf = BODIES[kind];
  const finish = ({ world, isDone }, limit) => expect(run(world, limit, { hertz, isDone })).toBeLessThan(limit);
  const oneBody = kind === 'mixed' ? 21 : 18;

  // The two long scenes are run at every rate with discs alone.
  if (kind === 'discs' || hertz === 60) {
    it('200 pass a 24 px door within 45 s', { timeout: 60_000 }, () => finish(scenes.door(seed, bodyOf), 45));
    it('fifty each way pass a corridor within 35 s', { timeout: 60_000 }, () =>
      finish(scenes.corridor(seed, bodyOf), 35),
    );
  }

  it('get by in a corridor one body wide', () => {
    finish(scenes.corridor(seed, bodyOf, oneBody, 1), 15);
    finish(scenes.corridor(seed, bodyOf, oneBody, 4), 30);
    finish(scenes.bends(seed, bodyOf, oneBody + 1, 3), 45);
  });

  it('take the other door when one is plugged', () => finish(scenes.plugged(seed, bodyOf), 20));

  it('gather round one goal, each with an arrive, and then keep still', { timeout: 30_000 }, () => {
    const { world } = scenes.gathering(seed, bodyOf);
    const log = arrivals(world);
    finish({ world }, 25);
    expect(new Set(log.map(({ actor }) => actor)).size).toBe(100);
    expect(statuses(log)).toEqual(['found', ...Array(99).fill('closest')]);
    expect(Math.max(...world.actors.map((actor) => distanceBetween(actor, { x: 550, y: 300 })))).toBeLessThan(175);
    const saved = world.snapshot();
    world.update(1);
    expect(world.snapshot()).toEqual(saved);
  });
});

describe.each([{ radius: 8 }, { width: 16, height: 16 }, { radius: 5, axis: { x: 4, y: 3 } }])(
  'a walker of %o',
  (body) => {
    function walk(world, from, goal, limit) {
      const walker = solid(world, ...from, body);
      walker.walkTo({ x: goal[0], y: goal[1] }, SPEED);
      expect(run(world, limit)).toBeLessThan(limit);
      expect([walker.x, walker.y]).toEqual(goal.map((at) => expect.closeTo(at, 5)));
    }

    it.each([0, 3, -7])('goes round someone who stands %i px off its line, without moving them', (aside) => {
      const world = worldWith(400, 200);
      const stander = solid(world, 200, 100 + aside, body);
      walk(world, [50, 100], [350, 100], 3);
      expect([stander.x, stander.y]).toEqual([200, 100 + aside]);
    });

    it('goes round on the side that has room', () => {
      for (const y of [94, 106]) {
        const world = worldWith(400, 200, [
          [0, 0, 400, y < 100 ? 80 : 60],
          [0, y < 100 ? 140 : 120, 400, 200],
        ]);
        solid(world, 200, y, body);
        walk(world, [50, y < 100 ? 91 : 109], [350, y < 100 ? 91 : 109], 5);
      }
    });

    it('finds its way out of a pocket of people', () => {
      const world = worldWith(400, 300);
      for (let i = -4; i <= 4; i++) solid(world, 220, 150 + 21 * i, body);
      for (const y of [66, 234]) for (let i = 1; i <= 4; i++) solid(world, 220 - 21 * i, y, body);
      walk(world, [50, 150], [350, 150], 7);
    });

    it('backs out of a bent corridor for another', () => {
      const world = worldWith(400, 400, [
        [100, 0, 300, 100],
        [100, 122, 200, 400],
        [222, 100, 300, 250],
        [200, 272, 300, 400],
      ]);
      solid(world, 350, 261, body).walkTo({ x: 30, y: 111 }, SPEED);
      walk(world, [50, 111], [370, 261], 14);
    });

    it('swaps places with seven others across a ring', () => {
      const world = worldWith(400, 400);
      const log = arrivals(world);
      for (let i = 0; i < 8; i++) {
        const [x, y] = [Math.cos, Math.sin].map((part) => Math.round(150 * part((i * Math.PI) / 4)));
        solid(world, 200 + x, 200 + y, body).walkTo({ x: 200 - x, y: 200 - y }, SPEED);
      }
      expect(run(world, 6)).toBeLessThan(6);
      expect(statuses(log)).toEqual(Array(8).fill('found'));
    });
  },
);

describe('a solid walker', () => {
  const DOOR = [
    [200, 0, 210, 90],
    [200, 110, 210, 200],
  ];

  it('waits at the only door while it is plugged, and gives up after ten seconds', () => {
    const world = worldWith(400, 200, DOOR);
    const [plug, walker] = [solid(world, 205, 100), solid(world, 50, 50)];
    walker.walkTo({ x: 350, y: 50 }, SPEED);
    run(world, 6);
    const [patient, log] = [world.clone(), arrivals(world)];
    expect(run(world, 8)).toBeLessThan(8);
    expect(statuses(log)).toEqual(['closest']);
    patient.actors.find(({ id }) => id === plug.id).remove();
    run(patient, 3);
    expect(patient.actors[0]).toMatchObject({ x: 350, y: 50 });
  });

  it('takes no trap or teleport to get round a plug', () => {
    const trapped = worldWith(400, 200, [...DOOR, [200, 150, 210, 190, 'trap']]);
    const mask = maskWith(400, 200, [...DOOR, [20, 160, 40, 180, 'teleport']]);
    const regions = { pad: { at: [30, 170], to: 'main/beyond' } };
    for (const world of [trapped, createWorld({ maps: { main: { mask, regions, spawns: { beyond: [300, 150] } } } })]) {
      const log = record(world);
      solid(world, 205, 100);
      solid(world, 180, 50).walkTo({ x: 230, y: 50 }, SPEED);
      run(world, 15);
      expect(log).toEqual(['arrive closest']);
    }
  });

  it('sets off round a trap from any stair of its edge', () => {
    const mask = maskWith(200, 200);
    mask.paint({ x: 100, y: 100, radius: 13 }, 'trap');
    const world = createWorld(mask);
    const log = record(world);
    const walker = solid(world, 20, 20);
    for (let turn = 0; turn < 200; turn++) {
      const [x, y] = [Math.cos(turn), Math.sin(turn)];
      let radius = 11;
      while (mask.pickColor(100 + radius * x, 100 + radius * y).kind === 'trap') radius += 0.1;
      walker.place({ x: 100 + (radius + 0.1) * x, y: 100 + (radius + 0.1) * y }, { silent: true });
      if (walker.region) continue;
      walker.walkTo({ x: 100 - 60 * x, y: 100 - 60 * y }, SPEED);
      world.update(2);
    }
    expect(new Set(log)).toEqual(new Set(['arrive found']));
  });

  it('ends its walk when each detour only leads to another plug', () => {
    const world = worldWith(400, 400, [
      [200, 0, 210, 90],
      [200, 110, 210, 290],
      [200, 310, 210, 400],
    ]);
    for (const y of [100, 300]) solid(world, 205, y);
    const log = arrivals(world);
    solid(world, 50, 50).walkTo({ x: 350, y: 50 }, SPEED);
    expect(run(world, 20)).toBeLessThan(20);
    expect(statuses(log)).toEqual(['closest']);
  });

  it('starts no search when it is bumped, pushed or knocked back', () => {
    const world = worldWith(400, 200, DOOR);
    const [walker, bully] = [solid(world, 50, 50), solid(world, 58, 30)];
    walker.walkTo({ x: 350, y: 50 }, SPEED);
    const searches = vi.spyOn(Query.prototype, 'wayTo');
    const bumped = new Set();
    world.on('bump', ({ other }) => bumped.add(other));
    run(world, 6, {
      each(seconds) {
        if (seconds < 0.5) bully.move(1, 3, { push: true });
        if (seconds === 1) walker.move(10, 70);
      },
    });
    expect(bumped).toContain(walker);
    expect(walker).toMatchObject({ x: 350, y: 50 });
    expect(searches).not.toHaveBeenCalled();
  });

  it('finds a new route when it has been shoved right round a wall', () => {
    const world = worldWith(400, 200, [[100, 60, 300, 70]]);
    const walker = solid(world, 150, 30);
    walker.walkTo({ x: 280, y: 30 }, SPEED);
    for (const [dx, dy] of [
      [-100, 0],
      [0, 70],
      [150, 0],
    ])
      walker.move(dx, dy);
    run(world, 6);
    expect(walker).toMatchObject({ x: 280, y: 30 });
  });

  it.each(['centre', 'body'])('is never crowded onto a trap, with sense %s', (sense) => {
    const world = worldWith(600, 300, [
      [280, 0, 320, 130, 'trap'],
      [280, 160, 320, 300, 'trap'],
    ]);
    const walkers = scatter(world, 40, [0, 0, 250, 300], 5, () => ({ radius: 8, sense }));
    const log = record(world);
    for (const walker of walkers) walker.walkTo({ x: 500, y: 150 }, SPEED);
    expect(run(world, 25)).toBeLessThan(25);
    expect(log.filter((line) => !line.startsWith('arrive'))).toEqual([]);
    expect(walkers.every(({ x }) => x > 320)).toBe(true);
  });

  it('walks as one that is not solid does, when it is alone', () => {
    const trails = [true, false].map((isSolid) => {
      const world = worldWith(400, 200, [...DOOR, [250, 0, 300, 200, 'mud']]);
      const walker = world.spawn({ radius: 8, solid: isSolid }, { at: { x: 50, y: 30 } });
      const trail = [];
      walker.walkTo({ x: 350, y: 180 }, SPEED);
      run(world, 6, { each: () => trail.push(walker.x, walker.y) });
      return trail;
    });
    expect(trails[0]).toEqual(trails[1].map((at) => expect.closeTo(at, 6)));
  });

  it('parts from those that were spawned on top of it', () => {
    const world = worldWith(400, 200);
    const walkers = Array.from({ length: 12 }, () => solid(world, 50, 100));
    for (const walker of walkers) walker.walkTo({ x: 320, y: 100 }, SPEED);
    for (let tick = 0; tick < 120; tick++) world.update(1 / 60);
    expect(run(world, 10)).toBeLessThan(10);
  });

  it('gets through a crowd in one long update', () => {
    const { world, isDone } = scenes.corridor(1, BODIES.discs, 40, 10);
    world.update(20);
    expect(isDone()).toBe(true);
  });
});

describe('a crowd', () => {
  it('passes a door as quickly when each has a goal of its own', { timeout: 60_000 }, () => {
    const goalOf = (i) => ({ x: 1380 - 40 * Math.floor(i / 14), y: 30 + 40 * (i % 14) });
    const { world, isDone } = scenes.door(5, BODIES.discs, goalOf);
    expect(run(world, 45, { isDone })).toBeLessThan(45);
  });

  function bustle() {
    const { world } = scenes.plugged(3, BODIES.mixed, 30);
    const [hero, ...chasers] = scatter(world, 30, [450, 0, 800, 600], 4, BODIES.mixed);
    hero.walkTo({ x: 50, y: 550 }, { speed: 70 });
    for (const chaser of chasers) chaser.chase(hero, { speed: 90, within: chaser.width ? 60 : 0 });
    return world;
  }
  const play = (world, ticks) => {
    for (let tick = 0; tick < ticks; tick++) world.update(1 / 60);
    return world.snapshot();
  };

  it('does the same each time, and carries on identically from a snapshot and in a clone', { timeout: 30_000 }, () => {
    const expected = play(bustle(), 720);
    const world = bustle();
    for (let ticks = 0; ticks < 720; ticks += 180) {
      const restored = bustle();
      restored.restore(JSON.parse(JSON.stringify(world.snapshot())));
      expect(play(restored, 720 - ticks)).toEqual(expected);
      expect(play(world.clone(), 720 - ticks)).toEqual(expected);
      play(world, 180);
    }
    expect(world.snapshot()).toEqual(expected);
  });
});

it('a walker takes the third door when two are plugged', () => {
  const walls = [0, 1, 2, 3].map((i) => [200, 110 * i - 20, 210, i < 3 ? 110 * i + 70 : 400]);
  const world = worldWith(400, 400, walls);
  for (const y of [80, 190]) solid(world, 205, y);
  const walker = solid(world, 50, 50);
  walker.walkTo({ x: 350, y: 50 }, SPEED);
  run(world, 12);
  expect(walker).toMatchObject({ x: 350, y: 50 });
});

it('a queue at the only door, which is plugged, gives up', () => {
  const world = worldWith(600, 400, [
    [300, 0, 310, 190],
    [300, 210, 310, 400],
  ]);
  solid(world, 305, 200);
  for (const walker of scatter(world, 60, [0, 0, 200, 400], 1)) walker.walkTo({ x: 500, y: 100 }, SPEED);
  expect(run(world, 30)).toBeLessThan(30);
});

it('leaves a point so that it can slide round the circle that it has walked up to', () => {
  for (let y = 80; y < 120; y += 4) {
    const world = worldWith(200, 200);
    const [point, circle] = [solid(world, 50, y, {}), solid(world, 100, 100)];
    point.chase(circle, { ...SPEED, within: 0 });
    run(world, 1, { isDone: () => false });
    for (let i = 0; i < 100; i++) {
      const [dx, dy] = [circle.x - point.x, circle.y - point.y];
      point.move(0.05 * (dx - dy), 0.05 * (dy + dx));
      expect(overlaps(point, circle)).toBe(false);
    }
  }
});
