import sharp from 'sharp';
import { expect, test } from 'vitest';
import { classifyMask, createMask } from '../../src/classify/create-mask.js';
import { loadMask } from '../../src/load/load-mask.js';
import { seeded } from '../support/random.js';
import { inventedPixels, leaks, render, toPixels } from '../support/soft-masks.js';

const SIZE = 96;
const box = (x, width, fill) => `<rect x="${x}" y="8" width="${width}" height="80" fill="${fill}"/>`;
const blurred = async (shapes, sigma, floor) =>
  sharp(await render(shapes, SIZE, { crisp: true, floor }))
    .blur(sigma)
    .png()
    .toBuffer();

test.each([
  ['a hairline under a box blur', box(40, 1, 'red'), undefined],
  ['a sliver between two colours', box(10, 30, 'blue') + box(42, 30, 'black'), 1.5],
  ['two thin lines side by side', box(40, 2, 'black') + box(46, 2, 'black'), 2],
])('%s is no unknown colour', async (_, shapes, sigma) => {
  const scene = `${shapes}<circle cx="84" cy="48" r="9"/>`;
  expect(classifyMask(await toPixels(await blurred(scene, sigma))).findings).toEqual([]);
});

test.each([
  ['patch', box(30, 20, 'gray')],
  ['line', box(30, 3, 'cyan')],
])('a blurred %s of an unknown colour is still reported', async (_, shapes) => {
  await expect(loadMask(await blurred(shapes + box(70, 12, 'black'), 1))).rejects.toThrow('is not in the palette');
});

test.each([0, 10, 45])('a blurred wall on lime, whose crest looks green, holds at %i°', async (angle) => {
  const wall = `<rect x="20" y="20" width="56" height="56" transform="rotate(${angle} 48 48)" fill="none" stroke="#000" stroke-width="2"/>`;
  expect(leaks(await loadMask(await blurred(wall, 1.5, '#0f0')), 'obstacle')).toBe(false);
});

test('a purple line on red does not turn blue when resampling overshoots', async () => {
  const line = '<path d="M20 90L70 6" stroke="purple" stroke-width="2"/>';
  const large = await render(`<g transform="scale(4)">${line}</g>`, SIZE * 4, { floor: 'red' });
  const mask = await loadMask(await sharp(large).resize(SIZE).png().toBuffer());
  expect(inventedPixels(mask, await loadMask(await render(line, SIZE, { crisp: true, floor: 'red' })))).toEqual([]);
});

test('a picture that is given up on is refused', () => {
  const random = seeded(1);
  const data = new Uint8Array(300 * 300 * 4).map((_, i) => (i % 4 === 3 ? 255 : random() * 256));
  expect(() => createMask({ width: 300, height: 300, data })).toThrow('is not in the palette');
});

test('a small patch in a JPEG is no thin line', async () => {
  const disc = sharp(await render('<circle cx="30" cy="30" r="8" fill="#8b4513"/>', SIZE, { crisp: true }));
  await expect(loadMask(await disc.jpeg({ quality: 80 }).toBuffer())).rejects.toThrow('is not in the palette');
});
