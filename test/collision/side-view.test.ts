import { describe, expect, test } from 'vitest';
import { fits } from '../../src/collision/fits.js';
import { asciiMask, drawWalls } from '../support/ascii.js';
import { forSeeds, pick } from '../support/oracle.js';
import { blast, palette, update } from './by-hand-side-view.js';

const [WIDTH, HEIGHT, BEDROCK] = [240, 200, 190];
const slope = (degrees) => Math.tan((degrees * Math.PI) / 180);

/** Dirt wherever `isSolid` holds, on a layer of bedrock. */
function level(isSolid) {
  const rows = drawWalls(WIDTH, HEIGHT, (x, y) => y > BEDROCK || isSolid(x, y));
  const layered = rows.map((row, y) => (y < BEDROCK ? row.replaceAll('#', 'D') : row));
  return asciiMask(layered, { palette, colors: { D: 0x8b4513 } });
}

describe.each([
  ['a box', { width: 12, height: 20 }, 10],
  ['a circle', { radius: 8 }, 8],
])('%s', (_, shape, halfHeight) => {
  /** Gives the hero's state after each tick. */
  function play(mask, hero, ticks, run = 0, jump = false) {
    return Array.from({ length: ticks }, () => {
      update(mask, hero, run, jump, 1 / 60);
      expect(fits(mask, hero)).toBe(true);
      return { ...hero };
    });
  }

  function drop(mask, x, y = -50) {
    const hero = { ...shape, x, y, speedY: 0, isGrounded: false };
    play(mask, hero, 90);
    return hero;
  }

  test('falls from far above the map onto a 1 px ledge', () => {
    const hero = drop(
      level((_, y) => Math.floor(y) === 100),
      120,
      -800,
    );
    expect(hero).toMatchObject({ x: 120, y: 100 - halfHeight, speedY: 0, isGrounded: true });
  });

  test.each([1, 10, 30, 45, 50, -20, -45])('stands still on a slope of %d°', (degrees) => {
    const mask = level((x, y) => y > 100 + (x - 120) * slope(degrees));
    for (let x = 110; x < 130; x += 1.7) {
      const hero = drop(mask, x);
      const landed = { ...hero, x, isGrounded: true };
      expect(play(mask, hero, 30).at(-1)).toEqual(landed);
    }
  });

  test.each([5, 30, 45, -30, -45])('walks a slope of %d° both ways at full speed, never leaving it', (degrees) => {
    const mask = level((x, y) => y > 100 + (x - 120) * slope(degrees));
    const hero = drop(mask, 70);
    for (const run of [1, -1]) {
      expect(play(mask, hero, 50, run).filter(({ isGrounded }) => !isGrounded)).toEqual([]);
      expect(hero.x).toBeCloseTo(120 + 50 * run);
    }
  });

  test.each([1, 2, 3, 4])('steps over bumps of %d px', (height) => {
    const mask = level((x, y) => y > 100 - (x > 60 && x < 170 && x % 30 < (x < 110 ? 1 : 9) ? height : 0));
    const hero = drop(mask, 30);
    play(mask, hero, 90, 1);
    expect(hero.x).toBeGreaterThan(200);
  });

  test.each([65, 70, 80, 90])('cannot climb a cliff of %d°, and slips down it', (degrees) => {
    const mask = level((x, y) => y > Math.max(20, Math.min(170, 170 - (x - 120) * slope(degrees))));
    const heights = play(mask, drop(mask, 80), 120, 1).map(({ y }) => 170 - halfHeight - y);
    expect(Math.max(...heights)).toBeLessThan(6);
    expect(drop(mask, 110 + 100 / slope(degrees)).y).toBeGreaterThan(165 - halfHeight);
  });

  test('jumps out through the open sky and lands where it left', () => {
    const mask = level((_, y) => y > 30);
    const hero = drop(mask, 120);
    const before = { ...hero };
    play(mask, hero, 1, 0, true);
    expect(Math.min(...play(mask, hero, 60).map(({ y }) => y))).toBeLessThan(-halfHeight);
    expect(hero).toEqual(before);
  });

  test('falls back from a ceiling at once', () => {
    const mask = level((_, y) => y > 100 || y < 70);
    const hero = drop(mask, 120, 85);
    play(mask, hero, 1, 0, true);
    expect(play(mask, hero, 15).at(-1)).toMatchObject({ y: 100 - halfHeight, isGrounded: true });
  });

  test('can jump out of a steep cleft', () => {
    const mask = level((x, y) => y > 150 - Math.abs(x - 120) * 3);
    const hero = drop(mask, 117);
    const { y } = hero;
    expect(play(mask, hero, 10, 0, true).at(-1).y).toBeLessThan(y - 30);
  });

  test('drops into a crater, which spares the bedrock', () => {
    const mask = level((_, y) => y > 170);
    const hero = drop(mask, 120);
    blast(mask, { x: 120, y: 180 }, 40);
    expect(play(mask, hero, 30).at(-1)).toMatchObject({ y: BEDROCK - halfHeight, isGrounded: true });
    expect([175, 195].map((y) => mask.pickColor(120, y).name)).toEqual(['sky', 'bedrock']);
  });

  test('always comes to rest on ground that craters have torn up', () => {
    forSeeds(10, (random) => {
      const mask = level((x, y) => y > 120 + 25 * Math.sin(x / 20));
      for (const x of [0, WIDTH]) mask.paint({ x, y: 0, width: 8, height: 2 * HEIGHT }, 'bedrock');
      const hero = drop(mask, 120);
      for (let round = 0; round < 10; round++) {
        blast(mask, { x: hero.x + 60 * (random() - 0.5), y: hero.y + 30 * random() }, 5 + 15 * random());
        play(mask, hero, 30, pick(random, [-1, 1]), random() < 0.3);
        const [before, after] = play(mask, hero, 120).slice(-2);
        expect(after).toEqual({ ...before, isGrounded: true });
      }
    });
  });
});
