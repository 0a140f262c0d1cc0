import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createMask } from '../../src/classify/create-mask.js';
import { createTileMap, loadTileMap } from '../../src/tiles/index.js';
import { asciiPixels } from '../support/ascii.js';
import { seeded } from '../support/random.js';
import { scratch } from '../validate/scratch.js';
import { maskRows, pictureRows, strip } from './maps.js';

const image = asciiPixels('.#T XX.', { zoom: 4 });

test('a table gives tiles their surfaces, and the sheet their pictures', () => {
  const tiles = [
    [0, 1, 2],
    [3, -1, 1],
  ];
  const map = createTileMap({ tiles, tileWidth: 4, image, surfaces: { 1: 'obstacle', 2: 'teleport' } });
  expect(maskRows(map, 4)).toEqual(['.#T', '..#']);
  expect(pictureRows(map, 4)).toEqual(['.#T', 'X_#']);
  expect(map.tile(4)).toEqual({ image, source: { left: 4, top: 4, width: 4, height: 4 } });
  expect([map.tile(-1), map.tile(6), map.tile(0.5)]).toEqual([null, null, null]);
});

test('the table wins over a mask tileset, and numbers may start at 1', () => {
  const map = createTileMap({ tiles: [[0, 1, 2, 3]], tileWidth: 4, firstTile: 1, mask: image, surfaces: { 3: 'npc' } });
  expect(maskRows(map, 4)).toEqual(['..#N']);
  expect(() => map.picture()).toThrow(/image is undefined/);
});

test('a mask tileset gives the mask of its own assembled picture, at any tile size', () => {
  const [side, gap] = [fc.integer({ min: 1, max: 40 }), fc.nat(2)];
  const property = fc.property(side, side, gap, gap, fc.nat(), (tileWidth, tileHeight, margin, spacing, seed) => {
    const random = seeded(seed);
    const grid = (columns, rows, make) => Array.from({ length: rows }, () => Array.from({ length: columns }, make));
    const [width, height] = [tileWidth, tileHeight].map((tile) => margin + 2 * tile + spacing);
    const mask = asciiPixels(grid(width, height, () => '...#XA'[Math.floor(random() * 6)]).map((row) => row.join('')));
    const tiles = grid(7, 5, () => Math.floor(random() * 5) - 1);
    const map = createTileMap({ tiles, tileWidth, tileHeight, margin, spacing, image: mask, mask });
    expect(maskRows(map)).toEqual(maskRows({ mask: createMask(map.picture()) }));
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
});

test('a map too varied to share its blocks is still right', () => {
  const random = seeded(1);
  const tiles = Array.from({ length: 330 }, () => Uint8Array.from({ length: 330 }, () => random() * 2));
  const map = createTileMap({ tiles, tileWidth: 1, surfaces: ['walkable', 'obstacle'] });
  expect(maskRows(map)).toEqual(tiles.map((row) => Array.from(row, (tile) => '.#'[tile]).join('')));
});

test('repeated tiles share their pixels, and paint on one leaves the rest', () => {
  const tiles = Array.from({ length: 200 }, () => new Array(200).fill(0));
  const { mask } = createTileMap({ tiles, tileWidth: 32, mask: asciiPixels('.#.. .... .... ....', { zoom: 8 }) });
  expect(mask.grid.base.length).toBeLessThan(4096);
  mask.paint({ x: 12, y: 4, radius: 3 }, 'trap');
  expect([mask.pickColor(12, 4).name, mask.pickColor(44, 4).name]).toEqual(['trap', 'obstacle']);
});

test('only the tiles in view are visited', () => {
  const map = createTileMap({ tiles: new Array(50).fill(new Array(50).fill(1)), tileWidth: 4, image });
  const seen = [];
  map.forEachTile((_, [, , , , x, y]) => seen.push(`${x},${y}`), { left: 7.5, top: -20, right: 12, bottom: 0.5 });
  expect(seen).toEqual(['4,0', '8,0']);
});

test.each([
  [{ tiles: [[0, 1], [0]] }, /tiles\[1\]\.length is 1\. Pass 2/],
  [{ tiles: [[0, 6]] }, /tiles\[0\]\[1\] is 6.*up to 5/],
  [{ tiles: [['1']] }, /tiles\[0\]\[0\] is "1"/],
  [{ tiles: [1, 2] }, /array of rows/],
  [{ tileWidth: 0 }, /tileWidth is 0/],
  [{ tilewidth: 4 }, /Did you mean "tileWidth"/],
  [{ surfaces: { 0: 'obstacel' } }, /Did you mean "obstacle"/],
  [{ mask: asciiPixels('#') }, /mask is 1×1 px, but image is 12×8/],
  [{ image: 'tiles.png' }, /loadTileMap/],
  [{ tiles: [new Array(9000).fill(0)] }, /36000×4 px/],
])('a bad tile array is refused by name: %#', (change, message) => {
  expect(() => createTileMap({ tiles: [[0]], tileWidth: 4, image, ...change })).toThrow(message);
});

test('a file names its images relative to itself', async () => {
  const text = '\uFEFF{ "tiles": [[1, 0,]], // the hall\r\n "tileWidth": 4, "mask": "my art\\\\strip.png" }';
  const folder = scratch({ 'hall.json': text, 'my art/strip.png': strip, 'bad.json': { tiles: [], tileWidth: 4 } });
  expect(maskRows(await loadTileMap(join(folder, 'hall.json')), 4)).toEqual(['#.']);
  await expect(loadTileMap(join(folder, 'bad.json'))).rejects.toThrow(/bad\.json: tiles is an array/);
});
