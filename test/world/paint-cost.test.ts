import { expect, test, vi } from 'vitest';
import { Reader } from '../../src/mask/codec/reader.js';
import { Writer } from '../../src/mask/codec/writer.js';
import { createWorld } from '../../src/world/index.js';
import { seeded } from '../support/random.js';
import { blankMask, roundTrip } from './support.js';

function cratered() {
  const level = blankMask(2048, 1024);
  level.paint({ x: 0, y: 0, radius: 4000 }, 'obstacle');
  const world = createWorld(level);
  const random = seeded(1);
  for (let i = 0; i < 300; i++) {
    world.maps.main.mask.paint({ x: random() * 2048, y: random() * 1024, radius: 20 }, 'walkable');
  }
  return world;
}

test('300 craters take under 30 KB, and only tiles that change are encoded or decoded again', () => {
  const world = cratered();
  const saved = roundTrip(world.snapshot());
  expect(JSON.stringify(saved).length).toBeLessThan(30_000);
  const spies = [vi.spyOn(Writer.prototype, 'tile'), vi.spyOn(Reader.prototype, 'tile')];
  const counts = () => spies.map(({ mock }) => mock.calls.length);
  const { revision } = world.maps.main.mask.grid;
  world.restore(saved);
  world.clone().snapshot();
  expect([...counts(), world.maps.main.mask.grid.revision]).toEqual([0, 0, revision]);
  world.maps.main.mask.paint({ x: 200, y: 200, radius: 20 }, 'trap');
  world.snapshot();
  world.restore(saved);
  expect(world.snapshot()).toEqual(saved);
  expect(counts()).toEqual([1, 1]);
  vi.restoreAllMocks();
});

test('erasing a painted trap gives back all that it took, and spares a clone', () => {
  const world = createWorld(blankMask(300, 200));
  const { main } = world.maps;
  const lava = { x: 150, y: 100, radius: 90 };
  main.mask.paint(lava, 'trap');
  const copy = world.clone().maps.main;
  main.mask.paint(lava, 'walkable');
  expect([main.mask.paintedRegions, Object.keys(main.regions)]).toEqual([undefined, []]);
  expect(copy.regionAt(150, 100)).toBe(Object.values(copy.regions)[0]);
});

test('rolling back to no paint at all leaves no tile to look at again', () => {
  const world = createWorld(blankMask(300, 200));
  const saved = world.snapshot();
  world.maps.main.mask.paint({ x: 150, y: 100, radius: 20 }, 'obstacle');
  world.restore(saved);
  expect(world.maps.main.mask.record.matches('')).toBe(true);
});
