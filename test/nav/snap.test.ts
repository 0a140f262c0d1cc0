import { expect, test } from 'vitest';
import { fits } from '../../src/collision/fits.js';
import { move } from '../../src/collision/move.js';
import { nearestFit } from '../../src/collision/nearest-fit.js';
import { findPath } from '../../src/nav/find-path.js';
import { defaultPalette } from '../../src/palette/palette.js';
import { asciiMask, drawWalls, orientations } from '../support/ascii.js';
import { follow } from '../support/follow.js';
import { forSeeds, pick, randomBody, randomRows, randomShape, randomStep } from '../support/oracle.js';

test.each([
  [4, 7],
  [6, 10],
  [8, 13],
  [8, 14],
  [12, 20],
  [16, 28],
])('a body of radius %i walks back out of a gap of %i px that it tried', (radius, gap) => {
  for (const view of orientations(drawWalls(200, 100, (x, y) => x > 100 && x < 120 && y < 100 - gap))) {
    const [mask, start] = [asciiMask(view.rows), view.body({ x: 60, y: 30, radius })];
    const wedged = follow(mask, start, findPath(mask, start, view.point({ x: 125, y: 98 })).points);
    expect(findPath(mask, wedged, start).status).toBe('found');
  }
});

test('from wherever a move, a path or `nearestFit` leaves a body, all that the mover gets to is found', {
  timeout: 3_600_000,
}, () => {
  forSeeds(150, (random) => {
    const rows = randomRows(random);
    const mask = asciiMask(rows);
    const first = randomBody(random, rows, randomShape(random));
    if (!first) return;
    for (let tries = 0; tries < 6; tries++) {
      const place = { x: random() * rows[0].length, y: random() * rows.length };
      const start = pick(random, [
        () => follow(mask, first, findPath(mask, first, place).points),
        () => ({ ...first, ...nearestFit(mask, { ...first, ...place }) }),
        () => {
          const body = { ...first };
          move(mask, body, place.x - body.x, place.y - body.y);
          return body;
        },
      ])();
      const body = { ...start };
      for (let moves = 0; moves < 8; moves++) {
        move(mask, body, ...randomStep(random));
        const { status, points } = findPath(mask, start, body);
        if (status !== 'found' || !follow(mask, start, points))
          expect.fail(`${status}: ${JSON.stringify({ start, body })}\n${rows.join('\n')}`);
      }
    }
  });
});

test('a capsule with no room to turn goes along its corridor first, and is never sent into one', () => {
  for (const view of orientations('###### ....## ....## ...... ....## ....##', 12)) {
    const mask = asciiMask(view.rows, { zoom: 12 });
    const [corridor, room, end] = [
      view.point({ x: 60, y: 42 }),
      view.point({ x: 20, y: 30 }),
      view.point({ x: 66, y: 42 }),
    ];
    const car = { ...corridor, radius: 5, axis: { x: end.x - corridor.x, y: end.y - corridor.y } };
    const out = findPath(mask, car, room);
    expect([fits(mask, car), out.status, follow(mask, car, out.points)?.x]).toEqual([true, 'found', room.x]);
    expect(findPath(mask, { ...car, ...room }, corridor).status).toBe('closest');
  }
});

test('a platform is a wall from both sides, and a ladder is floor', () => {
  const palette = {
    ...defaultPalette,
    ledge: { color: '#8b4513', kind: 'platform' },
    rungs: { color: '#00ffff', kind: 'ladder' },
  };
  const statuses = (row) => {
    const mask = asciiMask(['...', '...', row, '...', '...'], {
      zoom: 2,
      palette,
      colors: { '=': 0x8b4513, H: 0x00ffff },
    });
    return [{}, { radius: 1 }].flatMap((shape) => [
      findPath(mask, { ...shape, x: 1, y: 1 }, { x: 1, y: 9 }).status,
      findPath(mask, { ...shape, x: 1, y: 7 }, { x: 1, y: 1 }).status,
      findPath(mask, { ...shape, x: 1, y: 7 }, { x: 1, y: 5 }).status,
    ]);
  };
  expect(statuses('===')).toEqual(Array(6).fill('closest'));
  expect(statuses('==H')).toEqual(['found', 'found', 'closest', 'found', 'found', 'closest']);
});

test('a start as far off the map as a number can be gets an answer', () => {
  for (const outside of [{}, { outside: { blocks: [] } }]) {
    const mask = asciiMask('.#. ...', { zoom: 10, palette: { ...defaultPalette, ...outside } });
    for (const y of [-1e308, 1e300])
      expect(findPath(mask, { x: 5, y, radius: 2 }, { x: 25, y: 5 }).points.flatMap(Object.values)).not.toContain(
        Number.NaN,
      );
  }
});

test('a body in a pocket of stair notches, where there is no navmesh, gets round its bends', () => {
  const pocket =
    '..##........... ....##......... ......##....... ........###.... ##.........##.. ..###........## .....####...... .........####.. .............##';
  for (const view of orientations(pocket)) {
    const [mask, start] = [asciiMask(view.rows), view.body({ x: 7.5, y: 4.5, width: 1, height: 3 })];
    for (const goal of [view.point({ x: 4.95, y: 3.5 }), view.point({ x: 2.5, y: 2.5 })]) {
      const { status, points } = findPath(mask, start, goal);
      expect([status, follow(mask, start, points) !== null]).toEqual(['found', true]);
    }
  }
});

test('a step out of a slit keeps the corner that lies a hair beyond it', () => {
  const slit =
    '.#.......... .....##..... ...#.##.##.. .....#..##.# ..#..##..##. ..#...#..##. #.#.....#### ...#.#...### #.######....';
  for (const view of orientations(slit)) {
    const [mask, start] = [asciiMask(view.rows), view.body({ x: 4.45, y: 5.65, width: 2, height: 0.3 })];
    const { status, points } = findPath(mask, start, view.point({ x: 2, y: 2.5 }));
    expect([status, follow(mask, start, points) !== null]).toEqual(['found', true]);
  }
});

test('from and to a stair notch of a round trap, the way round it is still found', () => {
  const mask = asciiMask(
    drawWalls(80, 80, (x, y) => Math.hypot(x - 40, y - 40) < 17).map((row) => row.replaceAll('#', 'X')),
  );
  const isTrap = ({ x, y }) => mask.pickColor(x, y).name === 'trap';
  for (let pixel = 0; pixel < 80 * 80; pixel++) {
    const [column, row] = [pixel % 80, Math.floor(pixel / 80)];
    // As near to the trap's middle as the pixel allows.
    const start = { x: column + (column < 40 ? 0.9 : 0.1), y: row + (row < 40 ? 0.9 : 0.1) };
    if (isTrap(start) || Math.hypot(start.x - 40, start.y - 40) > 17.5) continue;
    const [opposite, far] = [1, 2].map((times) => ({ x: 40 - times * (start.x - 40), y: 40 - times * (start.y - 40) }));
    for (const [from, to] of [
      [start, far],
      [far, start],
      [start, opposite],
    ]) {
      let steps = 0;
      const end = follow(mask, from, findPath(mask, from, to).points, 0.25, (body) => {
        steps += +isTrap(body);
      });
      expect([steps, end.x]).toEqual([0, expect.closeTo(to.x)]);
    }
  }
});

test('a sensing body beside a trap steps straight to a goal that is nearer than clear ground', () => {
  const mask = asciiMask('XXXXXXXXX ......... XXXXXXXXX'.replace(/\S+/g, '$&...'), { zoom: 6 });
  const { points } = findPath(mask, { x: 10, y: 9, radius: 4, sense: 'body' }, { x: 14, y: 9 });
  expect(points).toEqual([{ x: 14, y: 9 }]);
});
