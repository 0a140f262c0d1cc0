import { cpSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { build as esbuild } from 'esbuild';
import { afterAll, expect, test } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { createProject, filesIn, scratch, VITES, visit, withWorker } from './project.js';
import { manifest, root, run } from './support.js';

const browser = await launchBrowser();
afterAll(() => browser.close());

const installed = join(scratch, 'tarball/node_modules/maskmap');
const webEntries = Object.keys(manifest.exports).filter((path) => !/json|validate|vite/.test(path));

/** Keeps all of every entry point, and gives the surface under a spawn and on the spikes. */
const program = (world) => `
  ${webEntries.map((path, i) => `import * as entry${i} from '${path.replace('.', 'maskmap')}';`).join('\n')}
  import { loadWorld } from 'maskmap';
  globalThis.entries = [${webEntries.map((_, i) => `entry${i}`)}];
  globalThis.createImageBitmap = globalThis.OffscreenCanvas = undefined;
  const answer = loadWorld('${world}').then((world) => [world.spawn('hero').x, world.maps.village.mask.pickColor(200, 410).name]);`;
const ANSWER = [400, 'trap'];

const copyPage = (game) => cpSync(join(game, 'index.html'), join(game, 'dist/index.html'));

/** Each builds a project into its dist folder, with no settings but where its files are. */
const bundlers = {
  ...Object.fromEntries(
    VITES.map(([major, vite]) => [
      `Vite ${major}`,
      (game) => run(game, process.execPath, join(vite, 'bin/vite.js'), 'build'),
    ]),
  ),
  'Parcel 2': (game) => run(game, join(scratch, 'bundlers/node_modules/.bin/parcel'), 'build', 'index.html'),
  async 'webpack 5'(game) {
    const webpack = createRequire(join(scratch, 'bundlers/package.json'))('webpack');
    const stats = await promisify(webpack)({
      context: game,
      entry: './main.js',
      mode: 'none',
      output: { path: join(game, 'dist') },
    });
    expect(stats.toString('errors-warnings')).toContain('compiled successfully');
    copyPage(game);
  },
  async esbuild(game) {
    await esbuild({
      absWorkingDir: game,
      entryPoints: ['main.js', 'worker.js'],
      outdir: 'dist',
      bundle: true,
      format: 'esm',
    });
    copyPage(game);
  },
};

test.each(Object.keys(bundlers))('%s builds a page and a worker that load PNG masks with no canvas', async (name) => {
  const game = createProject(withWorker(program('/masks/world.json')));
  await bundlers[name](game);
  const dist = join(game, 'dist');
  expect(filesIn(dist, '.js').join()).not.toMatch(/["'`](?:node:\w|sharp["'`])|browser-external/);
  cpSync(join(game, 'masks'), join(dist, 'masks'), { recursive: true });
  const page = await visit(browser, dist);
  expect(await page.evaluate('result')).toEqual([ANSWER, ANSWER]);
});

test.each([
  ['cjs', 'server.cjs'],
  ['esm', 'server.mjs'],
])('what esbuild bundles for Node as %s runs', async (format, outfile) => {
  const game = createProject({
    'main.js': `${program('masks/world.json')}
      import { validate } from 'maskmap/validate';
      Promise.all([answer, validate('masks/world.json')]).then((both) => console.log(JSON.stringify(both)));`,
  });
  await esbuild({
    absWorkingDir: game,
    entryPoints: ['main.js'],
    outfile,
    bundle: true,
    minify: true,
    platform: 'node',
    format,
  });
  expect(JSON.parse(run(game, process.execPath, outfile))).toEqual([ANSWER, { version: 1, findings: [] }]);
});

test('the browser build holds every export of the entry points for browsers', async () => {
  const page = await visit(browser, installed);
  const entries = await Promise.all(
    webEntries.map((path) => import(pathToFileURL(join(installed, manifest.exports[path].default)).href)),
  );
  expect(await page.evaluate(`import('/dist/maskmap.browser.js').then(Object.keys)`)).toEqual(
    entries.flatMap(Object.keys).sort(),
  );
});

test('the example with no bundler walks its hero onto the spikes', async () => {
  const game = createProject({});
  cpSync(join(installed, 'dist/maskmap.browser.js'), join(game, 'dist/maskmap.browser.js'));
  cpSync(join(root, 'examples/no-bundler'), join(game, 'examples/no-bundler'), { recursive: true });
  const page = await visit(browser, game, 'examples/no-bundler/');
  await page.getByText('walkable').waitFor();
  await page.locator('canvas').click({ position: { x: 200, y: 410 } });
  await page.getByText('trap').waitFor();
  expect(await page.getByRole('status').textContent()).toBe('trap');
  await page.screenshot({ path: join(root, 'out/screenshots/example-no-bundler.png') });
});
