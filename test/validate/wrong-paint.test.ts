import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkAll } from '../../src/validate/outcome.js';
import { pinFindings } from '../../src/validate/reporters/marks.js';
import { painted, rect, scratch } from './scratch.js';

test.each([1, 3, 0.7])('at scale %d each patch is marked, and soft edges of the same grey are not', async (scale) => {
  const greys = [20, 120, 220].map((x) => `<circle cx="${x}" cy="170" r="14" fill="#808080"/>`);
  const png = await painted(
    300,
    200,
    `<circle cx="150" cy="70" r="60"/>${greys.join('')}${rect(260, 20, 30, 30, '#0ff')}`,
  );
  const { findings } = await checkAll([join(scratch({ 'a.png': png }), 'a.png')], { scale }, () => {});
  const marked = pinFindings(findings)
    .filter(({ rule }) => rule === 'unknown-color')
    .map(({ marks }) =>
      marks.map(({ bounds, color }) => `${color} ${Math.round((bounds.left + bounds.right) / 2 / scale)}`).sort(),
    );
  expect(marked).toEqual([['#808080 120', '#808080 20', '#808080 220'], ['#00ffff 275']]);
});
