import { expect, test } from 'vitest';
import { createMask } from '../../src/classify/create-mask.js';
import { guessPalette } from '../../src/cli/init/guess.js';
import { asciiPixels, orientations } from '../support/ascii.js';

const colors = { m: 0x8b4513, b: 0x0000a8, g: 0x404040, r: 0xed1c24, y: 0xedff00, _: 0x010203 };

/** `_` is transparent. */
function pixelsOf(drawing) {
  const pixels = asciiPixels(drawing, { zoom: 12, colors });
  for (let i = 0; i < pixels.data.length; i += 4) if (pixels.data[i] === 1) pixels.data.fill(0, i, i + 4);
  return pixels;
}

const guess = (pixels, points = {}) => guessPalette('a.png', pixels, { ...points, said: new Map() });
const wide = (drawing) => drawing.split(' ').map((row) => row[0].repeat(6) + row + row.at(-1).repeat(6));

test.each([
  ['the default colours', '###### #.XN.# #.T..# ######', '#', false],
  ['a lake of lava', '###### #.XXX# #.XXX# ######', '#', false],
  ['a few traps on open floor', wide('...... .X.... ...... ....X. ......'), '', true],
  ['dark grey walls', 'gggg g..g gggg', 'g', false],
  ['a coloured floor on black', '#### #bb# ####', '#', false],
  ['blue walls', 'AAAA A..A AAAA', 'A', false],
  ['a paint program’s red', 'rrrr r..r rrrr', 'r', false],
  [
    'red walls and a black dot',
    ['X'.repeat(20), ...new Array(8).fill('.'.repeat(20)), '#'.padEnd(20, '.')],
    'X#',
    false,
  ],
  ['two kinds of land on nothing', '____ ____ .... XXXX', '.X', true],
  ['a painted room on nothing', '______ _XXXX_ _X..X_ _X..X_ _XXXX_ ______', 'X', true],
  [
    'a barrier beside a race track',
    wide('NNNNNNNNN N#######N N#NNNNN#N N#NNXNN#N N#NNNNN#N N#######N NNNNNNNNN'),
    'X',
    true,
  ],
  ['markers on a black floor', wide('NNNNNNNNN N#######N N#T#m#T#N N#######N NNNNNNNNN'), 'N', false],
  ['a pond of unknown meaning', '##### #...# #.b.# #...# #####', '#', true],
])('%s', async (_, drawing, walls, isInDoubt) => {
  for (const { rows } of orientations(drawing)) {
    const pixels = pixelsOf(rows);
    const { palette, doubts } = await guess(pixels);
    const mask = createMask(pixels, { palette });
    const read = rows.map((row, y) => [...row].map((_, x) => mask.pickColor(x * 12 + 6, y * 12 + 6)));
    expect(read.map((row) => row.map(({ blocks }) => blocks.includes('ground')))).toEqual(
      rows.map((row) => [...row].map((letter) => walls.includes(letter))),
    );
    expect(new Set(read.flat()).size).toBe(new Set(rows.join('')).size);
    if (isInDoubt) expect(doubts).not.toEqual([]);
  }
});

test('a mask in the default colours needs no palette and raises no doubt', async () => {
  expect(await guess(pixelsOf('###### #.XN.# #.T..# ######'))).toEqual({ palette: undefined, doubts: [] });
});

test('yellow that covers much of the floor is ground, under its real shade', async () => {
  expect((await guess(pixelsOf('XXXXXXX XyNyNNX XNNNNyX XXXXXXX'))).palette).toEqual({
    obstacle: '#ff0000',
    walkable: '#00ff00',
    yellow: { color: '#edff00', kind: 'walkable' },
  });
});

test('a floor that the owner leaves without walls still loads', async () => {
  const pixels = pixelsOf('XX.. XX..');
  const { palette } = await guess(pixels, {
    floor: [
      { x: 1, y: 1 },
      { x: 40, y: 1 },
    ],
  });
  expect(createMask(pixels, { palette }).pickColor(1, 1).blocks).toEqual([]);
});

test('walls painted over the art', async () => {
  const tiles = [...'abcdefghijklmnopqrstuvwx'];
  const art = Object.fromEntries(tiles.map((tile, i) => [tile, 0x503040 + (i % 4) * 0x280000 + (i >> 2) * 0x2400]));
  const pixels = asciiPixels(['#'.repeat(24), tiles.join(''), tiles.join('')], { zoom: 12, colors: art });
  expect((await guess(pixels)).palette).toEqual({ obstacle: '#000000', walkable: 'other' });
  const { palette } = await guess(pixels, { wall: [{ x: 282, y: 20 }] });
  const mask = createMask(pixels, { palette });
  expect([282, 6].map((x) => mask.pickColor(x, 20).kind)).toEqual(['obstacle', 'walkable']);
});

test('textured art of few hues is still art', async () => {
  const pixels = pixelsOf('XXXXXXXX XggggggX XggggggX XggggggX XggggggX XXXXXXXX');
  for (let i = 0; i < pixels.data.length; i += 4) {
    if (pixels.data[i] === 0x40) pixels.data.fill(0x30 + ((i * i) % 29), i, i + 3);
  }
  const mask = createMask(pixels, await guess(pixels));
  expect(mask.surfaces.find(({ name }) => name === 'walkable').color).toBe(null);
  expect([5, 40].map((x) => mask.pickColor(x, 30).kind)).toEqual(['obstacle', 'walkable']);
});
