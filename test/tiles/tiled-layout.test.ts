import { expect, test } from 'vitest';
import { load, maskRows, objectLayer, pictureRows, tiledJson, tileLayer } from './maps.js';

const backdrop = (extra) => ({ type: 'imagelayer', image: 'strip.png', ...extra });

test.each([
  ['an image layer', [backdrop()], [16, 4, 0, 0]],
  ['an image layer left of it', [backdrop({ offsetx: -2.5, offsety: 3, visible: false })], [17, 7, 3, 0]],
  ['a repeating one only the other way', [backdrop({ offsety: -2, repeatx: true })], [4, 6, 0, 2]],
  ["it and then a tile layer's offset", [backdrop(), tileLayer([[1]], { offsetx: 3 })], [19, 4, 0, 0]],
  ['no object layer', [objectLayer([], { offsetx: -3 })], [4, 4, 0, 0]],
])('a map grows to hold %s', async (_, layers, expected) => {
  const { width, height, origin } = await load(tiledJson(layers, { width: 1, height: 1 }));
  expect([width, height, origin.x, origin.y]).toEqual(expected);
});

test.each([
  [{ tilewidth: 32, tileheight: 37, hexsidelength: 19 }, [336, 289]],
  [{ tilewidth: 37, tileheight: 32, hexsidelength: 19, staggeraxis: 'x' }, [289, 336]],
  [{ tilewidth: 33, tileheight: 32, hexsidelength: 15 }, [336, 238]],
])('ten by ten hexagons of %j cover %j', async (layout, size) => {
  const { width, height } = await load(tiledJson([], { orientation: 'hexagonal', width: 10, height: 10, ...layout }));
  expect([width, height]).toEqual(size);
});

test.each([
  [2, 0],
  [-3, 0],
  [0, -2],
  [1, 3],
])('on an oblique map skewed by %i, %i, cells and objects slant and tiles do not', async (skewx, skewy) => {
  const rows = [0, 1, 2].map((row) => [0, 0, row === 1 ? 2 : 0]);
  const read = (layer) => load(tiledJson([layer], { orientation: 'oblique', skewx, skewy, width: 3, height: 3 }));
  const tiles = await read(tileLayer(rows, { name: 'collision' }));
  const object = await read(objectLayer([{ x: 8, y: 4, width: 4, height: 4 }], { name: 'collision' }));
  expect([tiles.width, tiles.height]).toEqual([12 + 3 * Math.abs(skewx), 12 + 3 * Math.abs(skewy)]);
  expect(maskRows(tiles)).toEqual(maskRows(object));
  const [left, top] = [tiles.origin.x + 8 + 2 * skewx, tiles.origin.y + 4 + 2 * skewy];
  expect(tiles.mask.pickColor(left + 2 - skewx / 2, top + 2 + skewy / 2).name).toBe('obstacle');
  const picture = pictureRows(tiles);
  expect(picture.slice(top, top + 4).map((row) => row.slice(left, left + 4))).toEqual(new Array(4).fill('####'));
});
