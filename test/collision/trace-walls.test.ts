import { expect, test } from 'vitest';
import { traceWalls } from '../../src/collision/rings/trace-walls.js';
import { asciiMask, drawWalls, orientations } from '../support/ascii.js';
import { distanceToSegment, forSeeds, pick, randomRows } from '../support/oracle.js';
import { areaOf, holds, sidesOf, turnOf } from '../support/polygons.js';

const ringsOf = (walls) => walls.flatMap(({ points, holes }) => [points, ...holes]);
const coverOf = (walls, place) =>
  walls.filter(({ points, holes }) => holds(points, place) && !holes.some((hole) => holds(hole, place))).length;
const anyRows = (random) => pick(random, orientations(randomRows(random, 44))).rows;

function meet([a, b], [c, d]) {
  for (const axis of ['x', 'y']) {
    if (Math.max(a[axis], b[axis]) < Math.min(c[axis], d[axis])) return false;
    if (Math.max(c[axis], d[axis]) < Math.min(a[axis], b[axis])) return false;
  }
  return turnOf(a, b, c) * turnOf(a, b, d) <= 0 && turnOf(c, d, a) * turnOf(c, d, b) <= 0;
}

/** Whether any two sides meet, other than neighbours at their corner. */
function haveContact(rings) {
  const sides = rings.flatMap(sidesOf);
  const foldsBack = (a, b, c) => turnOf(a, b, c) === 0 && (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) <= 0;
  return sides.some(([a, b], i) =>
    sides.some(([c, d], j) => (b === c ? foldsBack(a, b, d) : j > i && a !== d && meet(sides[i], sides[j]))),
  );
}

function expectNested(walls) {
  for (const { points, holes } of walls) {
    expect(areaOf(points)).toBeGreaterThan(0);
    for (const hole of holes) {
      expect(areaOf(hole)).toBeLessThan(0);
      expect(holds(points, { x: (hole[0].x + hole[1].x) / 2, y: (hole[0].y + hole[1].y) / 2 })).toBe(true);
    }
  }
}

test('at tolerance 0 the rings are simple, and are the pixels exactly', () => {
  forSeeds(80, (random) => {
    const [rows, scale] = [anyRows(random), pick(random, [1, 2.5])];
    const walls = traceWalls(asciiMask(rows, { scale }), { tolerance: 0 });
    const covered = drawWalls(rows[0].length, rows.length, (x, y) => coverOf(walls, { x: x * scale, y: y * scale }));
    expect(covered).toEqual(rows);
    const area = ringsOf(walls).reduce((sum, ring) => sum + areaOf(ring), 0);
    expect(area).toBe(rows.join('').replaceAll('.', '').length * scale * scale);
    expect(ringsOf(walls).filter((ring) => haveContact([ring]))).toEqual([]);
    expectNested(walls);
  });
});

test('simplified rings never meet, and stay within the tolerance both ways', () => {
  forSeeds(100, (random) => {
    const scale = pick(random, [1, 1, 0.5, 2]);
    const mask = asciiMask(anyRows(random), { scale });
    const tolerance = pick(random, [undefined, undefined, 1.5, 3, 20]);
    const [walls, exact] = [traceWalls(mask, { tolerance }), traceWalls(mask, { tolerance: 0 })];
    expect(haveContact(ringsOf(walls))).toBe(false);
    expectNested(walls);
    const sides = [walls, exact].map((of) => ringsOf(of).flatMap(sidesOf));
    for (const [own, other] of [sides, sides.toReversed()]) {
      const strays = own.filter(([a, b]) => {
        const along = pick(random, [0, random()]);
        const [x, y] = [a.x + along * (b.x - a.x), a.y + along * (b.y - a.y)];
        return !other.some(([c, d]) => distanceToSegment(x, y, c, d) <= (tolerance ?? 1));
      });
      expect(strays).toEqual([]);
    }
  });
});

test('a wall of one pixel stays shut, at any slope and tolerance', () => {
  forSeeds(100, (random) => {
    const [slope, tolerance] = [pick(random, [0, 1, random()]), pick(random, [0, 1, 1, 5])];
    const line = drawWalls(40, 60, (x, y) => Math.floor(y) === Math.floor(9 + slope * x));
    const view = pick(random, orientations(line));
    const sides = ringsOf(traceWalls(asciiMask(view.rows), { tolerance })).flatMap(sidesOf);
    for (let x = 0; x <= 40; x += 0.25) {
      const across = [view.point({ x, y: 0 }), view.point({ x: pick(random, [x, 40 * random()]), y: 60 })];
      expect(sides.some((side) => meet(side, across))).toBe(true);
    }
  });
});

test('a ring of one pixel keeps its hole, and an island in the hole is a wall of its own', () => {
  const rim = (x, y) => Math.abs(Math.hypot(x - 30, y - 30) - 20) < 0.5 || Math.hypot(x - 30, y - 30) < 5;
  const walls = traceWalls(asciiMask(drawWalls(60, 60, rim)));
  expect(walls.map(({ holes }) => holes.length)).toEqual([1, 0]);
  expect(walls[0].points.length).toBeLessThan(40);
});

test('a thin ledge stays a rectangle, and a long slope becomes a few sides', () => {
  const corners = (rows) => traceWalls(asciiMask(rows))[0].points;
  expect(corners(drawWalls(40, 5, (x, y) => x > 2 && x < 30 && y === 2.5))).toEqual([
    { x: 2, y: 2 },
    { x: 30, y: 2 },
    { x: 30, y: 3 },
    { x: 2, y: 3 },
  ]);
  expect(corners(drawWalls(600, 400, (x, y) => y > 20 + x / 2)).length).toBeLessThan(16);
});

test('follows the channel and paint, and refuses a bad tolerance', () => {
  const mask = asciiMask('.A. ...', { zoom: 4 });
  expect([traceWalls(mask).length, traceWalls(mask, { channel: 'air' }).length]).toEqual([0, 1]);
  mask.paint({ x: 1, y: 1 }, 'obstacle');
  expect(traceWalls(mask).map(({ points }) => areaOf(points))).toEqual([1]);
  expect(() => traceWalls(mask, { tolerance: -1 })).toThrow('tolerance is -1');
});
