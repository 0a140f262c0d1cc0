import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Page, ViewportSize } from 'playwright-core';
import sharp from 'sharp';
import { build } from 'vite';
import { launchBrowser, seedMathRandom, serveFolder } from '../test/support/browser.js';

/** Between pictures that stand side by side. */
const GAP = 8;

const browser = await launchBrowser();

/** A page whose clock, once it is ready, stands still until `page.clock.runFor`, so that every run draws the same pictures. */
async function visit(url: string, viewport: ViewportSize, ready: (page: Page) => Promise<unknown>): Promise<Page> {
  const page = await browser.newPage({ viewport });
  await page.clock.install({ time: 0 });
  await page.goto(url);
  await ready(page);
  await page.clock.pauseAt(3_600_000);
  await page.clock.runFor(32);
  return page;
}

async function showExample(name: string, viewport: ViewportSize, shoot: (page: Page) => Promise<void>): Promise<void> {
  const outDir = `${process.cwd()}/out/examples/${name}`;
  await build({ root: `examples/${name}`, logLevel: 'error', build: { outDir, emptyOutDir: true } });
  const server = await serveFolder(outDir);
  await shoot(await visit(server.url, viewport, (page) => page.waitForFunction('window.hero ?? window.game')));
  await server.close();
}

/** Writes pictures of one size side by side, in 256 colours. */
async function save(name: string, ...pictures: Buffer[]): Promise<void> {
  const row =
    pictures.length > 1 ? sharp(pictures, { join: { across: pictures.length, shim: GAP } }) : sharp(pictures[0]);
  const path = `docs/images/${name}.png`;
  const { size } = await row.png({ palette: true, dither: 0, effort: 10, compressionLevel: 9 }).toFile(path);
  console.log(`${path}: ${Math.round(size / 1000)} KB`);
}

async function shootGame(page: Page): Promise<void> {
  /** Puts the hero somewhere, and walks it towards a goal for some seconds. */
  const walk = async (map: string, [x, y]: number[], [toX, toY]: number[], seconds: number): Promise<Buffer> => {
    await page.evaluate(`{
      for (const actor of [game.player.actor, ...game.monsters.ofKind('pet').map((pet) => pet.actor)]) {
        actor.place({ map: '${map}', x: ${x}, y: ${y} });
        if (actor !== game.player.actor) actor.chase(game.player.actor, { speed: 220, within: 36 });
      }
    }`);
    await page.clock.runFor(2000);
    await page.evaluate(`game.tap({ x: ${toX}, y: ${toY} })`);
    await page.clock.runFor(seconds * 1000);
    return page.locator('canvas').screenshot();
  };
  // Starts again, since the game ran for a while as the page loaded.
  await page.evaluate(`${seedMathRandom} game.isWon = true; document.querySelector('#again').click()`);
  for (let i = 0; i < 9; i++) {
    await page.clock.runFor(300);
    await page.evaluate("game.monsters.tame(game.monsters.ofKind('slime')[0])");
  }
  await save(
    'game',
    await walk('village', [400, 320], [740, 130], 0.9),
    await sharp('masks/village.mask.png').toBuffer(),
  );
  await save(
    'quest',
    await walk('cave', [170, 450], [600, 380], 0.95),
    await walk('vault', [390, 470], [464, 464], 0.5),
  );
}

async function shootRoom(page: Page): Promise<void> {
  await page.evaluate('hero.place({ x: 288, y: 400 })');
  await page.clock.runFor(100);
  await save('room', await page.locator('canvas').screenshot());
}

async function shootPlay(): Promise<void> {
  const command = spawn(process.execPath, ['../dist/bin/main.js', 'play', 'world.json', '--port', '0'], {
    cwd: 'masks',
  });
  try {
    const [url] = /http:\S+/.exec(String(await once(command.stdout, 'data'))) ?? [''];
    // This window shows the map pixel for pixel.
    const page = await visit(url, { width: 1120, height: 600 }, (tab) => tab.getByText('No findings').waitFor());
    for (const [x, y, seconds] of [
      [200, 410, 2],
      [440, 330, 2],
      [760, 98, 1],
    ]) {
      await page.clock.runFor(100);
      await page.mouse.click(x, y);
      await page.clock.runFor(seconds * 1000);
    }
    await save('play', await page.screenshot());
  } finally {
    command.kill();
  }
}

// The game's window is as tall as it takes to show its canvas pixel for pixel.
await showExample('game', { width: 800, height: 760 }, shootGame);
await showExample('room', { width: 1000, height: 700 }, shootRoom);
await shootPlay();
await browser.close();
