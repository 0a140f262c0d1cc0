import { expect, test } from 'vitest';
import { createWorld } from '../../src/world/index.js';
import { anyShape, forSeeds, oracleFits, pick, sweepsWall } from '../support/oracle.js';
import { drawMask, drawWorld, record, roundTrip } from './support.js';

const hero = { width: 12, height: 20, sense: 'body' };
const SPIKES = ['..........', '..........', '....X.....'];

test('spikes that only the feet cross are felt by the body, and not by the centre', () => {
  for (const [sense, expected] of [
    ['centre', []],
    ['body', ['enter trap@44,20', 'trap trap@44,20', 'exit trap@44,20']],
  ]) {
    const world = drawWorld(SPIKES);
    const log = record(world);
    const actor = world.spawn({ ...hero, sense, x: 10, y: 14 });
    actor.move(80, 0);
    expect(log.map((line) => line.split('@')[0])).toEqual(expected.map((line) => line.split('@')[0]));
  }
});

test('touching is not overlapping', () => {
  const world = drawWorld(SPIKES);
  const log = record(world);
  world.spawn({ ...hero, x: 10, y: 10 }).move(80, 0);
  expect(log).toEqual([]);
});

test('a body enters every region that it sweeps, in order, and ends in those that it overlaps', () => {
  let entries = 0;
  forSeeds(120, (random) => {
    const cell = (x, y) => (Math.min(x, y, 49 - x, 49 - y) > 8 && random() < 0.03 ? pick(random, ['X', 'N']) : '.');
    const rows = Array.from({ length: 50 }, (_, y) => Array.from({ length: 50 }, (_, x) => cell(x, y)).join(''));
    const scale = pick(random, [1, 2]);
    const world = createWorld(drawMask(rows, { scale }));
    const { main } = world.maps;
    const alone = Object.values(main.regions).map((region) => ({
      region,
      rows: rows.map((row, y) =>
        [...row].map((_, x) => (main.regionAt(x * scale, y * scale) === region ? '#' : '.')).join(''),
      ),
    }));
    const shape = { radius: 0.7, ...anyShape(random) };
    if (shape.width) shape.radius = undefined;
    const scaled = JSON.parse(JSON.stringify(shape), (_, value) => (typeof value === 'number' ? value * scale : value));
    const place = () => ({ x: 11 + random() * 28, y: 11 + random() * 28 });
    const [inside, entered] = [new Set(), []];
    world.on('enter', ({ region }) => {
      expect(inside.has(region)).toBe(false);
      inside.add(region);
      entered.push(region);
    });
    world.on('exit', ({ region }) => expect(inside.delete(region)).toBe(true));
    let from = place();
    const actor = world.spawn({ ...scaled, sense: 'body', x: from.x * scale, y: from.y * scale });
    for (let i = 0; i < 3; i++) {
      const [to, before] = [place(), new Set(inside)];
      entered.length = 0;
      actor.move((to.x - from.x) * scale, (to.y - from.y) * scale);
      const timeOf = ({ rows }) => {
        let [low, high] = [0, 1];
        while (high - low > 1e-3) {
          const t = (low + high) / 2;
          if (sweepsWall(rows, shape, from, { x: from.x + t * (to.x - from.x), y: from.y + t * (to.y - from.y) }))
            high = t;
          else low = t;
        }
        return high;
      };
      const swept = alone.filter(({ region, rows }) => !before.has(region) && sweepsWall(rows, shape, from, to));
      const firsts = [...new Set(entered)].filter((region) => !before.has(region));
      expect(new Set(firsts)).toEqual(new Set(swept.map(({ region }) => region)));
      const times = firsts.map((region) => timeOf(swept.find((one) => one.region === region)));
      expect(times).toEqual(times.toSorted((a, b) => a - b));
      expect(inside).toEqual(
        new Set(alone.filter(({ rows }) => !oracleFits(rows, { ...shape, ...to })).map(({ region }) => region)),
      );
      entries += firsts.length;
      from = to;
    }
  });
  expect(entries).toBeGreaterThan(500);
}, 60_000);

const twoTraps = () =>
  drawWorld(['......', '.X.X..', '......'], {
    regions: { slow: { at: [15, 15], repeat: 1 }, fast: { at: [35, 15], repeat: 0.25 } },
  });

test('each trap under a body keeps its own time, through clones and snapshots too', () => {
  const world = twoTraps();
  const actor = world.spawn({ radius: 8, sense: 'body', x: 25, y: 15 });
  expect(actor.region).toBe(null);
  world.update(0.6);
  const restored = twoTraps();
  restored.restore(roundTrip(world.snapshot()));
  for (const copy of [world.clone(), restored, world]) {
    const log = record(copy);
    copy.update(0.7);
    copy.actors[0].remove();
    expect(log).toEqual(['trap fast', 'trap slow', 'trap fast', 'trap fast', 'exit slow', 'exit fast']);
  }
});

test('a walker is on a trap from when its shape reaches it, at any tick rate', () => {
  for (const ticks of [1, 7, 200]) {
    const world = drawWorld('....X.....', { regions: { spikes: { at: [45, 5], repeat: 0.1 } } });
    const log = record(world);
    world.spawn({ width: 9, height: 10, sense: 'body', x: 5, y: 5 }).walkTo({ x: 90, y: 5 }, { speed: 50 });
    for (let i = 0; i < ticks; i++) world.update(2 / ticks);
    expect(log).toEqual(['enter spikes', ...Array(4).fill('trap spikes'), 'exit spikes', 'arrive found']);
  }
});

test('a teleport takes a body at first touch, once it is unlocked', () => {
  let isOpen = false;
  const world = drawWorld(['.....T', '......', '......'], {
    spawns: { back: [10, 15] },
    regions: { pad: { at: [55, 5], to: 'back', when: 'open' } },
    conditions: { open: () => isOpen },
  });
  const [log, starts] = [record(world), []];
  world.on('teleport', ({ from }) => starts.push(from.x));
  const actor = world.spawn({ ...hero, x: 10, y: 15 });
  actor.move(40, 0);
  expect(log).toEqual([]);
  isOpen = true;
  world.update(1);
  actor.move(1, 0);
  actor.move(100, 0);
  expect(starts).toEqual([50, expect.closeTo(44)]);
  expect(log.slice(0, 3)).toEqual(['enter pad', 'exit pad', 'teleport pad']);
});

test('an endless fall under an open sky ends, in the region outside', () => {
  const world = createWorld(drawMask(['....'], { zoom: 30, palette: { walkable: '#fff', outside: { kind: 'trap' } } }));
  const log = record(world);
  const actor = world.spawn({ ...hero, x: 50, y: 15 });
  actor.move(0, 1e300);
  actor.move(0, 5);
  expect(log.map((line) => line.split(' ')[0])).toEqual(['enter', 'trap']);
});

test('a route ends short of a pad beside its corridor that would catch the body', () => {
  const world = drawWorld('....T.... .........', {
    spawns: { back: [10, 10] },
    regions: { pad: { at: [45, 5], to: 'back' } },
  });
  const log = record(world);
  const [wide, slim] = [14, 8].map((height) => world.spawn({ width: 8, height, sense: 'body', x: 10, y: 12 }));
  expect([wide, slim].map((actor) => actor.walkTo({ x: 80, y: 12 }).status)).toEqual(['closest', 'found']);
  world.update(2);
  expect(log).toEqual(['arrive closest', 'arrive found']);
  expect([wide.x, slim.x]).toEqual([expect.closeTo(36, 1), 80]);
});
