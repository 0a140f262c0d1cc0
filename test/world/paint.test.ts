import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createWorld } from '../../src/world/index.js';
import { blankMask, drawMask, drawWorld, record, roundTrip } from './support.js';

const tile = (column) => ({ x: column * 10 + 5, y: 5, width: 10, height: 10 });

test('a world paints on its own clone', () => {
  const mask = drawMask('..');
  const [a, b] = [createWorld(mask), createWorld(mask)];
  expect(a.maps.main.mask.paint({ x: 0, y: 0 }, 'trap')).toEqual({ left: 0, top: 0, width: 1, height: 1, count: 1 });
  mask.paint({ x: 1, y: 0 }, 'trap');
  const kinds = (at) => [0, 1].map((x) => at.pickColor(x, 0).name).join();
  expect([a.maps.main.mask, b.maps.main.mask, mask].map(kinds)).toEqual([
    'trap,walkable',
    'walkable,walkable',
    'walkable,trap',
  ]);
});

test('a region keeps its name when it is split, regrown or erased and painted again', () => {
  const map = drawWorld('XXX...', { regions: { fire: { at: [15, 5] } } }).maps.main;
  const names = () => [0, 1, 2, 3].map((column) => map.regionAt(column * 10 + 5, 5)?.name ?? '-').join(' ');
  map.mask.paint(tile(1), 'walkable');
  expect(names()).toBe('fire - fire -');
  map.mask.paint(tile(3), 'trap');
  map.mask.paint(tile(2), 'obstacle');
  expect(names()).toBe('fire - - fire');
  map.mask.paint(tile(1), 'trap');
  expect(names()).toBe('fire fire - fire');
});

test('paint makes new regions, which grow without firing again and go when erased', () => {
  const world = drawWorld('....');
  const map = world.maps.main;
  const log = record(world);
  world.spawn({}, { at: { x: 15, y: 5 } });
  for (const column of [1, 0, 2]) {
    map.mask.paint(tile(column), 'trap');
    world.update(0);
  }
  expect(Object.keys(map.regions)).toEqual(['trap@10,0']);
  map.mask.paint({ x: 0, y: 0, radius: 99 }, 'walkable');
  world.update(0);
  expect([log, Object.keys(map.regions)]).toEqual([['enter trap@10,0', 'trap trap@10,0', 'exit trap@10,0'], []]);
});

test('after any paint, regions match surfaces, and clones and snapshots agree pixel for pixel', () => {
  const place = fc.integer({ min: -4, max: 44 });
  const surfaces = fc.constantFrom('trap', 'trap', 'npc', 'walkable', 'obstacle');
  const strokes = fc.array(fc.tuple(fc.record({ x: place, y: place, radius: fc.nat(18) }), surfaces), { minLength: 2 });
  const pixelsOf = ({ maps: { main } }) =>
    Array.from({ length: 37 * 37 }, (_, i) => {
      const [surface, region] = [main.mask.pickColor(i % 37, i / 37), main.regionAt(i % 37, i / 37)];
      if (region ? region.surface !== surface : /trap|npc/.test(surface.name)) throw new Error(`Pixel ${i} is amiss.`);
      return `${surface.name} ${region?.name}`;
    }).join();
  const property = fc.property(strokes, strokes, (first, second) => {
    const mask = blankMask(37, 37);
    mask.paint({ x: 12, y: 12, radius: 8 }, 'trap');
    const regions = { a: { at: [8, 12] }, b: { rect: { left: 14, top: 0, width: 12, height: 30 } } };
    const [world, restored] = [0, 1].map(() => createWorld({ maps: { main: { mask, regions } } }));
    const paint = (target, list) => list.map(([shape, surface]) => target.maps.main.mask.paint(shape, surface));
    paint(world, first);
    paint(restored, second);
    restored.restore(roundTrip(world.snapshot()));
    const [clone, before] = [world.clone(), pixelsOf(world)];
    paint(clone, second);
    expect([pixelsOf(restored), pixelsOf(world)]).toEqual([before, before]);
    for (const target of [world, restored]) paint(target, second);
    expect([pixelsOf(restored), pixelsOf(clone)]).toEqual([pixelsOf(world), pixelsOf(world)]);
    expect(restored.snapshot()).toEqual(world.snapshot());
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
