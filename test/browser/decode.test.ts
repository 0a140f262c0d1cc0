import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { loadPixels } from '../../src/load/image.js';
import { asciiPixels } from '../support/ascii.js';
import { bmpVariants } from '../support/bmp.js';
import { launchBrowser, launchFirefox, openPage } from '../support/browser.js';
import { damagedPngs, toSharp } from '../support/images.js';
import { bundleLoader, decodeInPage, visible } from '../support/page-loader.js';

const folder = mkdtempSync(join(tmpdir(), 'maskmap-'));
const image = () => toSharp(asciiPixels('#.. X.#', { zoom: 8 }));
const png = await image().png().toBuffer();
await bundleLoader(folder);
afterAll(() => rmSync(folder, { recursive: true }));

const faint = { width: 2, height: 1, data: Uint8Array.of(201, 77, 13, 3, 9, 8, 7, 255) };
const files = {
  PNG: png,
  'a nearly transparent PNG': await toSharp(faint).png().toBuffer(),
  'a PNG with a profile': await image().withIccProfile('p3').png().toBuffer(),
  'a 16-bit PNG': await image().toColourspace('rgb16').png({ progressive: true }).toBuffer(),
  GIF: await image().gif().toBuffer(),
  WebP: await image().webp({ lossless: true }).toBuffer(),
  'a turned JPEG': await image().greyscale().withMetadata({ orientation: 6 }).jpeg().toBuffer(),
  BMP: bmpVariants.RLE8,
};

describe.each([
  ['Chromium', launchBrowser],
  ['Firefox', launchFirefox],
])('in %s', (_, launch) => {
  let page: Page;
  let errors: string[];
  beforeAll(async () => {
    const opened = await openPage(folder, '', launch);
    ({ page, errors } = opened);
    return opened.close;
  });

  test.each(Object.entries(files))(
    '%s gives the pixels that Node gives, and is refused when cut short',
    async (_, file) => {
      expect(visible(await decodeInPage(page, file))).toEqual(visible(await loadPixels(file)));
      expect(await decodeInPage(page, file.subarray(0, -6))).toEqual({ name: 'MaskmapError', code: 'invalid-image' });
    },
  );

  test.each(Object.entries(damagedPngs))('a PNG with %s is refused', async (_, file) => {
    expect(await decodeInPage(page, file)).toEqual({ name: 'MaskmapError', code: 'invalid-image' });
    expect(errors).toEqual([]);
  });

  test('a padded JPEG gives the pixels that Node gives', async () => {
    const clean = await image().greyscale().jpeg().toBuffer();
    const scan = clean.indexOf(Buffer.of(255, 0xda));
    const file = Buffer.concat([clean.subarray(0, scan), Buffer.alloc(5), clean.subarray(scan)]);
    expect(visible(await decodeInPage(page, file))).toEqual(visible(await loadPixels(file)));
  });

  test.each([
    ['white', '255', 'canvas-blocked'],
    ['empty', '0', 'canvas-blocked'],
    ['scrambled', 'Math.imul(i * i + 7, 2654435761) >>> 24', 'canvas-blocked'],
    ['refused', 'null.level', 'canvas-blocked'],
    ['nudged', 'level ^ (i % 5 === 0)', undefined],
  ])('a canvas read that is %s (%s) gives the error %s', async (_, spoilt, code) => {
    await page.evaluate(`{
    const { prototype } = OffscreenCanvasRenderingContext2D;
    const read = prototype.getImageData;
    prototype.getImageData = function (...area) {
      return { data: read.apply(this, area).data.map((level, i) => ${spoilt}) };
    };
  }`);
    const results = [await decodeInPage(page, files.GIF), await decodeInPage(page, png)];
    await page.reload();
    expect(results.map((result) => result.code)).toEqual([code, undefined]);
  });

  test('a missing file is a failed fetch', async () => {
    expect(await page.evaluate(`import('./loader.js').then(({ decode }) => decode('gone.png'))`)).toMatchObject({
      code: 'fetch-failed',
    });
  });
});
