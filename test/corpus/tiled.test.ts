import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { loadWorld } from '../../src/load/load-world.js';
import { loadTiledMap } from '../../src/tiles/index.js';
import { useCommand } from '../cli/command.js';
import { corpusPath } from '../support/corpus.js';
import { scratch } from '../validate/scratch.js';
import { compareWithTiled } from './tiled-rasterizer.js';

const { run } = useCommand();
const root = corpusPath('tiled');
const maps = readdirSync(root, { recursive: true })
  .filter((path) => /\.(?:tmx|tmj|json)$/.test(path) && basename(path) !== 'tileset.json')
  .sort();

function pixelsOf({ mask }, right = mask.width, bottom = mask.height) {
  return Buffer.from(mask.read({ left: 0, top: 0, width: right, height: bottom }).data);
}

test('every map bakes into one world, with the mask that the library gives', async () => {
  const folder = scratch();
  expect(run(folder, ['bake', ...maps.map((path) => join(root, path)), '--out', '.'])).toMatchObject({ status: 0 });
  const baked = Object.values((await loadWorld(join(folder, 'world.json'))).maps);
  expect(baked).toHaveLength(maps.length);
  for (const [i, path] of maps.entries()) {
    expect(pixelsOf(baked[i]).equals(pixelsOf(await loadTiledMap(join(root, path)))), path).toBe(true);
  }
});

test.each([/example-city(?:-|\.json)/, /orthogonal-complex/, /platformer\./, /tuxemon-town/, /tiled_csv|tiled_base64/])(
  'every encoding of %s gives one mask',
  async (pattern) => {
    const options = { empty: 'obstacle' };
    const [first, ...others] = await Promise.all(
      maps.filter((path) => pattern.test(path)).map((path) => loadTiledMap(join(root, path), options)),
    );
    expect(others.length).toBeGreaterThan(0);
    // The infinite city is larger, by the empty part of its last chunks.
    for (const other of others) expect(pixelsOf(other, first.width, first.height).equals(pixelsOf(first))).toBe(true);
  },
);

/** Takes out what tmxrasterizer 1.8 draws and a game does not (shapes and text), or cannot draw (templates, repeats). */
function withoutMarks(text) {
  if (text.trimStart().startsWith('<')) return text.replace(/<object (?![^>]*gid=)[^>]*?(?:\/>|>.*?<\/object>)/gs, '');
  const keep = (key, value) =>
    key === 'objects' ? value.filter(({ gid }) => gid) : /^repeat/.test(key) ? false : value;
  return JSON.stringify(JSON.parse(text, keep));
}

/** The forest's tiles are parts of an image, which came with Tiled 1.9. */
const drawable = maps.filter((path) => !path.startsWith('forest'));

/** tmxrasterizer 1.8 grows these by the offsets of object and image layers, which Tiled no longer does. */
const SIZES = { 'excalibur-complex': [380, 177], 'pytiled-layers': [257, 195] };

test.each(drawable)('%s is drawn as Tiled draws it', async (path) => {
  const folder = scratch();
  const [top] = path.split(/[\\/]/);
  cpSync(join(root, top), join(folder, top), { recursive: true });
  const copy = join(folder, `${path}.plain.${path.endsWith('.tmx') ? 'tmx' : 'json'}`);
  writeFileSync(copy, withoutMarks(readFileSync(join(root, path), 'utf8')));
  const { size, theirSize, rounded, wrong } = await compareWithTiled(copy);
  expect(size).toEqual(/orthogonal-complex|all_layer_types/.test(path) ? SIZES[top] : theirSize);
  // One of its objects is at a slant, with a pixel's centre on the line between two of the tile's.
  expect(wrong).toBeLessThanOrEqual(path.includes('orthogonal-complex') ? 1 : 0);
  expect(rounded / size[0] / size[1]).toBeLessThan(0.01);
});
