import { describe, expect, test } from 'vitest';
import { move } from '../../src/collision/move.js';
import { nearestFit } from '../../src/collision/nearest-fit.js';
import { asciiMask, drawWalls, orientations } from '../support/ascii.js';
import { anyShape, forSeeds, oracleFits, pick } from '../support/oracle.js';

describe('a body that starts in a wall', () => {
  test('leaves by the shortest way when a door closes on it', () => {
    for (const shape of [{}, { radius: 8 }, { width: 16, height: 16 }]) {
      const mask = asciiMask(drawWalls(100, 60, () => false));
      const body = { x: 49, y: 30.5, ...shape };
      mask.paint({ x: 50, y: 30, width: 6, height: 60 }, 'obstacle');
      expect(move(mask, body, 0, 0)).toMatchObject({ surface: { name: 'obstacle' }, normalX: -1 });
      expect([body.x, body.y]).toEqual([expect.closeTo(shape.radius || shape.width ? 39 : 47, 3), 30.5]);
    }
  });

  test('leaves a long wall on the nearer side, at any angle', () => {
    forSeeds(100, (random) => {
      const angle = pick(random, [0, Math.PI / 2, random() * 7]);
      const [cos, sin, half] = [Math.cos(angle), Math.sin(angle), pick(random, [3, 5, 10])];
      const across = ({ x, y }) => (x - 100) * cos + (y - 100) * sin;
      const mask = asciiMask(drawWalls(200, 200, (x, y) => Math.abs(across({ x, y })) < half));
      const depth = 1 + random() * (half - 1);
      const shape = pick(random, [{ radius: 2 }, { radius: 8 }, { width: 10, height: 10 }]);
      const body = { x: 100 + depth * cos, y: 100 + depth * sin, ...shape };
      move(mask, body, 0, 0);
      expect(across(body), JSON.stringify({ angle, half, depth, shape })).toBeGreaterThan(half);
    });
  });

  test('takes a longer way out rather than pass through a fence', () => {
    for (const view of orientations(drawWalls(160, 40, (x) => (x > 30 && x < 31) || (x > 35 && x < 110)))) {
      const [mask, body] = [asciiMask(view.rows), view.body({ x: 45, y: 20, radius: 8 })];
      expect(nearestFit(mask, body)).toEqual(view.point({ x: 22, y: 20 }));
      move(mask, body, 0, 0);
      expect(body).toMatchObject(view.point({ x: 118, y: 20 }));
    }
  });

  test('always ends where it fits, if there is such a place in reach', () => {
    forSeeds(100, (random) => {
      const rows = drawWalls(80, 80, (x, y) => Math.hypot(x - 40, y - 40) < 20 + random() * 3);
      const body = { x: 20 + random() * 40, y: 20 + random() * 40, ...anyShape(random) };
      move(asciiMask(rows), body, random(), random());
      expect(oracleFits(rows, body)).toBe(true);
    });
  });

  test('stays in its corridor when a door is painted on it, at any angle and in any paint', () => {
    forSeeds(300, (random) => {
      const angle = pick(random, [0, Math.PI / 2, random() * 7, random() * 7]);
      const [cos, sin, side] = [Math.cos(angle), Math.sin(angle), pick(random, [1.5, 2, 4, 8])];
      const across = (x, y) => Math.abs((y - 100) * cos - (x - 100) * sin);
      const at = (u, v) => ({ x: 100 + u * cos - v * sin, y: 100 + u * sin + v * cos });
      const rows = drawWalls(200, 200, (x, y) => across(x, y) > 16 && across(x, y) < 16 + side);
      const shape = pick(random, [{}, { radius: 3 }, { radius: 6 }, { width: 10, height: 10 }]);
      const [half, mask] = [pick(random, [2, 8, 16, 24]), asciiMask(rows)];
      const body = { ...at((2 * random() - 1) * half, (2 * random() - 1) * 15), ...shape };
      if (!oracleFits(rows, body)) return;
      const door = [at(-half, -17), at(half, -17), at(half, 17), at(-half, 17)];
      mask.paint({ points: door }, pick(random, ['obstacle', 'full-barrier']), { only: ['walkable'] });
      const label = JSON.stringify({ body, angle, side, half });
      move(mask, body, 0, 0);
      expect(across(body.x, body.y), label).toBeLessThan(17);
      expect(move(mask, body, 0, 0), label).toBeNull();
    });
  });

  test.each([2, 64])('stays put in a corridor that is a little too narrow, with sides %d px thick', (side) => {
    const rows = drawWalls(300, 180, (_, y) => Math.abs(y - 90) > 7 && Math.abs(y - 90) < 7 + side);
    for (const view of orientations(rows)) {
      for (const shape of [{ radius: 8 }, { width: 15, height: 15 }]) {
        const start = view.body({ x: 150, y: 90, ...shape });
        const body = { ...start };
        expect(move(asciiMask(view.rows), body, 3, 4)).toMatchObject({ normalX: -0.6, normalY: -0.8, fraction: 0 });
        expect(body).toEqual(start);
      }
    }
  });

  test('looks only nearby, and again once paint has opened a way', () => {
    const mask = asciiMask(drawWalls(400, 40, (x) => x < 300));
    const body = { x: 100, y: 20, radius: 4 };
    move(mask, body, 1, 0);
    expect(body.x).toBe(100);
    mask.paint({ x: 130, y: 20, width: 20, height: 20 }, 'walkable');
    move(mask, body, 0, 0);
    expect(body.x).toBe(124);
  });
});
