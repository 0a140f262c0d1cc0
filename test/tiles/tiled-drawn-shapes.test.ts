import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toPng } from '../validate/scratch.js';
import { load, maskRows, objectLayer, properties, tiledJson, tileLayer, tileset } from './maps.js';

const SIZE = { tilewidth: 16, tileheight: 16 };
const FLIPS = [0, 1, 2, 3, 4, 5, 6, 7].map((flips) => 1 + flips * 2 ** 29);
const WHOLE = new Array(16).fill('#'.repeat(16 * 8));
const inCollision = tileLayer([FLIPS], { name: 'Collision' });

/** The mask of a layer of one tile, and what its picture covers. */
async function read(isDrawn, options = {}, layer = inCollision, alpha = 255) {
  const data = new Uint8Array(1024).map((_, i) => (isDrawn((i >> 2) & 15, i >> 6) ? alpha : 0));
  const files = { 'strip.png': toPng({ width: 16, height: 16, data }) };
  const json = tiledJson([layer], { ...SIZE, width: 8, height: 1, tilesets: [tileset(SIZE)] });
  const map = await load(json, { files, ...options });
  const [mask, picture] = [maskRows(map), map.picture()];
  const drawn = mask.map((row, y) => row.replace(/./g, (_, x) => (picture.data[(y * 128 + x) * 4 + 3] ? '#' : '.')));
  return { mask, drawn };
}

const slope = (x, y) => x + y >= 15;

test.each(
  Object.entries({
    slope,
    'shallow slope': (x, y) => x + 2 * y >= 30,
    'half block': (_, y) => y >= 8,
    'quarter block': (x, y) => x < 8 && y < 8,
    'quarter pipe': (x, y) => Math.hypot(x, y) > 15,
    valley: (x, y) => y >= 12 - Math.abs(x - 8),
  }),
)('a filled %s keeps its shape through every flip, however faint', async (_, isDrawn) => {
  for (const alpha of [255, 20]) {
    const { mask, drawn } = await read(isDrawn, {}, inCollision, alpha);
    expect(mask).toEqual(drawn);
  }
});

test.each(
  Object.entries({
    cross: (x, y) => Math.abs(x - y) < 3 || Math.abs(x + y - 15) < 3,
    frame: (x, y) => Math.min(x, y, 15 - x, 15 - y) < 4,
    'line along two sides': (x, y) => x < 2 || y < 2,
    disc: (x, y) => Math.hypot(x - 7.5, y - 7.5) < 8,
    'corner mark': (x, y) => x < 5 && y < 5,
    blank: () => false,
  }),
)('a %s stays a whole tile', async (_, isDrawn) => expect((await read(isDrawn)).mask).toEqual(WHOLE));

test('a tile object keeps its slope, and art on a solid layer does not', async () => {
  const { mask, drawn } = await read(
    slope,
    {},
    objectLayer([{ gid: 1, x: 9, y: 16, width: 32 }], { name: 'collision' }),
  );
  expect(mask).toEqual(drawn);
  expect((await read(slope, {}, tileLayer([FLIPS], properties({ solid: true })))).mask).toEqual(WHOLE);
});

test('tileShapes forces either', async () => {
  expect((await read(slope, { tileShapes: 'whole' })).mask).toEqual(WHOLE);
  await expect(read(slope, { tileShapes: true })).rejects.toThrow(/tileShapes is true/);
  const property = fc.asyncProperty(fc.array(fc.nat(0xffff), { minLength: 16, maxLength: 16 }), async (rows) => {
    const { mask, drawn } = await read((x, y) => (rows[y] >> x) & 1, { tileShapes: 'drawn' });
    expect(mask).toEqual(drawn);
  });
  await fc.assert(property, { seed: 3, numRuns: 15 });
});
