import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { loadPixels } from '../../src/load/image.js';
import { loadMask } from '../../src/load/load-mask.js';
import { asciiPixels } from '../support/ascii.js';
import { bmpFile, bmpVariants } from '../support/bmp.js';
import { damagedPngs, greyPng, pngChunk, toDrawing, toSharp } from '../support/images.js';

const drawing = '#.. X.#';
const image = () => toSharp(asciiPixels(drawing));
const files = {
  PNG: await image().png().toBuffer(),
  'RGB PNG': await image().removeAlpha().png().toBuffer(),
  'interlaced PNG': await image().png({ progressive: true }).toBuffer(),
  'indexed PNG': await image().png({ palette: true, dither: 0 }).toBuffer(),
  '16-bit PNG': await image().toColourspace('rgb16').png().toBuffer(),
  GIF: await image().gif().toBuffer(),
  'lossless WebP': await image().webp({ lossless: true }).toBuffer(),
  ...bmpVariants,
};
const lossyFiles = {
  JPEG: await image().jpeg().toBuffer(),
  'progressive JPEG': await image().jpeg({ progressive: true }).withMetadata().toBuffer(),
  WebP: await image().webp().toBuffer(),
  'extended WebP': await image().webp().withMetadata().toBuffer(),
};

test.each(Object.entries(files))('reads %s', async (_, file) => {
  expect(toDrawing(await loadMask(file))).toBe(drawing);
  expect(await loadPixels(file)).toMatchObject({ lossy: false, data: expect.objectContaining({ length: 24 }) });
});

test.each(Object.entries(lossyFiles))('knows that %s is lossy', async (_, file) => {
  expect(await loadPixels(file)).toMatchObject({ width: 3, height: 2, lossy: true });
});

test('reads a 1-bit BMP through its table', async () => {
  const file = bmpFile({ width: 9, height: 1, depth: 1, table: [0xffffff, 0], body: [0b10100000, 0b10000000, 0, 0] });
  expect(toDrawing(await loadMask(file))).toBe('#.#.....#');
});

test('ignores gamma, a broken profile and bytes after the end', async () => {
  const file = greyPng(1, 1, [0, 100], [pngChunk('gAMA', [0, 1, 134, 160]), pngChunk('iCCP', [65, 0, 0, 1, 2, 3])]);
  expect([...(await loadPixels(Buffer.concat([file, Buffer.from('junk')]))).data]).toEqual([100, 100, 100, 255]);
});

test('turns a JPEG as browsers do', async () => {
  expect(await loadPixels(await image().withMetadata({ orientation: 6 }).jpeg().toBuffer())).toMatchObject({
    width: 2,
    height: 3,
  });
});

describe('a JPEG', async () => {
  const clean = await toSharp(asciiPixels('#.. X.#', { zoom: 32 }))
    .jpeg()
    .toBuffer();
  const before = (marker) => clean.indexOf(Buffer.of(255, marker));

  test.each([
    ['a table', before(0xc4)],
    ['its scan', before(0xda)],
    ['its end mark', clean.length - 2],
    ['the end of the file', clean.length],
  ])('is the same with padding before %s', async (_, at) => {
    const { data } = await loadPixels(clean);
    for (const padding of [Buffer.alloc(1), Buffer.alloc(40), Buffer.alloc(3, 255), Buffer.from('stray padding')]) {
      const padded = await loadPixels(Buffer.concat([clean.subarray(0, at), padding, clean.subarray(at)]));
      expect(data.equals(padded.data)).toBe(true);
    }
  });

  test('is refused when part of its scan is missing', async () => {
    const cut = Buffer.concat([clean.subarray(0, before(0xda) + 30), clean.subarray(-2)]);
    await expect(loadPixels(cut)).rejects.toMatchObject({ code: 'invalid-image' });
  });
});

describe('refuses', () => {
  test.each([
    ['TIFF', () => image().tiff().toBuffer()],
    [
      'AVIF',
      () =>
        sharp({ create: { width: 16, height: 16, channels: 3, background: 'red' } })
          .avif({ effort: 0 })
          .toBuffer(),
    ],
    ['SVG', () => Buffer.from('<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>')],
    ['PSD', () => Buffer.from('8BPS\0\x01')],
    ['XCF', () => Buffer.from('gimp xcf v011')],
    ['HTML', () => Buffer.from('\n<!DOCTYPE html><svg>')],
    ['Git LFS', () => Buffer.from('version https://git-lfs.github.com/spec/v1\n')],
    ['empty', () => new Uint8Array(0)],
    ['not an image', () => Buffer.from('BMX bikes are not bitmaps')],
  ])('a file by name: %s', async (name, make) => {
    await expect(loadMask(new File([await make()], 'level.png'))).rejects.toThrow(
      new RegExp(`^level\\.png is .*${name}`),
    );
  });

  test.each(Object.entries({ ...files, ...lossyFiles }))('%s cut short anywhere', async (_, file) => {
    // A BMP's last row may lack its padding, and a GIF its trailer.
    for (let length = 12; length < file.length - 3; length++) {
      await expect(loadPixels(file.subarray(0, length))).rejects.toMatchObject({ code: 'invalid-image' });
    }
  });

  test.each(Object.entries(damagedPngs))('a PNG with %s', async (_, file) => {
    await expect(loadMask(file)).rejects.toMatchObject({ code: 'invalid-image' });
  });

  test('a huge image from its header', async () => {
    const tooLarge = { code: 'too-large' };
    await expect(loadMask(greyPng(32_769, 1, []))).rejects.toMatchObject(tooLarge);
    await expect(loadMask(greyPng(20_000, 20_000, []))).rejects.toMatchObject(tooLarge);
    await expect(loadMask(greyPng(9000, 9000, []), { scale: 2 })).rejects.toMatchObject(tooLarge);
    await expect(loadMask(bmpFile({ width: 1e6, height: -1e6, depth: 24, body: [0] }))).rejects.toMatchObject(tooLarge);
  });

  test('a tiny file that claims a large image', async () => {
    const size = { width: 16_000, height: 16_000 };
    await expect(loadMask(greyPng(size.width, size.height, [0]))).rejects.toThrow(/truncated/);
    await expect(loadMask(bmpFile({ ...size, depth: 8, compression: 1, table: [0], body: [0, 1] }))).rejects.toThrow(
      /truncated/,
    );
  });
});
