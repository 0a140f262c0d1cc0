import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fits, touching } from '../../src/collision/fits.js';
import { raycast } from '../../src/collision/raycast.js';
import { decodeMask } from '../../src/mask/decode.js';
import { encodeMask } from '../../src/mask/encode.js';
import { findPath } from '../../src/nav/find-path.js';
import { compilePalette } from '../../src/palette/compile.js';
import { createWorld } from '../../src/world/index.js';
import { asciiMask } from '../support/ascii.js';
import { palette as common, errorOf, record, roundTrip } from './support.js';

const palette = { ...common, door: { color: '#884400', kind: 'door' } };
const draw = (drawing, options) => asciiMask(drawing, { palette, colors: { D: 0x884400 }, zoom: 10, ...options });
const HALL = '...#...#.X ...D...D.. ...D...D.. ...#...#..';
const GATES = { west: { at: [35, 15] }, east: { at: [75, 15] } };

function build(regions = GATES, mask = draw(HALL)) {
  const world = createWorld({ maps: { main: { mask, regions } } });
  return { world, map: world.maps.main, mask: world.maps.main.mask };
}

const isClear = (mask, x, y = 15) => fits(mask, { x, y });
const [START, MIDDLE] = [
  { x: 15, y: 20 },
  { x: 55, y: 20 },
];

test('a door stops bodies, sight and paths until it is opened, and again once it is shut', () => {
  const { world, map, mask } = build();
  const probe = () => {
    const hero = world.spawn({ radius: 6 }, { at: START });
    hero.move(40, 0);
    hero.remove();
    const path = findPath(mask, { ...START, radius: 6 }, MIDDLE);
    return [map.isOpen('west'), Math.round(hero.x), raycast(mask, START, MIDDLE)?.surface.name, path.status];
  };
  expect(probe()).toEqual([false, 24, 'door', 'closest']);
  map.open('west');
  expect(probe()).toEqual([true, 55, undefined, 'found']);
  expect([map.isOpen('east'), isClear(mask, 75)]).toEqual([false, false]);
  expect(map.shut('west')).toBe(true);
  expect(probe()).toEqual([false, 24, 'door', 'closest']);
});

test('an open door is still its surface and its region', () => {
  const { world, map, mask } = build();
  const [pixels, bytes] = [mask.read(), encodeMask(mask)];
  map.open('west');
  const { surface } = map.regions.west;
  expect(mask.surfaces.filter(({ kind }) => kind === 'door')).toEqual([surface]);
  expect(mask.pickColor(35, 15)).toBe(surface);
  expect(touching(mask, { x: 55, y: 20, width: 50, height: 4 }).map(({ name }) => name)).toEqual(['walkable', 'door']);
  expect([mask.read(), encodeMask(mask)]).toEqual([pixels, bytes]);
  expect(map.regionAt(35, 15)).toMatchObject({ name: 'west', kind: 'door' });
  const log = record(world);
  world.spawn({}, { at: START }).move(70, 0);
  expect(log.sort()).toEqual(['blocked door', 'enter west', 'exit west']);
});

test('doors work on a decoded mask, and start shut in a world made from a mask with open ones', () => {
  const first = build(GATES, decodeMask(encodeMask(draw(HALL))));
  first.map.open('west');
  const second = build(GATES, first.mask);
  expect([isClear(first.mask, 35), isClear(second.mask, 35), second.map.isOpen('west')]).toEqual([true, false, false]);
});

test('a walk stops at a door that shuts before it, and goes on when that opens in time', () => {
  const { world, map } = build({ ...GATES, west: { ...GATES.west, open: true } });
  const hero = world.spawn({ radius: 4 }, { at: { x: 5, y: 20 } });
  expect(hero.walkTo(MIDDLE, { speed: 20 }).status).toBe('found');
  map.shut('west');
  world.update(0.5);
  map.open('west');
  world.update(5);
  expect(hero).toMatchObject(MIDDLE);
  hero.walkTo(START);
  map.shut('west');
  world.update(5);
  expect(hero.x).toBeGreaterThan(43.9);
});

test('it shuts unless a solid actor would no longer fit', () => {
  const shapes = fc.constantFrom({ radius: 3 }, { width: 6, height: 4 }, { radius: 2, axis: { x: 3, y: 2 } });
  const quarter = (min, max) => fc.integer({ min: min * 4, max: max * 4 }).map((value) => value / 4);
  const drawing = '........ .DD..... ..DD.D.. ...D.D.. ........';
  const property = fc.property(shapes, quarter(6, 70), quarter(6, 44), fc.constantFrom(1, 2), (shape, x, y, scale) => {
    const regions = { west: { at: [15, 15], open: true }, east: { at: [55, 25], open: true } };
    const { world, map, mask } = build(regions, draw(drawing, { zoom: 10 / scale, scale }));
    const empty = world.clone().maps.main;
    empty.shut('west');
    const actor = world.spawn({ ...shape, solid: true }, { at: { x, y } });
    const hasRoom = fits(empty.mask, actor);
    expect([map.shut('west'), map.isOpen('west'), fits(mask, actor)]).toEqual([hasRoom, !hasRoom, true]);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('neither a ghost nor a flier holds it open', () => {
  const { world, map } = build();
  map.open('west');
  world.spawn({ radius: 3 }, { at: { x: 35, y: 20 } });
  world.spawn({ radius: 3, solid: true, channel: 'air' }, { at: { x: 35, y: 20 } });
  expect(map.shut('west')).toBe(true);
});

test('a "rect" opens its own part of a patch', () => {
  const { map, mask } = build({ top: { rect: { left: 30, top: 0, width: 10, height: 20 } }, rest: { at: [35, 25] } });
  map.open('top');
  expect([isClear(mask, 35, 19.5), isClear(mask, 35, 20.5)]).toEqual([true, false]);
});

test('clones and snapshots keep their own doors', () => {
  const { world, map, mask } = build({ ...GATES, east: { ...GATES.east, open: true } });
  const fresh = world.clone();
  const start = world.snapshot();
  map.open('west');
  map.shut('east');
  const stateOf = ({ maps: { main } }) => [main.isOpen('west'), isClear(main.mask, 35), isClear(main.mask, 75)];
  expect([world, world.clone(), fresh].map(stateOf)).toEqual([
    [true, true, false],
    [true, true, false],
    [false, false, true],
  ]);
  expect(world.snapshot().maps[0].paint).toBeUndefined();
  expect(fresh.restore(roundTrip(world.snapshot()))).toEqual([]);
  world.restore(start);
  expect([stateOf(fresh), stateOf(world), map.mask === mask]).toEqual([
    [true, true, false],
    [false, false, true],
    true,
  ]);
});

test('an open door stays open when a patch moves or renames it, and one that is gone is reported', () => {
  const { world, map } = build();
  map.open('west');
  const saved = roundTrip(world.snapshot());
  const moved = build({ west: { at: [45, 15] } }, draw('....#..... ....D..... ....D..... ....#.....'));
  const renamed = build({ gate: GATES.west, east: { ...GATES.east, open: true } });
  const gone = build({}, draw('...#...... ..........'));
  const changes = [moved, renamed, gone].map((level) => level.world.restore(saved).map(({ change }) => change));
  expect(changes).toEqual([['map-changed'], ['map-changed'], ['map-changed', 'door-dropped']]);
  expect([isClear(moved.mask, 45), renamed.map.isOpen('gate'), renamed.map.isOpen('east')]).toEqual([true, true, true]);
});

test('paint takes pixels from a door, and door paint joins the door that it touches or makes a new one', () => {
  const { world, map, mask } = build();
  map.open('west');
  expect(mask.paint({ x: 35, y: 15, radius: 2 }, 'door')).toBeNull();
  mask.paint({ x: 35, y: 25, radius: 2 }, 'obstacle', { only: ['door'] });
  mask.paint({ x: 42, y: 15, width: 4, height: 4 }, 'door');
  expect([isClear(mask, 35, 25), isClear(mask, 42)]).toEqual([false, true]);
  map.shut('west');
  expect([mask.pickColor(35, 25).name, isClear(mask, 42)]).toEqual(['obstacle', false]);

  const hatch = { x: 10, y: 10, width: 4, height: 4 };
  mask.paint(hatch, 'door');
  expect(isClear(mask, 10, 10)).toBe(false);
  map.open('door@8,8');
  const other = build();
  other.world.restore(roundTrip(world.snapshot()));
  expect(isClear(other.mask, 10, 10)).toBe(true);
  mask.paint(hatch, 'walkable');
  mask.paint(hatch, 'door');
  expect([map.isOpen('door@8,8'), isClear(mask, 10, 10)]).toEqual([false, false]);
});

test('opening and shutting over and over leaves the pixels and their store as they were', () => {
  const { map, mask } = build();
  const cycle = () => [map.open('west'), map.shut('west')];
  const { data } = mask.read();
  cycle();
  const { length } = mask.grid.painted;
  for (let i = 0; i < 2000; i++) cycle();
  expect([mask.read().data, mask.grid.painted.length, isClear(mask, 35)]).toEqual([data, length, false]);
});

test('what is no door gets a clear error', () => {
  const { map } = build({ ...GATES, fire: { at: [95, 5] } });
  expect(errorOf(() => map.open('wets'))).toMatchObject({
    code: 'unknown-door',
    message: expect.stringMatching(/"west"/),
  });
  expect(() => map.shut('fire')).toThrow('That region is a trap.');
  expect(errorOf(() => map.isOpen()).code).toBe('unknown-door');
  expect(() => build({ fire: { at: [95, 5], open: true } })).toThrow('only a door can be "open"');
  expect(() => build({ west: { at: [35, 15], open: 'yes' } })).toThrow('true or false');
  const many = Object.fromEntries(Array.from({ length: 128 }, (_, i) => [`door${i}`, { kind: 'door' }]));
  expect(() => compilePalette({ ...many, obstacle: '#000' })).toThrow('each door twice');
});

test('any mix of paint, doors and rollback ends where a straight run does', () => {
  const place = { x: fc.nat(300), y: fc.nat(160) };
  const step = fc.oneof(
    fc.record({ ...place, radius: fc.nat(45), surface: fc.constantFrom('door', 'trap', 'walkable', 'obstacle') }),
    fc.record({ toggle: fc.nat() }),
  );
  const steps = fc.array(step, { maxLength: 8 });
  const template = build({ west: { at: [105, 45], open: true } }, draw(HALL, { zoom: 31 })).world;
  const play = (world, list) => {
    const map = world.maps.main;
    for (const { surface, toggle, ...shape } of list) {
      const doors = Object.keys(map.regions).filter((name) => map.regions[name].kind === 'door');
      const door = doors.sort()[toggle % doors.length];
      if (surface) map.mask.paint(shape, surface);
      else if (map.isOpen(door)) map.shut(door);
      else map.open(door);
    }
    return world;
  };
  const look = ({ maps: { main } }) => {
    const seen = Object.keys(main.regions).sort();
    for (let y = 0.5; y < 124; y += 3) {
      for (let x = 0.5; x < 310; x += 3) {
        const [surface, region, isFree] = [main.mask.pickColor(x, y), main.regionAt(x, y), isClear(main.mask, x, y)];
        if (region?.kind === 'door' && isFree !== main.isOpen(region.name)) throw new Error(`Wrong at ${x}, ${y}`);
        seen.push(surface.name, region?.name);
      }
    }
    return seen.join();
  };
  const property = fc.property(steps, steps, steps, (before, detour, after) => {
    const world = play(template.clone(), before);
    const saved = roundTrip(world.snapshot());
    play(world, detour).restore(saved);
    expect(world.snapshot()).toEqual(saved);
    const resumed = template.clone();
    resumed.restore(saved);
    const straight = play(template.clone(), [...before, ...after]);
    for (const other of [play(world, after), play(resumed, after)]) {
      expect(look(other)).toBe(look(straight));
      expect(other.snapshot()).toEqual(straight.snapshot());
    }
  });
  fc.assert(property, { seed: 2, numRuns: 60 });
});
