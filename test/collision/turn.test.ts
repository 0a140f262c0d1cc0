import { expect, test } from 'vitest';
import { turn } from '../../src/collision/turn.js';
import { asciiMask, drawWalls, orientations } from '../support/ascii.js';
import { floodLabels, forSeeds, oracleFits, pick, randomBody, randomCapsule, randomRows } from '../support/oracle.js';

const car = { radius: 7, axis: { x: 9, y: 0 } };

function turnInEveryView(rows, start, check) {
  for (const view of orientations(rows)) {
    const body = view.body(start);
    check(turn(asciiMask(view.rows), body, view.vector(0, 9)), body, view);
  }
}

test('in the open it turns on the spot, and beside a wall it is eased off', () => {
  const rows = drawWalls(80, 80, (_, y) => y < 10);
  for (const [y, expected] of [
    [40, 40],
    [17, 26],
  ]) {
    turnInEveryView(rows, { ...car, x: 40, y }, (hasTurned, body, view) => {
      const { x, y } = view.point({ x: 40, y: expected });
      expect(hasTurned).toBe(true);
      expect(body).toEqual({ radius: 7, axis: view.vector(0, 9), x: expect.closeTo(x, 6), y: expect.closeTo(y, 6) });
    });
  }
});

test.each([
  [31, false],
  [32, true],
])('across a corridor %d px wide: %s', (width, canTurn) => {
  const start = { ...car, x: 60, y: 20 };
  turnInEveryView(
    drawWalls(120, 60, (_, y) => y < 10 || y > 10 + width),
    start,
    (hasTurned, body, view) => {
      expect(hasTurned).toBe(canTurn);
      if (!canTurn) expect(body).toEqual(view.body(start));
    },
  );
});

test('it does not swing through posts, although it would fit beyond them', () => {
  const isPost = (x, y) => Math.abs(Math.abs(x - 40) - 12.5) < 0.1 && Math.abs(Math.abs(y - 40) - 3.5) < 0.1;
  const rows = drawWalls(80, 80, isPost);
  const pole = { x: 40, y: 40, radius: 3, axis: { x: 25, y: 0 } };
  expect(oracleFits(rows, { ...pole, axis: { x: 0, y: 25 } })).toBe(true);
  expect(turn(asciiMask(rows), pole, { x: 0, y: 25 })).toBe(false);
});

test('it ends where it fits, on its own side, or changes nothing', () => {
  const outcomes = [0, 0];
  forSeeds(200, (random) => {
    const { rows } = pick(random, orientations(randomRows(random)));
    const [mask, labelAt] = [asciiMask(rows), floodLabels(rows)];
    const body = randomBody(random, rows, randomCapsule(random));
    for (let turns = 0; body && turns < 10; turns++) {
      const [before, { axis }] = [structuredClone(body), randomCapsule(random)];
      const hasTurned = turn(mask, body, axis);
      outcomes[+hasTurned]++;
      expect(body).toEqual(hasTurned ? { ...before, x: body.x, y: body.y, axis } : before);
      expect([oracleFits(rows, body), labelAt(body)]).toEqual([true, labelAt(before)]);
    }
  });
  expect(Math.min(...outcomes)).toBeGreaterThan(20);
});

test('bad input is refused by name', () => {
  const mask = asciiMask('.... ....', { zoom: 20 });
  const at = { x: 40, y: 20 };
  expect(() => turn(mask, { ...at, width: 4, height: 4 }, car.axis)).toThrow(/boxes do not turn/);
  expect(() => turn(mask, { ...at, ...car }, { x: Number.NaN, y: 0 })).toThrow(/axis.x is NaN/);
  expect(() => turn(mask, { ...at, ...car }, { x: 1e9, y: 0 })).toThrow(/length of axis/);
  expect(() => turn(mask, { ...at, radius: 3, axis: 5 }, car.axis)).toThrow(/body.axis is 5/);
});

test('a capsule paints its whole shape, and an axis of null is none', () => {
  const paint = (shape) => asciiMask('.', { zoom: 80 }).paint({ x: 40, y: 40, ...shape }, 'obstacle');
  expect(paint(car)).toMatchObject({ left: 24, top: 33, width: 32, height: 14 });
  expect(paint({ radius: 7, axis: null })).toMatchObject({ width: 14, height: 14 });
  expect(turn(asciiMask('.', { zoom: 80 }), { x: 40, y: 40, radius: 7, axis: null }, car.axis)).toBe(true);
});
