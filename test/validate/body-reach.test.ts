import { expect, test } from 'vitest';
import { brief, checkWorld, only, painted, rect } from './scratch.js';

const check = async (shapes, at, hero) => {
  const map = { mask: await painted(200, 120, shapes), spawns: { home: [40, 60] }, regions: { sign: { at } } };
  return only('unreachable-region', await checkWorld({ map }, { bodies: { hero } }));
};

test.each([{ radius: 8 }, { width: 12, height: 20 }, { radius: 4, axis: { x: 0, y: 4 } }])(
  'a strip along a wall is reached by the body of %j, but not by its centre, nor through a wall',
  async (shape) => {
    const strip = rect(120, 0, 1, 120) + rect(119, 50, 1, 3, '#0f0');
    expect(brief(await check(strip, [119, 51], shape))).toEqual(['error unreachable-region']);
    expect(await check(strip, [119, 51], { ...shape, sense: 'body' })).toEqual([]);
    const behind = rect(120, 0, 1, 120) + rect(121, 50, 1, 3, '#0f0');
    expect(await check(behind, [121, 51], { ...shape, sense: 'body' })).toHaveLength(1);
  },
);

test('a capsule counts as the circle round it', async () => {
  const mask = await painted(200, 120, rect(120, 0, 10, 44) + rect(120, 56, 10, 120));
  const bodies = { hero: { radius: 3, axis: { x: 5, y: 0 } } };
  const [gap] = only('narrow-gap', await checkWorld({ map: { mask, spawns: { home: [40, 40] } } }, { bodies }));
  expect(gap.message).toContain('needs 16 px');
});
