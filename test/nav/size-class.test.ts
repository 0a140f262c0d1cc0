import { expect, test } from 'vitest';
import { findPath, preparePaths } from '../../src/nav/find-path.js';
import { buildersOf } from '../../src/nav/space-cache.js';
import { createWorld } from '../../src/world/index.js';
import { asciiMask, drawWalls, orientations } from '../support/ascii.js';
import { follow } from '../support/follow.js';
import { forSeeds, pick, randomBody } from '../support/oracle.js';

const radii = Array.from({ length: 50 }, (_, i) => 6 + i * 0.08);

test.each([1, 1.5, 4])('a horde shares navmeshes, and each takes the doors that it fits, at scale %s', (scale) => {
  const door = Math.ceil(16 / scale);
  const rows = drawWalls(100, 60, (x, y) => x > 50 && x < 54 && (y < 20 || y > 20 + door));
  const mask = asciiMask(rows, { scale });
  for (const radius of radii) {
    const body = { x: 12 * scale, y: 48 * scale, radius };
    const { status, points } = findPath(mask, body, { x: 88 * scale, y: 48 * scale });
    expect(status).toBe(2 * radius <= door * scale ? 'found' : 'closest');
    expect(follow(mask, body, points)).not.toBeNull();
  }
  expect(buildersOf(mask).length).toBeLessThan(25);
});

test('a slanted gap between two classes is taken by just those that fit, with or without a long way round', () => {
  // The corners at 40, 30 and 52, 41 are 16.28 px apart.
  for (const end of [100, 200]) {
    const isWall = (x, y) => (x > 36 && x < 40 && y < 30) || (x > 52 && x < 56 && y > 41 && y < end + 60);
    for (const view of orientations(drawWalls(100, 200, isWall))) {
      const mask = asciiMask(view.rows);
      const isDirect = (radius) => {
        const { status, length } = findPath(mask, view.body({ x: 15, y: 60, radius }), view.point({ x: 80, y: 15 }));
        return status === 'found' && length < 120;
      };
      expect([8, 8.1, 8.13, 8.15, 8.5].map(isDirect)).toEqual([true, true, true, false, false]);
    }
  }
});

test('a path for any size is walkable, nearly as short as a larger body’s, and the same whoever asked before', () => {
  forSeeds(20, (random) => {
    const blobs = Array.from({ length: 25 }, () => [random() * 160, random() * 160, 1 + random() * 8]);
    const rows = drawWalls(160, 160, (x, y) => blobs.some(([bx, by, radius]) => Math.hypot(x - bx, y - by) < radius));
    const mask = asciiMask(rows);
    for (let tries = 0; tries < 6; tries++) {
      const size = 10 + random() * 4;
      const shapeOf = pick(random, [(side) => ({ radius: side / 2 }), (side) => ({ width: side, height: side })]);
      const [large, goal] = [0, 1].map(() => randomBody(random, rows, shapeOf(Math.ceil(size))));
      if (!large || !goal) return;
      const [body, fresh] = [{ ...large, ...shapeOf(size) }, asciiMask(rows)];
      const [path, larger] = [body, large].map((one) => findPath(mask, one, goal));
      expect(follow(mask, body, path.points)).not.toBeNull();
      preparePaths(fresh, body);
      expect(findPath(fresh, body, goal)).toEqual(path);
      if (larger.status !== 'found') continue;
      expect(path.status).toBe('found');
      expect(path.length).toBeLessThan(larger.length + 1.5);
    }
  });
});

test('a walker too wide for a gap that its smaller class fits goes by another map', () => {
  const isWall = (x, y) => (x > 36 && x < 40 && y < 30) || (x > 52 && x < 56 && y > 41);
  const pads = (x, y) => (y > 80 && y < 90 && x > 10 && x < 20) || (y > 80 && y < 90 && x > 30 && x < 40);
  const paint = (rows) => rows.map((row, y) => row.replace(/\./g, (dot, x) => (pads(x, y) ? 'T' : dot)));
  const main = {
    mask: asciiMask(paint(drawWalls(100, 100, isWall))),
    spawns: { west: [15, 15], east: [80, 80] },
    regions: { loop: { at: [15, 85], to: 'west' }, out: { at: [35, 85], to: 'other/in' } },
  };
  const other = {
    mask: asciiMask(paint(drawWalls(100, 100, () => false))),
    spawns: { in: [50, 50] },
    regions: { back: { at: [35, 85], to: 'main/east' } },
  };
  const world = createWorld({ maps: { main, other } });
  const mapsOf = (radius) => {
    const { status, points } = world.spawn({ radius }, { at: 'main/west' }).walkTo({ x: 80, y: 15 });
    return [status, ...new Set(points.map(({ map }) => map))];
  };
  expect([8.1, 8.3].map(mapsOf)).toEqual([
    ['found', 'main'],
    ['found', 'main', 'other'],
  ]);
});
