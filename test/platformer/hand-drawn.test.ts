import { describe, expect, test } from 'vitest';
import { loadWorld } from '../../src/index.js';
import { seeded } from '../support/random.js';
import { playAtRandom } from './random-play.js';
import { airborne, everyWay, RATES, SHAPES } from './support.js';

/** A shaky hand: an offset of up to `most` either way, which changes every `width` pixels. */
const shaky = (seed, most, width) => (x) => (seeded(seed * 1000 + Math.floor(x / width))() * 2 - 1) * most;
const stroke = (x, y, lineAt, thickness) =>
  y > Math.min(lineAt(x), lineAt(x - 1)) && y <= Math.max(lineAt(x), lineAt(x - 1)) + thickness && '=';
const lowest = (trail) => Math.max(...trail.map(({ foot }) => foot));

describe('ground', () => {
  test.each([4, 5, 6])('it runs down rough ground without leaving it (%d)', (seed) => {
    everyWay(
      (x, y) => y > 50 + x * 0.45 + shaky(seed, 1.3, 2)(x),
      (start) => {
        const { land, hold } = start(20, 50);
        land();
        expect(airborne(hold({ x: 1 }, 2))).toEqual([]);
      },
    );
  });

  test('it steps up into a tunnel of exactly its height', () => {
    for (const [i, height] of [20, 12, 20].entries()) {
      everyWay(
        (x, y) => y > 140 || (x > 100 && x < 200 && (y > 137 || y < 137 - height)),
        (start) => expect(start(50, 140).hold({ x: 1 }, 1.8).at(-1).x).toBeGreaterThan(240),
        [SHAPES[i]],
      );
    }
  });

  test('it steps up into a tunnel that is only just high enough', () => {
    everyWay(
      (x, y) => y > 140 || (x > 100 && x < 200 && (y > 138 || y < 117)),
      (start) => expect(start(50, 140).hold({ x: 1 }, 1.8).at(-1).x).toBeGreaterThan(240),
    );
  });
});

describe('platforms', () => {
  test.each([1, 2, 3])('it runs to and fro on a shaky curve, and drops through it anywhere (%d)', (seed) => {
    const lineAt = (x) => 100 + 18 * Math.sin(x / 28 + seed) + shaky(seed, 0.7, 3)(x);
    everyWay(
      (x, y) => y > 190 || stroke(x, y, lineAt, 2),
      (start) => {
        const { land, hold, hero } = start(20, lineAt(20) - 10);
        land();
        expect(airborne([...hold({ x: 1 }, 2), ...hold({ x: -1 }, 2)])).toEqual([]);
        hero.remove();
        for (let x = 30; x < 280; x += 23) {
          const dropper = start(x, lineAt(x) - 10);
          dropper.land();
          expect(dropper.hold({ y: 1, jump: true }, 0.7).at(-1).foot).toBeCloseTo(190, 3);
        }
      },
    );
  });

  test.each([
    [0.3, 0.3, 2],
    [0.7, 0.5, 3],
    [0.5, 0, 4],
  ])('running up a slope of %d, it passes a crossing one of %d, %d px thick', (rise, fall, thickness) => {
    const [up, down] = [(x) => 100 - (x - 150) * rise, (x) => 100 + (x - 150) * fall];
    everyWay(
      (x, y) => stroke(x, y, up, thickness) || stroke(x, y, down, thickness),
      (start) => {
        const { land, hold } = start(90, up(90) - 6);
        land();
        const trail = hold({ x: 1 }, 1);
        expect([airborne(trail), trail.at(-1).foot < up(200)]).toEqual([[], true]);
      },
    );
  });

  test.each([1, 3])('it steps onto a plank that lies %d px above the banks of a ditch', (height) => {
    everyWay(
      (x, y) =>
        y > 120 + Math.max(0, 25 - Math.abs(x - 150) / 2) ||
        (Math.abs(x - 150) < 60 && y > 120 - height && y < 120 && '='),
      (start) => expect(lowest(start(50, 120).hold({ x: 1 }, 1.7))).toBeCloseTo(120, 3),
    );
  });

  test('a lift picks it up from one on the way up, and leaves it there on the way down', () => {
    everyWay(
      (_, y) => y > 190 || (y > 100 && y < 104 && '='),
      (start) => {
        const { world, hold, rate } = start(150, 100);
        const lift = world.spawn({ x: 150, y: 134, width: 40, height: 8, solid: true });
        const up = hold({}, 1, () => lift.move(0, -70 / rate, { push: true }));
        const down = hold({}, 1, () => lift.place({ x: 150, y: lift.y + 70 / rate }));
        expect(airborne([...up, ...down])).toEqual([]);
        expect([up.at(-1).foot, down.at(-1).foot]).toEqual([expect.closeTo(60, 1), expect.closeTo(100, 3)]);
      },
    );
  });
});

describe('ladders', () => {
  const ragged = shaky(4, 1.2, 2);
  const ladders = {
    'that wobbles and leans': (x, y) =>
      Math.abs(x - 155 - 3 * Math.sin(y / 9 - 1) - (180 - y) / 5) < 4 && y > 60 && 'H',
    'of rails and rungs': (x, y) => Math.abs(x - 155) < 8 && y > 60 && (Math.abs(x - 155) > 6 || y % 10 < 2) && 'H',
    'from off its middle, through a ragged hatch': (x, y) =>
      y > 60 + ragged(x) && (Math.abs(x - 149) < 8 ? 'H' : y < 80),
  };

  test.each(Object.keys(ladders))('it goes up and down one %s', (name) => {
    everyWay(
      (x, y) => y > 180 || ladders[name](x, y),
      (start) => {
        const { hold } = start(155, 180);
        hold({ y: -1 }, 1.3);
        expect(hold({}, 0.2).at(-1)).toMatchObject({ foot: expect.closeTo(60, -0.7), isGrounded: true });
        const down = hold({ y: 1 }, 1.3);
        expect(airborne(down).filter(({ isClimbing }) => !isClimbing)).toEqual([]);
        expect(down.at(-1).foot).toBeCloseTo(180, 3);
      },
    );
  });

  test('it goes down a hatch with one foot on the rim', () => {
    everyWay(
      (x, y) => y > 180 || (y > 60 && (Math.abs(x - 150) < 8 ? 'H' : y < 80)),
      (start) => expect(start(157, 60).hold({ y: 1 }, 1.3).at(-1).foot).toBeCloseTo(180, 3),
    );
  });
});

test('on the sample level, a hero always fits, never sticks and comes to rest', async () => {
  const { mask } = (await loadWorld('masks/hills.json')).maps.hills;
  for (const shape of SHAPES)
    for (const rate of RATES) expect(playAtRandom(mask, shape, rate, seeded(rate), 30)).toEqual([]);
});
