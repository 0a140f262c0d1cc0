import { expect, test } from 'vitest';
import { turn } from '../../src/collision/turn.js';
import { createWorld } from '../../src/world/index.js';
import { forSeeds } from '../support/oracle.js';
import { seeded } from '../support/random.js';
import { blankMask, drawWorld, errorOf, record, roundTrip } from './support.js';

const DT = 1 / 60;
const regions = { a: { at: [25, 5], repeat: 0.2 }, b: { at: [65, 5] }, c: { at: [95, 5], repeat: 0.3 } };

function play({ sense, lag, isMoveLast }) {
  const world = drawWorld('..XX..X..XX.N...', { regions });
  const log = record(world);
  const [hero, walker] = [0, 1].map(() => world.spawn({ radius: 4, sense, x: 5, y: 5 }));
  walker.walkTo({ x: 150, y: 5 }, { speed: 47 });
  const tick = (silent) => {
    if (isMoveLast) world.update(DT, { silent });
    hero.move(0.7, 0, { silent });
    if (!isMoveLast) world.update(DT, { silent });
  };
  const history = [];
  for (let now = 0; now < 240; now++) {
    if (lag && now >= lag) {
      world.restore(history[now - lag]);
      for (let i = 0; i < lag; i++) tick(true);
    }
    history.push(world.snapshot());
    tick(false);
  }
  return { log, history };
}

test.each(['centre', 'body'].flatMap((sense) => [false, true].map((isMoveLast) => ({ sense, isMoveLast }))))(
  'a client that rolls back every tick hears each event once: %o',
  (options) => {
    const straight = play(options);
    expect(straight.log.length).toBeGreaterThan(30);
    for (const lag of [1, 9, 30]) expect(play({ ...options, lag })).toEqual(straight);
  },
);

test('a trap that only the replay has met is heard afterwards, and keeps its time', () => {
  const world = drawWorld('..XX..X..XX.', { regions });
  const log = record(world);
  world.spawn({ x: 5, y: 5 }).move(20, 0, { silent: true });
  world.update(0.15, { silent: true });
  expect(log).toEqual([]);
  world.update(0.06);
  expect(log).toEqual(['enter a', 'trap a', 'trap a']);
});

test('a snapshot is the same whether or not others were taken before it', () => {
  const world = drawWorld(Array(40).fill('.'.repeat(40)));
  for (let i = 0; i < 20; i++) world.spawn({ x: 10 + i * 19, y: 200, radius: 2 });
  const first = world.snapshot();
  for (const x of [5, 100, 255, 256, 390]) {
    world.maps.main.mask.paint({ x, y: 200, width: 2, height: 100 }, 'obstacle');
    expect(world.snapshot()).toEqual(world.clone().snapshot());
  }
  world.restore(first);
  expect(world.snapshot()).toEqual(first);
});

test.each([{ extra: 1 }, { walls: 'none' }, { body: { radius: -1 } }, { data: null }, { inside: [4] }, { timer: -1 }])(
  'an idle actor’s record is refused with %o',
  (damage) => {
    const world = drawWorld('....');
    world.spawn({ x: 5, y: 5 });
    const saved = roundTrip(world.snapshot());
    Object.assign(saved.actors[0], damage);
    expect(errorOf(() => world.restore(saved)).code).toBe('invalid-snapshot');
  },
);

test('an actor and its chasers carry on alike in a clone and from a snapshot', () => {
  forSeeds(3, (random) => {
    const level = blankMask(20, 20, { zoom: 10 });
    const world = createWorld(level);
    const actors = [0, 1, 2, 3].map((i) =>
      world.spawn({ radius: 8, solid: true, x: 60 + 20 * i, y: 90 + 20 * random() }),
    );
    actors[0].walkTo({ x: 190, y: 100 }, { speed: 100 });
    for (const actor of actors.slice(1)) actor.chase(actors[0], { speed: 100 });
    for (let tick = 0; tick < 20; tick++) {
      const copies = [world.clone(), createWorld(level)];
      copies[1].restore(roundTrip(world.snapshot()));
      for (const each of [world, ...copies]) each.update(DT);
      for (const copy of copies) expect(copy.snapshot()).toEqual(world.snapshot());
    }
  });
});

test.each([
  ['turn', (car, world, options) => turn(world.maps.main.mask, car, { x: 1, y: 0.1 }, options)],
  ['setBody', (car, _, options) => car.setBody({ radius: 2.5 }, options)],
])('a replayed %s springs no trap again', (_, reshape) => {
  const world = drawWorld('..X....');
  const log = record(world);
  const car = world.spawn({ x: 5, y: 5, radius: 2, axis: { x: 1, y: 0 }, sense: 'body' });
  const saved = world.snapshot();
  for (const silent of [false, true]) {
    world.restore(saved);
    for (let tick = 0; tick < 5; tick++) {
      car.move(10, 0, { silent });
      reshape(car, world, { silent });
      world.update(DT, { silent });
    }
  }
  world.update(DT);
  expect(log.map((line) => line.split(' ')[0])).toEqual(['enter', 'trap', 'exit']);
});

test('a trap that the replay paints again is heard once', () => {
  const world = drawWorld('.......');
  const log = record(world);
  const hero = world.spawn({ x: 5, y: 5, radius: 2 });
  const saved = world.snapshot();
  for (const silent of [false, true]) {
    world.restore(saved);
    world.maps.main.mask.paint({ x: 25, y: 5, radius: 4 }, 'trap');
    hero.move(20, 0, { silent });
    world.update(DT, { silent });
  }
  hero.move(20, 0);
  expect(log.map((line) => line.split(' ')[0])).toEqual(['enter', 'trap', 'exit']);
});

test('a trap that is left and entered within one tick keeps the same time in the replay', () => {
  const world = drawWorld('..X....', { regions: { a: regions.a } });
  record(world);
  const hero = world.spawn({ x: 25, y: 5, radius: 2 });
  world.update(0.1);
  const saved = world.snapshot();
  const [first, replayed] = [false, true].map((silent) => {
    world.restore(saved);
    for (const dx of [10, -10]) hero.move(dx, 0, { silent });
    world.update(DT, { silent });
    return world.snapshot();
  });
  expect(replayed).toEqual(first);
});

test('a restored or cloned world gives the very same text, so that peers can compare checksums', () => {
  const world = drawWorld('....#... ....#...');
  const [chaser, target] = [5, 75].map((x) => world.spawn({ radius: 3, solid: true, x, y: 5 }));
  chaser.chase(target, { speed: 10 });
  const twins = [world.clone(), world.clone()];
  twins[1].restore(roundTrip(world.snapshot()));
  const texts = [world, ...twins].map((each) => {
    each.update(DT);
    return JSON.stringify(each.snapshot());
  });
  expect(texts).toEqual([texts[0], texts[0], texts[0]]);
});

test('a route onto a round pad does not depend on what was asked before', () => {
  const random = seeded(1);
  for (let run = 0; run < 12; run++) {
    const radius = 3 + 3 * random();
    const build = () => {
      const mask = blankMask(40, 40);
      mask.paint({ x: 20, y: 20, radius }, 'teleport');
      mask.paint({ x: 20, y: 15, width: 16, height: 1 }, 'obstacle');
      const regions = { pad: { at: [20, 20], to: 'far/in' } };
      return createWorld({
        maps: { near: { mask, regions }, far: { mask: blankMask(20, 20), spawns: { in: [9, 9] } } },
      });
    };
    const ask = (world, x) => world.spawn({ radius: 3 }, { at: { map: 'near', x, y: 5 } }).walkTo('far/in').points;
    const used = build();
    for (const x of [20, 5, 35, 12, 28]) expect(ask(used, x)).toEqual(ask(build(), x));
  }
});

test('a push gives the same fraction however often the place has been visited', () => {
  const world = drawWorld('......# ......# ......#');
  const hero = world.spawn({ radius: 3, solid: true });
  for (let x = 40; x < 50; x += 0.37) {
    const push = (each) => {
      each.place({ x, y: 15 });
      return each.move(19.3, 0.7, { push: true }).fraction;
    };
    const first = push(drawWorld('......# ......# ......#').spawn({ radius: 3, solid: true }));
    for (let visit = 0; visit < 20; visit++) expect(push(hero)).toBe(first);
  }
});
