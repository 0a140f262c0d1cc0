import { describe, expect, test } from 'vitest';
import { airborne, everyWay, gradient, highest } from './support.js';

/** Whether a pixel is on a line 1 px thick, whose pixels may share only corners. */
const isOnLine = (x, y, lineAt) => Math.abs(y - lineAt(x)) < Math.max(1, Math.abs(lineAt(1) - lineAt(0))) / 2 + 1e-6;

describe('platforms', () => {
  test.each([0, 7, 20, 33, 45])('at %d° it jumps up through one, lands on it and drops through it', (degrees) => {
    everyWay(
      (x, y) => y > 150 || (isOnLine(x, y, (at) => 115.5 - (at - 150) * gradient(degrees)) && '='),
      (start) => {
        const { hold, land } = start(150, 150);
        expect(highest(hold({ jump: true }, 0.5))).toBeCloseTo(90, 0);
        const landed = land();
        expect(landed.foot).toBeLessThan(116);
        expect(hold({ y: 1 }, 0.3).at(-1)).toEqual(landed);
        expect(hold({ y: 1, jump: true }, 0.6).at(-1)).toMatchObject({ x: 150, foot: 150, isGrounded: true });
      },
    );
  });

  test.each([7, 20, 33, 45])(
    'at %d° it walks up one from the floor and down again, and under it from behind',
    (degrees) => {
      everyWay(
        (x, y) => y > 180 || (x < 230 && isOnLine(x, y, (at) => 180 - (at - 100) * gradient(degrees)) && '='),
        (start) => {
          const { hold } = start(60, 180);
          const up = hold({ x: 1 }, 1.3);
          expect(180 - up.at(-1).foot).toBeGreaterThan(110 * gradient(degrees));
          const down = hold({ x: -1 }, 1.4);
          expect(airborne([...up, ...down])).toEqual([]);
          expect(down.at(-1).foot).toBeCloseTo(180, 3);
          const under = start(260, 180).hold({ x: -1 }, 5 / 3);
          expect(highest(under)).toBeGreaterThan(175);
          expect(under.at(-1).x).toBeCloseTo(63, 1);
        },
      );
    },
  );

  test('it drops through a stack one at a time', () => {
    everyWay(
      (_, y) => y > 150 || (y > 100 && y % 8 < 1 && '='),
      (start) => {
        const { hold, land } = start(150, 104);
        for (const foot of [112, 120, 128]) {
          hold({ y: 1, jump: true }, 0);
          expect(land().foot).toBe(foot);
        }
      },
    );
  });

  test('one overhead does not push it down a slope, nor does one’s side catch it as it falls', () => {
    everyWay(
      (x, y) => y > 180 - x * 0.4 || (x > 130 && Math.floor(y) === 100 && '='),
      (start) => {
        const { land, hold } = start(100, 130);
        land();
        const trail = hold({ x: 1 }, 7 / 6);
        expect([airborne(trail), trail.at(-1).x]).toEqual([[], expect.closeTo(237, 1)]);
        const falling = start(122, 102).hold({ x: 1 }, 0.2);
        expect([falling.at(-1).x > 140, falling.at(-1).foot > 115]).toEqual([true, true]);
      },
    );
  });
});

describe('ladders', () => {
  const isLadder = (x, y) => Math.abs(x - 150) < 8 && y > 60;
  const shafts = {
    'that stands alone': (x, y) => isLadder(x, y) && 'H',
    'through a floor': (x, y) => (isLadder(x, y) ? 'H' : y > 60 && y < 70),
    'under a platform': (x, y) => (y > 60 && y < 64 ? '=' : isLadder(x, y) && 'H'),
  };

  test.each(Object.keys(shafts))('it climbs one %s, stands on top, and climbs down', (name) => {
    everyWay(
      (x, y) => y > 180 || shafts[name](x, y),
      (start) => {
        const { hold } = start(153, 180);
        const hanging = hold({ y: -1 }, 0.5).at(-1);
        expect(hanging).toMatchObject({ foot: expect.closeTo(120, 6), isClimbing: true });
        expect(hold({}, 0.3).at(-1)).toEqual({ ...hanging, speedY: 0 });
        hold({ y: -1 }, 0.6);
        for (const at of hold({ y: -1 }, 0.3))
          expect(at).toMatchObject({ foot: expect.closeTo(60, 6), isGrounded: true, isClimbing: false });
        expect(hold({ y: 1 }, 1.2).at(-1)).toMatchObject({
          foot: expect.closeTo(180, 6),
          isGrounded: true,
          isClimbing: false,
        });
      },
    );
  });

  test('it jumps off one, catches one in the air, and walks past one', () => {
    everyWay(
      (x, y) => y > 180 || (isLadder(x, y) && 'H'),
      (start) => {
        const { hold, until } = start(150, 180);
        hold({ y: -1 }, 0.5);
        const jump = hold({ x: 1, y: -1, jump: true }, 0.4);
        expect([highest(jump), jump.at(-1).isClimbing]).toEqual([expect.closeTo(60, 0), false]);
        expect(until({ x: -1, y: -1 }, ({ isClimbing }) => isClimbing).foot).toBeLessThan(170);
        expect(start(100, 180).hold({ x: 1 }, 1).at(-1)).toMatchObject({ x: expect.closeTo(217, 6), foot: 180 });
      },
    );
  });
});
