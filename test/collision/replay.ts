import { createMask } from '../../src/classify/create-mask.js';
import { fits } from '../../src/collision/fits.js';
import { move } from '../../src/collision/move.js';
import { nearestFit } from '../../src/collision/nearest-fit.js';
import { raycast } from '../../src/collision/raycast.js';
import { findPath } from '../../src/nav/find-path.js';
import { seeded } from '../support/random.js';

/** What `replay` gives on every engine. A new value means that recorded games will play out differently. */
export const PINNED_HASH = 'f72ed9ee';

const TICKS = 10_000;
const [WIDTH, HEIGHT] = [320, 240];
const SHAPES = [
  {},
  { radius: 8 },
  { radius: 2.3 },
  { width: 16, height: 16 },
  { width: 5.5, height: 11.2 },
  { radius: 6, channel: 'air' },
];

/** FNV-1a over the bits of numbers, so that the last digit and the sign of a zero both count. */
export function createHash() {
  const bits = new DataView(new ArrayBuffer(8));
  let state = 0x811c9dc5;
  return {
    add(...numbers) {
      for (const number of numbers) {
        bits.setFloat64(0, number);
        for (let i = 0; i < 8; i++) state = Math.imul(state ^ bits.getUint8(i), 0x01000193);
      }
    },
    digest: () => (state >>> 0).toString(16).padStart(8, '0'),
  };
}

/** Round, slanted and upright walls and a hairline, inside an anti-aliased oval. */
function drawLevel(scale) {
  const data = new Uint8ClampedArray(WIDTH * HEIGHT * 4).fill(255);
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      const beyondRim = Math.sqrt((x - 160) * (x - 160) + 1.7 * (y - 120) * (y - 120)) - 165;
      data.fill(255 * (0.5 - beyondRim), (y * WIDTH + x) * 4, (y * WIDTH + x) * 4 + 3);
    }
  }
  const mask = createMask({ width: WIDTH, height: HEIGHT, data }, { scale });
  const at = (x, y) => ({ x: x * scale, y: y * scale });
  mask.paint({ ...at(90, 80), radius: 27.3 * scale }, 'obstacle');
  mask.paint({ ...at(230, 170), width: 50 * scale, height: 24 * scale }, 'full-barrier');
  mask.paint({ points: [at(170, 30), at(265, 62), at(201, 104)] }, 'obstacle');
  mask.paint({ from: at(40, 150), to: at(150, 197), width: 1 }, 'obstacle');
  mask.paint({ from: at(150, 90), to: at(163, 160), width: 7 }, 'air-barrier');
  return mask;
}

/** Plays a fixed game. Returns the hash of every answer, and how often each kind of thing happened. */
export function replay() {
  const random = seeded(2024);
  const hash = createHash();
  const counts = { contacts: 0, slanted: 0, buried: 0, rayHits: 0, turns: 0 };
  const spread = (most) => (2 * random() - 1) * most;

  const rooms = [1, 1.3].map((scale) => {
    const mask = drawLevel(scale);
    const place = () => ({ x: random() * mask.width, y: random() * mask.height });
    const bodies = SHAPES.map((shape) => ({ ...shape, ...nearestFit(mask, { ...shape, ...place() }), dx: 0, dy: 0 }));
    return { mask, place, bodies };
  });

  for (let tick = 0; tick < TICKS; tick++) {
    for (const { mask, place, bodies } of rooms) {
      for (const body of bodies) {
        if (tick % 50 === 0) Object.assign(body, { dx: spread(6), dy: random() < 0.25 ? 0 : spread(6) });
        const leap = random() < 0.002 ? 500 : 1;
        const contact = move(mask, body, body.dx * leap, body.dy * leap, { slide: tick % 1000 < 900 });
        hash.add(body.x, body.y);
        if (!contact) continue;
        hash.add(mask.surfaces.indexOf(contact.surface), contact.normalX, contact.normalY);
        counts.contacts++;
        if (contact.normalX !== 0 && contact.normalY !== 0) counts.slanted++;
      }

      const body = bodies[tick % bodies.length];
      const hit = raycast(mask, body, place());
      if (hit) {
        hash.add(hit.x, hit.y, hit.distance);
        counts.rayHits++;
      }
      if (tick % 199 === 0) {
        const { points, length } = findPath(mask, body, place());
        hash.add(length, ...points.flatMap(({ x, y }) => [x, y]));
        counts.turns += Math.max(0, points.length - 2);
      }
      if (tick % 125 === 0) mask.paint({ ...place(), radius: 4 + random() * 12 }, 'walkable', { only: ['obstacle'] });
      if (tick % 251 === 0) {
        mask.paint(
          { from: { x: body.x, y: body.y }, to: { x: body.x + spread(25), y: body.y + spread(25) }, width: 3 },
          'obstacle',
        );
        if (!fits(mask, body)) counts.buried++;
      }
    }
  }
  return { hash: hash.digest(), counts };
}
