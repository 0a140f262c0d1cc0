import { expect, test } from 'vitest';
import { findPath } from '../../src/nav/find-path.js';
import { asciiMask } from '../support/ascii.js';
import { corpusPath } from '../support/corpus.js';
import { follow } from '../support/follow.js';
import { movingAiMaps } from '../support/movingai.js';

const centre = ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 });

test.each([...movingAiMaps(corpusPath('movingai'))])(
  '$name: no path is much over the grid optimum',
  ({ rows, queries }) => {
    const mask = asciiMask(rows);
    const faults = queries.filter(({ from, to, optimum }, i) => {
      const { status, points, length } = findPath(mask, centre(from), centre(to));
      return (
        status !== 'found' || length > optimum * 1.02 + 1.5 || (i % 5 === 0 && !follow(mask, centre(from), points))
      );
    });
    expect(faults).toEqual([]);
  },
);

test.each([...movingAiMaps(corpusPath('movingai', 'anyangle'))])(
  '$name: paths average within 1% of the shortest',
  ({ rows, queries }) => {
    const mask = asciiMask(rows);
    const ratios = queries.map(({ from, to, optimum }) => {
      const { status, points, length } = findPath(mask, from, to);
      expect([status, follow(mask, from, points) !== null]).toEqual(['found', true]);
      expect(length).toBeGreaterThan(optimum - 1e-3);
      return length / optimum;
    });
    expect(ratios.reduce((sum, ratio) => sum + ratio) / ratios.length).toBeLessThan(1.01);
  },
);
