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
  '$name: every path is the shortest, but for the margin that a point keeps',
  ({ rows, queries }) => {
    const mask = asciiMask(rows);
    for (const { from, to, optimum } of queries) {
      const { status, points, length } = findPath(mask, from, to);
      expect([status, follow(mask, from, points) !== null]).toEqual(['found', true]);
      expect(length).toBeGreaterThan(optimum - 1e-3);
      expect(length).toBeLessThan(optimum * 1.00001);
    }
  },
);
