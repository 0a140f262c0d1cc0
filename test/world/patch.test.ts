import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fits } from '../../src/collision/fits.js';
import { overlaps } from '../../src/geometry/separation.js';
import { createWorld } from '../../src/world/index.js';
import { drawWalls, orientations } from '../support/ascii.js';
import { drawMask, drawWorld, errorOf, palette, record, roundTrip } from './support.js';

const HALLS = '.....#.... .....#.... XX...#....';

function level({ drawing = HALLS, options = {}, others = ['annex'], ...main } = {}) {
  const mask = drawMask(drawing, { zoom: 10, ...options });
  const maps = Object.fromEntries(others.map((name) => [name, { mask }]));
  maps.main = { mask, spawns: { home: [5, 5] }, regions: { fire: { at: [5, 25], repeat: 1 } }, ...main };
  return createWorld({ start: 'main/home', maps });
}

/** Saved by version 1, on `level()`. Never write it again. */
const version1 = () => JSON.parse(readFileSync('test/world/fixtures/snapshot-1-halls.json', 'utf8'));

/** Version 1's hash of `level({ regions: {} })`. */
const UNNAMED_HALLS = 'e52979ae';

function version2() {
  const world = level();
  expect(world.restore(version1())).toEqual([]);
  return roundTrip(world.snapshot());
}

const summary = (changes) => changes.map(({ change, map, actor }) => `${change} ${actor ?? map}`);

describe.each([version1, version2])('%o', (saved) => {
  test('paint, walks and trap timers outlive a repainted mask, a reordered palette and a new map', () => {
    const reordered = Object.fromEntries(Object.entries({ ...palette, sand: { kind: 'walkable' } }).reverse());
    const drawing = '.....#.... ..#..#.... XX...#...#';
    const world = level({ drawing, options: { palette: reordered }, others: ['annex', 'attic'] });
    const log = record(world);
    expect(summary(world.restore(saved()))).toEqual(expect.arrayContaining(['map-changed main', 'walk-changed hero']));
    const { main } = world.maps;
    expect([main.regionAt(22, 25).name, main.regionAt(75, 25).name]).toEqual(['fire', 'trap@73,24']);
    expect(main.mask.pickColor(95, 5).name).toBe('obstacle');
    world.update(0.2);
    expect(log).toEqual([]);
    world.update(0.1);
    expect(log).toEqual(['trap fire']);
    world.update(9);
    expect(world.actors[0]).toMatchObject({ x: 5, y: 15 });
  });

  test('a buried actor comes out on its own side, though the other is nearer', () => {
    const world = level({ drawing: '..####.... ..####.... XX####....' });
    expect(summary(world.restore(saved()))).toContain('actor-moved hero');
    expect([world.actors[0].x, world.actors[0].y]).toEqual([expect.closeTo(17), expect.closeTo(5)]);
  });

  test('an actor whose map is gone goes to the start', () => {
    const world = level({ others: [] });
    expect(summary(world.restore(saved()))).toEqual(expect.arrayContaining(['map-removed annex', 'actor-moved guest']));
    expect(world.actors[2]).toMatchObject({ id: 'guest', map: 'main', x: 5, y: 5 });
  });

  test('a renamed region takes over its paint and its timer', () => {
    const world = level({ regions: { flames: { at: [15, 25], repeat: 1 } } });
    const log = record(world);
    expect(summary(world.restore(saved()))).toContain('region-changed victim');
    expect([world.actors[1].region.name, world.maps.main.regionAt(22, 25).name]).toEqual(['flames', 'flames']);
    world.update(0.3);
    expect(log).toEqual(['exit fire', 'enter flames', 'trap flames']);
  });

  test('a smaller map and palette keep the paint that they have a place for', () => {
    const { trap, ...rest } = palette;
    const world = level({ drawing: '.....#.. .....#..', options: { palette: rest }, regions: {} });
    const { message } = world.restore(saved()).find(({ change }) => change === 'paint-dropped');
    expect(message).toBe('Map "main" has no place for paint beyond its edge, or of "trap".');
    expect(world.actors[1]).toMatchObject({ x: expect.closeTo(5), y: expect.closeTo(20), region: null });
  });

  test('paint that has become a trap forms regions, and paint that is no longer one does not', () => {
    const swapped = { ...palette, obstacle: { color: '#000', kind: 'trap' }, trap: { color: 'red', kind: 'walkable' } };
    const world = level({ options: { palette: swapped }, regions: {} });
    world.restore(saved());
    expect([world.maps.main.regionAt(95, 5).kind, world.maps.main.regionAt(75, 25)]).toEqual(['trap', null]);
  });
});

test('the order of the palette and of the maps is no change', () => {
  const options = { palette: Object.fromEntries(Object.entries(palette).reverse()) };
  expect(level({ options, others: ['b', 'a'] }).restore(level({ others: ['a', 'b'] }).snapshot())).toEqual([]);
});

test('a snapshot with no map in common is refused', () => {
  const other = createWorld({ maps: { moon: { mask: drawMask('..') } } });
  expect(errorOf(() => other.restore(version2())).code).toBe('snapshot-mismatch');
});

test.each([0.5, 2, 5])('paint keeps its place at scale %d, and a thin wall stays whole', (scale) => {
  const old = level();
  old.maps.main.mask.paint({ x: 30.5, y: 15, width: 1, height: 30 }, 'obstacle');
  old.maps.main.mask.paint({ x: 75, y: 15, width: 10, height: 10 }, 'trap');
  const world = level({ options: { scale, zoom: 10 / scale } });
  expect(summary(world.restore(old.snapshot()))).toEqual(['map-changed annex', 'map-changed main']);
  expect([69, 71, 79, 81].map((x) => world.maps.main.regionAt(x, 15)?.kind ?? '-').join()).toBe('-,trap,trap,-');
  expect(world.spawn({}).move(40, 0).surface.name).toBe('obstacle');
});

test('a walk follows a spawn that has moved, and ends if its map is gone', () => {
  const build = (end, others) => {
    const mask = drawMask('....T', { zoom: 10 });
    const main = { mask, spawns: { home: [5, 5], end }, regions: { door: { at: [45, 5], to: `${others}/in` } } };
    return createWorld({ maps: { main, [others]: { mask, spawns: { in: [5, 5] } } } });
  };
  const old = build([15, 5], 'cave');
  old.spawn({}).walkTo('end');
  old.spawn({}).walkTo('cave/in');
  const world = build([35, 5], 'crypt');
  const log = record(world);
  world.restore(old.snapshot());
  world.restore(roundTrip(world.snapshot()));
  world.update(1);
  expect([world.actors.map(({ x }) => x), log]).toEqual([
    [35, 5],
    ['arrive found', 'arrive none'],
  ]);
});

test('an actor whose channel is gone walks on the ground', () => {
  const water = { kind: 'obstacle', blocks: ['cart'] };
  const old = level({ options: { palette: { ...palette, water } } });
  old.spawn({ channel: 'cart' }, { id: 'cart' });
  const world = level();
  expect(summary(world.restore(old.snapshot()))).toContain('channel-changed cart');
  expect(world.actors[0].move(99, 0).surface.name).toBe('obstacle');
});

test('an actor whose room is filled in goes to a spawn, not to the room next door', () => {
  const old = drawWorld('..#.#.');
  old.spawn({ radius: 2 }, { at: { x: 36, y: 5 } });
  const world = drawWorld('..###.', { spawns: { home: [5, 5] } });
  world.restore(old.snapshot());
  expect(world.actors[0]).toMatchObject({ x: 5, y: 5 });
});

test('an actor in a corridor that has become too narrow leaves along it', () => {
  const hall = (gap) => drawWalls(60, 30, (x, y) => x > 15 && y < 20 && y > 10 + gap === y > 10);
  const [old, world] = [8, 3].map((gap) => drawWorld(hall(gap), { zoom: 1 }));
  old.spawn({ radius: 3 }, { at: { x: 50, y: 13 } });
  world.restore(old.snapshot());
  expect(world.actors[0].x).toBeLessThan(15);
});

test('on an unchanged level, an actor saved in a wall stays there', () => {
  const world = drawWorld('.#.');
  const torch = world.spawn({ radius: 2 }, { at: { x: 15, y: 5 } });
  expect([world.restore(world.snapshot()), torch.x]).toEqual([[], 15]);
});

test('however a slanted wall grows, an actor fits on its own side, about as near as can be', () => {
  const body = fc.constantFrom({}, { radius: 2.5 }, { width: 4, height: 6 });
  const cases = fc.tuple(fc.nat(7), fc.nat(8), fc.nat(14), fc.integer({ min: 6, max: 12 }), body);
  const property = fc.property(cases, ([turn, slant, growth, gap, shape]) => {
    const depth = (x, y) => x - 36 - ((y - 20) * slant) / 10;
    const [old, { rows, body: orient }] = [0, growth].map(
      (grown) => orientations(drawWalls(64, 40, (x, y) => depth(x, y) > -grown && depth(x, y) < 2))[turn],
    );
    const start = orient({ ...shape, x: 36.3 - gap, y: 20.2 });
    const before = drawWorld(old.rows, { zoom: 1 });
    before.spawn(start);
    const world = drawWorld(rows, { zoom: 1 });
    world.restore(before.snapshot());
    const [{ mask }, actor] = [world.maps.main, world.actors[0]];
    const own = [];
    for (let y = 0.5; y < 40; y++) for (let x = 0.5; depth(x, y) < 0; x++) own.push(orient({ ...shape, x, y }));
    const floor = own.filter((at) => fits(mask, at));
    const gapTo = (from) => Math.min(...floor.map(({ x, y }) => Math.hypot(x - from.x, y - from.y)));
    expect(fits(mask, actor)).toBe(true);
    expect(gapTo(actor)).toBeLessThan(1.5);
    expect(Math.hypot(actor.x - start.x, actor.y - start.y)).toBeLessThan(gapTo(start) + 1);
  });
  fc.assert(property, { seed: 1, numRuns: 80 });
});

test('solid actors that a patch moves end clear of each other, whichever was spawned first', () => {
  const old = level({ others: ['annex', 'attic'] });
  const places = [45, 35, 25].map((x) => ({ x, y: 5 })).concat([10, 30].map((x) => ({ map: 'attic', x, y: 5 })));
  for (const at of places) old.spawn({ radius: 4, solid: true }, { at });
  const world = level({ drawing: '....##.... ....##.... XX..##....' });
  world.restore(old.snapshot());
  const { actors, maps } = world;
  expect(actors.filter((a) => !fits(maps.main.mask, a) || actors.some((b) => a !== b && overlaps(a, b)))).toEqual([]);
  expect([actors[0].x < 40, actors[1].x, actors[2].x]).toEqual([true, 35, 25]);
});

test('a patch moves nobody into a lock', () => {
  const regions = { vault: { at: [5, 5], when: 'never' } };
  const build = (drawing) => drawWorld(drawing, { regions, conditions: { never: () => false } });
  const [old, world] = ['NN......', 'NN##....'].map(build);
  old.spawn({ radius: 3, x: 23, y: 5 });
  world.restore(old.snapshot());
  expect(world.actors[0]).toMatchObject({ x: expect.closeTo(43), region: null });
});

test('a version 1 actor leaves a surface that the palette has made a wall', () => {
  const world = level({
    options: { palette: { ...palette, trap: { color: '#ff0000', kind: 'obstacle' } } },
    regions: {},
  });
  const saved = { ...version1(), world: UNNAMED_HALLS };
  expect(summary(world.restore(saved))).toContain('actor-moved victim');
  expect(world.actors.every((actor) => fits(world.maps[actor.map].mask, actor))).toBe(true);
});

test('a buried actor does not come out beyond a painted wall', () => {
  const old = drawWorld('..........');
  old.maps.main.mask.paint({ x: 61, y: 5, width: 2, height: 10 }, 'obstacle');
  old.spawn({ radius: 2 }, { at: { x: 55, y: 5 } });
  const world = drawWorld('..####....');
  world.restore(old.snapshot());
  expect(world.actors[0].x).toBeCloseTo(18);
});
