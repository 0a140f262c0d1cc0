import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchBrowser, serveFolder } from '../support/browser.js';
import { painted, rect, worldFiles } from '../validate/scratch.js';
import { play } from './play-page.js';

/** Puts a finger on each of these buttons, and lifts all others. */
async function fingersOn(page) {
  const session = await page.context().newCDPSession(page);
  let isDown = false;
  return async (...names) => {
    if (isDown) await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    const boxes = await Promise.all(names.map((name) => page.getByRole('button', { name, exact: true }).boundingBox()));
    const touchPoints = boxes.map(({ x, y, width, height }, id) => ({ x: x + width / 2, y: y + height / 2, id }));
    isDown = names.length > 0;
    if (isDown) await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
  };
}

describe('the example', () => {
  const outDir = mkdtempSync(join(tmpdir(), 'maskmap-side-view-'));
  let [browser, server] = [];
  beforeAll(async () => {
    await build({ root: 'examples/side-view', logLevel: 'error', build: { outDir } });
    [browser, server] = await Promise.all([launchBrowser(), serveFolder(outDir)]);
  });
  afterAll(async () => {
    await Promise.all([browser.close(), server.close()]);
    rmSync(outDir, { recursive: true });
  });

  /** The test draws each frame itself, so that a busy machine misses no jump. */
  async function open(name, options) {
    const page = await browser.newPage(options);
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await page.addInitScript(
      'let now = 0, next; requestAnimationFrame = (f) => { next = f; }; frame = () => next(now += 1000 / 60);',
    );
    onTestFinished(async () => {
      await page.screenshot({ path: `out/screenshots/side-view-${name}.png` });
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.goto(server.url);
    await page.waitForFunction('window.hero', null, { polling: 50 });
    const until = async (condition) => {
      const run = `for (let i = 0; i < 600; i++) { frame(); if (${condition}) break; } [${condition}, hero.x, hero.y]`;
      const [isMet, ...place] = await page.evaluate(run);
      expect(isMet, `${condition}, at ${place}`).toBe(true);
    };
    return { page, until, frames: (count) => page.evaluate(`for (let i = 0; i < ${count}; i++) frame();`) };
  }

  const keysOn = (page) => {
    const codes = {
      Left: 'ArrowLeft',
      Right: 'ArrowRight',
      Up: 'ArrowUp',
      Down: 'ArrowDown',
      Jump: 'Space',
      Throw: 'x',
    };
    return async (...names) => {
      for (const [name, code] of Object.entries(codes)) await page.keyboard[names.includes(name) ? 'down' : 'up'](code);
    };
  };

  test.each([
    ['keys', keysOn, { viewport: { width: 1280, height: 720 } }],
    ['touch', fingersOn, { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true }],
  ])('is played to the flag by %s: over the spikes, up the ladder and on the lift', async (name, device, options) => {
    const { page, until } = await open(name, options);
    const hold = await device(page);
    const way = [
      ['Right', 'hero.x > 390'],
      ['Right Jump', 'hero.x > 460 && player.isGrounded'],
      ['Right', 'hero.x > 605'],
      ['Up', 'hero.y < 161 && player.isGrounded'],
      ['Right', 'hero.x > 850'],
      ['Right Jump', 'hero.x > 945'],
      ['', 'player.isGrounded'],
      ['Right Jump', 'hero.x > 1020 && player.isGrounded'],
      ['Right', 'hero.x > 1110'],
      ['', 'lift.y < 200'],
      ['', 'lift.y > 253.9'],
      ['Right', 'hero.x > 1150'],
      ['', 'hero.y < 104.1'],
      ['Right', 'hero.x > 1235'],
    ];
    for (const [buttons, condition] of way) {
      await hold(...buttons.split(' ').filter(Boolean));
      await until(condition);
    }
    expect(await page.getByRole('status').textContent()).toContain('You reached the flag');
  });

  test('grenades take the same pixels from the art as from the mask, and the hero falls into the crater', async () => {
    const { page, until, frames } = await open('craters', { viewport: { width: 1280, height: 720 } });
    const hold = keysOn(page);
    await page.evaluate('before = land.mask.read().data');
    await hold('Down', 'Throw');
    await frames(2);
    await hold();
    await until('hero.y < 280');
    await until('player.isGrounded && hero.y > 315');
    await hold('Right', 'Jump');
    await until('hero.x > 100');
    await hold('Throw');
    await frames(195);
    const { blasted, mismatched } = await page.evaluate(() => {
      const art = land.canvas.getContext('2d').getImageData(0, 0, 1280, 400).data;
      const gone = Array.from(land.mask.read().data, (surface, i) => surface !== before[i]);
      return {
        blasted: gone.filter(Boolean).length,
        mismatched: gone.filter((isGone, i) => isGone !== (art[i * 4 + 3] === 0)).length,
      };
    });
    expect([blasted > 3000, mismatched]).toEqual([true, 0]);
  });
});

describe('maskmap play', () => {
  const heightIn = async (page) => Number((await page.textContent('#position')).split(', ')[1]);
  const heightOf = (page) => expect.poll(() => heightIn(page), { timeout: 20_000, interval: 10 });

  test('jumps and climbs on the sample level, even after a click on a box, and a flyer flies', async () => {
    const { page, shown } = await play({ args: ['hills.json'] });
    await page.getByText('Mask', { exact: true }).click();
    await page.keyboard.down('Space');
    await heightOf(page).toBeLessThan(290);
    await page.keyboard.up('Space');
    await page.click('canvas', { position: { x: 608, y: 350 } });
    await shown('position').toBe('hills at 608, 300');
    await page.keyboard.down('ArrowUp');
    await shown('position').toBe('hills at 608, 160');
    await page.getByText('Mask', { exact: true }).click();
    await page.screenshot({ path: 'out/screenshots/side-view-play.png' });
    await page.selectOption('#body', 'flyer');
    await heightOf(page).toBeLessThan(50);
  });

  test('--side-view stands a hero on a bare mask, and two fingers run and jump', async () => {
    const files = { 'flat.png': await painted(600, 300, rect(0, 200, 600, 100) + rect(100, 160, 500, 40)) };
    const args = ['flat.png', '--side-view'];
    const { page } = await play({ args, files, viewport: { width: 390, height: 700 } });
    expect(await heightIn(page)).toBe(190);
    const hold = await fingersOn(page);
    await hold('Right', 'Jump');
    await heightOf(page).toBeLessThan(151);
    await page.screenshot({ path: 'out/screenshots/side-view-play-phone.png' });
    await expect.poll(() => page.textContent('#position'), { timeout: 20_000 }).toMatch(/at [2-5]\d\d, /);
  });

  test('a hero that falls out of the level starts again', async () => {
    const maps = { ledge: { mask: await painted(400, 200, rect(0, 150, 60, 50)), spawns: { a: [40, 140] } } };
    const bodies = { hero: { width: 12, height: 20, platformer: {} } };
    const palette = { walkable: '#fff', obstacle: '#000', outside: { kind: 'walkable' } };
    const { page, shown } = await play({ files: worldFiles(maps, { bodies, palette }) });
    await page.click('canvas', { position: { x: 400, y: 300 } });
    await shown('log').toContain('fall out of ledge');
    await shown('position').toBe('ledge at 40, 140');
  });
});
