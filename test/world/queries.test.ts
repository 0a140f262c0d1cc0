import { expect, test } from 'vitest';
import { createWorld } from '../../src/world/index.js';
import { anyShape, forSeeds, gapBetween, pick } from '../support/oracle.js';
import { blankMask, drawWorld, errorOf } from './support.js';

function scatter(random) {
  const world = createWorld(blankMask(200, 200, { scale: pick(random, [1, 2]) }));
  const place = () => ({ x: 30 + random() * 140, y: 30 + random() * 140 });
  const shape = () => (random() < 0.04 ? { radius: 25 } : { radius: 1, ...anyShape(random) });
  const sized = () => [shape()].map((body) => (body.width ? { ...body, radius: undefined } : body))[0];
  for (let i = 0; i < 60; i++) world.spawn({ ...place(), ...sized(), solid: random() < 0.5 });
  const stir = () => {
    pick(random, world.actors).move(random() * 20 - 10, random() * 20 - 10);
    pick(random, world.actors).place(place());
    pick(random, world.actors).remove();
    pick(random, world.actors).setBody({ solid: random() < 0.5, radius: 1 + random() * 9 });
    world.spawn({ ...place(), ...sized() });
  };
  return { world, place, sized, stir };
}

test('actorsIn lists exactly those that overlap a shape, in order', () => {
  let found = 0;
  forSeeds(10, (random) => {
    const { world, place, sized, stir } = scatter(random);
    for (let i = 0; i < 40; i++, stir()) {
      const shape = { ...place(), ...(i % 3 ? sized() : { radius: pick(random, [20, 60, 2000]) }) };
      const expected = world.actors.filter((actor) => gapBetween(shape, actor) <= 0).map(({ id }) => id);
      expect(world.maps.main.actorsIn(shape).map(({ id }) => id)).toEqual(expected);
      found += expected.length;
    }
  });
  expect(found).toBeGreaterThan(1000);
});

test('a bullet hits the first actor on its way, at any speed', () => {
  let hits = 0;
  forSeeds(10, (random) => {
    const { world, place, stir } = scatter(random);
    for (let i = 0; i < 40; i++, stir()) {
      const [bullet, to] = [{ ...place(), radius: pick(random, [0, 1, 3]) }, place()];
      const [dx, dy] = [to.x - bullet.x, to.y - bullet.y].map((part) => part * (i % 2 ? 1 : 1e6));
      const hit = world.maps.main.cast(bullet, dx, dy);
      const [x, y] = [dx, dy].map((part) => part * (hit?.fraction ?? 1));
      const way = {
        x: bullet.x + x / 2,
        y: bullet.y + y / 2,
        axis: { x: x / 2, y: y / 2 },
        radius: bullet.radius - 1e-6,
      };
      if (hit?.fraction !== 0) expect(world.actors.filter((actor) => gapBetween(way, actor) <= 0)).toEqual([]);
      if (!hit?.actor) continue;
      expect(gapBetween({ ...bullet, x: bullet.x + x, y: bullet.y + y }, hit.actor)).toBeLessThan(0.01);
      hits++;
    }
  });
  expect(hits).toBeGreaterThan(150);
});

test('a cast passes over its own body and what the filter refuses, stops at walls and moves nothing', () => {
  const world = drawWorld('......#...');
  const [hero, friend, foe] = [5, 25, 45, 85].map((x) => world.spawn({ x, y: 5, radius: 4 }));
  const { main } = world.maps;
  expect(main.cast(hero, 90, 0).actor).toBe(friend);
  expect(main.cast(hero, 90, 0, { filter: (actor) => actor !== friend }).actor).toBe(foe);
  expect(main.cast(hero, 90, 0, { filter: () => false })).toMatchObject({
    actor: null,
    x: 60,
    surface: { name: 'obstacle' },
  });
  expect(main.cast(hero, 5, 0)).toBe(null);
  expect(hero.x).toBe(5);
  expect(main.cast({ x: 47, y: 5 }, 5, 0)).toMatchObject({ actor: foe, fraction: 0 });
  expect(main.cast({ x: 69, y: 5 }, 20, 0)).toMatchObject({ actor: null, fraction: 0 });
});

test('bad queries name their fault', () => {
  const { main } = drawWorld('..').maps;
  expect(errorOf(() => main.actorsIn({ x: 1 })).message).toMatch(/^shape\.y is undefined/);
  expect(errorOf(() => main.cast({ x: 1, y: 1 }, Number.NaN, 0)).message).toMatch(/^dx is NaN/);
  expect(errorOf(() => main.cast({ x: 1, y: 1 }, 1, 0, { filter: true })).message).toMatch(/^filter is true/);
});

test('an actor in a proxy is that actor', () => {
  const world = createWorld(blankMask(100, 20));
  const [hero, crate] = [10, 30].map((x) => world.spawn({ x, y: 10, radius: 4, solid: true }));
  const watched = new Proxy(hero, {});
  expect(world.maps.main.cast(watched, 50, 0).actor).toBe(crate);
  expect(watched.setBody({ radius: 5 })).toBe(true);
  expect(world.maps.main.cast(hero, 50, 0).actor).toBe(crate);
  crate.chase(watched);
  expect(crate.isWalking).toBe(true);
});
