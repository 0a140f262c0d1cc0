import { copyFile, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { createAtlas, loadAtlas } from '../../src/sprites/index.js';

const entry = (more = {}) => ({ frame: { x: 0, y: 0, w: 4, h: 6 }, ...more });
const listOf = (...names) => names.map((filename) => entry({ filename }));
const namesIn = ({ frames }) => frames.map(({ name }) => name).join('');

test('the hash, array and Phaser layouts read alike', () => {
  const packed = entry({
    rotated: true,
    spriteSourceSize: { x: 1, y: 2, w: 4, h: 6 },
    sourceSize: { w: 8, h: 10 },
    pivot: { x: 0.5, y: 1 },
    duration: 250,
  });
  const frames = [{ filename: 'a', ...packed }];
  const meta = { image: 'a.png' };
  for (const json of [{ frames: { a: packed }, meta }, { frames, meta }, { textures: [{ ...meta, frames }] }]) {
    expect(createAtlas(json).frame('a')).toEqual({
      name: 'a',
      image: 'a.png',
      width: 8,
      height: 10,
      source: { left: 0, top: 0, width: 6, height: 4 },
      rotated: true,
      trim: { left: 1, top: 2, width: 4, height: 6 },
      pivot: { x: 0.5, y: 1 },
      duration: 0.25,
    });
  }
});

test.each([
  [{ direction: 'forward' }, 'bcd', true],
  [{ direction: 'reverse' }, 'dcb', true],
  [{ direction: 'pingpong' }, 'bcdc', true],
  [{ direction: 'pingpong_reverse' }, 'dcbc', true],
  [{ direction: 'pingpong', to: 1 }, 'b', true],
  [{ repeat: '2' }, 'bcdbcd', false],
  [{ direction: 'pingpong', repeat: '2' }, 'bcdcb', false],
])('the tag %j plays %s', (tag, order, loop) => {
  const atlas = createAtlas({
    frames: listOf(...'abcd'),
    meta: { frameTags: [{ name: 'go', from: 1, to: 3, ...tag }] },
  });
  expect([namesIn(atlas.animation('go')), atlas.animation('go').loop]).toEqual([order, loop]);
});

test("an Aseprite slice's pivot holds until its next key", () => {
  const key = (frame, x) => ({ frame, bounds: { x: 1, y: 0, w: 2, h: 6 }, pivot: { x, y: 6 } });
  const { frames } = createAtlas({ frames: listOf(...'abc'), meta: { slices: [{ keys: [key(0, 0), key(2, 2)] }] } });
  expect(frames.map(({ pivot }) => pivot.x)).toEqual([0.25, 0.25, 0.75]);
});

test('numbered frames make an animation in the order of their numbers', () => {
  const atlas = createAtlas({ frames: listOf('run-10.png', 'run-2.png', 'run.png', 'runner-1.png') });
  expect(namesIn(atlas.animation('run'))).toBe('run-2.pngrun-10.png');
  expect(() => atlas.animation('rnu')).toThrow('Did you mean "run"?');
});

test('names such as __proto__ are plain names', () => {
  const frames = Object.fromEntries(['__proto__', 'constructor'].map((name) => [name, entry()]));
  const atlas = createAtlas({ frames, animations: { constructor: ['__proto__', 'constructor'] } });
  expect(namesIn(atlas.animation('constructor'))).toBe('__proto__constructor');
  expect(() => atlas.frame('toString')).toThrow('no frame "toString"');
});

test.each([
  [null, /the atlas is null/],
  [{}, /no "frames"/],
  [{ frames: { a: { frame: { x: 0, y: 0, w: 1 } } } }, /frames\.a\.frame\.h is missing\. Export/],
  [{ frames: { a: { frame: { x: -1, y: 0, w: 1, h: 1 } } } }, /frame\.x is -1\. It must be a whole number from 0/],
  [{ frames: listOf('a'), meta: { frameTags: [{ name: 't', from: 0, to: 1 }] } }, /tag "t" runs from frame 0 to 1/],
  [{ frames: listOf('a'), meta: { frameTags: [{ name: 't', from: 0, to: 0, repeat: 1e12 }] } }, /limit/],
  [{ frames: listOf('a'), animations: { go: ['b'] } }, /"go" shows "b"/],
])('a bad atlas is refused: %j', (json, message) => {
  expect(() => createAtlas(json)).toThrow(message);
});

describe('loadAtlas', () => {
  let folder: string;
  beforeEach(async () => {
    folder = await mkdtemp(join(tmpdir(), 'maskmap-atlas-'));
    await copyFile('masks/hero.png', join(folder, 'hero.png'));
  });
  afterEach(() => rm(folder, { recursive: true }));
  const save = async (name, json) => {
    await writeFile(join(folder, name), `\ufeff${JSON.stringify(json)}`);
    return join(folder, name);
  };

  test.each(['hero.png', 'art/hero.png', 'C:\\Users\\me\\hero.png', 'renamed.png', undefined])(
    'finds the image named %s',
    async (image) => {
      const atlas = await loadAtlas(await save('hero.json', { frames: listOf('a'), meta: { image } }));
      expect(atlas.frame('a').image.width).toBe(48);
    },
  );

  test('follows a multi-pack once, however it is given', async () => {
    const meta = (other) => ({ image: 'hero.png', related_multi_packs: [other] });
    const first = await save('0.json', { frames: listOf('a'), animations: { go: ['b', 'a'] }, meta: meta('1.json') });
    const second = await save('1.json', { frames: listOf('b'), meta: meta('0.json') });
    for (const source of [first, [first, second]]) {
      const atlas = await loadAtlas(source);
      expect([namesIn(atlas), namesIn(atlas.animation('go'))]).toEqual(['ab', 'ba']);
    }
  });

  test('names a missing image, which `resolve` can supply', async () => {
    const path = await save('other.json', { frames: listOf('a'), meta: { image: 'gone.png' } });
    await expect(loadAtlas(path)).rejects.toThrow(/other\.json: its image "gone\.png" was not found/);
    expect((await loadAtlas(path, { resolve: () => 'masks/hero.png' })).frames[0].image.height).toBe(72);
  });

  test('refuses a frame beyond its image', async () => {
    const path = await save('hero.json', { frames: { a: { frame: { x: 40, y: 0, w: 16, h: 16 } } } });
    await expect(loadAtlas(path)).rejects.toThrow(/"a" lies outside its image, which is 48×72/);
  });
});
