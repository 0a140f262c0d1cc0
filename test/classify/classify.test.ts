import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { classifyMask, createMask } from '../../src/classify/create-mask.js';
import { defaultPalette } from '../../src/palette/palette.js';
import { asciiMask, asciiPixels, orientations, toRows } from '../support/ascii.js';
import { toDrawing } from '../support/images.js';
import { seeded } from '../support/random.js';
import { midwayPalette } from '../support/soft-masks.js';

const colors = {
  o: 0xff8000,
  g: 0x808080,
  c: 0x00ffff,
  w: 0xfefefe,
  k: 0x0a0a0a,
  r: 0xff6000,
  y: 0xffa000,
  d: 0x303030,
};
const names = (mask, y) => Array.from({ length: mask.width }, (_, x) => mask.pickColor(x, y).name);

/** Pixels from a function that gives [red, green, blue, alpha]. */
function paint(width, height, colorAt) {
  const data = new Uint8Array(width * height * 4).fill(255);
  for (let i = 0; i < width * height; i++) data.set(colorAt(i % width, Math.floor(i / width)), i * 4);
  return { width, height, data };
}
const inBox = (x, y, left, top, width, height = width) => x >= left && y >= top && x < left + width && y < top + height;

describe('palette colours', () => {
  test('any picture in exact colours is read as drawn', () => {
    const picture = fc.record({
      width: fc.integer({ min: 1, max: 50 }),
      height: fc.integer({ min: 1, max: 50 }),
      seed: fc.nat(),
    });
    const check = ({ width, height, seed }) => {
      const random = seeded(seed);
      const pick = () => (random() < (seed % 3) / 2.002 ? '.' : '.#TXNAF'[Math.floor(random() * 7)]);
      const rows = Array.from({ length: height }, () => Array.from({ length: width }, pick).join(''));
      expect(toDrawing(asciiMask(rows))).toBe(rows.join(' '));
    };
    fc.assert(fc.property(picture, check), { seed: 1, numRuns: 60 });
  });

  test('near colours count, however thin', () => {
    expect(toDrawing(asciiMask('wwkww wwkww kkkww wwwwk', { colors }))).toBe('..#.. ..#.. ###.. ....#');
  });

  test('a tight tolerance yields to a colour that matches', () => {
    const palette = { walkable: '#fff', obstacle: { color: '#fdfdfd', tolerance: 0 } };
    expect(
      createMask(
        paint(1, 1, () => [252, 252, 252]),
        { palette },
      ).pickColor(0, 0).name,
    ).toBe('walkable');
  });

  test('colour under alpha 0 is ignored', () => {
    const palette = { obstacle: 'transparent', walkable: 'black' };
    const mask = createMask(
      paint(4, 1, (x) => (x < 3 ? [x * 90, 7, 0, 0] : [0, 0, 0])),
      { palette },
    );
    expect(names(mask, 0)).toEqual(['obstacle', 'obstacle', 'obstacle', 'walkable']);
  });

  test('bytes need not be aligned', () => {
    const { data, ...size } = asciiPixels('#. .#', { zoom: 16 });
    const shifted = new Uint8Array([0, ...data]).subarray(1);
    expect(toDrawing(createMask({ ...size, data: shifted }))).toBe(toDrawing(createMask({ ...size, data })));
  });
});

describe('blends and specks', () => {
  const count = (mask, name) =>
    Array.from({ length: mask.height }, (_, y) => names(mask, y))
      .flat()
      .filter((each) => each === name).length;

  test('orange drawn between red and yellow stays, and orange on the way from one to the other does not', () => {
    for (const { rows } of orientations('XXoTT XXoTT XXoTT XXoTT')) {
      expect(count(asciiMask(rows, { colors, palette: midwayPalette }), 'lava')).toBe(4);
    }
    for (const drawing of ['XXroyTT XXroyTT XXroyTT', 'XXXXXXXXXX XXXXXXXXXX XrooooooyT TTTTTTTTTT TTTTTTTTTT']) {
      for (const { rows } of orientations(drawing)) {
        expect(count(asciiMask(rows, { colors, palette: midwayPalette }), 'lava')).toBe(0);
      }
    }
  });

  test('exact lines and dots stay beside a soft edge', () => {
    for (const { rows } of orientations('##d...... ##d..g... ##d...... ##d.ggggg ##d......')) {
      expect(count(asciiMask(rows, { colors, palette: midwayPalette }), 'road')).toBe(6);
    }
  });

  test('a speck joins what is around it', () => {
    const drawing = '.......#### .g.cc..#g## ...cc..##c# .d.....#### .....d.####';
    expect(toDrawing(asciiMask(drawing, { colors }))).toBe(
      toRows(drawing)
        .map(() => '.......####')
        .join(' '),
    );
  });

  test.each([6, 24, 60])('a soft brush %i px wide has one edge', (span) => {
    const pixels = paint(80, 20, (x) => [255, Math.max(0, Math.min(255, 128 + ((x - 40) * 255) / span)), 0]);
    expect(new Set(names(createMask(pixels, { palette: midwayPalette }), 10))).toEqual(new Set(['trap', 'teleport']));
  });

  test('an edge blended in linear light makes no yellow between red and green', () => {
    const pixels = paint(9, 30, (x) => (x < 4 ? [255, 0, 0] : x > 4 ? [0, 255, 0] : [188, 188, 0]));
    const mask = createMask(pixels, { palette: defaultPalette });
    expect(new Set(names(mask, 10))).toEqual(new Set(['trap', 'npc']));
  });

  test('tells blends from specks', () => {
    const flaws = classifyMask(asciiPixels('##g..... ##g...c. ##g.....', { colors })).findFlaws();
    const rows = [0, 1, 2].map((y) => Array.from({ length: 8 }, (_, x) => '.sSU'[flaws.at(x, y)]).join(''));
    expect(rows).toEqual(['..s.....', '..s...S.', '..s.....']);
  });
});

describe('other colours', () => {
  const patchy = paint(90, 60, (x, y) => {
    if (inBox(x, y, 10, 10, 40)) return [139, 69, 19];
    if (inBox(x, y, 67, 20, 6)) return [128, 128, 128];
    return x >= 70 ? [0, 0, 0] : [255, 255, 255];
  });

  test('each patch is listed with its count, a place, the nearest surface and a line that accepts it', () => {
    const { findings, unknownColors } = classifyMask(patchy, { scale: 2, file: 'a.png' });
    expect(unknownColors.map(({ count }) => count)).toEqual([1600, 36]);
    expect(findings[1]).toMatchObject({
      rule: 'unknown-color',
      file: 'a.png',
      message: expect.stringMatching(/^#808080 .* 36 px.*"full-barrier"/),
    });
    expect(inBox(findings[1].x / 2, findings[1].y / 2, 67, 20, 6)).toBe(true);
    expect(() => createMask(patchy)).toThrow(/#8b4513.*\n#808080/);
    const line = JSON.parse(`{${findings[0].message.split('accept it with ')[1]}}`);
    expect(classifyMask(patchy, { palette: { ...defaultPalette, ...line } }).findings).toHaveLength(1);
  });

  test('a thin line of an unknown colour is no speck', () => {
    expect(() => createMask(paint(40, 9, (_, y) => (y === 4 ? [0, 255, 255] : [255, 255, 255])))).toThrow(
      /#00ffff .* 40 px/,
    );
  });

  test('`other` takes patches, but not the edge between two known colours', () => {
    const palette = { obstacle: '#000', walkable: '#fff', trap: 'other' };
    expect(createMask(patchy, { palette }).pickColor(67, 20).name).toBe('trap');
    expect(names(asciiMask('##d.. ##d.. ##d..', { colors, palette }), 1)).not.toContain('trap');
  });

  test.each([0, undefined])('walls over dark art are exactly the painted ones at tolerance %s', (tolerance) => {
    const random = seeded(1);
    const isWall = (x, y) => x === 50 || inBox(x, y, 8, 8, 21);
    const pixels = paint(70, 40, (x, y) => (isWall(x, y) ? [0, 0, 0] : [0, 0, 0].map(() => 4 + random() * x * 2)));
    const mask = createMask(pixels, { palette: { obstacle: { color: '#000', tolerance }, walkable: 'other' } });
    for (let y = 0; y < 40; y++)
      expect(names(mask, y)).toEqual(names(mask, y).map((_, x) => (isWall(x, y) ? 'obstacle' : 'walkable')));
  });

  test('a crisp dark line on a plain `other` floor is art', () => {
    const pixels = paint(60, 60, (_, y) => (y === 30 ? [20, 20, 20] : [200, 200, 200]));
    expect(names(createMask(pixels, { palette: { obstacle: '#000', walkable: 'other' } }), 30)).not.toContain(
      'obstacle',
    );
  });
});

test.each([
  [undefined, /^width is undefined/],
  [{ width: Number.NaN, height: 1, data: new Uint8Array(4) }, /^width is NaN/],
  [{ width: 1, height: 0, data: new Uint8Array(0) }, /^height is 0/],
  [{ width: 2, height: 1, data: new Uint8Array(6) }, /8 bytes/],
  [{ width: 1, height: 1, data: [0, 0, 0, 0] }, /Uint8Array/],
  [{ width: 40_000, height: 1, data: new Uint8Array(0) }, /32768 px a side/],
])('refuses bad pixels %#', (pixels, message) => expect(() => createMask(pixels)).toThrow(message));
