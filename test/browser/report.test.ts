import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser } from 'playwright-core';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { validate } from '../../src/validate/index.js';
import { launchBrowser } from '../support/browser.js';
import { painted, rect, scratch, worldFiles } from '../validate/scratch.js';

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

async function openReport(files, width) {
  const folder = scratch(files);
  await validate(join(folder, 'world.json'), { report: join(folder, 'out.html') });
  const page = await browser.newPage({ viewport: { width, height: 700 } });
  onTestFinished(() => page.close());
  await page.goto(pathToFileURL(join(folder, 'out.html')).href);
  return page;
}

const boxesOf = (page, selector) =>
  page.$$eval(`${selector}:visible`, (all) => all.map((one) => one.getBoundingClientRect().toJSON()));

/** Twelve specks close together, three orange patches, and a wall one pixel thick. */
async function flawed() {
  const specks = Array.from({ length: 12 }, (_, i) =>
    rect(900 + (i % 4) * 20, 700 + Math.floor(i / 4) * 20, 1, 1, '#0ff'),
  );
  const patches = [200, 900, 1600].map((x) => rect(x, 100, 120, 120, '#ff8000'));
  const mask = await painted(2000, 1500, [...specks, ...patches, rect(0, 1301, 1800, 1)].join(''));
  return worldFiles({ hall: { mask, spawns: { a: [100, 400] } } });
}

test.each([390, 640, 1280])(
  'at %i px, numbers can be read, walls are plain, and cards lead to the map',
  async (width) => {
    const page = await openReport(await flawed(), width);
    const badges = await boxesOf(page, '.badge path:first-of-type');
    expect(badges).toHaveLength(12 + 3);
    for (const [i, a] of badges.entries()) {
      expect(a.height).toBeGreaterThanOrEqual(20);
      const hidden = badges
        .slice(0, i)
        .filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom);
      expect(hidden).toEqual([]);
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);

    const { data, info } = await sharp(await page.locator('.map').screenshot())
      .raw()
      .toBuffer({ resolveWithObject: true });
    const at = (x, y) => [
      ...data
        .subarray((Math.floor(y) * info.width + Math.floor((x * info.width) / 2000)) * info.channels)
        .subarray(0, 3),
    ];
    const greens = [-2, -1, 0, 1, 2].map((dy) => at(400, (1301 * info.height) / 1500 + dy)[1]);
    expect(Math.min(...greens)).toBeLessThan(125);
    expect(at(1660, (160 * info.height) / 1500)).toEqual([255, 128, 0]);

    await page.locator('#finding-13 .back').click();
    const [place] = await boxesOf(page, '.place');
    expect(place.top > 0 && place.bottom < 700).toBe(true);
    await page.locator('.place:visible').click();
    expect(await page.textContent('.finding:target small')).toContain('hall at 960, 740');
  },
);

test('what was not checked is said first, by its map', async () => {
  const files = worldFiles({ hall: { mask: await painted(100, 100, rect(0, 0, 9, 100)) }, cave: { mask: 'no image' } });
  const page = await openReport(files, 640);
  await page.locator('#not-checked').getByRole('link', { name: 'cave' }).click();
  expect(await page.textContent('.unchecked:target')).toContain('could not be read');
  expect(await page.textContent('body')).not.toContain('Nothing to mend');
});
