import { cp, writeFile } from 'node:fs/promises';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { painted, rect, worldFiles } from '../validate/scratch.js';
import { jump, play } from './play-page.js';

test('keys stop the hero at a wall, which a flyer crosses', async () => {
  const { page, shown } = await play({ edit: (json) => json.replace('[400, 300]', '[208, 230]') });
  await page.keyboard.down('ArrowUp');
  await shown('log').toContain('blocked by obstacle');
  await page.waitForTimeout(200);
  await shown('position').toBe('village at 208, 192');
  await page.selectOption('#body', 'bird');
  await shown('position').toBe('village at 208, 6');
});

test('a teleport changes the map', async () => {
  const { page, shown } = await play();
  await jump(page, 760, 140);
  await page.keyboard.down('KeyW');
  await shown('log').toContain('teleport cave-door to cave/entrance');
  await shown('position').toMatch(/^cave at/);
  expect(await page.inputValue('#map')).toBe('cave');
});

test('a click or a tap finds a path round what is in the way', async () => {
  const { page, shown } = await play();
  await page.mouse.click(400, 190);
  await shown('position').toBe('village at 400, 190');
  await page.touchscreen.tap(690, 460);
  await shown('pointer').toBe('690, 460 · obstacle · blocks ground, sight');
  await shown('log').toMatch(/^arrive as near as it can get.*arrive at the goal/);
  expect(await page.textContent('#log')).not.toContain('blocked');
});

test('the camera follows in a small window', async () => {
  const { page, shown } = await play({ viewport: { width: 400, height: 500 } });
  await page.mouse.click(260, 150);
  await shown('position').toBe('village at 460, 300');
  await shown('pointer').toMatch(/^520, 300/);
});

test('a saved mask reloads with the hero in place, and a broken save recovers', async () => {
  const { page, file, shown } = await play();
  await jump(page, 300, 350);
  await page.mouse.move(340, 350);
  await shown('pointer').toBe('340, 350 · walkable');
  const wall = { create: { width: 20, height: 20, channels: 3, background: '#000' } };
  const saved = await sharp('masks/village.mask.png')
    .composite([{ input: wall, left: 330, top: 340 }])
    .png()
    .toBuffer();

  await writeFile(file('village.mask.png'), saved.subarray(0, 200));
  await shown('error').toContain('village.mask.png');
  await shown('position').toBe('village at 300, 350');
  await writeFile(file('village.mask.png'), saved);
  await shown('pointer').toContain('obstacle');
  await shown('position').toBe('village at 300, 350');
  expect(await page.isHidden('#error')).toBe(true);

  await writeFile(file('world.json'), '{ "maps": ');
  await shown('error').toContain('line 1');
  await cp('masks/world.json', file('world.json'));
  await shown('error').toBe('');
  await cp('masks/village.mask.png', file('village.mask.png'));
  await shown('pointer').toContain('walkable');
});

test('a lock can be closed', async () => {
  const { page, shown } = await play({ edit: (json) => json.replace('[760, 100],', '[760, 100], "when": "hasKey",') });
  await jump(page, 760, 140);
  await page.getByLabel('hasKey').uncheck();
  await page.keyboard.down('ArrowUp');
  await shown('log').toContain('blocked by the lock on cave-door');
});

test('a bare mask plays, with its findings', async () => {
  const { page, shown } = await play({ args: ['village.mask.png', '--image', 'hero.png'] });
  await shown('findings').toContain('size-mismatch');
  await shown('body').toBe('hero (16 px wide)flyer (16 px wide, air)point (a point)');
  await page.mouse.move(200, 410);
  await shown('pointer').toContain('trap');
});

test('names stay text', async () => {
  const name = '<script>document.title=1</script><img src=x>';
  const edit = (json) =>
    json
      .replaceAll('"spikes"', JSON.stringify(name))
      .replaceAll('village/', '__proto__/')
      .replace('"village"', '"__proto__"')
      .replace('"bird"', '"<b>bird</b>"');
  const { page, shown } = await play({ edit });
  await jump(page, 200, 410);
  await shown('log').toContain(`trap ${name}`);
  await shown('pointer').toContain(name);
  await shown('position').toBe('__proto__ at 200, 410');
  await shown('body').toContain('<b>bird</b>');
  expect(await page.locator('body script, body img').count()).toBe(0);
});

test('on a bare mask the hero starts in the open, and art that is saved later shows', async () => {
  const mask = await painted(800, 600, rect(300, 200, 200, 200) + rect(380, 280, 40, 40, '#fff'));
  const { page, file, shown, colorAt } = await play({ args: ['hall.mask.png'], files: { 'hall.mask.png': mask } });
  await page.mouse.click(100, 100);
  await shown('position').toBe('hall at 100, 100');
  await writeFile(file('hall.png'), await painted(800, 600, rect(0, 0, 800, 600, '#c86432')));
  await colorAt(700, 500).toEqual([200, 100, 50]);
});

test('keys walk straight after a speed is typed', async () => {
  const { page, shown } = await play();
  await page.click('#speed', { clickCount: 3 });
  await page.keyboard.type('90');
  await page.keyboard.down('ArrowDown');
  await shown('position').toMatch(/^village at 400, 3[3-9]/);
  expect(await page.inputValue('#speed')).toBe('90');
});

test('a trap painted under the hero is entered before it is left', async () => {
  const files = worldFiles({ hall: { mask: await painted(800, 600, rect(0, 0, 9, 600)), spawns: { a: [400, 300] } } });
  const { page, file, shown } = await play({ files });
  await writeFile(file('0.mask.png'), await painted(800, 600, rect(0, 0, 9, 600) + rect(380, 280, 40, 40, '#f00')));
  await shown('log').toContain('reload');
  await jump(page, 100, 100);
  await shown('log').toMatch(/^exit .*enter .*reload/);
});

test('an eighth tab loads, and hears of saves', async () => {
  const { page, file } = await play({ viewport: { width: 300, height: 200 } });
  let last = page;
  for (let i = 0; i < 7; i++) {
    last = await page.context().newPage();
    await last.goto(page.url());
  }
  await last.getByText('village at').waitFor();
  await writeFile(file('world.json'), '{');
  await last.locator('#banner').waitFor();
}, 60_000);

test('a broken save is a finding, and the last good level outlasts a reload of the page', async () => {
  const { page, file, shown } = await play({ args: ['village.mask.png'] });
  await writeFile(file('village.mask.png'), 'half a file');
  await shown('findings-title').toBe('Findings: 1');
  await page.reload();
  await shown('position').toMatch(/^village at/);
  await shown('error').toMatch(/^Showing the last level that worked/);
  await shown('summary').toContain('Not everything could be checked');
});

test('walls one pixel thick are plain at every zoom', async () => {
  const mask = await painted(3000, 2000, rect(1403, 0, 1, 2000));
  const files = worldFiles({ hall: { mask, spawns: { a: [1440, 1000] } } }, { rules: { 'unreachable-area': 'off' } });
  const { page } = await play({ files });
  await page.mouse.move(400, 300);
  for (const deltaY of [-500, 500, 60, 130, 170, 200, 300]) {
    await page.mouse.wheel(0, deltaY);
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    const row = await page.$eval('canvas', (canvas) => [
      ...canvas.getContext('2d').getImageData(200, 200, 400, 1).data,
    ]);
    const reds = row.filter((_, i) => i % 4 === 0);
    expect([Math.min(...reds), Math.max(...reds)], `after ${deltaY}`).toEqual([0, 255]);
  }
});

test('a door has a box, stays as it is left after a save, and does not shut on a solid hero', async () => {
  const mask = await painted(800, 600, rect(500, 0, 40, 600) + rect(500, 250, 40, 100, '#a0522d'));
  const palette = { walkable: '#fff', obstacle: '#000', wood: { kind: 'door', color: '#a0522d' } };
  const hall = { mask, spawns: { a: [400, 300] }, regions: { gate: { at: [520, 300] } } };
  const files = worldFiles({ hall }, { palette, bodies: { hero: { radius: 8, axis: { x: 20, y: 0 }, solid: true } } });
  const { page, file, shown, colorAt } = await play({ files });
  await colorAt(422, 300).toEqual([0xff, 0x8a, 0x2b]);
  await page.keyboard.down('ArrowRight');
  await shown('position').toBe('hall at 472, 300');
  await page.keyboard.up('ArrowRight');
  await page.getByLabel('gate').check();
  await page.mouse.click(520, 300);
  await shown('position').toBe('hall at 520, 300');
  await shown('pointer').toContain('open');
  await writeFile(file('world.json'), JSON.stringify({ ...files['world.json'], scale: 1 }));
  await shown('log').toContain('reload');
  await shown('position').toBe('hall at 520, 300');
  await page.getByLabel('gate').click();
  await shown('log').toContain('gate cannot shut');
  expect(await page.getByLabel('gate').isChecked()).toBe(true);
});
