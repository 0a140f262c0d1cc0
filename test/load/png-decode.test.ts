import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decode } from '../../src/load/browser.js';
import { readHeader } from '../../src/load/header.js';
import { loadPixels } from '../../src/load/image.js';
import { damagedPngs, greyPng, pngChunk, toSharp } from '../support/images.js';
import { visible } from '../support/page-loader.js';

const asBrowser = async (file) => decode(readHeader(file, 'a.png'), 'a.png');

const side = fc.integer({ min: 1, max: 19 });
const pixels = fc.tuple(side, side).chain(([width, height]) => {
  const length = width * height * 4;
  return fc.uint8Array({ minLength: length, maxLength: length }).map((data) => ({ width, height, data }));
});
const saving = fc.record({
  space: fc.constantFrom('srgb', 'b-w', 'rgb16', 'grey16'),
  hasAlpha: fc.boolean(),
  progressive: fc.boolean(),
  colours: fc.constantFrom(undefined, undefined, undefined, 2, 4, 16, 256),
});

test("the browser's PNG decoder gives what sharp gives", async () => {
  await fc.assert(
    fc.asyncProperty(pixels, saving, async (image, { space, hasAlpha, ...options }) => {
      const source = hasAlpha ? toSharp(image) : toSharp(image).removeAlpha();
      const file = await source
        .toColourspace(space)
        .png({ ...options, adaptiveFiltering: true })
        .toBuffer();
      expect(visible(await asBrowser(file))).toEqual(visible(await loadPixels(file)));
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each([
  ['a transparent grey', greyPng(2, 1, [0, 7, 8], [pngChunk('tRNS', [0, 7])])],
  ['more rows than its height', greyPng(2, 1, [0, 7, 8, 0, 9, 9])],
])('a PNG with %s gives what sharp gives', async (_, file) => {
  expect(visible(await asBrowser(file))).toEqual(visible(await loadPixels(file)));
});

test.each(Object.entries(damagedPngs))('a PNG with %s is refused', async (_, file) => {
  await expect(asBrowser(file)).rejects.toMatchObject({ code: 'invalid-image' });
});
