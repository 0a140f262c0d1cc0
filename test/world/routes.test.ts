import { describe, expect, test, vi } from 'vitest';
import { touching } from '../../src/collision/fits.js';
import { loadWorld } from '../../src/load/load-world.js';
import { findPath, preparePaths } from '../../src/nav/find-path.js';
import { Search } from '../../src/nav/search/search.js';
import { SpaceBuilder } from '../../src/nav/space.js';
import { createWorld } from '../../src/world/index.js';
import { Walk } from '../../src/world/routes/walk.js';
import { drawWalls, orientations } from '../support/ascii.js';
import { follow } from '../support/follow.js';
import { floodLabels, forSeeds, pick } from '../support/oracle.js';
import { blankMask, drawMask, drawWorld, record } from './support.js';

function countCalls(prototype, method, action) {
  const spy = vi.spyOn(prototype, method);
  action();
  const count = spy.mock.calls.length;
  spy.mockRestore();
  return count;
}

/** The events of a whole walk. */
function walk(world, shape, at, goal) {
  const log = record(world);
  const hero = world.spawn(shape, { at });
  hero.walkTo(goal);
  world.update(30);
  return { hero, log };
}

const withExit = (mask, { x, y }, entry = {}) =>
  createWorld(
    {
      maps: {
        a: { mask, regions: { exit: { at: [x, y], to: 'b/in', ...entry } } },
        b: { mask: blankMask(40, 40), spawns: { in: [20, 20] } },
      },
    },
    { conditions: { never: () => false } },
  );

describe('locks', () => {
  test('a point gets there exactly when the floor is connected past the shut locks and teleports', {
    timeout: 3_600_000,
  }, () => {
    forSeeds(60, (random) => {
      const cell = () => pick(random, [...'.......##NNT']);
      const rows = Array.from({ length: 9 }, () => Array.from({ length: 9 }, cell).join(''));
      const mask = drawMask(rows, { zoom: 10 });
      const patches = Object.values(createWorld(mask).maps.main.regions).filter(({ kind }) => kind === 'trigger');
      const regions = Object.fromEntries(patches.map(({ x, y }, i) => [`lock${i}`, { at: [x, y], when: 'is' }]));
      let open = new Set();
      const world = createWorld(
        { maps: { main: { mask, regions } } },
        { conditions: { is: ({ region }) => open.has(region.name) } },
      );
      const log = record(world);
      for (let tries = 0; tries < 10; tries++) {
        open = new Set(Object.keys(regions).filter(() => random() < 0.5));
        const isFree = (x, y) => rows[y][x] === '.' || open.has(world.maps.main.regionAt(x * 10, y * 10)?.name);
        const labelAt = floodLabels(rows.map((row, y) => [...row].map((_, x) => (isFree(x, y) ? '.' : '#')).join('')));
        const [from, to] = [0, 1].map(() => ({ x: Math.floor(random() * 9), y: Math.floor(random() * 9) }));
        if (!isFree(from.x, from.y) || !isFree(to.x, to.y)) continue;
        const [at, goal] = [from, to].map(({ x, y }) => ({ x: x * 10 + 5, y: y * 10 + 5 }));
        const hero = world.spawn(pick(random, [{}, { radius: 3 }, { width: 5, height: 7 }]), { at });
        const expected = labelAt(from) === labelAt(to) ? 'found' : 'closest';
        const { status } = hero.walkTo(goal);
        world.update(10);
        expect([status, log.at(-1)], JSON.stringify({ rows, hero, at, goal })).toEqual([
          expected,
          `arrive ${expected}`,
        ]);
        hero.remove();
      }
    });
  });

  test('an actor pressed against round locks walks away round them, and off one that shuts on it', {
    timeout: 3_600_000,
  }, () => {
    forSeeds(40, (random) => {
      const mask = blankMask(100, 100);
      const middle = { x: 45 + random() * 10, y: 45 + random() * 10 };
      mask.paint({ ...middle, radius: 5 + random() * 20 }, 'npc');
      const regions = { lock: { at: [middle.x, middle.y], when: 'never' } };
      const world = createWorld({ maps: { main: { mask, regions } } }, { conditions: { never: () => false } });
      const log = record(world);
      const outside = () => ({ x: pick(random, [5, 95]), y: 5 + random() * 90 });
      for (let tries = 0; tries < 20; tries++) {
        const at = tries % 2 ? outside() : { x: middle.x + random() * 50 - 25, y: middle.y + random() * 50 - 25 };
        const hero = world.spawn({ radius: 3 }, { at });
        if (tries % 2) hero.move(middle.x - hero.x, middle.y - hero.y, { slide: false });
        log.length = 0;
        const [from, goal] = [{ x: hero.x, y: hero.y }, outside()];
        const route = hero.walkTo(goal);
        world.update(5);
        expect(
          log.filter((line) => line !== 'exit lock'),
          JSON.stringify({ from, goal, route }),
        ).toEqual(['arrive found']);
        hero.remove();
      }
    });
  });

  test.each(['N', 'T'])('there is a way off a patch of %s that bends', (patch) => {
    for (const { rows, point } of orientations(
      '...... .####. .PPP#. .#PP#. .#PP#. .####.'.replaceAll('P', patch),
      10,
    )) {
      const at = point({ x: 25, y: 45 });
      const regions = { vault: { at: [at.x, at.y], when: 'never' } };
      const world = drawWorld(rows, { regions, conditions: { never: () => false } });
      expect(walk(world, { radius: 4 }, at, point({ x: 5, y: 55 })).log.at(-1)).toBe('arrive found');
      expect(findPath(drawMask(rows, { zoom: 10 }), { ...at, radius: 4 }, point({ x: 5, y: 55 })).status).toBe('found');
    }
  });

  test('touching locks open one by one, and no set of keys builds anything', () => {
    const open = new Set();
    const part = (top) => ({ rect: { left: 0, top, width: 50, height: 10 }, when: 'is' });
    const regions = { 0: part(0), 1: part(10), 2: part(20) };
    const world = drawWorld('..N.. ..N.. ..N..', {
      regions,
      conditions: { is: ({ region }) => open.has(region.name) },
    });
    preparePaths(world.maps.main.mask, { radius: 2 });
    const builds = countCalls(SpaceBuilder.prototype, 'build', () => {
      for (const key of ['0', '1', '2']) {
        open.clear();
        open.add(key);
        expect(walk(world, { radius: 2 }, { x: 5, y: 5 }, { x: 45, y: 5 }).log).toEqual([
          `enter ${key}`,
          `exit ${key}`,
          'arrive found',
        ]);
      }
    });
    expect(builds).toBe(0);
  });

  test('a walk that a lock cuts short is `blocked` by it, and one that a wall does is not', () => {
    const logOf = (goal) =>
      walk(
        withExit(drawMask('#..T#', { zoom: 10 }), { x: 35, y: 5 }, { when: 'never' }),
        { radius: 3 },
        { x: 15, y: 5 },
        goal,
      ).log;
    expect(logOf({ x: 35, y: 5 })).toEqual(['blocked exit', 'arrive closest']);
    expect(logOf({ x: 45, y: 5 })).toEqual(['blocked exit', 'arrive closest']);
    expect(logOf({ x: 5, y: 5 })).toEqual(['arrive closest']);
  });
});

describe('clicks', () => {
  test('a click on a wall ends on safe floor, and a click on a trap on the trap', () => {
    for (const { rows, point } of orientations('....# ...X# ...X# ...X# ....#', 10)) {
      const { hero, log } = walk(drawWorld(rows), { radius: 3 }, point({ x: 5, y: 25 }), point({ x: 45, y: 28 }));
      const end = point({ x: 37, y: 40.5 });
      expect([...log, Math.hypot(hero.x - end.x, hero.y - end.y) < 1]).toEqual(['arrive closest', true]);
      expect(
        walk(drawWorld(rows), { radius: 3 }, point({ x: 5, y: 25 }), point({ x: 39, y: 28 })).hero.region.kind,
      ).toBe('trap');
    }
    expect(walk(drawWorld('..XX#'), { radius: 3 }, { x: 5, y: 5 }, { x: 45, y: 5 }).log).toEqual(['arrive closest']);
  });

  test.each([
    ['a thin exit', 41, 20, 'b'],
    ['the wall behind it', 50, 20, 'b'],
    ['the floor before it', 38, 20, 'a'],
    ['the wall well beside it', 50, 55, 'a'],
  ])('a click on %s', (_, x, y, map) => {
    for (const thickness of [2, 4, 6]) {
      const walls = drawWalls(60, 60, (x, y) => x > 46 || (x > 40 && (y < 12 || y > 28)));
      const drawing = walls.map((row) =>
        row.replace(/(?<=^.{40})\.+/, (floor) => 'T'.repeat(thickness) + floor.slice(thickness)),
      );
      for (const { rows, point } of orientations(drawing)) {
        const world = withExit(drawMask(rows), point({ x: 40.5, y: 20.5 }));
        expect(walk(world, { radius: 5 }, point({ x: 10, y: 40 }), point({ x, y })).hero.map).toBe(map);
      }
    }
  });

  test('a goal on the same map stays on it, even across traps', async () => {
    const world = await loadWorld('masks/world.json');
    const hero = world.spawn('hero', { at: 'cave/entrance' });
    for (let i = 0; i < 100; i++) {
      const goal = { x: 40 + (i % 10) * 80, y: 30 + Math.floor(i / 10) * 60 };
      if (findPath(world.maps.cave.mask, hero, goal).status !== 'found') continue;
      expect(hero.walkTo(goal).points.filter(({ map }) => map !== 'cave')).toEqual([]);
    }
    const a = (middle) => ({
      mask: drawMask(`T.${middle}.T`, { zoom: 10 }),
      spawns: { back: [35, 5] },
      regions: { out: { at: [5, 5], to: 'b/in' } },
    });
    const b = {
      mask: drawMask('.T', { zoom: 10 }),
      spawns: { in: [5, 5] },
      regions: { on: { at: [15, 5], to: 'a/back' } },
    };
    const hops = (middle) =>
      walk(createWorld({ maps: { a: a(middle), b } }), {}, { x: 15, y: 5 }, { x: 36, y: 5 }).log.filter((line) =>
        /^(tele|arr)/.test(line),
      );
    expect([hops('X'), hops('#')]).toEqual([['arrive found'], ['teleport out', 'teleport on', 'arrive found']]);
  });
});

test('an actor that senses with its body keeps all of it off traps and other teleports', () => {
  for (const { rows, point } of orientations('...X...T... ...X...T..T ........... ...........', 10)) {
    for (const shape of [{ radius: 4 }, { width: 6, height: 8 }]) {
      const world = withExit(drawMask(rows, { zoom: 10 }), point({ x: 105, y: 15 }));
      const hero = world.spawn({ ...shape, sense: 'body' }, { at: point({ x: 5, y: 5 }) });
      const { points } = hero.walkTo('b/in');
      const touched = new Set();
      follow(
        world.maps.a.mask,
        hero,
        points.filter(({ map }) => map === 'a'),
        0.25,
        (body) => {
          const isLast = Math.hypot(body.x - point({ x: 105, y: 15 }).x, body.y - point({ x: 105, y: 15 }).y) < 15;
          if (!isLast) for (const { name } of touching(world.maps.a.mask, body)) touched.add(name);
        },
      );
      world.update(5);
      expect([hero.map, ...touched]).toEqual(['b', 'walkable']);
    }
  }
});

test('having to cross one trap is no reason to brush against another', () => {
  const world = drawWorld('.X...X... .X...X... .X....... .X.......');
  const { hero, log } = walk(world, { radius: 4, sense: 'body' }, { x: 5, y: 5 }, { x: 85, y: 5 });
  expect([hero.x, log.filter((line) => line.startsWith('trap'))]).toEqual([85, ['trap trap@15,20']]);
});

describe('work', () => {
  test('a goal that no teleport leads to takes a few searches, however many there are', () => {
    const mask = blankMask(400, 60);
    mask.paint({ x: 380, y: 30, width: 4, height: 60 }, 'obstacle');
    const [regions, spawns] = [{}, { cell: [392, 30] }];
    for (let i = 0; i < 30; i++) {
      mask.paint({ x: 10 + i * 12, y: 10, width: 6, height: 6 }, 'teleport');
      regions[`pad${i}`] = { at: [10 + i * 12, 10], to: `at${(i * 7) % 30}` };
      spawns[`at${i}`] = [10 + i * 12, 40];
    }
    mask.paint({ x: 392, y: 10, width: 6, height: 6 }, 'teleport');
    regions.inner = { at: [392, 10], to: 'cell' };
    const hero = createWorld({ maps: { main: { mask, regions, spawns } } }).spawn({ radius: 2 }, { at: 'at0' });
    expect(
      countCalls(Search.prototype, 'run', () => expect(hero.walkTo({ x: 392, y: 50 }).status).toBe('closest')),
    ).toBe(1);
  });

  test('walks that paint gives hope take turns to look, and all find the way', () => {
    const world = drawWorld('.....#. .....#.');
    const log = record(world);
    for (let i = 0; i < 60; i++) world.spawn({}, { at: { x: 5, y: 5 } }).walkTo({ x: 65, y: 5 }, { speed: 50 });
    world.maps.main.mask.paint({ x: 55, y: 17, width: 10, height: 2 }, 'walkable');
    expect(countCalls(Walk.prototype, 'plan', () => world.update(1 / 60))).toBe(2);
    for (let tick = 0; tick < 200; tick++) world.update(1 / 60);
    expect(log).toEqual(Array(60).fill('arrive found'));
  });

  test('fifty sizes of body are each built for once', () => {
    const mask = drawMask('..#.. .....', { zoom: 40 });
    const askAll = () => {
      for (let size = 1; size <= 50; size++) findPath(mask, { x: 20, y: 20, radius: size / 4 }, { x: 180, y: 20 });
    };
    askAll();
    expect(countCalls(SpaceBuilder.prototype, 'build', askAll)).toBe(0);
  });
});
