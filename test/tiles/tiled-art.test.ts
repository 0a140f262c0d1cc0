import { expect, test } from 'vitest';
import { drawBand } from '../../src/tiles/picture.js';
import { load, objectLayer, pictureRows, tiledJson, tileLayer, tileset } from './maps.js';

const picture = async (layers, extra, step = 4) => pictureRows(await load(tiledJson(layers, extra)), step);

test('hidden layers, hidden objects and shapes are not drawn, and a colour key is see-through', async () => {
  const objects = [
    { gid: 2, y: 4, visible: false },
    { width: 8, height: 4, type: 'obstacle' },
  ];
  const hidden = { type: 'group', visible: false, layers: [tileLayer([[2, 2]])] };
  const tilesets = [tileset({ transparentcolor: '#ffff00' })];
  expect(await picture([tileLayer([[1, 3]]), hidden, objectLayer(objects)], { tilesets })).toEqual(['._']);
});

test('opacity and tint multiply through groups', async () => {
  const layers = [tileLayer([[1]], { opacity: 0.5, tintcolor: '#ff8000' })];
  const map = await load(tiledJson([{ type: 'group', opacity: 0.5, tintcolor: '#80ffff', layers }]));
  expect([...map.picture().data.subarray(0, 4)]).toEqual([128, 128, 0, 63]);
});

test('the render order decides which wide tile is on top', async () => {
  const draw = (renderorder) =>
    picture([tileLayer([[1, 2, 0]])], { renderorder, tilesets: [tileset({ tilewidth: 8 })] });
  expect([await draw('right-down'), await draw('left-down')]).toEqual([['.T.'], ['.#.']]);
});

test.each([
  ['unspecified', ['_#', '__']],
  ['topleft', ['__', '_#']],
  ['bottomright', ['#_', '__']],
])('a tile object aligned %s', async (objectalignment, rows) => {
  const extra = { width: 2, height: 2, tilesets: [tileset({ objectalignment })] };
  expect(await picture([objectLayer([{ gid: 2, x: 4, y: 4 }])], extra)).toEqual(rows);
});

test('tiles may be drawn at the size of the grid, stretched or fitted', async () => {
  const draw = (fillmode) =>
    picture([tileLayer([[2]])], {
      tilewidth: 16,
      tileheight: 8,
      tilesets: [tileset({ tilerendersize: 'grid', fillmode })],
    });
  expect([await draw('stretch'), await draw('preserve-aspect-fit')]).toEqual([
    ['####', '####'],
    ['_##_', '_##_'],
  ]);
});

test('an image layer repeats both ways from its offset', async () => {
  const layer = { type: 'imagelayer', image: 'strip.png', offsetx: 4, repeatx: true };
  expect(await picture([layer], { width: 5, height: 2 })).toEqual(['..#T.', '_____']);
});

test.each(['orthogonal', 'oblique', 'isometric', 'staggered', 'hexagonal'])(
  'any band of a %s map is that part of the whole',
  async (orientation) => {
    const rows = Array.from({ length: 6 }, (_, y) =>
      Array.from({ length: 5 }, (_, x) => 1 + ((x + y) % 4) + (x % 3) * 2 ** 29),
    );
    const tilesets = [tileset({ tileoffset: { x: -3, y: 2 } })];
    const map = await load(
      tiledJson([tileLayer(rows, { offsety: -2.5 })], { orientation, skewx: 3, skewy: -2, tileheight: 2, tilesets }),
    );
    const bands = Array.from({ length: map.height }, (_, y) => [
      ...drawBand(map, { width: map.width, height: 1, data: new Uint8Array(map.width * 4) }, y).data,
    ]);
    expect(bands.flat()).toEqual([...map.picture().data]);
  },
);
