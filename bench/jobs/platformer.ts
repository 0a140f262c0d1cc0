import { createMask, createWorld, fits, type Mask, type Point } from 'maskmap';
import { createPlatformer } from 'maskmap/platformer';
import { seeded } from '../../test/support/random.js';
import { check, type Job, race } from '../harness.js';
import { FLOOR, WALL, words } from '../masks.js';
import { RapierLevel } from '../peers/rapier.js';

const [BODIES, RAPIER_BODIES, TICKS] = [200, 10, 600];
const HALF = 8;
const OPTIONS = { speed: 120, jump: 60, gravity: 900, step: 4, maxSlope: 50 };
const TAKE_OFF = Math.sqrt(2 * OPTIONS.gravity * OPTIONS.jump);

/** Hills with steps and low walls, under a row of ledges. */
function paintLevel(width: number, height: number, random: () => number): Mask {
  const pixels = { width, height, data: new Uint8Array(width * height * 4) };
  const canvas = words(pixels).fill(FLOOR);
  for (let x = 0, rise = 0; x < width; x++) {
    if (x % 64 === 0) rise = [0, 0, 3, 4, 30][Math.floor(random() * 5)];
    const ground = Math.round(height - 130 - 60 * Math.sin(x / 130) - 12 * Math.sin(x / 41) - rise);
    for (let y = ground; y < height; y++) canvas[y * width + x] = WALL;
    if (x % 256 < 60) for (let y = ground - 60; y < ground - 52; y++) canvas[y * width + x] = WALL;
  }
  return createMask(pixels);
}

/** Each body turns every two seconds, and jumps every three. */
const directionOf = (body: number, tick: number): number => (((tick + 37 * body) / 120) & 1 ? 1 : -1);
const isJumping = (body: number, tick: number): boolean => (tick + 53 * body) % 180 < 25;
const timeStep = (tick: number): number => (1 + 0.01 * Math.sin(tick)) / 60;

export const run: Job = async ({ seed, report }) => {
  for (const [width, height] of [
    [960, 400],
    [4096, 1024],
  ]) {
    const random = seeded(seed);
    const mask = paintLevel(width, height, random);
    const rapier = await RapierLevel.create(mask);
    const isGrounded = rapier.standUpright(OPTIONS.step, OPTIONS.maxSlope);
    const starts = Array.from({ length: BODIES }, () => ({ x: 20 + random() * (width - 40), y: height - 320 }));
    for (const isCircle of [false, true]) {
      const shape = isCircle ? { radius: HALF } : { width: 2 * HALF, height: 2 * HALF };
      const world = createWorld(mask);
      const players = starts.map((start) => createPlatformer(world.spawn({ ...shape, ...start }), OPTIONS));
      const mover = rapier.createMover(HALF, isCircle);
      const bodies = starts
        .slice(0, RAPIER_BODIES)
        .map((start): Point & { speedY: number } => ({ ...start, speedY: 0 }));
      const grounded = [0, 0];
      const ours = (): void => {
        for (let tick = 0; tick < TICKS; tick++) {
          const dt = timeStep(tick);
          for (let i = 0; i < BODIES; i++) {
            players[i].update({ x: directionOf(i, tick), y: 0, jump: isJumping(i, tick) }, dt);
            grounded[0] += +players[i].isGrounded / BODIES;
          }
        }
      };
      const theirs = (): void => {
        for (let tick = 0; tick < TICKS; tick++) {
          const dt = timeStep(tick);
          for (const [i, body] of bodies.entries()) {
            body.speedY += OPTIONS.gravity * dt;
            mover(body, directionOf(i, tick) * OPTIONS.speed * dt, body.speedY * dt);
            if (!isGrounded()) continue;
            grounded[1] += 1 / RAPIER_BODIES;
            body.speedY = isJumping(i, tick) && !isJumping(i, tick - 3) ? -TAKE_OFF : 0;
          }
        }
      };
      const rounds = 5;
      const times = await race([ours, theirs], rounds);
      check(
        world.actors.every((actor) => fits(mask, actor)) && grounded.every((ticks) => ticks > 0.3 * rounds * TICKS),
        'the bodies did not run on the ground',
      );
      report({
        job: `Platformer, ${isCircle ? 'circle' : 'box'}`,
        input: `${width}×${height} hills`,
        ours: (times[0] * 1e6) / TICKS / BODIES,
        peer: 'Rapier',
        theirs: (times[1] * 1e6) / TICKS / RAPIER_BODIES,
        unit: 'ns',
        target: 20,
      });
    }
    rapier.free();
  }
};
