import { expect, test } from 'vitest';
import { fits } from '../../src/collision/fits.js';
import { separationOf } from '../../src/world/crowd/crowd.js';
import { createWorld } from '../../src/world/index.js';
import { asciiMask } from '../support/ascii.js';
import {
  anyShape,
  forSeeds,
  gapBetween,
  oracleFits,
  pick,
  randomBody,
  randomRows,
  randomStep,
} from '../support/oracle.js';
import { blankMask, drawWorld, record, roundTrip } from './support.js';

const box = { width: 10, height: 10, solid: true };
const openWorld = () => createWorld(blankMask(40, 20, { zoom: 10 }));
const shrunk = ({ x, y, radius, axis, width, height }) =>
  width ? { x, y, width: width - 1e-6, height: height - 1e-6 } : { x, y, axis, radius: (radius ?? 0) - 1e-6 };
const isApart = (a, b) => Math.abs(a.x - b.x) > 22 || gapBetween(shrunk(a), shrunk(b)) > 0;

function randomCrowd(random) {
  const rows = randomRows(random, 40);
  const world = createWorld(asciiMask(rows));
  for (let i = 0; i < 25; i++) {
    const body = randomBody(random, rows, anyShape(random));
    if (body && world.actors.every((other) => isApart(body, other))) world.spawn({ ...body, solid: true });
  }
  return { rows, world };
}

test('solids of every shape never overlap each other or walls, whether they push or not', () => {
  let bumps = 0;
  forSeeds(60, (random) => {
    const { rows, world } = randomCrowd(random);
    world.on('bump', () => bumps++);
    for (let i = 0; i < 150 && world.actors.length > 0; i++) {
      const before = world.actors.map((actor) => ({ ...actor }));
      const [dx, dy] = randomStep(random);
      pick(random, world.actors).move(dx, dy, { push: random() < 0.4, slide: random() < 0.8 });
      for (const actor of world.actors.filter(({ x, y }, at) => x !== before[at].x || y !== before[at].y)) {
        const other = world.actors.find((other) => other !== actor && !isApart(actor, other));
        if (other || !oracleFits(rows, actor)) expect.fail(JSON.stringify({ actor, other, dx, dy }));
      }
    }
  });
  expect(bumps).toBeGreaterThan(2000);
});

test('a crowd carries on alike from a clone and from a snapshot', () => {
  forSeeds(15, (random) => {
    const { world } = randomCrowd(random);
    const play = (worlds) => {
      for (let i = 0; i < 200 && world.actors.length > 0; i++) {
        const [[dx, dy], at, push] = [randomStep(random), Math.floor(random() * world.actors.length), random() < 0.3];
        for (const { actors } of worlds) actors[at].move(dx, dy, { push });
      }
    };
    const restored = world.clone();
    play([world]);
    restored.restore(roundTrip(world.snapshot()));
    const copies = [restored, world.clone()];
    play([world, ...copies]);
    for (const copy of copies) expect(copy.snapshot()).toEqual(world.snapshot());
  });
});

test('a dash stops flush at an actor, with a contact and one bump', () => {
  const world = openWorld();
  const [hero, npc] = [20, 130].map((x) => world.spawn({ ...box, x, y: 50 }));
  const [log, bumps] = [record(world), []];
  world.on('bump', (bump) => bumps.push(bump));
  const contact = hero.move(200, 0);
  expect(contact).toMatchObject({ x: 125, normalX: -1, normalY: 0, region: null, fraction: expect.closeTo(0.5) });
  expect(contact.actor).toBe(npc);
  expect(hero.x).toBe(120);
  expect(bumps).toEqual([{ actor: hero, other: npc, normalX: -1, normalY: 0 }]);
  expect(log).toEqual([]);
});

test('a body wedged between two others rests bit for bit', () => {
  const world = openWorld();
  const [ball] = [
    { x: 50, y: 51 },
    { x: 80, y: 43 },
    { x: 80, y: 58 },
  ].map((at) => world.spawn({ ...at, radius: 7, solid: true }));
  for (let i = 0; i < 100; i++) ball.move(2, 0);
  const { x, y } = ball;
  for (let i = 0; i < 100; i++) ball.move(2 + i / 1000, 0);
  expect(ball).toMatchObject({ x, y });
});

test.each([
  [{ solid: true }, { solid: 'monsters' }, true],
  [{ solid: 'monsters' }, { solid: 'monsters' }, true],
  [{ solid: 'players' }, { solid: 'monsters' }, false],
  [{ solid: true }, { solid: false }, false],
  [{ solid: false }, { solid: true }, false],
  [{ solid: true }, { solid: true, channel: 'air' }, false],
])('%o is blocked by %o: %s', (a, b, isBlocked) => {
  const world = openWorld();
  world.spawn({ radius: 5, x: 60, y: 50, ...b });
  expect(world.spawn({ radius: 5, x: 20, y: 50, ...a }).move(100, 0) !== null).toBe(isBlocked);
});

test('two on one spot move apart, and never deeper', () => {
  forSeeds(40, (random) => {
    const world = openWorld();
    const pair = [0, 1].map(() => world.spawn({ x: 200, y: 100, ...anyShape(random), solid: true }));
    const depth = () => Math.max(0, -separationOf(pair[0], pair[1]).distance);
    for (let i = 0; i < 200; i++) {
      const before = depth();
      pair[i % 2].move(4 * random() - 2, 4 * random() - 2);
      expect(depth()).toBeLessThan(before + 1e-6);
    }
    expect(depth()).toBeLessThan(1e-6);
  });
});

test.each([
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
])('one exactly on another can leave by %i, %i', (dx, dy) => {
  for (const shape of [{ radius: 5 }, { width: 10, height: 10 }, { width: 10, height: 20 }]) {
    const world = openWorld();
    const [actor] = [0, 1].map(() => world.spawn({ x: 200, y: 100, ...shape, solid: true }));
    for (let i = 0; i < 30; i++) actor.move(dx, dy);
    expect(actor).toMatchObject({ x: 200 + 30 * dx, y: 100 + 30 * dy });
  }
});

test('an actor blocks where it was placed or teleported to, and not once it is removed', () => {
  const world = drawWorld(['.T........', '..........'], {
    spawns: { far: [80, 15] },
    regions: { pad: { at: [15, 5], to: 'far' } },
  });
  const [npc, hero] = [5, 15].map((y) => world.spawn({ ...box, x: 5, y }));
  npc.move(10, 0);
  expect(hero.move(85, 0).actor).toBe(npc);
  npc.place({ x: 20, y: 15 });
  expect(hero.move(-60, 0).actor).toBe(npc);
  npc.remove();
  expect(hero.move(-20, 0)).toBe(null);
});

test('a push shoves a chain until its last meets a wall', () => {
  const world = drawWorld('..........#');
  const row = [5, 20, 30, 50].map((x) => world.spawn({ ...box, x, y: 5 }));
  expect(row[0].move(12, 0, { push: true }).actor).toBe(row[1]);
  expect(row.map(({ x }) => x)).toEqual([17, 27, 37, 50]);
  row[0].move(1e9, 0, { push: true });
  expect(row.map(({ x }) => x)).toEqual([65, 75, 85, 95]);
});

test('a push stops at a lock, and those pushed get their traps and teleports', () => {
  let isOpen = false;
  const world = drawWorld(['...X..T...', '..........'], {
    spawns: { away: [15, 15] },
    regions: { spikes: { at: [35, 5] }, pad: { at: [65, 5], to: 'away', when: 'open' } },
    conditions: { open: () => isOpen },
  });
  const [hero, crate] = [5, 15].map((x) => world.spawn({ ...box, x, y: 5 }));
  const heard = [];
  for (const name of ['trap', 'teleport']) world.on(name, ({ actor }) => heard.push(`${name} ${actor.id}`));
  hero.move(80, 0, { push: true });
  expect([hero.x, crate.x]).toEqual([expect.closeTo(50), expect.closeTo(60)]);
  isOpen = true;
  hero.move(5, 0, { push: true });
  expect(crate).toMatchObject({ x: 15, y: 15 });
  expect(heard).toEqual(['trap actor-2', 'trap actor-1', 'teleport actor-2']);
});

test('a crate is left behind once the pusher has slid past it', () => {
  const world = openWorld();
  const [hero, crate] = [20, 30].map((x) => world.spawn({ ...box, x, y: 20 }));
  hero.move(100, 100, { push: true });
  expect(hero).toMatchObject({ x: 120, y: 120 });
  expect(crate.y).toBe(20);
  expect(Math.abs(crate.x - 40)).toBeLessThanOrEqual(4);
});

test('a chain of thousands is pushed as one', () => {
  const world = createWorld(blankMask(8100, 4));
  const row = Array.from({ length: 4000 }, (_, i) =>
    world.spawn({ width: 2, height: 2, solid: true, x: 1 + 2 * i, y: 2 }),
  );
  row[0].move(1.5, 0, { push: true });
  expect(row.at(-1).x).toBe(8000.5);
});

test.each([
  ['a wall', '....#... ........ ........', {}, 35],
  ['a lock', '....N... ....N... ........', { regions: { gate: { at: [45, 5], when: 'never' } } }, 40],
  ['a jammed actor', '.....#.. ........ ........', {}, 35, { x: 45, y: 5 }],
])('a pushed actor goes no further than its pusher, when %s stops that', (_, drawing, map, stop, jammed) => {
  const world = drawWorld(drawing, { ...map, conditions: { never: ({ actor }) => actor.id !== 'hero' } });
  const hero = world.spawn(box, { id: 'hero', at: { x: 10.5, y: 10 } });
  const crates = [22, 33].map((x) => world.spawn(box, { at: { x, y: 16 } }));
  if (jammed) world.spawn(box, { at: jammed });
  for (let i = 0; i < 3; i++) hero.move(40, 0, { push: true, nudge: 0 });
  expect([hero, ...crates].map(({ x }) => x)).toEqual([0, 10, 20].map((ahead) => expect.closeTo(stop + ahead)));
});

test.each(['...... ...... ......', '...... ...... ..X...'])(
  'a wall met after an actor fires blocked: %s',
  (drawing) => {
    const world = drawWorld(drawing);
    const hero = world.spawn(box, { at: { x: 10, y: 15 } });
    const pillar = world.spawn({ ...box, height: 30 }, { at: { x: 22, y: 15 } });
    const log = [];
    for (const name of ['bump', 'blocked'])
      world.on(name, ({ normalY, fraction }) => log.push([name, normalY, fraction]));
    expect(hero.move(20, -20).actor).toBe(pillar);
    expect(log).toEqual([
      ['bump', 0, undefined],
      ['blocked', 1, expect.closeTo(0.5)],
    ]);
  },
);

test('an actor leaves a wall where no other stands', () => {
  const world = openWorld();
  const [hero, other] = [100, 89].map((x) => world.spawn(box, { at: { x, y: 100 } }));
  world.maps.main.mask.paint({ x: 102, y: 100, width: 4, height: 200 }, 'obstacle');
  hero.move(0, 0);
  expect(separationOf(hero, other).distance).toBeGreaterThanOrEqual(0);
  expect(fits(world.maps.main.mask, hero)).toBe(true);
});

test('an actor leaves a wall on the side that is not locked', () => {
  const regions = { vault: { at: [5, 5], when: 'never' } };
  const world = drawWorld('NN#...', { regions, conditions: { never: () => false } });
  const hero = world.spawn({ radius: 3, x: 23, y: 5 });
  hero.move(0, 0);
  expect(hero.x).toBeCloseTo(33);
});

test('walkers that jostle each other stay where they are in an update of no time', () => {
  const world = drawWorld('........ ........ ........', { zoom: 30 });
  const walkers = [100, 107, 114].map((x) => world.spawn({ radius: 4, solid: true, x, y: 45 }));
  for (const walker of walkers) walker.walkTo({ x: 220, y: 45 });
  world.update(0);
  expect(walkers.map(({ x, y }) => [x, y])).toEqual([100, 107, 114].map((x) => [x, 45]));
});
