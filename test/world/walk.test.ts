import { describe, expect, test } from 'vitest';
import { fits } from '../../src/collision/fits.js';
import { loadWorld } from '../../src/load/load-world.js';
import { findPath } from '../../src/nav/find-path.js';
import { createWorld } from '../../src/world/index.js';
import { orientations } from '../support/ascii.js';
import { seeded } from '../support/random.js';
import { blankMask, drawMask, drawWorld, errorOf, record } from './support.js';

const WALKS = Number(process.env.FUZZ_RUNS ?? 4000) / 100;
const spawn = (world, x, y, shape = { radius: 3 }) => world.spawn(shape, { at: { x, y } });
const only = (log, ...names) => log.filter((line) => names.includes(line.split(' ')[0]));

function run(world, seconds, rate = 60) {
  for (let tick = 0; tick < seconds * rate; tick++) world.update(1 / rate);
}

describe('on one map', () => {
  test('goes round walls, traps and teleports, and arrives once, exactly', () => {
    for (const { rows, point } of orientations('..#.. ..X.. ..T.. .....', 10)) {
      const world = drawWorld(rows);
      const log = record(world);
      const hero = world.spawn({ radius: 3 }, { at: point({ x: 5, y: 5 }) });
      const goal = point({ x: 45.3, y: 5.1 });
      expect(hero.walkTo(goal, { speed: 100 }).points.at(-1)).toEqual({ map: 'main', ...goal });
      run(world, 2);
      expect([hero.x, hero.y, ...log]).toEqual([goal.x, goal.y, 'arrive found']);
    }
  });

  test.each([1, 7, 60, 500])('terrain and a repeating trap give one result at %i ticks a second', (rate) => {
    const world = drawWorld('.mm.XXX.i....', { regions: { fire: { at: [45, 5], repeat: 0.4 } } });
    const log = record(world);
    const hero = spawn(world, 5, 5);
    hero.walkTo({ x: 125, y: 5 }, { speed: 20 });
    run(world, 6, rate);
    expect([hero.x, only(log, 'trap').length]).toEqual([expect.closeTo(110, 4), 4]);
  });

  test('plans again when paint cuts the way or opens it', () => {
    const world = drawWorld('..#.. ..#.. .....');
    const { mask } = world.maps.main;
    const log = record(world);
    const hero = spawn(world, 5, 5);
    const gap = (y) => ({ x: 25, y, width: 10, height: 10 });
    hero.walkTo({ x: 45, y: 5 }, { speed: 60 });
    run(world, 0.1);
    mask.paint(gap(25), 'obstacle');
    run(world, 2);
    expect(hero.walkTo({ x: 45, y: 25 }, { speed: 60 }).status).toBe('closest');
    mask.paint(gap(5), 'walkable');
    run(world, 2);
    expect([hero.x, hero.y, ...log]).toEqual([45, 25, 'arrive closest', 'arrive found']);
  });

  test('goes round a lock, and stops at one that shuts ahead of it', () => {
    const open = new Set(['far']);
    const regions = { near: { at: [25, 5], when: 'is' }, far: { at: [25, 25], when: 'is' } };
    const world = drawWorld('..N.. ..#.. ..N..', {
      regions,
      conditions: { is: ({ region }) => open.has(region.name) },
    });
    const log = record(world);
    const hero = spawn(world, 5, 5);
    hero.walkTo({ x: 45, y: 5 });
    run(world, 1);
    hero.walkTo({ x: 5, y: 5 });
    world.update(0.01);
    open.clear();
    run(world, 1);
    expect([hero.x, ...log]).toEqual([
      expect.closeTo(30, 0),
      'enter far',
      'exit far',
      'arrive found',
      'blocked near',
      'arrive closest',
    ]);
  });

  test('a push does not end a walk; `stop` and `place` do', () => {
    const world = drawWorld('..... .....');
    const log = record(world);
    const actors = [0, 1, 2].map(() => spawn(world, 5, 5));
    for (const actor of actors) actor.walkTo({ x: 45, y: 5 }, { speed: 10 });
    world.update(1);
    actors[0].move(0, 10);
    actors[1].stop();
    actors[2].place({ x: 7, y: 7 });
    world.update(10);
    expect([...actors.map(({ x }) => x), ...log]).toEqual([45, 15, 7, 'arrive found']);
  });

  test('a handler may answer `arrive` with a walk to where it stands', () => {
    const world = drawWorld('..');
    const log = record(world);
    world.on('arrive', ({ actor }) => actor.walkTo(actor));
    spawn(world, 5, 5).walkTo({ x: 5, y: 5 });
    run(world, 1, 3);
    expect(log).toHaveLength(3);
  });

  test('a refused `walkTo` leaves the old walk going', () => {
    const world = drawWorld('...');
    const hero = spawn(world, 5, 5);
    hero.walkTo({ x: 25, y: 5 });
    const codes = [{ speed: 0 }, { avoid: ['mudd'] }].map((options) => errorOf(() => hero.walkTo(hero, options)).code);
    world.update(1);
    expect([hero.x, ...codes]).toEqual([25, 'invalid-argument', 'unknown-surface']);
  });

  test('follows any path to its end, on time and untouched, at any tick rate', () => {
    const random = seeded(1);
    const somewhere = () => ({ x: random() * 96, y: random() * 96 });
    for (let i = 0; i < WALKS; i++) {
      const mask = blankMask(96, 96, { scale: 1 });
      for (let blob = 0; blob < 12; blob++) {
        const surface = blob % 4 ? 'obstacle' : 'teleport';
        mask.paint({ ...somewhere(), radius: 2 + random() * 9 }, surface);
        if (blob % 3 === 0) mask.paint({ from: somewhere(), to: somewhere(), width: 1 + random() }, 'obstacle');
      }
      const world = createWorld(mask);
      const log = record(world);
      for (const shape of [{}, { radius: 2.5 }, { width: 4, height: 6 }]) {
        const [start, goal] = [somewhere(), somewhere()];
        if (!fits(mask, { ...shape, ...start })) continue;
        const hero = world.spawn(shape, { at: start });
        const { status, points, length } = findPath(mask, hero, goal);
        const step = [0.3, 4.27, 50][i % 3];
        log.length = 0;
        hero.walkTo(goal, { speed: step });
        run(world, Math.ceil(length / step) + 1, 1);
        const { x, y } = points.at(-1) ?? start;
        expect([i, hero.x, hero.y, ...only(log, 'arrive', 'blocked')]).toEqual([i, x, y, `arrive ${status}`]);
        hero.remove();
      }
    }
  });
});

describe('through teleports', () => {
  const hops = (world, hero, goal) => {
    const log = record(world);
    const { status } = hero.walkTo(goal);
    run(world, 5);
    return [status, ...only(log, 'teleport', 'arrive', 'blocked')].join();
  };
  const map = (drawing, spawns, regions) => ({ mask: drawMask(drawing, { zoom: 10 }), spawns, regions });

  test('takes the shortest route that is open to each actor', () => {
    const maps = {
      a: map('T...T', {}, { slow: { at: [5, 5], to: 'c/far' }, gate: { at: [45, 5], to: 'b/in', when: 'small' } }),
      b: map('..T', { in: [5, 5] }, { on: { at: [25, 5], to: 'c/near' } }),
      c: map('.'.repeat(20), { near: [15, 5], far: [195, 5] }),
    };
    const world = createWorld({ maps }, { conditions: { small: ({ actor }) => actor.radius < 3 } });
    const goal = { map: 'c', x: 5, y: 5 };
    const mouse = spawn(world, 25, 5, { radius: 1 });
    expect(mouse.walkTo(goal).length).toBeCloseTo(40, 1);
    expect(hops(world, mouse, goal)).toBe('found,teleport gate,teleport on,arrive found');
    expect(hops(world, spawn(world, 25, 5), goal)).toBe('found,teleport slow,arrive found');
    expect(world.actors).toMatchObject([goal, goal]);
    expect(hops(world, mouse, { map: 'a', x: 25, y: 5 })).toBe('none,arrive none');
  });

  test('takes a short cut on its own map, and ends with the hop when the goal is a pad', () => {
    const world = drawWorld('T...........', { spawns: { end: [115, 5] }, regions: { p: { at: [5, 5], to: 'end' } } });
    expect(hops(world, spawn(world, 25, 5), { x: 105, y: 5 })).toBe('found,teleport p,arrive found');
    expect(hops(world, spawn(world, 25, 5), { x: 55, y: 5 })).toBe('found,arrive found');
    expect(hops(world, spawn(world, 25, 5), { x: 5, y: 5 })).toBe('found,teleport p,arrive found');
  });

  test('crosses a fence to get nearer to a goal in a wall, but not for nothing', () => {
    const world = drawWorld('T.#..#', { spawns: { over: [35, 5] }, regions: { p: { at: [5, 5], to: 'over' } } });
    expect(hops(world, spawn(world, 15, 5), { x: 55, y: 5 })).toBe('closest,teleport p,arrive closest');
    expect(hops(world, spawn(world, 15, 5), { x: 22, y: 5 })).toBe('closest,arrive closest');
  });

  test('steps off the pad that it landed on, to go back through it', () => {
    const side = (to) => map('.T.', { pad: [15, 5] }, { pad: { at: [15, 5], to } });
    const world = createWorld({ maps: { a: side('b/pad'), b: side('a/pad') } });
    expect(hops(world, spawn(world, 15, 5), { map: 'b', x: 25, y: 5 })).toBe('found,teleport pad,arrive found');
  });

  test('picks the right range of a shared patch, and the reachable end of a pad', () => {
    const rect = (top, to) => ({ rect: { left: 0, top, width: 99, height: 20 }, to });
    const a = map('..T ..T ..T ..T', {}, { north: rect(0, 'b/in'), south: rect(20, 'c/in') });
    const c = map('.#T .#T .#T ..T', { in: [5, 5] }, { pad: { at: [25, 5], to: 'd/in' } });
    const end = map('..', { in: [5, 5] });
    const world = createWorld({ maps: { a, b: end, c, d: end } });
    expect(hops(world, spawn(world, 15, 5), 'd/in')).toBe('found,teleport south,teleport pad,arrive found');
  });

  test('never falls through a pit by accident, but does when it is the only way', () => {
    const a = map('.X. .X. ...', {}, { pit: { at: [15, 5], to: 'b/in' } });
    const world = createWorld({ maps: { a, b: map('..#.', { in: [5, 5] }) } });
    expect(hops(world, spawn(world, 5, 5), { x: 25, y: 5 })).toBe('found,arrive found');
    expect(hops(world, spawn(world, 5, 5), { map: 'b', x: 35, y: 5 })).toBe('closest,teleport pit,arrive closest');
  });

  test('passes a door exactly as wide as the body', () => {
    const a = map('... #T#', {}, { door: { at: [15, 15], to: 'b/in' } });
    const world = createWorld({ maps: { a, b: map('..', { in: [5, 5] }) } });
    const hero = spawn(world, 5, 5, { width: 10, height: 10 });
    expect(hops(world, hero, 'b/in')).toBe('found,teleport door,arrive found');
  });

  test('crosses the sample world as planned, in one update or many', async () => {
    const template = await loadWorld('masks/world.json');
    const random = seeded(2);
    const names = Object.keys(template.maps);
    const [one, many] = [template.clone(), template.clone()];
    const logs = [one, many].map(record);
    const heroes = [one, many].map((world) => world.spawn('hero'));
    for (let i = 0; i < WALKS; i++) {
      const goal = { map: names[Math.floor(random() * 3)], x: random() * 800, y: random() * 600 };
      const [{ status, length }] = heroes.map((hero) => hero.walkTo(goal, { speed: 256 }));
      const seconds = Math.ceil(length / 256 + 0.1);
      one.update(seconds);
      run(many, seconds);
      expect([i, ...only(logs[1], 'arrive')]).toEqual([i, `arrive ${status}`]);
      expect(logs[0].splice(0)).toEqual(logs[1].splice(0));
      expect(heroes[0]).toMatchObject({ map: heroes[1].map, x: expect.closeTo(heroes[1].x, 3) });
    }
  });
});

test('a walker that starts in a wall goes no further than its way out', () => {
  const world = drawWorld('#.T. .... ....', {
    spawns: { far: [35, 25] },
    regions: { pad: { at: [25, 5], to: 'far' } },
  });
  const log = record(world);
  const hero = world.spawn({ radius: 4 }, { at: { x: 7, y: 4 } });
  hero.walkTo({ x: 15, y: 25 });
  world.update(5);
  expect([hero.x, hero.y, log]).toEqual([15, 25, ['arrive found']]);
});

test('a huge move ends where it meets a round lock squarely', () => {
  const mask = blankMask(60, 60);
  mask.paint({ x: 30.3, y: 30.6, radius: 4 }, 'npc');
  const regions = { gate: { at: [30, 30], when: 'never' } };
  const world = createWorld({ maps: { main: { mask, regions } } }, { conditions: { never: () => false } });
  const random = seeded(1);
  for (let run = 0; run < 300; run++) {
    const [x, y] = [5 + 15 * random(), 5 + 50 * random()];
    const hero = world.spawn({ x, y });
    const blockage = hero.move((30.3 - x) * 1e9, (30.6 - y) * 1e9);
    expect([blockage.region.name, hero.region]).toEqual(['gate', null]);
  }
});
