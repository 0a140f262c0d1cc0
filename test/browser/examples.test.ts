import { execFile, spawn } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify, stripVTControlCharacters } from 'node:util';
import type { Browser } from 'playwright-core';
import sharp from 'sharp';
import { build } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchBrowser, serveFolder } from '../support/browser.js';

const run = promisify(execFile);
const built = mkdtempSync(join(tmpdir(), 'maskmap-examples-'));
let browser: Browser;

beforeAll(async () => {
  browser = await launchBrowser(['--enable-unsafe-swiftshader']);
});
afterAll(async () => {
  await browser.close();
  rmSync(built, { recursive: true });
});

/** Builds an example with Vite, as its user would, and opens it. Any error in the page fails the test. */
async function open(name) {
  const outDir = join(built, name);
  await build({ root: `examples/${name}`, logLevel: 'error', build: { outDir, minify: false } });
  const server = await serveFolder(outDir);
  const page = await browser.newPage({ viewport: { width: 1000, height: 700 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  onTestFinished(async () => {
    await page.screenshot({ path: `out/screenshots/example-${name}.png` });
    await Promise.all([page.close(), server.close()]);
    expect(errors).toEqual([]);
  });
  await page.goto(server.url);
  await page.waitForFunction('window.hero');

  const canvas = page.locator('canvas');
  const until = (condition) => page.waitForFunction(condition, null, { timeout: 60_000 });
  const frames = (count) =>
    page.evaluate(async (left) => {
      while (left--) await new Promise(requestAnimationFrame);
    }, count);
  return {
    until,
    status: page.getByRole('status'),
    scripts: () =>
      readdirSync(join(outDir, 'assets')).map((file) => readFileSync(join(outDir, 'assets', file), 'utf8')),
    hero: () => page.evaluate('({ x: hero.x, y: hero.y })'),
    async place(target) {
      await page.evaluate((to) => void (hero.place ? hero.place(to) : Object.assign(hero, to)), target);
      await frames(2);
    },
    screenshot: () => canvas.screenshot(),
    click: (x, y) => canvas.click({ position: { x, y } }),
    /** Puts a finger down, and leaves it there. */
    async touch(x, y) {
      const [box, session] = [await canvas.boundingBox(), await page.context().newCDPSession(page)];
      await session.send('Input.dispatchTouchEvent', {
        type: 'touchStart',
        touchPoints: [{ x: box.x + x, y: box.y + y }],
      });
    },
    /** Holds a key until the condition is met, and a little longer. */
    async hold(key, condition) {
      await page.keyboard.down(key);
      await until(condition);
      await frames(5);
      await page.keyboard.up(key);
    },
    async colorAt(left, top) {
      await frames(1);
      const pixel = sharp(await canvas.screenshot()).extract({ left, top, width: 1, height: 1 });
      return [...(await pixel.removeAlpha().raw().toBuffer())];
    },
  };
}

async function artAt(file, left, top) {
  return [...(await sharp(file).extract({ left, top, width: 1, height: 1 }).removeAlpha().raw().toBuffer())];
}

test('the examples compile', async () => {
  const { stdout } = await run('node_modules/.bin/tsc', ['-p', 'examples']).catch((failure) => failure);
  expect(stdout).toBe('');
});

/** Starts an example's development server with nothing cached, and gives its address. */
function startServer(name) {
  const command = spawn('node_modules/.bin/vite', [`examples/${name}`, '--force', '--host', '127.0.0.1']);
  onTestFinished(() => void command.kill());
  return new Promise((resolve, reject) => {
    command.on('exit', () => reject(new Error(`The server of ${name} stopped.`)));
    command.stdout.on('data', (text) => {
      const [url] = /http:\S+/.exec(stripVTControlCharacters(String(text))) ?? [];
      if (url) resolve(url);
    });
  });
}

test('the development servers run side by side', { timeout: 300_000 }, async () => {
  const names = readdirSync('examples').filter((name) => existsSync(`examples/${name}/vite.config.ts`));
  expect(names).toEqual(expect.arrayContaining(['game', 'phaser', 'pixi']));
  const urls = await Promise.all(names.map(startServer));
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  // The second visits come after every server has written its cache.
  for (const url of [...urls, ...urls]) {
    await page.goto(url);
    await page.waitForFunction('window.hero || window.game?.time', null, { timeout: 60_000 });
  }
});

test('plain canvas: keys stop at a wall, and a click walks into the cave', async () => {
  const { hold, hero, click, until, status, colorAt, scripts } = await open('canvas');
  await hold('ArrowUp', 'hero.y < 285');
  expect((await hero()).y).toBeGreaterThan(270);
  await click(760, 100);
  await until('hero.map === "cave"');
  expect(await status.textContent()).toBe('You are in the cave.');
  expect(await colorAt(656, 456)).toEqual(await artAt('masks/cave.png', 656, 456));
  expect(scripts().join()).not.toMatch(/["']sharp["']|["']node:\w|browser-external/);
});

test('Phaser: keys stop at a wall, a click finds a way round it, and a teleport changes the art', async () => {
  const { hold, hero, click, until, place, colorAt } = await open('phaser');
  await hold('ArrowUp', 'hero.y < 285');
  expect((await hero()).y).toBeGreaterThan(270);
  await click(400, 150);
  await until('hero.y < 215');
  await place({ x: 760, y: 300 });
  await hold('ArrowRight', 'hero.map === "field"');
  await place({ x: 50, y: 300 });
  // The camera rests on the map's left edge, and shows it at twice its size.
  await expect.poll(() => colorAt(401, 301), { timeout: 20_000 }).toEqual(await artAt('masks/field.png', 200, 300));
});

test('PixiJS: rock stops the hero and the light until it is dug away', async () => {
  const { hold, hero, click, place, colorAt } = await open('pixi');
  expect(await colorAt(220, 440)).toEqual(await artAt('masks/cave.png', 220, 440));
  expect((await colorAt(656, 456))[0]).toBeLessThan((await artAt('masks/cave.png', 656, 456))[0] * 0.6);
  await place({ x: 240, y: 450 });
  await hold('ArrowRight', 'hero.x > 250');
  const stopped = await hero();
  expect(stopped.x).toBeLessThan(275);
  for (const ahead of [15, 40]) await click(stopped.x + ahead, stopped.y);
  await hold('ArrowRight', `hero.x > ${stopped.x + 30}`);
});

test('PixiJS: a held finger leads the hero', async () => {
  const { touch, until } = await open('pixi');
  await touch(230, 450);
  await until('hero.x > 200');
});

test('the room: hotspots answer, furniture hides the hero, and depth sets the size', async () => {
  const { click, status, hero, place, screenshot } = await open('room');
  await click(352, 144);
  await expect.poll(() => status.textContent(), { timeout: 30_000 }).toContain('ship');
  expect((await hero()).y).toBeLessThan(330);

  /** How much of the hero's yellow coat can be seen when it stands at a place. */
  const coatAt = async (x, y) => {
    await place({ x, y });
    const colors = await sharp(await screenshot())
      .removeAlpha()
      .raw()
      .toBuffer();
    return colors.filter((_, i) => i % 3 === 0 && colors.readUIntBE(i, 3) === 0xf2c341).length;
  };
  const [far, near] = [await coatAt(500, 400), await coatAt(500, 500)];
  expect(near).toBeGreaterThan(1.25 * far);
  expect(await coatAt(288, 500)).toBe(near);
  expect(await coatAt(288, 400)).toBeLessThan(far / 2);
});
