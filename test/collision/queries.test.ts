import { describe, expect, test } from 'vitest';
import { fits, touching } from '../../src/collision/fits.js';
import { nearestFit } from '../../src/collision/nearest-fit.js';
import { overlaps } from '../../src/geometry/separation.js';
import { asciiMask, drawWalls } from '../support/ascii.js';
import { anyShape, forSeeds, gapBetween, oracleFits, randomRows } from '../support/oracle.js';

const anywhere = (random, rows) => ({ x: random() * (rows[0].length + 4) - 2, y: random() * (rows.length + 4) - 2 });

test('fits agrees with the oracle', () => {
  forSeeds(100, (random) => {
    const rows = randomRows(random);
    const mask = asciiMask(rows);
    for (let tries = 0; tries < 50; tries++) {
      const body = { ...anywhere(random, rows), ...anyShape(random) };
      if ((body.radius || body.width) && random() < 0.5) [body.x, body.y] = [Math.round(body.x), Math.round(body.y)];
      expect(fits(mask, body), JSON.stringify(body)).toBe(oracleFits(rows, body));
    }
  });
});

test('a point fits on the edge of a wall, but not between two of its pixels', () => {
  const mask = asciiMask('.##. .##.');
  expect([1, 2, 3].map((x) => fits(mask, { x, y: 1 }))).toEqual([true, false, true]);
});

test('touching lists each surface under a body once', () => {
  const mask = asciiMask('.X# .T#', { zoom: 10 });
  const names = (body) => touching(mask, body).map(({ name }) => name);
  expect(names({ x: 15, y: 10, radius: 5 })).toEqual(['teleport', 'trap']);
  expect(names({ x: 6, y: 2, width: 10, height: 6 })).toEqual(['outside', 'walkable', 'trap']);
  expect(names({ x: 20, y: 10 })).toEqual(['obstacle']);
});

test('overlaps is strict, for every pair of shapes', () => {
  const [circle, box] = [
    { x: 0, y: 0, radius: 5 },
    { x: 0, y: 0, width: 4, height: 2 },
  ];
  const cases = [
    [circle, { x: 6, y: 8, radius: 5 }],
    [circle, { x: 3, y: 4 }],
    [circle, { x: 5, y: 5, width: 4, height: 2 }],
    [circle, { x: 1, y: 6, width: 4, height: 2 }],
    [box, { x: 3, y: 0, width: 2, height: 9 }],
    [box, { x: 2, y: 0.5 }],
  ];
  for (const [a, b] of cases) {
    const nearer = { ...b, x: b.x * 0.99, y: b.y * 0.99 };
    expect([overlaps(a, b), overlaps(b, a), overlaps(a, nearer), overlaps(nearer, a)]).toEqual([
      false,
      false,
      true,
      true,
    ]);
  }
});

test('overlaps agrees with the oracle', () => {
  forSeeds(3000, (random) => {
    const [a, b] = [0, 1].map(() => ({ x: random() * 9, y: random() * 9, ...anyShape(random) }));
    expect(overlaps(a, b), JSON.stringify([a, b])).toBe(gapBetween(a, b) <= 0);
  });
});

describe('nearestFit', () => {
  test('no place on a fine lattice is nearer', () => {
    forSeeds(120, (random) => {
      const rows = randomRows(random, 40);
      const body = { ...anywhere(random, rows), ...anyShape(random) };
      const found = nearestFit(asciiMask(rows), body);
      if (found) expect(oracleFits(rows, { ...body, ...found })).toBe(true);
      const reach = found ? Math.hypot(found.x - body.x, found.y - body.y) - 0.01 : 50;
      const step = reach < 4 ? 0.125 : 0.5;
      for (let y = 0.001; y < rows.length; y += step) {
        for (let x = 0.001; x < rows[0].length; x += step) {
          if (Math.hypot(x - body.x, y - body.y) < reach && oracleFits(rows, { ...body, x, y })) {
            expect.fail(JSON.stringify({ body, found, x, y }));
          }
        }
      }
    });
  });

  test('finds the room at the end of a long passage that the body all but fits', () => {
    const mask = asciiMask(drawWalls(500, 60, (x, y) => x < 400 && Math.abs(y - 30) > 20));
    const body = { x: 50, y: 30, radius: 20.01 };
    const found = nearestFit(mask, body);
    expect(fits(mask, { ...body, ...found })).toBe(true);
    expect(found.x).toBeLessThan(402);
  });

  test('finds a strip with no room to spare, or reports that there is none', () => {
    const strip = (width) => asciiMask(drawWalls(300, 40, (x) => x < 251 || x > 251 + width));
    expect(nearestFit(strip(1), { x: 3, y: 20.5 }).x).toBeCloseTo(251, 3);
    expect(nearestFit(strip(16), { x: 3, y: 20.5, radius: 8 })).toEqual({ x: 259, y: 20.5 });
    expect(nearestFit(strip(5), { x: -1e9, y: 20.5, width: 5, height: 3 }).x).toBe(253.5);
    expect(nearestFit(strip(15), { x: 3, y: 20.5, radius: 8 })).toBeNull();
  });
});
