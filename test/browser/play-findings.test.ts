import { writeFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { checkMask, painted, rect, worldFiles } from '../validate/scratch.js';
import { play } from './play-page.js';

const ORANGE = [255, 128, 0];
const wall = rect(0, 0, 800, 20);
const patches = rect(100, 100, 80, 80, '#ff8000') + rect(600, 400, 80, 80, '#ff8000') + rect(300, 500, 5, 5, '#ff8000');

test('wrong paint keeps its colour, a speck is enlarged, and each patch can be visited', async () => {
  const mask = await painted(800, 600, wall + patches + rect(500, 200, 1, 1, '#8b4513'));
  const { page, shown, colorAt } = await play({ files: worldFiles({ hall: { mask, spawns: { a: [400, 300] } } }) });
  await page.click('#close-banner');
  await colorAt(170, 170).toEqual(ORANGE);
  await colorAt(670, 470).toEqual(ORANGE);
  await colorAt(503, 203).toEqual([0x8b, 0x45, 0x13]);
  await page.mouse.move(170, 170);
  await shown('pointer').toContain('#ff8000 is not in the palette');
  const seen = [];
  for (let i = 0; i < 3; i++) {
    await page.getByRole('button', { name: /unknown-color hall at .*, 3 patches/ }).click();
    await page.mouse.move(400, 300);
    await colorAt().toEqual(ORANGE);
    seen.push(Math.floor(Number.parseInt(await page.textContent('#pointer'), 10) / 100));
  }
  expect(seen.sort()).toEqual([1, 3, 6]);
});

test('a click on a finding shows it, deep in a wall on another map, and leaves the hero be', async () => {
  const solid = await painted(3000, 2000, rect(100, 0, 2900, 2000) + rect(2500, 1500, 1, 1, '#0ff'));
  const maps = { hall: { mask: await painted(800, 600, wall), spawns: { a: [400, 300] } }, rock: { mask: solid } };
  const { page, shown, colorAt } = await play({ files: worldFiles(maps) });
  await page.getByRole('button', { name: 'stray-pixel rock at 2500, 1500' }).click();
  await colorAt().toEqual([0, 255, 255]);
  await colorAt(445, 300).toEqual([0xff, 0x2b, 0xd6]);
  expect(await page.textContent('[aria-current]')).toContain('stray-pixel');
  await shown('position').toBe('hall at 400, 300');
  await page.click('#back');
  await expect.poll(() => page.inputValue('#map')).toBe('hall');
});

test.each([390, 640])('at %i px the banner is small, closes, and copies advice that works', async (width) => {
  const mask = await painted(800, 600, rect(0, 0, 800, 200, '#f00'));
  const { page } = await play({ args: ['red.png'], files: { 'red.png': mask }, viewport: { width, height: 600 } });
  const [banner, canvas] = [await page.locator('#banner').boundingBox(), await page.locator('canvas').boundingBox()];
  expect(banner.y + banner.height).toBeLessThanOrEqual(canvas.y);
  expect(banner.height).toBeLessThan(canvas.height / 4);
  await page.click('#copy button');
  await page.getByText('Copied').waitFor();
  const [option, palette] = (await page.evaluate(() => navigator.clipboard.readText())).split(' ');
  expect([option, await checkMask(mask, { palette })]).toEqual(['--palette', []]);
  await page.click('#close-banner');
  expect(await page.isHidden('#banner')).toBe(true);
});

test('840 findings are all listed', async () => {
  const pads = Array.from({ length: 840 }, (_, i) =>
    rect(10 + (i % 35) * 22, 30 + Math.floor(i / 35) * 23, 8, 8, '#ff0'),
  );
  const mask = await painted(800, 600, wall + pads.join(''));
  const { page, shown } = await play({
    files: worldFiles({ hall: { mask, spawns: { a: [785, 590] } } }, { bodies: {} }),
  });
  await shown('findings-title').toBe('Findings: 840');
  expect(await page.locator('#findings li').count()).toBe(840);
});

test('a map that cannot be read is listed as not checked', async () => {
  const { page, file, shown } = await play();
  await writeFile(file('cave.mask.png'), 'half a file');
  await shown('summary').toContain('Not everything could be checked');
  expect(await page.textContent('#findings .unchecked')).toMatch(/not-checked cave/);
});
