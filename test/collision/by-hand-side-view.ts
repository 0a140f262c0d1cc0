import { type Body, type Contact, type Mask, move, type Point } from '../../src/index.js';

// A side view built on `move` alone, as games that need no world write it.

export const palette = {
  sky: { color: ['#ffffff', 'transparent'], kind: 'walkable' },
  dirt: { color: '#8b4513', kind: 'obstacle' },
  bedrock: { color: '#000000', kind: 'obstacle' },
  outside: { blocks: [] }, // an open sky: bodies may leave the map and come back
};

const GRAVITY = 900; // px/s²
const RUN = 120; // px/s
const JUMP = 330; // px/s
const STEP = 5; // clears bumps of 4 px
const STOP = { slide: false };

type Hero = Body & { speedY: number; isGrounded: boolean };

/** Ground that is flatter than about 55°. */
const isFloor = (contact: Contact | null) => contact !== null && contact.normalY < -0.57;

function walk(mask: Mask, hero: Hero, dx: number) {
  const { x, y } = hero;
  move(mask, hero, 0, -STEP, STOP);
  move(mask, hero, dx, 0, STOP);
  const ground = move(mask, hero, 0, y - hero.y + STEP, STOP);
  if (!ground)
    move(mask, hero, 0, -STEP, STOP); // off a ledge: gravity takes over
  else if (!isFloor(ground) && hero.y < y) Object.assign(hero, { x, y }); // too steep to climb
}

/** One tick. `run` is -1, 0 or 1. */
export function update(mask: Mask, hero: Hero, run: number, jump: boolean, dt: number) {
  if (run && hero.isGrounded) walk(mask, hero, run * RUN * dt);
  else if (run) move(mask, hero, run * RUN * dt, 0, STOP);

  hero.speedY = jump && hero.isGrounded ? -JUMP : hero.speedY + GRAVITY * dt;
  const { y } = hero;
  const fall = hero.speedY * dt;
  const contact = move(mask, hero, 0, fall, STOP);
  if (contact && !isFloor(contact)) move(mask, hero, 0, y + fall - hero.y, { nudge: 0 }); // slip along what is steep
  const isStopped = isFloor(contact) || (contact !== null && hero.y === y);
  hero.isGrounded = isStopped && fall > 0;
  if (isStopped) hero.speedY = 0;
}

export function blast(mask: Mask, { x, y }: Point, radius: number) {
  mask.paint({ x, y, radius }, 'sky', { only: ['dirt'] });
}
