import { join } from 'node:path';
import { deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { loadTiledMap } from '../../src/tiles/index.js';
import { scratch } from '../validate/scratch.js';
import {
  FLIP_X,
  load,
  maskRows,
  objectLayer,
  pictureRows,
  strip,
  tiledJson,
  tileLayer,
  tileset,
  zstdFrame,
} from './maps.js';

const TILESET = '<tileset firstgid="1" tilewidth="4" tileheight="4"><image source="strip.png"/></tileset>';
const tmx = (body, size = 'width="2" height="2"', tilesets = TILESET) =>
  `<?xml version="1.0"?>\n<map orientation="orthogonal" ${size} tilewidth="4" tileheight="4">${tilesets}${body}</map>`;
const layer = (data, size = 'width="2" height="2"') => `<layer name="Collision" ${size}>${data}</layer>`;
const base64 = (bytes, compression) =>
  `<data encoding="base64" compression="${compression}">\r\n  ${bytes.toString('base64')}\r\n</data>`;

const gids = [2, 0, 0, FLIP_X + 3];
const bytes = Buffer.from(Uint32Array.from(gids).buffer);
const json = (extra) =>
  JSON.stringify(tiledJson([tileLayer([gids], { name: 'collision', width: 2, height: 2, ...extra })]));

test.each(
  Object.entries({
    csv: tmx(layer(`<data encoding="csv">\n2,0,\n0,${gids[3]}\n</data>`)),
    elements: tmx(layer(`<data><tile gid="2"/><tile/><tile gid="0"/><tile gid="${gids[3]}"/></data>`)),
    base64: tmx(layer(base64(bytes, ''))),
    zlib: tmx(layer(base64(deflateSync(bytes), 'zlib'))),
    gzip: tmx(layer(base64(gzipSync(bytes), 'gzip'))),
    zstd: tmx(layer(base64(zstdFrame(bytes), 'zstd'))),
    'a byte-order mark': `\uFEFF${tmx(layer(base64(bytes, '')))}`,
    'an embedded image': tmx(layer(base64(bytes, ''))).replace(
      '<image source="strip.png"/>',
      `<image format="png"><data encoding="base64">${strip.toString('base64')}</data></image>`,
    ),
    JSON: `\uFEFF${json()}`,
    'signed JSON': json({ data: gids.map((gid) => gid | 0) }),
    'zlib in JSON': json({ encoding: 'base64', compression: 'zlib', data: deflateSync(bytes).toString('base64') }),
  }),
)('a map reads the same as %s', async (_, text) => {
  const map = await load(text);
  expect([maskRows(map, 4), pictureRows(map, 4)]).toEqual([
    ['#.', '.#'],
    ['#_', '_T'],
  ]);
});

test('paths lead from the file that holds them, with spaces, accents and backslashes', async () => {
  const folder = scratch({
    'my maps/café #1.tmx': tmx(
      '<objectgroup><object template="..\\sets\\rock.tx" x="4" y="8"/><object gid="2" y="4"/></objectgroup>',
      undefined,
      '<tileset firstgid="1" source="..\\sets\\a b.tsj"/>',
    ),
    'sets/a b.tsj': tileset({ image: '../art 100%/strip.png' }),
    'sets/rock.tx': '<template><tileset firstgid="7" source="./a b.tsj"/><object gid="9" type="trap"/></template>',
    'art 100%/strip.png': strip,
  });
  const map = await loadTiledMap(join(folder, 'my maps/café #1.tmx'));
  expect([pictureRows(map, 4), maskRows(map, 4)]).toEqual([
    ['#_', '_T'],
    ['..', '.X'],
  ]);
});

test('a gid leads to its image and rectangle, through margins, several tilesets and gaps', async () => {
  const tiles = [{ id: 5, image: 'strip.png', x: 8, y: 1, width: 3, height: 2 }];
  const tilesets = [{ firstgid: 20, tiles }, tileset({ tilewidth: 2, tileheight: 2, margin: 1, spacing: 2 })];
  const map = await load(tiledJson([], { tilesets }));
  expect(map.tile(FLIP_X + 3).source).toEqual({ left: 9, top: 1, width: 2, height: 2 });
  expect(map.tile(25)).toMatchObject({ image: { width: 16 }, source: { left: 8, top: 1, width: 3, height: 2 } });
  expect([0, 5, 20, 26].map(map.tile)).toEqual([null, null, null, null]);
});

test('an infinite map starts at its first chunk, and spawns move with it', async () => {
  const chunks = [
    { x: -2, y: -1, width: 1, height: 1, data: [2] },
    { x: 0, y: 0, width: 2, height: 1, data: [0, 2] },
  ];
  const layers = [
    { type: 'tilelayer', name: 'collision', chunks },
    objectLayer([{ name: 'a', point: true, x: 1, y: 2 }]),
  ];
  const { width, origin, spawns, mask } = await load(tiledJson(layers, { infinite: true }));
  expect([width, origin, spawns]).toEqual([128, { x: 64, y: 64 }, { a: [65, 66] }]);
  const names = [mask.pickColor(57, 61), mask.pickColor(65, 65), mask.pickColor(69, 65)].map(({ name }) => name);
  expect(names).toEqual(['obstacle', 'walkable', 'obstacle']);
});

test('JSON from before Tiled 1.2 keeps its tile properties', async () => {
  const tilesets = [tileset({ tileproperties: { 1: { solid: 'true' } }, tiles: { 2: { type: 'trap' } } })];
  expect(maskRows(await load(tiledJson([tileLayer([[1, 2, 3]])], { tilesets })), 4)).toEqual(['.#X']);
});

describe('what cannot be read is refused by name', () => {
  const damaged = deflateSync(bytes);
  damaged[damaged.length - 1] ^= 1;
  test.each([
    [tmx(layer('<data encoding="csv">1,1,1</data>')), /layer "Collision".*3 tiles.*make 4/],
    [tmx(layer('<data encoding="csv">1,1,1,x</data>')), /"x" is not a tile number/],
    [tmx(layer('<data encoding="csv">1,1,1,9</data>')), /no tileset has tile 9, at column 1, row 1/],
    [tmx(layer(base64(bytes, 'lz4'))), /compression "lz4" is not supported/],
    [tmx(layer(base64(damaged, 'zlib'))), /tile data is damaged/],
    [tmx(layer(base64(zstdFrame(bytes).subarray(0, 20), 'zstd'))), /tile data is damaged/],
    [tmx('').replace('orthogonal', 'polar'), /orientation "polar" is not supported/],
    [tmx('', undefined, '<tileset firstgid="1" source="gone.tsx"/>'), /gone\.tsx/],
    [tmx('').replace('strip.png', 'gone.png'), /gone\.png/],
    [tmx('<objectgroup><object template="gone.tx"/></objectgroup>'), /gone\.tx/],
    [tmx('<objectgroup name="o"><object id="7" x="1,5"/></objectgroup>'), /layer "o", object 7: x is "1,5"/],
    [tmx('<layer>'), /not valid XML.*line 2/],
    [TILESET, /holds a "tileset", not a Tiled map/],
    ['{ "maps": {} }', /not a Tiled map/],
    ['[[1, 2]]', /write a tile array as/],
    ['', /empty/],
  ])('%#', (text, message) => expect(load(text)).rejects.toThrow(message));
});

describe('limits', () => {
  const huge = 'width="2000000000" height="2000000000"';
  const wide = 'width="6000" height="6000"';
  const greedy = zstdFrame(bytes);
  greedy.writeUInt32LE(2e9, 5);
  const blanket = '<object width="32768" height="8192" gid="1"/>';
  test.each(
    Object.entries({
      'a huge map': tmx('', huge),
      'a huge layer': tmx(layer(base64(bytes, ''), huge)),
      'too many cells': tmx(layer(base64(bytes, ''), wide), wide).replaceAll('"4"', '"1"'),
      'chunks far apart': tmx(
        layer(`<data encoding="csv">${[0, 9e6].map((x) => `<chunk x="${x}" width="1" height="1">1</chunk>`)}</data>`),
        'infinite="1"',
      ),
      'a far offset': tmx('<imagelayer offsetx="900000"><image source="strip.png"/></imagelayer>'),
      'deep groups': tmx('<group>'.repeat(30) + '</group>'.repeat(30)),
      'bottomless groups': tmx('<group>'.repeat(1e5) + '</group>'.repeat(1e5)),
      'endless overlap': tmx(`<objectgroup>${blanket.repeat(17)}</objectgroup>`, 'width="8192" height="2048"'),
      'too many corners': tmx(
        `<objectgroup>${'<object width="9999" height="9"><ellipse/></object>'.repeat(2000)}</objectgroup>`,
      ),
      'a huge file': ' '.repeat(64_000_001),
    }),
  )('%s is refused', (_, text) => expect(load(text)).rejects.toMatchObject({ code: 'too-large' }));

  test.each([
    ['zlib', deflateSync(Buffer.alloc(5e6))],
    ['zstd', greedy],
  ])('%s data is not unpacked past its layer', (compression, bomb) =>
    expect(load(tmx(layer(base64(bomb, compression))))).rejects.toThrow(/more than its width and height allow/),
  );
});

test("a list's items may have several lines", async () => {
  const items = '<item>one\ntwo</item><item type="int" value="3"/><item type="list"><item>a\nb</item></item>';
  const list = `<properties><property name="lines" type="list">${items}</property></properties>`;
  const sign = `<object name="sign" type="npc" width="4" height="4">${list}</object>`;
  const { regions } = await load(tmx(`<objectgroup>${sign}</objectgroup>`));
  expect(regions.sign.data).toEqual({ lines: ['one\ntwo', 3, ['a\nb']] });
});

test.each(['<polygon points="0,0 8,0 8,8"/>', '<point/>'])("an instance's own shape beats %s", async (inherited) => {
  const files = { 'a.tx': `<template><object width="8" height="8">${inherited}</object></template>` };
  const read = async (attributes, shape) =>
    maskRows(
      await load(tmx(`<objectgroup name="collision"><object ${attributes}>${shape}</object></objectgroup>`), { files }),
    );
  for (const shape of ['<polyline points="0,7 7,7 7,0"/>', '<ellipse/>']) {
    expect(await read('template="a.tx"', shape)).toEqual(await read('width="8" height="8"', shape));
  }
});
