import { expect, test } from 'vitest';
import { fits } from '../../src/collision/fits.js';
import { findPath } from '../../src/nav/find-path.js';
import { createWorld } from '../../src/world/index.js';
import { asciiMask, toRows } from '../support/ascii.js';
import { forSeeds, pick } from '../support/oracle.js';
import { palette } from './support.js';

const ROOMS = toRows(`
  ...#...#...
  ...a...b...
  ...#...#...
  #c###d###e#
  ...#...#...
  ...f...g...
  ...#...#...`);
const ZOOM = 20;
const NAMES = [...'abcdefg'];
const options = {
  palette: { ...palette, door: { color: '#884400', kind: 'door' } },
  colors: { D: 0x884400 },
  zoom: ZOOM,
};
const draw = (paint) =>
  asciiMask(
    ROOMS.map((row) => row.replace(/[a-g]/g, paint)),
    options,
  );
const middleOf = (column, row) => ({ x: (column + 0.5) * ZOOM, y: (row + 0.5) * ZOOM });
const regions = Object.fromEntries(
  NAMES.map((name) => {
    const row = ROOMS.findIndex((line) => line.includes(name));
    return [name, { at: Object.values(middleOf(ROOMS[row].indexOf(name), row)), open: true }];
  }),
);
const template = createWorld({ maps: { main: { mask: draw(() => 'D'), regions } } });
const SHAPES = [{}, { radius: 6 }, { radius: 7.3 }, { radius: 10 }, { width: 12, height: 20 }];
const anyPlace = (random) => middleOf(pick(random, [0, 2, 4, 6, 8, 10]), pick(random, [0, 2, 4, 6]));
const toggle = (map, name) => (map.isOpen(name) ? map.shut(name) : map.open(name));
/** The same rooms with floor and wall in place of doors. */
const withoutDoors = (map) => draw((name) => (map.isOpen(name) ? '.' : '#'));

test('as doors open and shut, each path is the one on floor and walls alone', () => {
  forSeeds(10, (random) => {
    const [map, shape] = [template.clone().maps.main, pick(random, SHAPES)];
    for (let round = 0; round < 10; round++) {
      toggle(map, pick(random, NAMES));
      const [body, goal] = [{ ...shape, ...anyPlace(random) }, anyPlace(random)];
      expect(findPath(map.mask, body, goal)).toEqual(findPath(withoutDoors(map), body, goal));
    }
  });
});

test('a walk among doors that open and shut never enters a shut one, and arrives if the last of them let it', () => {
  forSeeds(40, (random) => {
    const world = template.clone();
    const map = world.maps.main;
    const shape = pick(random, SHAPES.slice(1));
    const hero = world.spawn({ ...shape, solid: true }, { at: anyPlace(random) });
    const goal = anyPlace(random);
    const bodyNow = () => ({ ...shape, x: hero.x, y: hero.y });
    const arrivals = [];
    world.on('arrive', ({ status }) => arrivals.push(status));
    hero.walkTo(goal, { speed: 60 });
    for (let tick = 0; tick < 1200 && hero.isWalking; tick++) {
      if (tick < 120 && tick % 10 === 0) toggle(map, pick(random, NAMES));
      world.update(1 / 30);
      expect(fits(map.mask, bodyNow())).toBe(true);
    }
    expect(arrivals).toEqual([findPath(withoutDoors(map), bodyNow(), goal).status]);
    if (arrivals[0] === 'found') expect(hero).toMatchObject(goal);
  });
});
