import { expect, test } from 'vitest';
import { createMask } from '../../src/classify/create-mask.js';
import { componentsOf } from '../../src/nav/components.js';
import { findPath } from '../../src/nav/find-path.js';
import { defaultPalette } from '../../src/palette/palette.js';
import { asciiMask, asciiPixels } from '../support/ascii.js';
import { forSeeds, pick, randomRows } from '../support/oracle.js';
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
