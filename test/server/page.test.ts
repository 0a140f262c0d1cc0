import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { startServer } from './support.js';

const MARKUP = '<img src=x onerror=a()>';

test('two pages play in one room', async () => {
  const server = await startServer('--monsters', '0');
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const errors = [];

  async function open(url, name) {
    const page = await browser.newPage({ viewport: { width: 1120, height: 640 } });
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => ['error', 'warning'].includes(message.type()) && errors.push(message.text()));
    await page.goto(url);
    await page.getByLabel('Name').fill(name);
    await page.keyboard.press('Enter');
    await page.waitForFunction('window.prediction?.player');
    return page;
  }
  async function hold(page, keys, condition) {
    for (const key of keys) await page.keyboard.down(key);
    await page.waitForFunction(condition);
    for (const key of keys) await page.keyboard.up(key);
  }
  const colorAt = (page, x, y) =>
    page.evaluate(`document.querySelector('canvas').getContext('2d').getImageData(${x}, ${y}, 1, 1).data.join()`);
  const CRATER = '104,84,60,255';

  const ann = await open(server.url, 'Ann');
  await hold(ann, ['ArrowLeft'], 'prediction.player.x < 150');
  expect(await ann.locator('#log li').allTextContents()).toEqual(['The plate clicks.', 'The plate clicks.']);
  await hold(ann, ['ArrowLeft'], 'prediction.player.x < 40');
  await hold(ann, ['ArrowUp'], 'prediction.player.y < 230');
  await hold(ann, ['ArrowRight', 'Space'], 'prediction.player.x > 150');

  const other = await open(ann.url(), MARKUP);
  const dug = await ann.evaluate(() => {
    const { mask } = prediction.confirmed.maps.arena;
    return [82, 100, 120, 137].find((x) => mask.pickColor(x, 210).name === 'walkable');
  });
  for (const page of [ann, other]) {
    await expect.poll(() => colorAt(page, dug, 210), { timeout: 20_000 }).toBe(CRATER);
    await page.locator('#scores').getByText(MARKUP).waitFor();
    expect(await page.locator('img').count()).toBe(0);
  }
  expect(await ann.locator('#log').getByText(`${MARKUP} joined.`).count()).toBe(1);
  await ann.screenshot({ path: 'out/screenshots/example-server.png' });
  expect(errors).toEqual([]);

  server.child.kill('SIGTERM');
  await other.getByRole('button', { name: 'Join' }).waitFor();
});
