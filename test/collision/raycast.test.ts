import { describe, expect, test } from 'vitest';
import { raycast } from '../../src/collision/raycast.js';
import { asciiMask, drawWalls, orientations } from '../support/ascii.js';
import { entryTime, forSeeds, isWall, pick, randomRows } from '../support/oracle.js';

/** Often on whole or half pixels, so that rays start on edges and run through corners. */
const anywhere = (random, rows) => {
  const snap = pick(random, [(at) => at, (at) => Math.round(at * 2) / 2 + 0]);
  return { x: snap(random() * (rows[0].length + 4) - 2), y: snap(random() * (rows.length + 4) - 2) };
};

/** When a segment first passes between two wall pixels that share a corner. */
function pinchTime(from, to, blocks) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const [signX, signY] = [Math.sign(dx), Math.sign(dy)];
  for (let x = signX * (Math.floor(signX * from.x) + 1); dy !== 0 && (to.x - x) * signX > 0; x += signX) {
    const y = Math.round(from.y + ((x - from.x) * dy) / dx);
    const beside = (side) => blocks(Math.floor(x + (side * signX) / 2), Math.floor(y - (side * signY) / 2));
    if ((x - from.x) * dy === (y - from.y) * dx && beside(1) && beside(-1)) return (x - from.x) / dx;
  }
  return Infinity;
}

describe('raycast', () => {
  test('stops at the edge of the first wall pixel', () => {
    forSeeds(60, (random) => {
      const { rows } = pick(random, orientations(randomRows(random, 150)));
      const scale = pick(random, [1, 1, 2.5]);
      const isOpen = random() < 0.3;
      const palette = { walkable: '#fff', obstacle: '#000', outside: { blocks: isOpen ? [] : ['sight'] } };
      const mask = asciiMask(rows, { scale, palette });
      for (let tries = 0; tries < 40; tries++) {
        const [from, to] = [anywhere(random, rows), anywhere(random, rows)];
        if (random() < 0.2) to.x = from.x;
        // Along an edge, a ray runs in the pixels below it or to its right.
        const [a, b] = [from, to].map(({ x, y }) => ({
          x: x + 1e-11 * +(from.x === to.x),
          y: y + 1e-11 * +(from.y === to.y),
        }));
        const blocks = (x, y) => (isOpen ? rows[y]?.[x] === '#' : isWall(rows, x, y));
        let first = pinchTime(from, to, blocks);
        const rim = isOpen ? 0 : 3;
        for (let y = -rim; y < rows.length + rim; y++) {
          for (let x = -rim; x < rows[0].length + rim; x++) {
            if (isWall(rows, x, y)) first = Math.min(first, entryTime(a, b, x, y, x + 1, y + 1));
          }
        }
        const hit = raycast(mask, { x: from.x * scale, y: from.y * scale }, { x: to.x * scale, y: to.y * scale });
        const [dx, dy] = [(to.x - from.x) * first, (to.y - from.y) * first];
        const expected = [from.x + dx, from.y + dy, Math.hypot(dx, dy)].map((value) =>
          expect.closeTo(value * scale, 8),
        );
        expect(hit && [hit.x, hit.y, hit.distance]).toEqual(first < 1 ? expected : null);
        if (!hit) continue;
        expect(mask.pickColor(hit.pixelX, hit.pixelY)).toBe(hit.surface);
        expect(Math.max(Math.abs(hit.pixelX - hit.x), Math.abs(hit.pixelY - hit.y))).toBeLessThan(0.50001 * scale);
      }
    });
  });

  test('is stopped by a shared corner, but not by grazing one or by ending on a wall', () => {
    const cast = (drawing, from, to) =>
      orientations(drawing).map((view) => raycast(asciiMask(view.rows), view.point(from), view.point(to))?.distance);
    const [from, to] = [
      { x: 0.5, y: 0.5 },
      { x: 1.5, y: 1.5 },
    ];
    expect(cast('.# #.', from, to)).toEqual(Array(8).fill(Math.SQRT1_2));
    expect(cast('.# ..', from, to)).toEqual(Array(8).fill(undefined));
    expect(cast('.# ..', from, { x: 1, y: 0.5 })).toEqual(Array(8).fill(undefined));
    expect(cast('.# ..', { x: 1, y: 0.5 }, from)).toEqual(Array(8).fill(undefined));
  });

  test('looks along the given channel', () => {
    const mask = asciiMask('.A.#.', { zoom: 20 });
    const [from, to] = [
      { x: 5, y: 5 },
      { x: 1e15, y: 5 },
    ];
    expect(raycast(mask, from, to)).toMatchObject({ x: 60, y: 5, surface: { name: 'obstacle' } });
    expect(raycast(mask, from, to, { channel: 'air' })).toMatchObject({ x: 20, surface: { name: 'air-barrier' } });
  });
});

describe('a hit’s normal', () => {
  const towards = (from, x, y) => ({ x: from.x + x, y: from.y + y });
  const reflect = (x, y, { normalX, normalY }) => {
    const into = x * normalX + y * normalY;
    return [x - 2 * into * normalX, y - 2 * into * normalY];
  };

  test.each([0, 5, 20, 45, 60, 90, 110, 200, 315])('follows a wall drawn at %d°, and a bounce clears it', (degrees) => {
    const angle = (degrees * Math.PI) / 180;
    const [outX, outY] = [Math.cos(angle), Math.sin(angle)];
    const rows = drawWalls(200, 200, (x, y) => (x - 100) * outX + (y - 100) * outY < 0.01);
    const mask = asciiMask(rows, { scale: 0.7 });
    forSeeds(200, (random) => {
      const aim = angle + (random() - 0.5) * 2.6;
      const [x, y] = [-20 * Math.cos(aim), -20 * Math.sin(aim)];
      const along = 20 * (random() - 0.5);
      const from = { x: 70 + 3 * outX + along * outY, y: 70 + 3 * outY - along * outX };
      const hit = raycast(mask, from, towards(from, x, y));
      expect(hit.normalX * outX + hit.normalY * outY).toBeGreaterThan(Math.cos(0.1));
      expect(raycast(mask, hit, towards(hit, ...reflect(x, y, hit)))).toBeNull();
    });
  });

  test('is square to the map’s edge, even beside stairs that lean on it', () => {
    const rows = drawWalls(60, 60, (x, y) => y > 60 - (x - 20) / 8);
    for (const view of orientations(rows)) {
      const hit = raycast(asciiMask(view.rows), view.point({ x: 22.5, y: 30 }), view.point({ x: 22.5, y: 70 }));
      expect([hit.surface.name, hit.normalX * hit.normalY + 0]).toEqual(['outside', 0]);
    }
  });

  test('opposes the ray, which can leave along its reflection', () => {
    forSeeds(100, (random) => {
      const rows = randomRows(random);
      const mask = asciiMask(rows);
      for (let tries = 0; tries < 60; tries++) {
        const [from, to] = [anywhere(random, rows), anywhere(random, rows)];
        const [x, y] = [to.x - from.x, to.y - from.y];
        const hit = raycast(mask, from, to);
        if (!hit || (x === 0 && y === 0)) continue;
        expect(Math.hypot(hit.normalX, hit.normalY)).toBeCloseTo(1, 12);
        expect(hit.normalX * x + hit.normalY * y).toBeLessThan(0);
        // A ray along an edge may end in a wall's inner corner, where the next wall is no distance away.
        if (hit.distance === 0 || x === 0 || y === 0) continue;
        const next = raycast(mask, hit, towards(hit, ...reflect(x, y, hit)));
        expect(next?.distance, JSON.stringify({ from, to, hit, next })).not.toBe(0);
      }
    });
  });
});
