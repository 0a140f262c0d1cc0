import { fits, move } from '../../src/index.js';
import { createPlatformer } from '../../src/platformer/index.js';
import { createWorld } from '../../src/world/world.js';

/** Running, and slipping down a slope at the fastest fall. */
const FASTEST = 120 + 300;

const span = (trail, axis) => Math.max(...trail.map((at) => at[axis])) - Math.min(...trail.map((at) => at[axis]));

/**
 * Mashes the keys from random places for this many seconds, pausing now and then to rest, lean and leave.
 * Returns what a player would call a fault, each with the place where it happened.
 */
export function playAtRandom(mask, shape, rate, random, seconds) {
  const faults = [];
  const hero = createWorld(mask).spawn({ ...shape, x: 0, y: 0 });
  const player = createPlatformer(hero);
  const note = (fault, { x, y } = hero) => faults.push({ fault, x, y });
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const hold = (input, time) =>
    Array.from({ length: Math.ceil(time * rate) }, () => {
      const from = { x: hero.x, y: hero.y };
      player.update(input, 1 / rate);
      if (!fits(mask, hero)) note('is in a wall', from);
      if (Math.abs(hero.x - from.x) > FASTEST / rate + 8) note(`leaps sideways on ${JSON.stringify(input)}`, from);
      return { x: hero.x, y: hero.y, isHeld: player.isGrounded || player.isClimbing };
    });
  const hasRoom = (dx, dy) =>
    move(mask, { ...shape, x: hero.x, y: hero.y }, dx, dy, { nudge: 0, slide: false }) === null;

  for (let time = 0; time < seconds; ) {
    const place = { x: random() * mask.width, y: random() * mask.height };
    if (!fits(mask, { ...shape, ...place })) continue;
    hero.place(place);
    for (const end = time + 2; time < end; time += 0.25) {
      hold({ x: pick(-1, -1, 0, 1, 1), y: pick(-1, 0, 0, 1), jump: pick(true, false) }, 0.25);
    }

    const x = pick(-1, 1);
    const leaning = hold({ x }, 1.5).slice(-rate / 3);
    const isShaking = span(leaning, 'x') < 1 && leaning.some(({ y }, i) => i > 0 && y < leaning[i - 1].y - 0.05);
    if (isShaking && leaning.some(({ y }, i) => i > 0 && y > leaning[i - 1].y + 0.05)) note(`shakes leaning ${x}`);
    if (span(leaning, 'x') + span(leaning, 'y') < 0.01 && leaning.slice(2).some((at) => !at.isHeld))
      note(`hangs leaning ${x}`);

    hold({}, 0.2);
    for (let left = mask.height / 50; left > 0 && !player.isGrounded && !player.isClimbing; left--) hold({}, 0.2);
    const resting = hold({}, 0.3);
    if (resting.some((at) => !at.isHeld)) note('never lands');
    else if (span(resting, 'x') + span(resting, 'y') > 1e-9) note('does not rest');

    const [start] = resting.slice(-1);
    const way = pick(-1, 0, 1);
    // A bare move gets further than the controller does, into the notches of pixel stairs.
    const room = 2 + 2 * mask.scale;
    if (hasRoom(room * way, way ? 0 : -room)) {
      const trail = [start, ...hold({ x: way, jump: way === 0 }, 0.2)];
      if (span(trail, way ? 'x' : 'y') < 1) note(`sticks going ${way}`, start);
    }
  }
  return faults;
}
