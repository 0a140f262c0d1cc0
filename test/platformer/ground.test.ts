import { expect, test } from 'vitest';
import { fits } from '../../src/collision/fits.js';
import { createWorld } from '../../src/world/world.js';
import { forSeeds, pick } from '../support/oracle.js';
import { airborne, everyWay, gradient, highest, level, play, RATES, SHAPES } from './support.js';

const slope = (degrees) => (x, y) => y > Math.max(30, Math.min(190, 110 - (x - 150) * gradient(degrees)));

test.each([0, 1, 10, 20, 33, 45, 49])('stands still on a slope of %d°', (degrees) => {
  everyWay(slope(degrees), (start) => {
    for (let x = 140; x < 160; x += 3.7) {
      const { land, hold } = start(x, 80);
      const landed = land();
      expect(hold({}, 0.3).at(-1)).toEqual({ ...landed, x: expect.closeTo(x, 9) });
    }
  });
});

test.each([3, 20, 33, 45, 47, 49, 50])(
  'runs up and down %d° and over the crest at full speed, never leaving it',
  (degrees) => {
    everyWay(
      (x, y) => y > Math.min(170, 90 + Math.abs(x - 150) * gradient(degrees)),
      (start) => {
        const { land, hold } = start(30, 80);
        land();
        const trail = hold({ x: 1 }, 2);
        expect(airborne(trail)).toEqual([]);
        expect(trail.at(-1).x).toBeCloseTo(267, 1);
      },
    );
  },
);

test.each([58, 65, 80, 90])('cannot climb %d°, stays still at its foot, and slips down it', (degrees) => {
  everyWay(slope(degrees), (start) => {
    const { land, hold } = start(60, 180);
    land();
    hold({ x: 1 }, 1);
    const pressed = hold({ x: 1 }, 0.5);
    expect(highest(pressed)).toBeGreaterThan(188);
    expect(new Set(pressed.map((at) => JSON.stringify(at))).size).toBe(1);
    expect(airborne(pressed)).toEqual([]);
    if (degrees < 90) for (const x of [0, 1]) expect(start(142, 80).hold({ x }, 1.5).at(-1).foot).toBeGreaterThan(188);
  });
});

test('does not bounce where a slope meets a wall', () => {
  everyWay(
    (x, y) => x > 170 || slope(30)(x, y),
    (start) => {
      const { land, hold } = start(120, 100);
      land();
      hold({ x: 1 }, 1);
      const trail = hold({ x: 1 }, 0.5);
      expect(new Set(trail.map((at) => JSON.stringify(at))).size).toBe(1);
      expect(airborne(trail)).toEqual([]);
    },
  );
});

test.each([1, 2, 3, 4])('takes steps and bumps of %d px, up and down, without leaving the ground', (height) => {
  const rise = (x) =>
    x < 60 ? 0 : x < 150 ? +(x % 30 < (x < 100 ? 1 : 9)) : Math.max(0, 4 - Math.floor(Math.abs(x - 200) / 12));
  everyWay(
    (x, y) => y > 150 - height * rise(x),
    (start) => {
      for (const x of [1, 0.3]) {
        const trail = start(30, 150).hold({ x }, 2.1 / x);
        expect(airborne(trail)).toEqual([]);
        expect(trail.at(-1).x).toBeGreaterThan(265);
      }
    },
  );
});

test('a step that is higher than `step` stops it', () => {
  everyWay(
    (x, y) => y > (x > 100 ? 145 : 150),
    (start) => {
      expect(start(60, 150).hold({ x: 1 }, 1).at(-1)).toMatchObject({ foot: 150, isGrounded: true });
      expect(start(60, 150, { step: 5 }).hold({ x: 1 }, 1).at(-1)).toMatchObject({ foot: 145, isGrounded: true });
    },
  );
});

test('can jump out of a steep cleft', () => {
  everyWay(
    (x, y) => y > 180 - Math.abs(x - 150) * 3,
    (start) => {
      const { land, hold } = start(147, 60);
      const { foot } = land();
      expect(airborne(hold({}, 0.2))).toEqual([]);
      expect(highest(hold({ jump: true }, 0.6))).toBeCloseTo(foot - 60, 0);
    },
  );
});

test.each(['m', 'w'])('terrain %s halves its speed', (paint) => {
  everyWay(
    (_, y) => (paint === 'm' ? y > 150 && 'm' : y > 150 || 'w'),
    (start) => expect(start(30, 150).hold({ x: 1 }, 1).at(-1).x).toBeCloseTo(30 + 117 / 2, 3),
  );
});

test('stays sound while the ground is blasted from under it and painted over it', () => {
  forSeeds(60, (random) => {
    const world = createWorld(level((x, y) => y > 120 + 25 * Math.sin(x / 20)));
    const { mask } = world.maps.main;
    const { hero, hold } = play(world, pick(random, SHAPES), pick(random, RATES), 150, 60);
    for (let round = 0; round < 10; round++) {
      const at = { x: hero.x + 50 * (random() - 0.5), y: hero.y + 30 * random(), radius: 5 + 12 * random() };
      mask.paint(at, random() < 0.7 ? 'walkable' : 'obstacle');
      hold({}, 0);
      if (!fits(mask, hero)) return;
      hold({ x: pick(random, [-1, 1]), jump: random() < 0.4 }, 0.5, () => expect(fits(mask, hero)).toBe(true));
      const [before, after] = hold({}, 2).slice(-2);
      expect(after).toEqual({ ...before, isGrounded: true });
    }
  });
});
