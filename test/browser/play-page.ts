import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchBrowser } from '../support/browser.js';

const WINDOW = { width: 1120, height: 600 };

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

/** Runs the built command on a copy of the sample world, in a window that shows a map pixel for pixel. */
export async function play({ args = ['world.json'], edit = (json) => json, files = {}, viewport = WINDOW } = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'maskmap-play-'));
  const file = (name) => join(folder, name);
  await cp('masks', folder, { recursive: true });
  await writeFile(file('world.json'), edit(await readFile(file('world.json'), 'utf8')));
  for (const [name, content] of Object.entries(files)) {
    await writeFile(file(name), content instanceof Uint8Array ? content : JSON.stringify(content));
  }
  const command = spawn(process.execPath, [resolve('dist/bin/main.js'), 'play', ...args, '--port', '0'], {
    cwd: folder,
  });
  const tabs = await browser.newContext({
    viewport,
    hasTouch: true,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const page = await tabs.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  onTestFinished(async () => {
    await tabs.close();
    command.kill();
    await rm(folder, { recursive: true });
    expect(errors).toEqual([]);
  });
  const [output] = await once(command.stdout, 'data');
  await page.goto(/http:\S+/.exec(String(output))[0]);
  const shown = (id) => expect.poll(() => page.textContent(`#${id}`), { timeout: 20_000 });
  await shown('position').toContain(' at ');
  /** The colour at a place on the canvas, or in its middle. */
  const colorAt = (...place) =>
    expect.poll(
      () =>
        page.$eval(
          'canvas',
          (canvas, [x = canvas.width / 2, y = canvas.height / 2]) =>
            [...canvas.getContext('2d').getImageData(x, y, 1, 1).data].slice(0, 3),
          place,
        ),
      { timeout: 20_000 },
    );
  return { page, file, shown, colorAt };
}

export async function jump(page, x, y) {
  await page.click('canvas', { position: { x, y }, modifiers: ['Shift'] });
}
