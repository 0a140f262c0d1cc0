import { expect, test } from 'vitest';
import { createMask } from '../../src/classify/create-mask.js';
import { componentsOf } from '../../src/nav/components.js';
import { asciiPixels } from '../support/ascii.js';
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
