import { expect, test } from 'vitest';
import { everyWay, gradient, highest } from './support.js';

const floor = (_, y) => y > 150;

test('a held jump reaches its height and does not repeat, and a tapped one is lower', () => {
  everyWay(floor, (start) => {
    const trail = start(150, 150).hold({ jump: true }, 2);
    expect(150 - highest(trail)).toBeCloseTo(60, 0);
    expect(trail.slice(trail.length / 2).every(({ isGrounded }) => isGrounded)).toBe(true);
    const { hold } = start(150, 150);
    hold({ jump: true }, 1 / 30);
    expect(150 - highest(hold({}, 1))).toBeCloseTo(23, -1);
    expect(150 - highest(start(150, 150, { jump: 100, gravity: 2000 }).hold({ jump: true }, 1))).toBeCloseTo(100, 0);
  });
});

test('a jump just after leaving a ledge counts, and a later one does not', () => {
  everyWay(
    (x, y) => x < 100 && y > 80,
    (start) => {
      for (const [delay, jumps] of [
        [0.05, true],
        [0.2, false],
      ]) {
        const { until, hold } = start(60, 80);
        until({ x: 1 }, ({ isGrounded }) => !isGrounded);
        hold({ x: 1 }, delay);
        expect(highest(hold({ jump: true }, 0.4)) < 40).toBe(jumps);
      }
    },
  );
});

test('a jump just before landing counts, and an earlier one does not', () => {
  everyWay(floor, (start) => {
    for (const [height, jumps] of [
      [15, true],
      [70, false],
    ]) {
      const { until, hold } = start(150, 50);
      until({}, ({ foot }) => foot > 150 - height);
      expect(hold({ jump: true }, 0.5).at(-1).isGrounded).toBe(!jumps);
    }
  });
});

test('a head that clips a corner is eased round it, and one that meets a ceiling falls back at once', () => {
  everyWay(
    (x, y) => floor(x, y) || (x > 150 && y < 110),
    (start) => {
      expect(highest(start(146.5, 150).hold({ jump: true }, 0.6))).toBeCloseTo(90, 0);
      const trail = start(170, 150).hold({ jump: true }, 0.4);
      expect(highest(trail)).toBeGreaterThan(120);
      expect(trail.at(-1)).toMatchObject({ x: 170, foot: 150, isGrounded: true });
    },
  );
});

test.each([15, 30, 45, 60, 75])('does not stick under a ceiling that slants at %d°', (degrees) => {
  everyWay(
    (x, y) => floor(x, y) || y < 110 + (x - 150) * gradient(degrees),
    (start) => {
      for (const x of [0, 1]) {
        const { hold, until } = start(140, 150);
        hold({ x, jump: true }, 0.1);
        expect(hold({ x, jump: true }, 0.7).at(-1)).toMatchObject({ foot: 150, isGrounded: true });
        until({ x: -1 }, (at) => at.x < 100);
      }
    },
  );
});

test('a wall neither holds it up nor shortens its jump', () => {
  everyWay(
    (x, y) => floor(x, y) || x > 160,
    (start) => {
      const trail = start(150, 150).hold({ x: 1, jump: true }, 0.8);
      expect(highest(trail)).toBeCloseTo(90, 0);
      expect(trail.at(-1).isGrounded).toBe(true);
    },
  );
});

test('speeds can be set: a spring is not cut short, and a blast carries it', () => {
  everyWay(floor, (start) => {
    const { player, hold, facing } = start(30, 150);
    player.speedY = -Math.sqrt(2 * 900 * 100);
    player.speedX = 400 * facing;
    const trail = hold({}, 1.2);
    expect(highest(trail)).toBeCloseTo(50, 0);
    expect(trail.at(-1).x).toBeCloseTo(155, -1);
  });
});
