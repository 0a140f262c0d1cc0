import { expect, test } from 'vitest';
import { createMask } from '../../src/classify/create-mask.js';
import { componentsOf } from '../../src/nav/components.js';
import { findPath } from '../../src/nav/find-path.js';
import { defaultPalette } from '../../src/palette/palette.js';
import { asciiMask, asciiPixels, drawWalls } from '../support/ascii.js';
import { forSeeds, oracleFits, pick, randomRows } from '../support/oracle.js';
import { seeded } from '../support/random.js';

const [WIDTH, HEIGHT] = [90, 140];

test.each([{}, { radius: 3.3 }, { width: 5.2, height: 8.6 }])(
  'runs hold just what %j finds pixel by pixel',
  (shape) => {
    for (let seed = 1; seed <= 6; seed++) {
      const random = seeded(seed);
      const place = () => ({ x: random() * WIDTH, y: random() * HEIGHT });
      const mask = createMask(asciiPixels(Array(HEIGHT).fill('.'.repeat(WIDTH))));
      for (let i = 0; i < 10; i++) mask.paint({ from: place(), to: place(), width: 2 + random() * 4 }, 'obstacle');
      const components = componentsOf(mask, shape);
      const [first, step] = [seed >> 1, seed];
      const [visited, located] = [[], []];
      components.forEachRun(first, step, (component, y, left, right) => {
        for (let x = left; x < right; x += step) visited.push(`${x} ${y} ${component}`);
      });
      for (let y = first; y < HEIGHT; y += step) {
        for (let x = first; x < WIDTH; x += step) {
          const component = components.componentAt(x + 0.5, y + 0.5);
          if (component >= 0) located.push(`${x} ${y} ${component}`);
        }
      }
      expect(located.length).toBeGreaterThan(50);
      expect(visited).toEqual(located);
    }
  },
);

test('two pixels are in one component for a point exactly when it finds a path, under a roof or an open sky', () => {
  const statuses = new Set();
  forSeeds(40, (random) => {
    const rows = randomRows(random).map((row) => row.replace(/\./g, () => (random() < 0.05 ? 'T' : '.')));
    const mask = asciiMask(rows, {
      palette: { ...defaultPalette, ...pick(random, [{}, { outside: { blocks: [] } }]) },
    });
    const { componentAt } = componentsOf(mask, {});
    const pixel = () => ({
      x: Math.floor(random() * rows[0].length) + 0.5,
      y: Math.floor(random() * rows.length) + 0.5,
    });
    for (let tries = 0; tries < 10; tries++) {
      const ends = [pixel(), pixel()];
      const [from, to] = ends.map(({ x, y }) => componentAt(x, y));
      expect([from >= 0, to >= 0]).toEqual(ends.map(({ x, y }) => mask.pickColor(x, y).name === 'walkable'));
      if (from < 0 || to < 0) continue;
      const { status } = findPath(mask, ends[0], ends[1]);
      expect(status, JSON.stringify({ ends, rows })).toBe(from === to ? 'found' : 'closest');
      statuses.add(status);
    }
  });
  expect(statuses.size).toBe(2);
});

test.each([{ radius: 7 }, { width: 16, height: 9 }])('clearings in a speckle are open to %j where it fits', (shape) => {
  let open = 0;
  forSeeds(6, (random) => {
    const place = () => ({ x: random() * 200, y: random() * 200 });
    const clearings = [place(), place()];
    const isClear = (x, y) => clearings.some((at) => Math.hypot(x - at.x, y - at.y) < 16);
    const rows = drawWalls(200, 200, (x, y) => !isClear(x, y) && random() < 0.2);
    const { componentAt } = componentsOf(asciiMask(rows), shape);
    for (let tries = 0; tries < 300; tries++) {
      const { x, y } = pick(random, clearings);
      const body = { ...shape, x: x + random() * 40 - 20, y: y + random() * 40 - 20 };
      const isOpen = componentAt(body.x, body.y) >= 0;
      expect(oracleFits(rows, body, isOpen ? 0 : 1.5)).toBe(isOpen);
      open += +isOpen;
    }
  });
  expect(open).toBeGreaterThan(100);
});
