import { lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import { colorsOf } from '../../src/classify/raster.js';
import { runFix } from '../../src/cli/fix/run.js';
import { loadPixels } from '../../src/load/image.js';
import { loadMask } from '../../src/load/load-mask.js';
import { formatColor } from '../../src/palette/color.js';
import { validate } from '../../src/validate/index.js';
import { encodePixels } from '../../src/validate/png.js';
import { drawn, painted, rect, scratch, toPng } from '../validate/scratch.js';
import { root, useCommand } from './command.js';

const { run } = useCommand();
const INDEXED = 3;
const soft = () =>
  painted(
    120,
    80,
    `<circle cx="40" cy="40" r="25"/><circle cx="90" cy="40" r="15" fill="#f00"/>${rect(5, 5, 1, 1, '#8b4513')}`,
  );

async function surfacesOf(source, palette) {
  const mask = await loadMask(source, { palette });
  const at = (i) => mask.pickColor(i % mask.width, Math.floor(i / mask.width)).name;
  return Array.from({ length: mask.width * mask.height }, (_, i) => at(i)).join();
}

test('writes an indexed PNG that reads the same, is tidy, and is not changed again', async () => {
  const png = await soft();
  const folder = scratch({ 'a.png': png });
  expect(run(folder, ['fix', 'a.png', '--out', 'b.png']).status).toBe(0);
  const fixed = readFileSync(join(folder, 'b.png'));
  expect(fixed[25]).toBe(INDEXED);
  expect(await surfacesOf(fixed)).toBe(await surfacesOf(png));
  expect((await validate(join(folder, 'b.png'))).findings).toEqual([]);
  expect(run(folder, ['fix', 'b.png', '--write']).stdout).toContain('already clean');
  expect(readFileSync(join(folder, 'a.png'))).toEqual(png);
});

test.each([
  ['a transparent wall', { obstacle: 'transparent', walkable: '#fff' }, '#00000000'],
  ['walls over the art', { obstacle: '#000', walkable: 'other' }, '#000'],
  ['art for walls', { obstacle: 'other', walkable: ['transparent', '#fff'] }, '#357'],
])('keeps the meaning of %s', async (_, palette, fill) => {
  const svg = `<svg width="40" height="20">${rect(0, 0, 20, 20, '#fff') + rect(20, 0, 9, 20, fill)}</svg>`;
  const png = await sharp(Buffer.from(svg)).png().toBuffer();
  const path = join(scratch({ 'a.png': png }), 'a.png');
  vi.spyOn(console, 'log').mockImplementation(() => {});
  await runFix([path], { write: true, palette: JSON.stringify(palette) });
  expect(await surfacesOf(path, palette)).toBe(await surfacesOf(png, palette));
});

test("fixes a world's masks through a link, and the samples stay under 10 KB", async () => {
  const samples = ['world.json', 'village.mask.png', 'cave.mask.png', 'field.mask.png'];
  const folder = scratch({
    ...Object.fromEntries(samples.map((name) => [name, readFileSync(join(root, 'masks', name))])),
    'a.png': await soft(),
  });
  symlinkSync('a.png', join(folder, 'link.png'));
  expect(run(folder, ['fix', 'world.json', 'link.png', '--write']).status).toBe(0);
  for (const name of samples) expect(lstatSync(join(folder, name)).size).toBeLessThan(10_000);
  expect(lstatSync(join(folder, 'link.png')).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(folder, 'a.png'))[25]).toBe(INDEXED);
});

test.each([
  [['a.png'], '--out'],
  [['a.png', '--out', './a.png'], '--write'],
  [['a.png', 'mud.png', '--write'], '#8b4513'],
  [['world.json', '--write'], 'art'],
])('refuses %j and changes nothing', async (args, expected) => {
  const files = {
    'a.png': await soft(),
    'mud.png': drawn('#.. .m. ...', { colors: { m: 0x8b4513 } }),
    'world.json': { maps: { a: { mask: 'a.png', image: 'a.png' } } },
  };
  const folder = scratch(files);
  expect(run(folder, ['fix', ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(expected) });
  expect(readFileSync(join(folder, 'a.png'))).toEqual(files['a.png']);
  expect(readdirSync(folder)).toEqual(Object.keys(files));
});

const colorsIn = async (source) => Array.from(colorsOf(await loadPixels(source)), formatColor);

test('two colours of one surface stay two, and neither gets a fringe of the other', async () => {
  const palette = { walkable: '#fff', obstacle: ['#000', '#c06060'] };
  const png = await painted(120, 60, '<circle cx="30" cy="30" r="20"/><circle cx="90" cy="30" r="20" fill="#c06060"/>');
  const folder = scratch({ 'a.png': png });
  expect(run(folder, ['fix', 'a.png', '--write', '--palette', JSON.stringify(palette)]).status).toBe(0);
  const colors = await colorsIn(join(folder, 'a.png'));
  const half = (isLeft) => new Set(colors.filter((_, i) => i % 120 < 60 === isLeft));
  expect([half(true), half(false)]).toEqual([new Set(['#ffffff', '#000000']), new Set(['#ffffff', '#c06060'])]);
  expect(await surfacesOf(join(folder, 'a.png'), palette)).toBe(await surfacesOf(png, palette));
});

const OVER_ART = ['--palette', '{ "obstacle": "#000", "walkable": "other" }'];

/** A wall of this grey down the left of a picture with this many colours. */
function wallOverArt(grey, count) {
  const pixelAt = (i) =>
    i % 40 < 8 ? [grey, grey, grey, 255] : [200, 100 + ((i % count) >> 4), 90 + ((i % count) % 16), 255];
  const data = Array.from({ length: 1600 }, (_, i) => pixelAt(i)).flat();
  return toPng({ width: 40, height: 40, data });
}

test.each([3, 1000])('art of %i colours under "other" is neither flattened nor written over', async (count) => {
  const [clean, off] = [wallOverArt(0, count), wallOverArt(1, count)];
  const folder = scratch({ 'clean.png': clean, 'off.png': off });
  expect(run(folder, ['fix', 'clean.png', '--write', ...OVER_ART]).stdout).toContain('already clean');
  expect(run(folder, ['fix', 'off.png', '--write', ...OVER_ART]).stderr).toContain('holds art');
  expect(run(folder, ['fix', 'off.png', '--out', 'out.png', ...OVER_ART]).status).toBe(0);
  expect(['clean.png', 'off.png'].map((name) => readFileSync(join(folder, name)))).toEqual([clean, off]);
  expect(await colorsIn(join(folder, 'out.png'))).toEqual(await colorsIn(clean));
});

test('a plain floor under "other" keeps its colour and loses its soft edges', async () => {
  const png = await painted(60, 60, `${rect(0, 0, 60, 60, '#c8b496')}<circle cx="30" cy="30" r="20"/>`);
  const folder = scratch({ 'a.png': png });
  expect(run(folder, ['fix', 'a.png', '--write', ...OVER_ART]).status).toBe(0);
  expect(new Set(await colorsIn(join(folder, 'a.png')))).toEqual(new Set(['#c8b496', '#000000']));
});

test('any pixels survive encoding, at every bit depth', async () => {
  const counts = fc.constantFrom(1, 2, 3, 4, 5, 16, 17, 256, 257);
  const property = fc.asyncProperty(counts, fc.integer({ min: 1, max: 19 }), async (count, width) => {
    const pixels = Int32Array.from({ length: width * 300 }, (_, i) => (i % count) * 0x01000301).map(
      (c) => c && c | (1 << 24),
    );
    const png = await encodePixels(pixels, width);
    expect(png[25] === INDEXED).toBe(count <= 256);
    expect(colorsOf(await loadPixels(png))).toEqual(pixels);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test('a world file that turns no-walls off is fixed', async () => {
  const world = (rules) => JSON.stringify({ rules, maps: { a: { mask: 'a.png' } } });
  const png = await painted(100, 100, rect(30, 0, 40, 100, '#f00'));
  const folder = scratch({ 'a.png': png, 'strict.json': world({}), 'lax.json': world({ 'no-walls': 'off' }) });
  expect(run(folder, ['fix', 'strict.json', '--write']).stderr).toContain('no-walls');
  expect(run(folder, ['fix', 'lax.json', '--write']).status).toBe(0);
});
