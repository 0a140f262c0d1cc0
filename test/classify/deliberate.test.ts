import { describe, expect, test } from 'vitest';
import { classifyMask } from '../../src/classify/create-mask.js';
import { loadMask } from '../../src/load/load-mask.js';
import { asciiPixels, orientations } from '../support/ascii.js';
import { toSharp } from '../support/images.js';
import { seeded } from '../support/random.js';
import { toPixels } from '../support/soft-masks.js';

const colors = { s: 0xd8d8d8, g: 0x606060, c: 0x00ffff, b: 0x8b4513 };
const draw = (width, height, at) =>
  Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => at(x, y)).join(''));
const unknownIn = (rows, options) =>
  classifyMask(asciiPixels(rows, { colors }), options).findings.map(({ message }) =>
    message.replace(/ is not in the palette:| px.*/g, ''),
  );

describe('a flat colour along every wall', () => {
  const isWall = (x, y) => y % 6 === 3 && x > 3 && x < 296;
  const rows = draw(300, 60, (x, y) => (isWall(x, y) ? '#' : isWall(x, y - 1) || isWall(x, y + 1) ? 's' : '.'));

  test('is unknown, whichever way it lies', () => {
    for (const turned of orientations(rows)) expect(unknownIn(turned.rows)).toEqual(['#d8d8d8 5840']);
  });

  test('goes to `other`', () => {
    const palette = { obstacle: 'black', walkable: 'white', trap: 'other' };
    expect(classifyMask(asciiPixels(rows, { colors }), { palette }).mask.pickColor(50, 4).name).toBe('trap');
  });
});

test.each([
  ['half', 0x808080, 0x7f7f7f],
  ['a quarter of', 0x404040, 0xbfbfbf],
])('bars moved sideways by %s a pixel have soft edges', (_, l, r) => {
  const rows = draw(120, 60, (x, y) => (y < 2 ? '.' : '..l###r.....'[x % 12]));
  expect(classifyMask(asciiPixels(rows, { colors: { l, r } })).findings).toEqual([]);
});

describe('single pixels', () => {
  const marks = { '10,15': 'c', '11,15': 'g', '20,7': 's', '30,20': 'b' };
  const map = (size, isWall) => draw(size, size, (x, y) => marks[`${x},${y}`] ?? (isWall(x, y) ? '#' : '.'));
  const thick = (_, y) => y < 7;

  test.each([
    ['a tiny cave', map(40, (x, y) => y < 7 || (y > 22 && ((x >> 1) + (y >> 1)) % 3 === 0)), 1],
    ['a floor plan with thin walls', map(120, (x, y) => x % 16 === 0 || y % 16 === 6), 1],
    ['a map at a tile’s scale', map(300, thick), 16],
  ])('are markers on %s', (_, rows, scale) => {
    expect(unknownIn(rows, { scale }).sort()).toEqual(['#00ffff 1', '#606060 1', '#8b4513 1', '#d8d8d8 1']);
  });

  test('are specks on a painted map', () => {
    expect(unknownIn(map(120, thick))).toEqual([]);
  });
});

describe.each([3, 8])('a dense maze of %i px tiles loads when', async (zoom) => {
  const random = seeded(zoom);
  const rows = draw(15, 15, () => (random() < 0.4 ? '#' : '.'));
  const pixels = asciiPixels(rows, { zoom });
  const shifted = toSharp(asciiPixels(rows, { zoom: zoom * 2 })).extend({ top: 1, left: 1, bottom: 1, right: 1 });
  const large = await toPixels(await shifted.png().toBuffer());

  test.each([
    ['blurred', () => toSharp(pixels).blur(0.6)],
    ['enlarged', () => toSharp(pixels).resize(pixels.width * 2, null, { kernel: 'linear' })],
    ['shifted by half a pixel', () => toSharp(large).resize(large.width / 2, null, { kernel: 'linear' })],
  ])('%s', async (_, copy) => {
    const mask = await loadMask(await copy().png().toBuffer());
    const middle = (tile) => ((tile + 0.5) * mask.width) / 15;
    expect(draw(15, 15, (x, y) => (mask.pickColor(middle(x), middle(y)).name === 'obstacle' ? '#' : '.'))).toEqual(
      rows,
    );
  });
});
