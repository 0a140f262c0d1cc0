import { describe, expect, test } from 'vitest';
import { createWorld } from '../../src/world/world.js';
import { airborne, drawn, play, RATES, SHAPES } from './support.js';

const [BOX, CIRCLE, CAPSULE] = SHAPES;
const sky = (width, height) => `${'.'.repeat(width)} `.repeat(height);
/** Ground from the height of each column. */
const hill = (heights, rows) =>
  Array.from({ length: rows }, (_, y) => heights.map((height) => (rows - y <= height ? '#' : '.')).join(''));

describe.each(RATES)('at %d Hz', (rate) => {
  test('a round body takes a full step from a slope', () => {
    const heights = [1, 2, 3, 4, 4, 5, 6, 7, 7, 8, 9, 10, 11, 11, 13, 13, 14, 15, 16, 17, 17, 18, 19, 20];
    for (const shape of [CIRCLE, CAPSULE]) {
      const { land, hold } = play(createWorld(drawn(hill(heights, 40), 2)), shape, rate, 8, 50);
      land();
      expect(hold({ x: 1 }, 1).at(-1).x).toBeGreaterThan(36);
    }
  });

  test('a box keeps the ground on the crest of a steep stair', () => {
    const heights = [
      1, 1, 2, 3, 4, 5, 5, 7, 7, 8, 9, 10, 10, 10, 12, 13, 14, 14, 15, 15, 17, 17, 17, 18, 19, 21, 21, 21, 23, 23, 23,
      24, 26, 26, 27, 27, 29, 29, 30, 30,
    ];
    for (let x = 6; x < 10; x += 0.5) {
      const { land, hold } = play(createWorld(drawn(hill(heights, 70), 1)), BOX, rate, x, 40);
      land();
      expect(airborne(hold({ x: 1 }, 0.5))).toEqual([]);
    }
  });

  test('it goes down a hatch whose ladder has a ragged top', () => {
    const mask = drawn(
      `${sky(26, 12)}
      ...........H..............
      ..........HHHH..HH........
      ..........HHHHHHHH..#.....
      ##########HHHHHHHH###.####
      ${'##########HHHHHHHH######## '.repeat(14)}`,
      2,
    );
    const { hold } = play(createWorld(mask), BOX, rate, 32, 29);
    expect(hold({ y: 1 }, 1).at(-1).foot).toBeCloseTo(mask.height);
  });

  test('a circle steps onto a rising platform that begins a whole step up', () => {
    const rows = Array.from({ length: 40 }, (_, y) =>
      Array.from({ length: 70 }, (_, x) => {
        if (x < 20) return y >= 30 ? '#' : '.';
        const top = 28.5 - (x + 0.5 - 20) * 0.36;
        return y + 0.5 > top && y + 0.5 <= top + 2 ? '=' : '.';
      }).join(''),
    );
    for (let x = 10; x < 14; x += 0.5) {
      const { hold } = play(createWorld(drawn(rows, 2)), CIRCLE, rate, x, 60);
      expect(hold({ x: 1 }, 0.6).at(-1).foot).toBeLessThan(50);
    }
  });

  test('it leans without shaking where a steep platform meets a wall', () => {
    const mask = drawn(
      `${sky(14, 12)}
      =.............
      =.............
      ==............
      ===........===
      .=============
      ..=========...
      ...==.........
      ${sky(14, 12)}`,
      2,
    );
    // It rests on the corner of the level part, with its side in the steep one.
    const { hold } = play(createWorld(mask), CAPSULE, rate, 5, 30.101);
    hold({ x: -1 }, 0.5);
    const trail = hold({ x: -1 }, 0.2);
    expect(trail).toEqual(trail.map(() => ({ ...trail[0], isGrounded: true })));
    expect(trail[0].foot).toBeLessThan(34);
  });
});

describe.each([1, 2, 4])('at scale %d', (scale) => {
  const coarse = (paintAt) => {
    const row = (y) => Array.from({ length: 300 / scale }, (_, x) => paintAt((x + 0.5) * scale, y) || '.').join('');
    return drawn(
      Array.from({ length: 200 / scale }, (_, y) => row((y + 0.5) * scale)),
      scale,
    );
  };
  const players = (mask, x, foot) =>
    SHAPES.flatMap((shape) => RATES.map((rate) => play(createWorld(mask), shape, rate, x, foot)));

  test.each([-0.53, -0.19, 0.42])('it goes up and down a thin ladder that leans by %d', (lean) => {
    const middleAt = (y) => 150 + scale / 2 + (180 - y) * lean;
    const mask = coarse((x, y) => (y > 180 ? '#' : y > 60 && Math.abs(x - middleAt(y)) < 0.8 * scale && 'H'));
    for (const { hold } of players(mask, middleAt(180 - scale / 2), 180)) {
      expect(hold({ y: -1 }, 1.5).at(-1)).toMatchObject({ foot: expect.closeTo(60, -1), isGrounded: true });
      const down = hold({ y: 1 }, 1.5);
      expect([airborne(down).filter(({ isClimbing }) => !isClimbing), down.at(-1).foot]).toEqual([
        [],
        expect.closeTo(180),
      ]);
    }
  });

  test('a round body keeps its footing where thin platforms cross', () => {
    const lines = [(x) => 100 - (x - 150) * 0.71, (x) => 100 + (x - 150) * 0.4];
    const isOn = (x, y, line) => y > Math.min(line(x), line(x - scale)) && y <= Math.max(line(x), line(x - scale)) + 4;
    const mask = coarse((x, y) => lines.some((line) => isOn(x, y, line)) && '=');
    for (const { land, hold } of players(mask, 70, 140)) {
      land();
      expect(airborne(hold({ x: 1 }, 1.3))).toEqual([]);
    }
  });
});
