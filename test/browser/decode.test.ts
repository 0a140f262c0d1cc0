import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build as esbuild } from 'esbuild';
import { build as vite } from 'vite';
import { afterAll, expect, test } from 'vitest';
import { loadPixels } from '../../src/load/image.js';
import { asciiPixels } from '../support/ascii.js';
import { bmpVariants } from '../support/bmp.js';
import { openPage } from '../support/browser.js';
import { damagedPngs, toSharp } from '../support/images.js';
import { bundleLoader, decodeInPage, visible } from '../support/page-loader.js';

const folder = mkdtempSync(join(tmpdir(), 'maskmap-'));
const image = () => toSharp(asciiPixels('#.. X.#', { zoom: 8 }));
const png = await image().png().toBuffer();
writeFileSync(join(folder, 'mask.png'), png);
await bundleLoader(folder);
const { page, errors, url, close } = await openPage(folder);
afterAll(async () => {
  await close();
  rmSync(folder, { recursive: true });
});

const faint = { width: 2, height: 1, data: Uint8Array.of(201, 77, 13, 3, 9, 8, 7, 255) };
const files = {
  PNG: png,
  'a nearly transparent PNG': await toSharp(faint).png().toBuffer(),
  'a PNG with a profile': await image().withIccProfile('p3').png().toBuffer(),
  'a 16-bit PNG': await image().toColourspace('rgb16').png({ progressive: true }).toBuffer(),
  GIF: await image().gif().toBuffer(),
  WebP: await image().webp({ lossless: true }).toBuffer(),
  'a turned JPEG': await image().greyscale().withMetadata({ orientation: 6 }).jpeg().toBuffer(),
  BMP: bmpVariants.RLE8,
};

test.each(Object.entries(files))(
  '%s gives the pixels that Node gives, and is refused when cut short',
  async (_, file) => {
    expect(visible(await decodeInPage(page, file))).toEqual(visible(await loadPixels(file)));
    expect(await decodeInPage(page, file.subarray(0, -6))).toEqual({ name: 'MaskmapError', code: 'invalid-image' });
  },
);

test.each(Object.entries(damagedPngs))('a PNG with %s is refused', async (_, file) => {
  expect(await decodeInPage(page, file)).toEqual({ name: 'MaskmapError', code: 'invalid-image' });
  expect(errors).toEqual([]);
});

test('a padded JPEG gives the pixels that Node gives', async () => {
  const clean = await image().greyscale().jpeg().toBuffer();
  const scan = clean.indexOf(Buffer.of(255, 0xda));
  const file = Buffer.concat([clean.subarray(0, scan), Buffer.alloc(5), clean.subarray(scan)]);
  expect(visible(await decodeInPage(page, file))).toEqual(visible(await loadPixels(file)));
});

test.each([
  ['white', '255', 'canvas-blocked'],
  ['empty', '0', 'canvas-blocked'],
  ['scrambled', 'Math.imul(i * i + 7, 2654435761) >>> 24', 'canvas-blocked'],
  ['refused', 'null.level', 'canvas-blocked'],
  ['nudged', 'level ^ (i % 5 === 0)', undefined],
])('a canvas read that is %s (%s) gives the error %s', async (_, spoilt, code) => {
  await page.evaluate(`{
    const { prototype } = OffscreenCanvasRenderingContext2D;
    const read = prototype.getImageData;
    prototype.getImageData = function (...area) {
      return { data: read.apply(this, area).data.map((level, i) => ${spoilt}) };
    };
  }`);
  const results = [await decodeInPage(page, files.GIF), await decodeInPage(page, png)];
  await page.reload();
  expect(results.map((result) => result.code)).toEqual([code, undefined]);
});

test('a missing file is a failed fetch', async () => {
  expect(await page.evaluate(`import('./loader.js').then(({ decode }) => decode('gone.png'))`)).toMatchObject({
    code: 'fetch-failed',
  });
});

const bundlers = {
  vite: (root, outDir) => vite({ root, base: './', logLevel: 'error', build: { outDir, emptyOutDir: true } }),
  async esbuild(root, outdir) {
    const entryPoints = ['main.js', 'worker.js'].map((name) => join(root, name));
    await esbuild({ entryPoints, outdir, bundle: true, format: 'esm', splitting: true, minify: true });
    writeFileSync(join(outdir, 'index.html'), readFileSync(join(root, 'index.html')));
  },
};

test.each(Object.keys(bundlers))(
  'the package, bundled by %s, loads a PNG without a canvas on a page and in a worker',
  async (name) => {
    const [root, out] = [join(folder, `${name}-source`), join(folder, name)];
    mkdirSync(join(root, 'node_modules'), { recursive: true });
    symlinkSync(resolve('.'), join(root, 'node_modules/maskmap'), 'junction');
    const load = `
    import { loadMask } from 'maskmap';
    globalThis.createImageBitmap = globalThis.OffscreenCanvas = undefined;
    const picked = loadMask('/mask.png').then((mask) => mask.pickColor(1, 9).name, String);`;
    writeFileSync(join(root, 'index.html'), '<script type="module" src="./main.js"></script>');
    writeFileSync(join(root, 'worker.js'), `${load} picked.then((name) => postMessage(name));`);
    writeFileSync(
      join(root, 'main.js'),
      `${load}
    const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
    globalThis.result = Promise.all([picked, new Promise((done) => (worker.onmessage = ({ data }) => done(data)))]);`,
    );
    await bundlers[name](root, out);

    const scripts = readdirSync(out, { recursive: true }).filter((file) => file.endsWith('.js'));
    const code = scripts.map((file) => readFileSync(join(out, file), 'utf8'));
    expect(code.join()).not.toMatch(/["'`](?:node:\w|sharp["'`])|browser-external/);
    const entry = code[scripts.findIndex((file) => /(?:main|index)[^/]*$/.test(file))];
    expect(entry, 'pngjs waits for the first PNG').not.toContain('Invalid file signature');
    await page.goto(`${url}${name}/`);
    expect(await page.evaluate('result')).toEqual(['trap', 'trap']);
  },
);
