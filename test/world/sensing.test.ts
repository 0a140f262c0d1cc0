import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fits } from '../../src/collision/fits.js';
import { travel } from '../../src/collision/move.js';
import { drawWalls, orientations } from '../support/ascii.js';
import { drawWorld, errorOf, record } from './support.js';

const noise = (characters) =>
  fc.array(fc.string({ unit: fc.constantFrom(...characters), minLength: 8, maxLength: 8 }), {
    minLength: 8,
    maxLength: 8,
  });
/** Never on a pixel's edge, and never in a simple ratio to another. */
const generic = (least, most) =>
  fc.integer({ min: least * 97, max: most * 97 }).map((n) => n / 97 + Math.sin(n + 1) / 300);
const shapes = fc.constantFrom({}, { radius: 1.5 }, { width: 2, height: 3 });
const everywhere = { left: 0, top: 0, width: 1000, height: 1000 };

/** The regions along a way, found by cutting it at every grid line. */
function regionsAlong(map, way) {
  const { scale } = map.mask;
  const regions = [];
  for (let i = 2; i < way.length; i += 2) {
    const [x, y, toX, toY] = way.slice(i - 2, i + 2);
    const cuts = [0, 1];
    for (let line = 0; line <= map.mask.grid.width; line++) {
      cuts.push((line * scale - x) / (toX - x), (line * scale - y) / (toY - y));
    }
    const shares = cuts.filter((share) => share >= 0 && share <= 1).sort((a, b) => a - b);
    for (let j = 1; j < shares.length; j++) {
      const share = (shares[j - 1] + shares[j]) / 2;
      regions.push(map.regionAt(x + (toX - x) * share, y + (toY - y) * share));
    }
  }
  return regions;
}

test('events follow the regions along the way, in order', () => {
  const moves = fc.array(fc.tuple(generic(-40, 40), generic(-40, 40)), { minLength: 5 });
  const sizes = fc.constantFrom([1, 5], [5, 1], [20, 0.3]);
  const property = fc.property(noise('....XXNT#'), sizes, shapes, moves, (rows, [zoom, scale], shape, steps) => {
    const world = drawWorld(rows, { zoom, scale });
    const map = world.maps.main;
    const hero = world.spawn(shape, { at: { x: 17.31, y: 22.77 } });
    fc.pre(fits(map.mask, hero));
    const log = record(world);
    for (const [dx, dy] of steps) {
      const body = { ...shape, x: hero.x, y: hero.y };
      const way = [body.x, body.y];
      const turns = [];
      const contact = travel(map.mask, body, dx, dy, undefined, { turns }, null);
      const expected = [];
      let current = hero.region;
      for (const region of regionsAlong(map, [...way, ...turns, body.x, body.y])) {
        if (region === current) continue;
        if (current) expected.push(`exit ${current.name}`);
        if (region) expected.push(`enter ${region.name}`);
        if (region?.kind === 'trap') expected.push(`trap ${region.name}`);
        current = region;
      }
      log.length = 0;
      hero.move(dx, dy);
      expect(log.filter((line) => !line.startsWith('blocked'))).toEqual(expected);
      expect(log.length - expected.length).toBe(contact ? 1 : 0);
      expect([hero.x, hero.y, hero.region]).toEqual([body.x, body.y, map.regionAt(body.x, body.y)]);
    }
  });
  fc.assert(property, { seed: 1, endOnFailure: true, numRuns: Number(process.env.FUZZ_RUNS ?? 3000) / 20 });
});

describe('terrain speed', () => {
  test.each([1, 3, 60, 1000])('gives one result in %i steps', (steps) => {
    for (const { rows, point, vector } of orientations('..mm.ii.....', 10)) {
      const world = drawWorld(rows);
      const [walker, flyer] = ['ground', 'air'].map((channel) =>
        world.spawn({ radius: 2, channel }, { at: point({ x: 5, y: 5 }) }),
      );
      const { x, y } = vector(90 / steps, 0);
      for (let step = 0; step < steps; step++) for (const actor of world.actors) actor.move(x, y);
      const near = (end) => ({ x: expect.closeTo(point(end).x, 4), y: expect.closeTo(point(end).y, 4) });
      expect(walker).toMatchObject(near({ x: 85, y: 5 }));
      expect(flyer).toMatchObject(near({ x: 95, y: 5 }));
    }
  });

  test.each([1, 4, 100])('and while sliding, in %i steps', (steps) => {
    const hero = drawWorld('..mm.... ########').spawn({ radius: 2 }, { at: { x: 5, y: 5 } });
    for (let step = 0; step < steps; step++) hero.move(70 / steps, 70 / steps);
    expect(hero.x).toBeCloseTo(55, 1);
  });

  test('a move of 1e15 px over stripes ends at the wall', () => {
    const hero = drawWorld(['.m'.repeat(500)], { zoom: 1 }).spawn({}, { at: { x: 0.5, y: 0.5 } });
    hero.move(1e15, 0);
    expect(hero.x).toBeCloseTo(1000, 1);
  });
});

describe('locks', () => {
  const lockedWorld = (rows, options) =>
    drawWorld(rows, {
      regions: { gate: { rect: everywhere, when: 'key' } },
      conditions: { key: () => false },
      ...options,
    });

  test('stop the actors that they are shut to', () => {
    const keys = new Set();
    const world = lockedWorld('.N.', { conditions: { key: ({ actor }) => keys.has(actor) } });
    const log = record(world);
    const hero = world.spawn({ radius: 2 }, { at: { x: 5, y: 5 } });
    expect(hero.move(20, 0)).toMatchObject({ normalX: -1, normalY: 0, region: { name: 'gate' } });
    const { x } = hero;
    hero.move(20, 0);
    expect([hero.x, hero.y, hero.region, x]).toEqual([x, 5, null, expect.closeTo(10, 3)]);
    keys.add(hero);
    hero.move(5, 0);
    keys.clear();
    hero.move(10, 0);
    expect(log).toEqual(['blocked gate', 'blocked gate', 'enter gate', 'exit gate']);
  });

  test('are slid along, unless `slide` is false', () => {
    for (const { rows, point, vector } of orientations('.N .N .N .N', 10)) {
      for (const slide of [true, false]) {
        const hero = lockedWorld(rows).spawn({ radius: 2 }, { at: point({ x: 5, y: 5 }) });
        hero.move(vector(20, 20).x, vector(20, 20).y, { slide });
        const end = point({ x: 10, y: slide ? 25 : 10 });
        expect([hero.x, hero.y]).toEqual([expect.closeTo(end.x, 3), expect.closeTo(end.y, 3)]);
      }
    }
  });

  test.each([0.05, 0.3, 0.6, -0.4])('with a slope of %f hold nobody up', (slope) => {
    const rows = drawWalls(120, 120, (x, y) => y > 90 - slope * (x - 20) - (slope < 0 ? 30 : 0));
    for (const size of [0.1, 1, 4]) {
      const world = lockedWorld(
        rows.map((row) => row.replaceAll('#', 'N')),
        { zoom: 1 },
      );
      const hero = world.spawn({ radius: 2 }, { at: { x: 20, y: slope < 0 ? 59 : 89 } });
      for (let moved = 0; moved < 40; moved += size) hero.move(size, size);
      const ideal = (40 * (1 - slope)) / (1 + slope * slope);
      expect(hero.x - 20).toBeGreaterThan(0.6 * ideal);
      expect(hero.x - 20).toBeLessThan(45);
    }
  });

  test('cannot be passed, however thin and however they meet walls', () => {
    const step = fc.oneof(generic(-30, 30), fc.integer({ min: -6, max: 6 }));
    const moves = fc.array(fc.tuple(step, step), { minLength: 20, maxLength: 40 });
    const property = fc.property(
      noise('....mNN#'),
      fc.constantFrom(1, 4),
      shapes,
      moves,
      (drawn, scale, shape, steps) => {
        const rows = drawn.with(3, `${drawn[3].slice(0, 3)}.N${drawn[3].slice(5)}`);
        const world = lockedWorld(rows, { zoom: 4 / scale, scale });
        const reached = new Set(['3,3']);
        for (const cell of reached) {
          const [x, y] = cell.split(',').map(Number);
          for (const [i, j] of [
            [x + 1, y],
            [x - 1, y],
            [x, y + 1],
            [x, y - 1],
          ]) {
            if ('.m'.includes(rows[j]?.[i])) reached.add(`${i},${j}`);
          }
        }
        const hero = world.spawn(shape, { at: { x: 14, y: 14 } });
        for (const [dx, dy] of steps) {
          hero.move(dx, dy);
          const cells = [0, 1e-9].flatMap((i) => [0, 1e-9].map((j) => `${(hero.x - i) >> 2},${(hero.y - j) >> 2}`));
          expect([hero.region, fits(world.maps.main.mask, hero)]).toEqual([null, true]);
          expect(cells.some((cell) => reached.has(cell))).toBe(true);
        }
      },
    );
    fc.assert(property, { seed: 1, endOnFailure: true, numRuns: Number(process.env.FUZZ_RUNS ?? 3000) / 20 });
  });

  test.each([
    [({ actor }) => actor.remove(), 'world-busy'],
    [async () => true, 'invalid-argument'],
  ])('stay shut when their condition misbehaves, case %#', (key, code) => {
    const world = lockedWorld('.N.', { conditions: { key } });
    const hero = world.spawn({}, { at: { x: 5, y: 5 } });
    expect(errorOf(() => hero.move(20, 0)).code).toBe(code);
    expect([hero.x, world.actors.length]).toEqual([expect.closeTo(10, 3), 1]);
  });
});
