import { expect, test, vi } from 'vitest';
import { loadWorld } from '../../src/load/load-world.js';
import { createWorld } from '../../src/world/index.js';
import { Walk } from '../../src/world/routes/walk.js';
import { orientations } from '../support/ascii.js';
import { seeded } from '../support/random.js';
import { blankMask, drawMask, drawWorld, record, roundTrip } from './support.js';

const RUNS = Number(process.env.FUZZ_RUNS ?? 600) / 50;

function withDoor(mask, { x, y }) {
  const a = { mask, regions: { door: { at: [x, y], to: 'b/in' } } };
  return createWorld({ maps: { a, b: { mask: blankMask(40, 40), spawns: { in: [20, 20] } } } });
}

test('`walkTo` at every tick gets through a teleport, however short the steps', () => {
  const random = seeded(3);
  const somewhere = () => ({ x: 4 + random() * 32, y: 4 + random() * 32 });
  for (let i = 0; i < RUNS; i++) {
    const mask = blankMask(40, 40);
    const pad = somewhere();
    for (let wall = 0; wall < 3; wall++) mask.paint({ from: somewhere(), to: somewhere(), width: 2 }, 'obstacle');
    mask.paint({ ...pad, radius: 2 + random() * 5 }, 'teleport');
    const world = withDoor(mask, pad);
    const hero = world.spawn([{}, { radius: 2 }, { width: 3, height: 4 }][i % 3], { at: somewhere() });
    const goal = i % 2 && !hero.region ? pad : 'b/in';
    const speed = 0.1 + random() * 0.4;
    const { status, length } = hero.walkTo(goal);
    for (let tick = 0; tick < (1.5 * length + 5) / speed && hero.map === 'a'; tick++) {
      hero.walkTo(goal, { speed });
      world.update(1);
    }
    expect([i, hero.map]).toEqual([i, status === 'found' ? 'b' : 'a']);
  }
});

test('a click anywhere on a door goes through it', async () => {
  const template = await loadWorld('masks/world.json');
  for (const [at, name] of [
    ['village/east', 'east-road'],
    ['village/cave-mouth', 'cave-door'],
    ['cave/entrance', 'exit'],
  ]) {
    const { regions, layout } = template.maps[at.split('/')[0]];
    const { left, top, right, bottom } = layout.extents.get(regions[name]);
    const ends = new Set();
    for (let i = 0; i < 49; i++) {
      const x = left + 0.5 + ((right - left - 1) * (i % 7)) / 6;
      const y = top + 0.5 + ((bottom - top - 1) * Math.floor(i / 7)) / 6;
      const world = template.clone();
      const hero = world.spawn('hero', { at });
      if (world.maps[hero.map].regionAt(x, y)?.name !== name) continue;
      const { status } = hero.walkTo({ x, y });
      world.update(20);
      ends.add(`${status} ${hero.map}`);
    }
    expect([...ends]).toEqual([`found ${regions[name].to.map}`]);
  }
});

test('a click on a part of a door that is too narrow goes through the rest of it', () => {
  for (const { rows, point } of orientations('...TT ...TT ..#T# ...T#', 4)) {
    const world = withDoor(drawMask(rows, { zoom: 4 }), point({ x: 14, y: 2 }));
    const hero = world.spawn({ radius: 3 }, { at: point({ x: 4, y: 4 }) });
    hero.walkTo(point({ x: 13, y: 15 }));
    world.update(1);
    expect(hero.map).toBe('b');
  }
});

function countPlans(action) {
  const plan = vi.spyOn(Walk.prototype, 'plan');
  action();
  const count = plan.mock.calls.length;
  plan.mockRestore();
  return count;
}

test.each([
  ['a wall far off', 'a', 50, 35, 'obstacle', 0],
  ['a wall behind it', 'a', 2, 10, 'obstacle', 0],
  ['a trap beside its centre', 'a', 50, 13, 'trap', 0],
  ['fast ground', 'a', 50, 10, 'ice', 0],
  ['a wall far off on the next map', 'b', 5, 5, 'obstacle', 0],
  ['a wall beside its centre', 'a', 50, 13, 'obstacle', 1],
  ['a trap', 'a', 50, 10, 'trap', 1],
  ['slow ground', 'a', 50, 10, 'mud', 1],
  ['floor over its teleport', 'a', 90, 10, 'walkable', 1],
  ['a wall on the next map', 'b', 28, 20, 'obstacle', 1],
])('paint makes a walk plan again only if it cuts the route: %s', (_, map, x, y, surface, plans) => {
  const mask = drawMask('.........T .........T .......... ..........', { zoom: 10 });
  const [world, fresh] = [0, 1].map(() => withDoor(mask, { x: 95, y: 5 }));
  world.spawn({ radius: 3 }, { at: { x: 5, y: 10 } }).walkTo({ map: 'b', x: 36, y: 20 }, { speed: 20 });
  world.update(1);
  fresh.restore(roundTrip(world.snapshot()));
  for (const room of [world, fresh]) {
    room.maps[map].mask.paint({ x, y, radius: 1.6 }, surface);
    expect(countPlans(() => room.update(0.1))).toBe(plans);
  }
  expect(fresh.snapshot()).toEqual(world.snapshot());
});

test('a walk that falls short looks for an opening now and then, and before it ends', () => {
  const world = drawWorld('.....#. .....#.');
  const { mask } = world.maps.main;
  const log = record(world);
  world.spawn({}, { at: { x: 5, y: 5 } }).walkTo({ x: 65, y: 5 }, { speed: 20 });
  const plans = countPlans(() => {
    for (let tick = 0; tick < 130; tick++) {
      mask.paint({ x: 5, y: 17, radius: 2 }, tick % 2 ? 'walkable' : 'mud');
      world.update(1 / 60);
    }
  });
  mask.paint({ x: 55, y: 5, radius: 8 }, 'walkable');
  world.update(2);
  expect([plans, ...log]).toEqual([5, 'arrive found']);
});

test.each([
  ['...T ...T ...T', 4, 'b'],
  ['.... .... ...T', 4, 'b'],
  ['...T ...T ...T', 3.9, 'b'],
])('moves, walks and mirror images agree on a pad along a wall: %s, radius %d', (drawing, radius, map) => {
  for (const { rows, point } of orientations(`.... .... ${drawing} .... ....`, 4)) {
    const pad = point({ x: 14, y: 18 });
    const world = withDoor(drawMask(rows, { zoom: 4 }), pad);
    const log = record(world);
    const [pusher, slider, ...walkers] = [0, 1, 2, 3].map(() => world.spawn({ radius }, { at: point({ x: 5, y: 5 }) }));
    const push = (actor, x, y) => actor.move(point({ x, y }).x - actor.x, point({ x, y }).y - actor.y);
    push(pusher, 5, 18);
    push(pusher, 30, 18);
    push(slider, 30, 5);
    push(slider, 16 - radius, 23);
    const statuses = [pad, 'b/in'].map((goal, i) => walkers[i].walkTo(goal).status);
    world.update(1);
    expect(world.actors.map((actor) => actor.map)).toEqual([map, map, map, map]);
    expect(statuses).toEqual(map === 'b' ? ['found', 'found'] : ['closest', 'none']);
    expect(log.includes('enter door')).toBe(map === 'b');
  }
});
