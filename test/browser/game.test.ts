import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { build } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchBrowser, seedMathRandom, serveFolder } from '../support/browser.js';

const DESKTOP = { viewport: { width: 1280, height: 720 } };
const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };
const PHONE_ON_ITS_SIDE = { ...PHONE, viewport: { width: 568, height: 320 } };

let folder: string;
let browser: Browser;
let server: Awaited<ReturnType<typeof serveFolder>>;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'maskmap-game-'));
  await build({ root: 'examples/game', logLevel: 'error', build: { outDir: folder, assetsInlineLimit: 0 } });
  [browser, server] = await Promise.all([launchBrowser(), serveFolder(folder)]);
});
afterAll(async () => {
  await Promise.all([browser.close(), server.close()]);
  await rm(folder, { recursive: true });
});

async function open(device = DESKTOP) {
  const page = await browser.newPage(device);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.addInitScript(seedMathRandom);
  await page.addInitScript(() => {
    /** Runs the game for some seconds, or until it is done, without waiting for frames. */
    window.run = (seconds, x = 0, y = 0, isDone = () => false) => {
      for (let tick = 0; tick < seconds * 60 && !isDone(); tick++) game.update(1 / 60, { x, y });
    };
  });
  await page.goto(server.url);
  await page.waitForFunction(() => window.game?.time > 0);
  const press = (selector, options) => (device.hasTouch ? page.tap(selector, options) : page.click(selector, options));
  return {
    page,
    press,
    shown: (id) => expect.poll(() => page.textContent(`#${id}`), { timeout: 10_000 }),
    /** Taps a place on the map, lets the hero finish, and gives the map that it is then on. */
    async go(x, y) {
      const zoom = (await page.locator('canvas').boundingBox()).width / 800;
      await press('canvas', { position: { x: x * zoom, y: y * zoom } });
      return page.evaluate(() => {
        run(20, 0, 0, () => !game.player.isBusy);
        return game.player.actor.map;
      });
    },
  };
}

test('the hero walks at 256 px a second, facing the way it goes, after a teleport too', async () => {
  const { page } = await open();
  await page.keyboard.down('ArrowLeft');
  await page.waitForFunction(() => game.player.walker.facing === 'left');
  await page.keyboard.up('ArrowLeft');
  const seen = await page.evaluate(() => {
    const { actor, walker } = game.player;
    actor.place('village/square');
    run(1, 1, 0);
    const { x } = actor;
    run(1, 1, 0, () => actor.map === 'field');
    return [Math.round(x), actor.map, walker.facing];
  });
  expect(seen).toEqual([400 + 256, 'field', 'right']);
});

test('caught slimes score, follow the hero to another map, and crowd round it without overlapping', async () => {
  const { page, shown } = await open();
  const { pets, wild, hero } = await page.evaluate(() => {
    const { actor } = game.player;
    while (game.score < 10) {
      run(0.5);
      actor.place({ ...game.monsters.ofKind('slime')[0].actor });
    }
    actor.place({ map: 'field', x: 280, y: 300 });
    run(15);
    const placesOf = (kind) => game.monsters.ofKind(kind).map((monster) => ({ ...monster.actor }));
    return { pets: placesOf('pet'), wild: placesOf('slime').length, hero: { ...actor } };
  });
  const distance = (a, b) => (a.map === b.map ? Math.hypot(a.x - b.x, a.y - b.y) : Infinity);
  await shown('score').toMatch(/^1\d$/);
  expect([pets.length >= 10, wild]).toEqual([true, 5]);
  expect(Math.max(...pets.map((pet) => distance(pet, hero)))).toBeLessThan(120);
  expect(Math.min(...pets.flatMap((a, i) => pets.slice(0, i).map((b) => distance(a, b))))).toBeGreaterThan(15.9);
});

test('spikes hurt, and a nest hatches biters that wear the hero down', async () => {
  const { page, shown } = await open();
  const seen = await page.evaluate(() => {
    const { player } = game;
    player.actor.place({ x: 200, y: 410 });
    const { health } = player;
    player.actor.place({ map: 'field', x: 352, y: 484 });
    const biters = game.monsters.ofKind('biter').length;
    player.actor.place({ x: 380, y: 400 });
    player.health = 20;
    run(8, 0, 0, () => player.actor.map !== 'field');
    return [health, biters];
  });
  expect(seen).toEqual([90, 6]);
  await shown('speech').toContain('wake up');
});

test('the gate is open while the plate is pressed, and a crate that meets a wall comes back', async () => {
  const { page } = await open();
  const seen = await page.evaluate(() => {
    const [{ actor }, { vault }] = [game.player, game];
    actor.place({ map: 'vault', x: 400, y: 464 });
    run(1, 0, -1);
    const isStopped = actor.y > 384;
    actor.place({ x: 400, y: 464 });
    const gate = [vault.isOpen];
    for (const isOpen of [true, false]) {
      run(3, 1, 0, () => vault.isOpen === isOpen);
      gate.push(vault.isOpen);
    }
    run(3, 1, 0, () => vault.crate.x < actor.x);
    return [isStopped, gate, vault.crate.x];
  });
  expect(seen).toEqual([true, [false, true, false], 464]);
});

test('the lantern lights the cave near the hero, but not behind rock', async () => {
  const { page } = await open();
  const brightnessAt = (x, y, hero) =>
    page.evaluate(
      async ([at, ...pixel]) => {
        game.player.actor.place({ map: 'cave', ...at });
        game.effects.fade = 0;
        await new Promise(requestAnimationFrame);
        return document
          .querySelector('canvas')
          .getContext('2d')
          .getImageData(...pixel, 1, 1).data[0];
      },
      [hero, x, y],
    );
  const [lit, hidden] = [
    await brightnessAt(110, 270, { x: 120, y: 200 }),
    await brightnessAt(110, 270, { x: 250, y: 240 }),
  ];
  expect(lit).toBeGreaterThan(2 * hidden);
});

test('the rider stays in the picture at the top of the map', async () => {
  const { page, go } = await open();
  await page.evaluate(() => game.player.actor.place('field/west'));
  await go(396, 350);
  const capRow = await page.evaluate(async () => {
    run(3, 0, -1);
    await new Promise(requestAnimationFrame);
    const { data } = document.querySelector('canvas').getContext('2d').getImageData(396, 0, 1, 100);
    return new Uint32Array(data.buffer).indexOf(0xff3f48e0);
  });
  expect(await page.evaluate(() => game.player.actor.y)).toBeCloseTo(8, 1);
  expect(capRow).toBeGreaterThan(0);
});

test.each([
  ['a desktop', DESKTOP],
  ['a phone', PHONE],
  ['a phone on its side', PHONE_ON_ITS_SIDE],
])('on %s the quest can be finished and played again, with nothing over the map', async (name, device) => {
  const { page, go, press, shown } = await open(device);
  const look = async (scene) => {
    const map = await page.locator('canvas').boundingBox();
    for (const part of await page.locator('header, #speech, footer').all()) {
      const { x, y, width, height } = await part.boundingBox();
      expect(Math.max(x - map.x - map.width, y - map.y - map.height, map.y - y - height)).toBeGreaterThan(-0.5);
      expect(Math.max(x + width - device.viewport.width, y + height - device.viewport.height)).toBeLessThan(0.5);
    }
    await page.screenshot({ path: `out/screenshots/game on ${name}, ${scene}.png` });
  };
  await go(436, 316);
  await shown('speech').toContain('took my crown');
  await look('village');
  expect(await go(760, 90)).toBe('village');
  await shown('speech').toContain('locked');

  expect(await go(790, 300)).toBe('field');
  await shown('speech').toBe('');
  await go(570, 404);
  await shown('goal').toBe('Find the key');
  await go(400, 345);
  await shown('verb').toBe('Land');
  await go(570, 404);
  await shown('goal').toBe('Find the crown');
  expect(await page.isDisabled('#ride')).toBe(true);
  await look('field');
  await go(390, 372);
  await press('#ride');
  await go(268, 240);
  await shown('speech').toContain('You have the key');

  expect([await go(10, 300), await go(760, 90), await go(330, 300)]).toEqual(['village', 'cave', 'cave']);
  await look('cave');
  expect(await go(652, 128)).toBe('vault');
  await go(400, 116);
  await shown('goal').toBe('Find the crown');
  await go(400, 464);
  await look('gate');
  for (const x of [464, 496, 528]) await go(x, 464);
  await shown('speech').toBe('The gate rises.');
  await go(400, 116);
  await shown('goal').toBe('Return the crown');
  await look('vault');
  expect([await go(400, 560), await go(10, 300)]).toEqual(['field', 'village']);
  await go(436, 316);
  await shown('goal').toBe('You won!');
  await look('won');

  await press('#again');
  await shown('goal').toBe('Find the key');
  expect(await page.evaluate(() => [game.vault.isOpen, game.vault.crate.x])).toEqual([false, 464]);
});

test.each(['cave', 'things'])('a missing %s.png is named on the page', async (name) => {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.route(`**/${name}-*.png`, (route) => route.fulfill({ status: 404 }));
  await page.goto(server.url);
  expect(await page.getByRole('alert').textContent()).toContain(`/${name}-`);
});

test('no mask image or PNG decoder reaches the page', async () => {
  const files = await readdir(join(folder, 'assets'));
  const scripts = files.filter((file) => file.endsWith('.js')).map((file) => readFile(join(folder, 'assets', file)));
  expect(files.join()).not.toContain('.mask');
  expect((await Promise.all(scripts)).join()).not.toContain('IHDR');
});
