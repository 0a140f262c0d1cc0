import { join } from 'node:path';
import { deflateSync, gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../cli/command.js';
import { openPage } from '../support/browser.js';
import { strip, zstdFrame } from '../tiles/maps.js';
import { scratch } from '../validate/scratch.js';

const layer = (compression, pack, gids) =>
  `<layer name="collision" width="4" height="1"><data encoding="base64" compression="${compression}">
    ${pack(Buffer.from(Uint32Array.from(gids).buffer)).toString('base64')}</data></layer>`;

const files = {
  'my maps/hall.tmx': `<map width="4" height="1" tilewidth="4" tileheight="4"><tileset firstgid="1" source="..\\a.tsx"/>
    ${layer('zlib', deflateSync, [1, 0, 0, 0])}${layer('gzip', gzipSync, [0, 2, 0, 0])}${layer('zstd', zstdFrame, [0, 0, 0, 3])}</map>`,
  'a.tsx': '<tileset tilewidth="4" tileheight="4"><image source="art/strip.png"/></tileset>',
  'art/strip.png': strip,
  'vault.json': { tiles: [[2, 1, 0, 3]], tileWidth: 4, image: 'art/strip.png', mask: 'art/strip.png' },
};

const program = `
  import { loadTiledMap, loadTileMap } from 'maskmap/tiles';
  const read = (map) => {
    const { data } = map.picture();
    return [2, 6, 10, 14].map((x) => map.mask.pickColor(x, 0).name + ' ' + data.slice(x * 4, x * 4 + 4));
  };
  globalThis.result = Promise.all([loadTiledMap('my maps/hall.tmx'), loadTileMap('vault.json')]).then((maps) => maps.map(read));
  if (!globalThis.document) result.then(postMessage, (error) => postMessage(error.message));`;

test('Tiled maps and tile arrays load in a page and in a worker', async () => {
  const folder = scratch(files);
  await build({ stdin: { contents: program, resolveDir: root }, bundle: true, outfile: join(folder, 'main.js') });
  const { page, errors, close } = await openPage(folder);
  onTestFinished(close);
  await page.addScriptTag({ url: 'main.js' });
  const expected = [
    ['obstacle 255,255,255,255', 'obstacle 0,0,0,255', 'walkable 0,0,0,0', 'obstacle 255,255,0,255'],
    ['teleport 255,255,0,255', 'obstacle 0,0,0,255', 'walkable 255,255,255,255', 'walkable 255,255,255,255'],
  ];
  expect(await page.evaluate('result')).toEqual(expected);
  const fromWorker = 'new Promise((done) => new Worker("main.js").onmessage = ({ data }) => done(data))';
  expect(await page.evaluate(fromWorker)).toEqual(expected);
  expect(errors).toEqual([]);
});

test('a path with #, ? or % loads, whichever file names it', async () => {
  const folder = scratch({
    'a#/map.tmx': `<map width="1" height="1" tilewidth="4" tileheight="4"><objectgroup name="collision">
      <object template="b?%41/#.tx" y="4"/></objectgroup></map>`,
    'a#/b?%41/#.tx': '<template><tileset firstgid="1" source="50%/c?.tsx"/><object gid="1"/></template>',
    'a#/b?%41/50%/c?.tsx': '<tileset tilewidth="4" tileheight="4"><image source="../../d #1%20?.png"/></tileset>',
    'a#/d #1%20?.png': strip,
    'a#/world.json': { maps: { hall: { mask: 'd #1%20?.png' } } },
    'a#/array.json': { tiles: [[1]], tileWidth: 4, mask: 'd #1%20?.png' },
    'a#/atlas.json': { frames: [{ frame: { x: 0, y: 0, w: 4, h: 4 } }], meta: { image: 'd #1%20?.png' } },
  });
  const contents = `
    import { loadWorld } from 'maskmap';
    import { loadAtlas } from 'maskmap/sprites';
    import { loadTiledMap, loadTileMap } from 'maskmap/tiles';
    globalThis.read = async (base) => [
      (await loadTiledMap(base + 'map.tmx?v=1')).mask.pickColor(1, 1).name,
      (await loadTileMap(base + 'array.json')).mask.pickColor(1, 1).name,
      (await loadWorld(base + 'world.json')).maps.hall.mask.width,
      (await loadAtlas(base + 'atlas.json')).frames[0].image.width,
    ];`;
  await build({ stdin: { contents, resolveDir: root }, bundle: true, outfile: join(folder, 'main.js') });
  const { page, url, close } = await openPage(folder);
  onTestFinished(close);
  await page.addScriptTag({ url: 'main.js' });
  for (const base of ['a%23/', `${url}a%23/`]) {
    expect(await page.evaluate(`read('${base}')`)).toEqual(['obstacle', 'obstacle', 16, 16]);
  }
});
