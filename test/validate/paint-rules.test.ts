import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { drawWalls, orientations } from '../support/ascii.js';
import { brief, checkMask, drawn, only, painted, rect } from './scratch.js';

const boulder = '<circle cx="60" cy="50" r="25"/>';

test('soft-edge is one note a mask, however many edges are soft', async () => {
  const findings = await checkMask(await painted(200, 100, `${boulder}<circle cx="150" cy="50" r="20"/>`), {
    radius: 8,
  });
  expect(brief(findings)).toEqual(['info soft-edge']);
  expect(findings[0].message).toMatch(/#[\da-f]{6} at \d+, \d+ is read as "(walkable|obstacle)"/);
});

test('stray-pixel is one note a speck', async () => {
  const specks = rect(50, 20, 2, 2, '#8b4513') + rect(80, 40, 1, 1, '#20b0c0');
  const findings = await checkMask(await painted(100, 60, rect(0, 0, 20, 60) + specks));
  expect(findings).toMatchObject([
    { rule: 'stray-pixel', severity: 'info', x: 50, y: 20, message: expect.stringMatching(/4 pixels.*#8b4513/) },
    { rule: 'stray-pixel', severity: 'info', x: 80, y: 40 },
  ]);
});

test('dots close together are one speck, and a dot of an unknown colour is not told of again', async () => {
  const dots = [50, 53, 56].map((x, i) => rect(x, 20 + i, 1, 1, '#20b0c0')).join('');
  const brown = rect(70, 30, 20, 20, '#8b4513') + rect(40, 50, 1, 1, '#8b4513');
  expect(await checkMask(await painted(100, 60, rect(0, 0, 20, 60) + dots + brown))).toMatchObject([
    { rule: 'unknown-color' },
    { rule: 'stray-pixel', x: 50, y: 20, message: expect.stringContaining('3 pixels') },
  ]);
});

test('lossy-format goes by content, not by name', async () => {
  const image = sharp(await painted(120, 100, boulder));
  const count = async (saved) => only('lossy-format', await checkMask(await saved.toBuffer())).length;
  expect(await count(image.clone().jpeg({ quality: 90 }))).toBe(1);
  expect(await count(image.clone().webp())).toBe(1);
  expect(await count(image.clone().webp({ lossless: true }))).toBe(0);
});

test('palette-too-close takes its own advice', async () => {
  const check = (tolerance) =>
    checkMask(drawn('#... #...'), {
      palette: { walkable: '#fff', obstacle: { color: '#000', tolerance }, trap: { color: '#0a0a0a', tolerance } },
    });
  const findings = await check(undefined);
  expect(brief(findings)).toEqual(['warning palette-too-close']);
  expect(await check(Number(/"tolerance": (\d+)/.exec(findings[0].message)[1]))).toEqual([]);
});

test('no-walls suspects red, and gives the palette that mends it', async () => {
  const png = drawn('XXXX X..X X..X XXXX');
  const findings = await checkMask(png);
  expect(brief(findings)).toEqual(['error no-walls']);
  expect(await checkMask(png, { palette: /--palette (\S+)$/.exec(findings[0].message)[1] })).toEqual([]);
});

test('no-walls is not put off by a black dot, and spares lava between real walls', async () => {
  const red = rect(0, 0, 300, 20, '#f00');
  const png = await painted(300, 200, red + rect(100, 100, 6, 6));
  const findings = await checkMask(png);
  expect(brief(findings)).toEqual(['error no-walls']);
  expect(await checkMask(png, { palette: /--palette (\S+)$/.exec(findings[0].message)[1] })).toEqual([]);
  expect(await checkMask(await painted(300, 200, red + rect(0, 197, 300, 3)))).toEqual([]);
  expect(await checkMask(await painted(300, 200, rect(0, 0, 30, 30, '#f00') + rect(100, 100, 6, 6)))).toEqual([]);
});

describe('wall-crack', () => {
  const cracksIn = async (rows) => only('wall-crack', await checkMask(drawn(rows, { zoom: 1 }), { radius: 8 }));
  const within = (value, from, size) => value > from && value < from + size;

  test.each([
    ['a pinhole through a 1 px line', (x, y) => within(x, 60, 1) && !within(y, 50, 1)],
    ['a 2 px gap in a thin wall', (x, y) => within(x, 58, 4) && !within(y, 50, 2)],
    ['a hairline through a thick wall', (x, y) => within(x, 40, 40) && !within(y, 50, 1)],
    ['a slanted hairline', (x, y) => within(x, 50, 20) && !within(y - x / 2, 20, 2)],
    ['a missing pixel in a diagonal line', (x, y) => x - y === 10 && !within(y, 50, 1)],
    ['a wall that stops short of another', (x, y) => (y < 50 ? y > 40 : within(x, 56, 8) && y > 51)],
    ['a thick wall that stops short of another', (x, y) => (y < 50 ? y > 40 : within(x, 45, 30) && y > 51)],
  ])('finds %s, whichever way it lies', async (_, isWall) => {
    for (const { rows, point } of orientations(drawWalls(120, 110, isWall))) {
      const findings = await cracksIn(rows);
      expect(brief(findings)).toEqual(['warning wall-crack']);
      const { x, y } = point({ x: 60, y: 50 });
      expect(Math.hypot(findings[0].x - x, findings[0].y - y)).toBeLessThan(22);
    }
  });

  test.each([
    ['a blind slit', (x, y) => within(x, 40, 40) && !(within(y, 50, 1) && x < 70)],
    ['a 3 px gap', (x, y) => within(x, 58, 4) && !within(y, 50, 3)],
    ['a sharp wedge', (x, y) => Math.abs(y - 50) > (x - 20) / 12 && x < 90],
    ['a pebble beside a wall', (x, y) => y < 40 || Math.hypot(x - 60, y - 46) < 5],
    ['boulders that nearly touch', (x, y) => Math.hypot(x - 35, y - 55) < 24 || Math.hypot(x - 84.5, y - 55) < 24],
  ])('passes %s', async (_, isWall) => {
    for (const { rows } of orientations(drawWalls(120, 110, isWall))) expect(await cracksIn(rows)).toEqual([]);
  });

  test('a pinhole inside a wall is only untidy', async () => {
    const rows = drawWalls(80, 60, (x, y) => x < 40 && !(within(x, 15, 2) && within(y, 15, 2)));
    expect(await cracksIn(rows)).toMatchObject([{ severity: 'info', x: 15, y: 15 }]);
  });
});
