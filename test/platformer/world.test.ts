import { describe, expect, test } from 'vitest';
import { fits } from '../../src/collision/fits.js';
import { createPlatformer } from '../../src/platformer/index.js';
import { createWorld } from '../../src/world/world.js';
import { forSeeds, pick } from '../support/oracle.js';
import { airborne, everyWay, level, play, SHAPES } from './support.js';

const [BOX] = SHAPES;

describe('riding', () => {
  const liftIn = (world, x) => world.spawn({ x, y: 104, width: 60, height: 8, solid: true });

  test.each([
    [0, -37.3],
    [0, 71.9],
    [0, 700],
    [43.7, 0],
    [-21.1, -33.3],
    [0.7, 0.3],
    [50.5, 61.3],
  ])('it keeps its place on a lift that goes %d, %d px a second', (speedX, speedY) => {
    everyWay(
      () => false,
      (start) => {
        const { world, hero, hold, rate, land } = start(150, 90);
        const lift = liftIn(world, 150);
        land();
        const offset = () => [hero.x - lift.x, hero.y - lift.y];
        const before = offset().map((value) => expect.closeTo(value, 3));
        const trail = hold({}, 1, () => {
          expect(offset()).toEqual(before);
          lift.move(speedX / rate, speedY / rate, { push: true });
        });
        expect(airborne(trail)).toEqual([]);
        expect(Math.hypot(lift.x - 150, lift.y - 104)).toBeCloseTo(Math.min(92, Math.hypot(speedX, speedY)), 2);
      },
    );
  });

  test('it is one frame behind a lift that is moved after it', () => {
    const { world, hero, hold } = play(createWorld(level(() => false)), BOX, 60, 150, 90);
    const lift = liftIn(world, 150);
    hold({}, 0.5);
    for (let frame = 0; frame < 60; frame++) {
      expect(airborne(hold({}, 1 / 60))).toEqual([]);
      lift.move(0.5, 1, { push: true });
    }
    expect([lift.x - hero.x, lift.y - hero.y]).toEqual([expect.closeTo(0.5), expect.closeTo(15)]);
  });

  test('it holds down a lift that does not push, and falls through one unless it is solid', () => {
    const { world, hero, hold } = play(createWorld(level(() => false)), BOX, 60, 150, 100);
    const lift = liftIn(world, 150);
    hold({}, 0.5, () => lift.move(0, -1));
    expect(lift.y).toBeCloseTo(104);
    hero.setBody({ solid: false });
    expect(hold({}, 1).at(-1).foot).toBeCloseTo(200);
  });

  test('a wall scrapes it off, and a ceiling stops the lift', () => {
    everyWay(
      (x, y) => (x > 180 && y < 98) || y < 40,
      (start) => {
        for (const [dx, dy] of [
          [1, 0],
          [0, -1],
        ]) {
          const { world, hero, hold, rate, facing, now } = start(150, 100);
          const lift = liftIn(world, 150);
          hold({}, 2, () => {
            lift.move((dx * facing * 50) / rate, (dy * 50) / rate, { push: true });
            expect(fits(world.maps.main.mask, hero)).toBe(true);
          });
          expect(now().foot).toBeCloseTo(dx ? 200 : lift.y - 4, 3);
        }
      },
    );
  });
});

describe.each([-1, 1])('painted over, it leaves the wall (%d)', (side) => {
  const wall = { x: 100, y: 100, width: 4, height: 200 };

  test('where no solid actor stands', () => {
    const world = createWorld(level((_, y) => y > 150));
    const { hold } = play(world, BOX, 60, 100, 150);
    world.spawn({ width: 12, height: 100, x: 100 + 13 * side, y: 100, solid: true });
    world.maps.main.mask.paint(wall, 'obstacle');
    expect(hold({}, 0.1).at(-1).x).toBeCloseTo(100 - 8 * side);
  });

  test('on the side that is not locked', () => {
    const mask = level((x, y) => y > 150 || ((x - 100) * side > 2 && 'T'));
    const regions = { gate: { at: [100 + 50 * side, 100], to: 'home', when: 'never' } };
    const world = createWorld(
      { maps: { main: { mask, spawns: { home: [100 - 50 * side, 140] }, regions } } },
      { conditions: { never: () => false } },
    );
    const { hold } = play(world, BOX, 60, 100, 150);
    world.maps.main.mask.paint(wall, 'obstacle');
    expect(hold({}, 0.1).at(-1).x).toBeCloseTo(100 - 8 * side);
  });
});

test('spikes at its feet, teleports and locks work as for any actor', () => {
  const mask = level((x, y) => y > 150 || (x > 80 && x < 90 && y > 146 && 'X') || (x > 200 && x < 210 && 'T'));
  let hasKey = false;
  const regions = { gate: { at: [205, 100], to: 'home', when: 'key' } };
  const world = createWorld(
    { maps: { main: { mask, spawns: { home: [20, 140] }, regions } } },
    { conditions: { key: () => hasKey } },
  );
  const log = [];
  for (const name of ['trap', 'teleport']) world.on(name, () => log.push(name));
  const { hold, until } = play(world, BOX, 60, 20, 150);
  const pressed = hold({ x: 1 }, 2).at(-1);
  expect([log, pressed.x > 190 && pressed.x <= 200, pressed.isGrounded]).toEqual([['trap'], true, true]);
  expect(hold({ x: 1, jump: true }, 0.35).at(-1).foot).toBeLessThan(92);
  until({ x: 1 }, ({ isGrounded }) => isGrounded);
  hasKey = true;
  hold({ x: -1 }, 0.3);
  until({ x: 1 }, ({ x }) => x < 30);
  expect(log).toEqual(['trap', 'teleport']);
});

test('it carries on identically from a snapshot, and in a clone', () => {
  const mask = level(
    (x, y) =>
      y > 150 + 20 * Math.sin(x / 25) || (Math.abs(x - 200) < 8 && y > 60 && 'H') || (Math.floor(y) === 110 && '='),
  );
  forSeeds(20, (random) => {
    const script = Array.from({ length: 40 }, () => ({
      x: pick(random, [-1, 0, 1, 1]),
      y: pick(random, [-1, 0, 0, 1]),
      jump: random() < 0.4,
    }));
    const run = (world, inputs) => {
      const [hero, lift] = world.actors;
      const player = createPlatformer(hero);
      return inputs.flatMap((input) =>
        Array.from({ length: 7 }, () => {
          lift.move(0.31, -0.07, { push: true });
          player.update(input, 1 / 60);
          return [hero.x, hero.y, player.speedX, player.speedY];
        }),
      );
    };
    const world = createWorld(mask);
    play(world, pick(random, SHAPES), 60, 100, 50, { jump: 45 });
    world.spawn({ x: 100, y: 90, width: 90, height: 6, solid: true });
    const split = Math.floor(random() * 20);
    run(world, script.slice(0, split));
    const [restored, clone] = [createWorld(mask), world.clone()];
    restored.restore(JSON.parse(JSON.stringify(world.snapshot())));
    const expected = run(world, script.slice(split));
    for (const copy of [restored, clone]) expect(run(copy, script.slice(split))).toEqual(expected);
  });
});

test('a body that says so is sensed at its centre, and bad input is refused by name', () => {
  const world = createWorld(level((_, y) => y > 150));
  const [hero, ghost] = [undefined, 'centre'].map((sense) => world.spawn({ ...BOX, x: 50, y: 140, sense }));
  const player = createPlatformer(hero);
  createPlatformer(ghost);
  expect([hero.sense, ghost.sense, player.isGrounded]).toEqual(['body', 'centre', true]);
  expect(() => createPlatformer({ ...hero })).toThrow(/world.spawn/);
  expect(() => createPlatformer(hero, { gravity: -1 })).toThrow(/gravity/);
  expect(() => createPlatformer(hero, { jmup: 1 })).toThrow(/jump/);
  expect(() => player.update({ x: Number.NaN }, 1)).toThrow(/input.x is NaN/);
  expect(() => player.update({ x: 1 })).toThrow(/dt is undefined/);
  expect(() => Object.assign(player, { speedY: '3' })).toThrow(/speedY/);
  expect(hero).toMatchObject({ x: 50, y: 140 });
});
