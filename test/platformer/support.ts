import { createPlatformer } from '../../src/platformer/index.js';
import { createWorld } from '../../src/world/world.js';
import { asciiMask } from '../support/ascii.js';

export const palette = {
  walkable: '#fff',
  obstacle: '#000',
  trap: '#f00',
  teleport: '#ff0',
  ledge: { color: '#00f', kind: 'platform' },
  ladder: { color: '#0f0', kind: 'ladder' },
  mud: { color: '#800080', kind: 'obstacle', speed: 0.5 },
  water: { color: '#0ff', kind: 'walkable', speed: 0.5 },
};
const colors = { '=': 0x0000ff, H: 0x00ff00, m: 0x800080, w: 0x00ffff };

export const SHAPES = [{ width: 12, height: 20 }, { radius: 6 }, { radius: 5, axis: { x: 0, y: 5 } }];
export const RATES = [30, 60, 144];
export const gradient = (degrees) => Math.tan((degrees * Math.PI) / 180);

/** A mask from what `paintAt` gives for each pixel's centre: a character of the drawing, or whether it is wall. */
export function level(paintAt, width = 300, height = 200) {
  const character = (paint) => (typeof paint === 'string' ? paint : paint ? '#' : '.');
  const row = (y) => Array.from({ length: width }, (_, x) => character(paintAt(x + 0.5, y + 0.5))).join('');
  return asciiMask(
    Array.from({ length: height }, (_, y) => row(y)),
    { palette, colors },
  );
}

/** A mask from a drawing, each character `scale` pixels a side. */
export const drawn = (drawing, scale) => asciiMask(drawing, { palette, colors, scale });

/** Runs a check for each shape at each rate, facing each way. Its places are given as if it faced right. */
export function everyWay(paintAt, check, shapes = SHAPES) {
  for (const facing of [1, -1]) {
    const flip = (x) => 150 + (x - 150) * facing;
    const mask = level((x, y) => paintAt(flip(x), y));
    for (const shape of shapes) {
      for (const rate of RATES) {
        try {
          check((x, foot, options?) => play(createWorld(mask), shape, rate, flip(x), foot, options, facing));
        } catch (error) {
          error.message = `${JSON.stringify({ shape, rate, facing })}: ${error.message}`;
          throw error;
        }
      }
    }
  }
}

/** A hero with its foot at a place, and `hold`, which plays for some seconds and gives where it was after each tick. */
export function play(world, shape, rate, x, foot, options = {}, facing = 1) {
  const half = shape.height ? shape.height / 2 : shape.radius + (shape.axis?.y ?? 0);
  const hero = world.spawn({ ...shape, x, y: foot - half, solid: true });
  const player = createPlatformer(hero, options);
  const now = () => {
    const { isGrounded, isClimbing, speedY } = player;
    return { x: facing === 1 ? hero.x : 300 - hero.x, foot: hero.y + half, isGrounded, isClimbing, speedY };
  };
  const tick = (input) => {
    player.update({ ...input, x: (input.x ?? 0) * facing }, 1 / rate);
    return now();
  };
  const hold = (input, seconds, before = () => {}) =>
    Array.from({ length: Math.max(1, Math.round(seconds * rate)) }, () => {
      before();
      return tick(input);
    });
  const until = (input, isDone) => {
    for (let ticks = 0; ticks < 5 * rate; ticks++) if (isDone(tick(input))) return now();
    throw new Error(`Never got there: ${JSON.stringify(now())}`);
  };
  return { world, hero, player, rate, facing, now, hold, until, land: () => until({}, (at) => at.isGrounded) };
}

export const highest = (trail) => Math.min(...trail.map(({ foot }) => foot));
export const airborne = (trail) => trail.filter(({ isGrounded }) => !isGrounded);
