import { build } from 'esbuild';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { pack } from '../sprites/pack.js';
import { asciiPixels } from '../support/ascii.js';
import { launchBrowser } from '../support/browser.js';

let browser: Browser;
let page: Page;

beforeAll(async () => {
  const contents = ['', '/canvas', '/sprites', '/tiles'].map((entry) => `export * from 'maskmap${entry}';`).join('');
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    globalName: 'lib',
    write: false,
  });
  browser = await launchBrowser();
  page = await browser.newPage();
  await page.setContent('<input><div style="height: 300vh"></div>');
  await page.addScriptTag({ content: outputFiles[0].text });
  await page.evaluate(() => {
    window.blank = (size) => new OffscreenCanvas(size, size).getContext('2d');
    window.colorAt = (context, x, y) => [...context.getImageData(x, y, 1, 1).data];
  });
});
afterAll(() => browser.close());

test.each([false, true].flatMap((rotated) => [false, true].map((flipX) => ({ rotated, flipX }))))(
  'a trimmed frame is drawn where the whole one would be: %j',
  async ({ rotated, flipX }) => {
    const rows = ['......', '.###..', '.#....', '.##...', '.#....', '.#..#.', '......', '......'];
    const { solid, image, json } = pack(
      rows.map((row) => [...row].map((key) => key === '#')),
      { rotated, pivot: { x: 0.5, y: 1 } },
    );
    const drawn = await page.evaluate(
      ({ image, json, flipX }) => {
        const context = blank(32);
        context.imageSmoothingEnabled = false;
        lib.drawFrame(context, { ...lib.createAtlas(json).frames[0], image }, 16, 24, { scale: 2, flipX });
        return [...context.getImageData(0, 0, 32, 32).data];
      },
      { image, json, flipX },
    );
    const expected = new Uint8Array(32 * 32 * 4);
    for (const { x, y } of solid) {
      const corner = (8 + y * 2) * 32 + (flipX ? 20 - x * 2 : 10 + x * 2);
      for (const offset of [0, 1, 32, 33]) expected.set([x * 20, y * 20, 200, 255], (corner + offset) * 4);
    }
    expect(drawn).toEqual([...expected]);
  },
);

test('the overlay tints surfaces, leaves floor clear, and shows paint', async () => {
  const colors = await page.evaluate(
    (pixels) => {
      const mask = lib.createMask(pixels, { scale: 2, palette: lib.defaultPalette });
      const before = lib.createOverlay(mask).getContext('2d');
      mask.paint({ x: 100, y: 100, radius: 20 }, 'air-barrier');
      const after = lib.createOverlay(mask).getContext('2d');
      return [colorAt(before, 100, 100), colorAt(before, 590, 300), colorAt(after, 100, 100)];
    },
    asciiPixels('... ..X', { zoom: 100 }),
  );
  expect(colors).toEqual([
    [0, 0, 0, 0],
    [255, 0, 0, 110],
    [0, 0, 255, 110],
  ]);
});

test("the overlay draws only its own map's bodies and paths", async () => {
  const alphas = await page.evaluate(
    (pixels) => {
      const { main } = lib.createWorld(lib.createMask(pixels)).maps;
      return ['main', 'other'].map((map) => {
        const context = blank(40);
        const paths = [
          [
            { map, x: 0, y: 35 },
            { map, x: 39, y: 35 },
          ],
        ];
        lib.drawOverlay(context, main, { bodies: [{ map, x: 15, y: 15, radius: 8 }], paths });
        return [colorAt(context, 23, 15)[3], colorAt(context, 20, 35)[3]];
      });
    },
    asciiPixels('.', { zoom: 40 }),
  );
  expect(alphas).toEqual([
    [255, 255],
    [0, 0],
  ]);
});

test('the overlay draws a capsule, and doors, platforms and ladders each in their own way', async () => {
  const { capsule, looks } = await page.evaluate(
    (pixels) => {
      const context = blank(64);
      lib.drawOverlay(context, lib.createMask(pixels), {
        bodies: [{ x: 32, y: 32, radius: 6, axis: { x: 20, y: 0 } }],
      });
      const looks = ['obstacle', 'door', 'platform', 'ladder'].map((kind) => {
        const mask = lib.createMask(pixels, { palette: { walkable: '#fff', thing: { kind, color: '#804000' } } });
        mask.paint({ x: 32, y: 32, width: 32, height: 32 }, 'thing');
        return lib.createOverlay(mask).toDataURL();
      });
      return {
        capsule: [
          [58, 32],
          [45, 26],
          [38, 32],
        ].map((at) => colorAt(context, ...at)[3]),
        looks,
      };
    },
    asciiPixels('.', { zoom: 64 }),
  );
  expect(capsule).toEqual([255, 255, 0]);
  expect(new Set(looks).size).toBe(4);
});

test('the loop caps a long gap, and stops from inside a tick', async () => {
  const steps = await page.evaluate(async () => {
    const seen = [];
    await new Promise((resolve) => {
      const stop = lib.startLoop((dt) => {
        if (seen.push(dt) === 2) for (const until = performance.now() + 300; performance.now() < until; );
        if (seen.length < 5) return;
        stop();
        setTimeout(resolve, 100);
      });
    });
    return seen;
  });
  expect([steps.length, steps[0], Math.max(...steps)]).toEqual([5, 0, 0.1]);
});

test('keys give a direction, clear on blur, and leave typing alone', async () => {
  const keys = await page.evaluateHandle(() => lib.trackKeys());
  const direction = () => keys.evaluate((held) => held.direction());
  await page.keyboard.down('ArrowDown');
  await page.keyboard.down('KeyA');
  expect(await direction()).toEqual({ x: -Math.SQRT1_2, y: Math.SQRT1_2 });
  await page.keyboard.up('KeyA');
  expect(await direction()).toEqual({ x: 0, y: 1 });
  await page.evaluate(() => window.dispatchEvent(new Event('blur')));
  expect(await direction()).toEqual({ x: 0, y: 0 });
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await page.focus('input');
  await page.keyboard.down('KeyD');
  expect([await direction(), await page.inputValue('input')]).toEqual([{ x: 0, y: 0 }, 'd']);
});

test('a tile map is drawn as its picture, only where it shows, and without seams', async () => {
  const result = await page.evaluate(
    (image) => {
      const tiles = Array.from({ length: 200 }, (_, y) => Array.from({ length: 200 }, (_, x) => (x * y + x) % 3));
      const map = lib.createTileMap({ tiles, tileWidth: 8, image, surfaces: { 1: 'obstacle' } });
      const context = blank(40);
      const drawImage = context.drawImage;
      let calls = 0;
      context.drawImage = (...parts) => ++calls && drawImage.apply(context, parts);
      context.translate(-100, -204);
      lib.drawTileMap(context, map);
      const { data, width } = map.picture();
      const expected = (i) => data[(204 + Math.floor(i / 160)) * width * 4 + 400 + (i % 160)];
      const isSame = context.getImageData(0, 0, 40, 40).data.every((value, i) => value === expected(i));

      const zoomed = blank(40);
      zoomed.setTransform(1.37, 0, 0, 1.37, -20.5, -33.25);
      lib.drawTileMap(zoomed, map);
      return {
        isSame,
        calls,
        isOpaque: zoomed.getImageData(0, 0, 40, 40).data.every((v, i) => i % 4 < 3 || v === 255),
      };
    },
    asciiPixels('#XTNA. .NF#XT', { zoom: 4 }),
  );
  expect(result).toEqual({ isSame: true, calls: 36, isOpaque: true });
});
