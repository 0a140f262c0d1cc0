import { expect, test } from 'vitest';
import { fits } from '../../src/collision/fits.js';
import { move } from '../../src/collision/move.js';
import { asciiMask, drawWalls, orientations } from '../support/ascii.js';
import { anyShape, forSeeds, pick, randomBody, randomRows, randomStep } from '../support/oracle.js';

const STOP = { slide: false };

function reflect([x, y], { normalX, normalY }, bounce = 1) {
  const into = (1 + bounce) * Math.min(0, x * normalX + y * normalY);
  return [x - into * normalX, y - into * normalY];
}

test('the normal opposes the move, and the body can leave along its reflection', { timeout: 3_600_000 }, () => {
  forSeeds(250, (random) => {
    const { rows } = pick(random, orientations(randomRows(random)));
    const mask = asciiMask(rows);
    const body = randomBody(random, rows, anyShape(random));
    for (let moves = 0; body && moves < 100; moves++) {
      const [from, step] = [{ ...body }, randomStep(random)];
      const contact = move(mask, body, ...step, STOP);
      if (!contact) continue;
      const label = () => `${JSON.stringify({ from, step, body })}\n${rows.join('\n')}`;
      if (!(step[0] * contact.normalX + step[1] * contact.normalY < 0)) expect.fail(`not opposed: ${label()}`);
      // In a corner, another wall may be next. It is never the same one.
      const next = move(mask, { ...body }, ...reflect(step, contact), STOP);
      const isSameWall = next && next.normalX * contact.normalX + next.normalY * contact.normalY > 1 - 1e-9;
      if (isSameWall && next.fraction === 0) expect.fail(`held: ${label()}`);
    }
  });
});

test.each([{}, { radius: 4 }, { width: 8, height: 8 }, { radius: 3, axis: { x: 3, y: 2 } }])(
  'balls of shape %j bounce for a minute in a round arena',
  (shape) => {
    const isWall = (x, y) => Math.hypot(x - 150, y - 150) > 140 || Math.hypot(x - 190, y - 150) < 30;
    const mask = asciiMask(drawWalls(300, 300, isWall));
    for (let y = 100; y < 200; y += 5) {
      const ball = { x: 80, y, ...shape };
      let [step, travelled] = [[5, -10 / 3], 0];
      for (let tick = 0; tick < 3600; tick++) {
        const from = { ...ball };
        const contact = move(mask, ball, ...step, STOP);
        if (contact) step = reflect(step, contact);
        if (tick >= 3300) travelled += Math.hypot(ball.x - from.x, ball.y - from.y);
      }
      expect(travelled / 300 / Math.hypot(...step)).toBeGreaterThan(0.6);
    }
  },
);

test.each([10, 20, 33, 45])('a grenade rolls down a slope of %d°', (degrees) => {
  const angle = (degrees * Math.PI) / 180;
  const mask = asciiMask(drawWalls(960, 1000, (x, y) => y > 50 + x * Math.tan(angle)));
  for (const options of [STOP, { nudge: 0 }]) {
    const grenade = { x: 30, y: 42 + 30 * Math.tan(angle), radius: 4 };
    let speed = [0, 0];
    for (let tick = 0; tick < 120; tick++) {
      speed[1] += 15;
      const contact = move(mask, grenade, speed[0] / 60, speed[1] / 60, options);
      if (contact) speed = reflect(speed, contact, 0.4);
    }
    expect((grenade.x - 30) / Math.cos(angle) / (1800 * Math.sin(angle))).toBeGreaterThan(0.8);
  }
});

test('a point that moves along one axis keeps its other coordinate', () => {
  forSeeds(200, (random) => {
    const rows = randomRows(random);
    const mask = asciiMask(rows, { scale: pick(random, [1, 3]) });
    const start = randomBody(random, rows, {});
    const point = { x: start.x * mask.scale, y: start.y * mask.scale };
    for (let moves = 0; moves < 50; moves++) {
      const [distance, other] = [pick(random, [-9, -1, -0.3, 0.5, 1, 40]), pick(random, ['x', 'y'])];
      const kept = point[other];
      move(mask, point, other === 'y' ? distance : 0, other === 'x' ? distance : 0, STOP);
      expect(point[other]).toBe(kept);
    }
  });
});

test('a move inside a getter or a setter leaves the outer one alone', () => {
  const mask = asciiMask('...# ...# ....', { zoom: 30 });
  const meddle = () => move(mask, { x: 20, y: 70, width: 5, height: 5 }, 1, 50);
  const plain = { x: 50, y: 20, radius: 8 };
  const spied = new Proxy(
    { ...plain },
    {
      get: (target, key) => meddle() && target[key],
      set: (target, key, value) => meddle() && Reflect.set(target, key, value),
    },
  );
  expect(move(mask, spied, 50, 10)).toEqual(move(mask, plain, 50, 10));
  expect({ ...spied }).toEqual(plain);
});

test.each([7, 20, 33, 45, 70])('a slope of %d° gives the surface of its outermost pixels', (degrees) => {
  const isWall = (x, y) => y > 10 + x * Math.tan((degrees * Math.PI) / 180);
  const rows = drawWalls(60, 200, isWall).map((row, y) =>
    row.replace(/#/g, (wall, x) => (isWall(x + 0.5, y - 0.5) && isWall(x + 1.5, y + 0.5) ? wall : 'F')),
  );
  for (const view of orientations(rows)) {
    const mask = asciiMask(view.rows);
    for (let x = 15; x < 45; x += 0.13) {
      const { x: dx, y: dy } = view.vector(0, 200);
      for (const shape of [{}, { radius: 3 }, { width: 4, height: 4 }])
        expect(move(mask, view.body({ x, y: 4, ...shape }), dx, dy, STOP).surface.name).toBe('full-barrier');
    }
  }
});

test('a wall that is painted over gives its new surface', () => {
  const mask = asciiMask('...# ...# ...#', { zoom: 30 });
  const surfaceAt = (y) => move(mask, { x: 80, y, radius: 8 }, 4, 0).surface.name;
  expect([surfaceAt(20), surfaceAt(70)]).toEqual(['obstacle', 'obstacle']);
  mask.paint({ x: 95, y: 20, width: 10, height: 6 }, 'full-barrier');
  expect([surfaceAt(20), surfaceAt(28), surfaceAt(70)]).toEqual(['full-barrier', 'obstacle', 'obstacle']);
});

test('a body inside a wall is found out, even flush with its edge', () => {
  let buried = 0;
  forSeeds(60, (random) => {
    const rows = randomRows(random);
    const mask = asciiMask(rows, { zoom: 2 });
    for (let tries = 0; tries < 100; tries++) {
      const shape = pick(random, [{ radius: 2 }, { width: 4, height: 4 }, { radius: 2, axis: { x: 1, y: 1 } }]);
      const body = {
        x: 2 * Math.floor(random() * rows[0].length),
        y: 2 * Math.floor(random() * rows.length),
        ...shape,
      };
      const isFree = fits(mask, body);
      buried += +!isFree;
      expect(move(mask, { ...body }, 0, 0) === null, JSON.stringify(body)).toBe(isFree);
    }
  });
  expect(buried).toBeGreaterThan(1000);
});
