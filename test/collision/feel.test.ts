import { describe, expect, test } from 'vitest';
import { move } from '../../src/collision/move.js';
import { asciiMask, drawWalls, orientations } from '../support/ascii.js';
import { forSeeds, pick, randomBody, randomRows } from '../support/oracle.js';

const shapes = [{}, { radius: 2 }, { radius: 8 }, { width: 16, height: 16 }, { width: 5, height: 11 }];
const capsule = { radius: 4, axis: { x: 5, y: 3 } };
const wide = [{ radius: 8 }, { width: 16, height: 16 }];
const radians = (degrees) => (degrees * Math.PI) / 180;

/** Calls back with a mask, a way to make bodies and a way to push them, in each rotation and mirror image. */
function inEveryView(rows, check) {
  for (const view of orientations(rows)) {
    const mask = asciiMask(view.rows);
    const push = (body, dx, dy, options?) => move(mask, body, view.vector(dx, dy).x, view.vector(dx, dy).y, options);
    check({ ...view, mask, push });
  }
}

describe('exact', () => {
  test('head-on, a body stops flush with the wall and learns its surface and normal', () => {
    inEveryView(
      drawWalls(64, 48, (x) => x > 50),
      (view) => {
        for (const shape of [...shapes, { radius: 3.3 }]) {
          const body = view.body({ x: 10.3, y: 24, ...shape });
          const contact = view.push(body, 1000, 0);
          const expected = view.point({ x: 50 - (shape.radius ?? (shape.width ?? 0) / 2), y: 24 });
          expect(Math.hypot(body.x - expected.x, body.y - expected.y)).toBeLessThan(0.001);
          expect(view.mask.pickColor(body.x, body.y).name).toBe('walkable');
          expect(contact).toEqual({
            surface: view.mask.pickColor(view.point({ x: 55, y: 5 }).x, view.point({ x: 55, y: 5 }).y),
            normalX: view.vector(-1, 0).x,
            normalY: view.vector(-1, 0).y,
            x: expect.closeTo(view.point({ x: 50, y: 24 }).x, 4),
            y: expect.closeTo(view.point({ x: 50, y: 24 }).y, 4),
            fraction: expect.closeTo((39.7 - (shape.radius ?? (shape.width ?? 0) / 2)) / 1000, 6),
          });
        }
      },
    );
  });

  test('each channel meets its own walls', () => {
    const mask = asciiMask('..#..A..F..', { zoom: 10 });
    const run = (x, channel) => move(mask, { x, y: 5, radius: 2, channel }, 200, 0).surface.name;
    expect([run(5), run(35), run(95), run(5, 'air'), run(65, 'air')]).toEqual([
      'obstacle',
      'full-barrier',
      'outside',
      'air-barrier',
      'full-barrier',
    ]);
  });

  test('without sliding, a body stops dead', () => {
    const body = { x: 10, y: 10, radius: 4 };
    move(asciiMask('..# ..# ..#', { zoom: 15 }), body, 32, 16, { slide: false });
    expect([body.x, body.y]).toEqual([26, expect.closeTo(18, 6)]);
  });
});

describe('smooth', () => {
  const slopes = [
    0, 0.2, 1, 2.3, 3, 7, 14, 18.43, 26.57, 33, 41, 44.8, 45, 58, 80, 89.8, 90, 134, 179.8, 200, 269, 315,
  ];
  test.each(slopes)('along a wall at %s°', (degrees) => {
    const [alongX, alongY] = [Math.cos(radians(degrees)), Math.sin(radians(degrees))];
    const depthAt = (x, y) => (y - 200.3) * alongX - (x - 200) * alongY;
    for (const thickness of [999, 1.01]) {
      const mask = asciiMask(drawWalls(400, 400, (x, y) => depthAt(x, y) > 0 && depthAt(x, y) < thickness));
      for (const shape of [...shapes, capsule]) {
        for (const speed of [0.1, 1, 8, -0.3, -4.27]) {
          const lead = -150 * Math.sign(speed);
          const body = { x: 200 + alongX * lead + alongY * 20, y: 200 + alongY * lead - alongX * 20, ...shape };
          move(mask, body, -alongY * 40, alongX * 40, { slide: false });
          const [along, into] = [speed * Math.SQRT1_2, Math.abs(speed) * Math.SQRT1_2];
          const progress = () => (body.x * alongX + body.y * alongY) / along;
          const [start, ticks, depths] = [progress(), Math.floor(300 / Math.abs(along)), []];
          let [leastStep, leastCosine] = [1, 1];
          for (let tick = 0; tick < ticks; tick++) {
            const before = progress();
            const contact = move(mask, body, alongX * along - alongY * into, alongY * along + alongX * into);
            leastStep = Math.min(leastStep, progress() - before);
            if (contact) leastCosine = Math.min(leastCosine, contact.normalX * alongY - contact.normalY * alongX);
            depths.push(depthAt(body.x, body.y));
          }
          const label = JSON.stringify({ shape, speed, thickness });
          expect(Math.abs((progress() - start) / ticks - 1), label).toBeLessThan(0.02);
          expect(leastStep, label).toBeGreaterThan(0.9);
          expect(leastCosine, label).toBeGreaterThan(Math.cos(radians(5)));
          expect(Math.max(...depths) - Math.min(...depths), label).toBeLessThan(1);
        }
      }
    }
  });

  test.each([1, -1])('round a curve (side %s)', (side) => {
    const mask = asciiMask(drawWalls(300, 300, (x, y) => (Math.hypot(x - 150, y - 150) - 100) * side > 0));
    for (const shape of [{}, { radius: 8 }]) {
      const body = { x: 250 - side * 12, y: 150, ...shape };
      move(mask, body, side * 20, 0, { slide: false });
      let travelled = 0;
      for (let tick = 0; tick < 500; tick++) {
        const { x, y } = body;
        const distance = Math.hypot(x - 150, y - 150);
        const [outX, outY] = [(x - 150) / distance, (y - 150) / distance];
        move(mask, body, 1.5 * (side * outX - outY), 1.5 * (side * outY + outX));
        const step = (body.y - y) * outX - (body.x - x) * outY;
        expect(step).toBeGreaterThan(1);
        travelled += step;
      }
      expect(Math.abs(travelled / 750 - 1)).toBeLessThan(0.05);
    }
  });

  test('a start inside a stair notch slides on', () => {
    inEveryView(
      drawWalls(80, 40, (x, y) => y > 35 - x / 4),
      (view) => {
        for (const start of [
          { x: 21.9, y: 29.9 },
          { x: 20, y: 28, width: 4, height: 4 },
        ]) {
          const body = view.body(start);
          for (let tick = 0; tick < 100; tick++) view.push(body, 0.2, 0.1);
          expect(Math.hypot(body.x - view.body(start).x, body.y - view.body(start).y)).toBeGreaterThan(15);
        }
      },
    );
  });
});

describe('still', () => {
  test.each([10, 25, 45, 70, 85])('in a wedge of half angle %s°', (degrees) => {
    for (const turn of [0, 17, 45, 200]) {
      const [dx, dy] = [Math.cos(radians(turn)), Math.sin(radians(turn))];
      const isWall = (x, y) =>
        Math.abs((y - 100) * dx - (x - 100) * dy) > (30 - (x - 100) * dx - (y - 100) * dy) * Math.tan(radians(degrees));
      const mask = asciiMask(drawWalls(200, 200, isWall));
      for (const shape of [...shapes, capsule]) {
        for (const speed of [0.4, 4.27]) {
          const body = { x: 100 - dx * 60, y: 100 - dy * 60, ...shape };
          for (let tick = 0; tick < 400 / speed; tick++) move(mask, body, dx * speed, dy * speed);
          const rest = { ...body };
          for (let tick = 0; tick < 5; tick++) {
            expect(move(mask, body, dx * speed, dy * speed)).not.toBeNull();
            expect(body).toEqual(rest);
          }
        }
      }
    }
  });

  test('a steady push ends in rest, wherever it leads', () => {
    forSeeds(300, (random) => {
      const rows = randomRows(random);
      const mask = asciiMask(rows);
      const body = randomBody(random, rows);
      if (!body) return;
      const [angle, speed] = [random() * 7, pick(random, [0.3, 2, 4.27, 8])];
      const [dx, dy] = [Math.cos(angle) * speed, Math.sin(angle) * speed];
      // So nearly head-on, it rightly creeps along a wall for longer than this test waits.
      if (Math.min(Math.abs(dx), Math.abs(dy)) < 0.001) return;
      const seen = new Set();
      for (let last = ''; ; ) {
        move(mask, body, dx, dy);
        const place = `${body.x},${body.y}`;
        if (place === last) break;
        expect(seen.has(place), `jitters: ${JSON.stringify({ body, dx, dy })}`).toBe(false);
        seen.add(place);
        last = place;
        if (seen.size > 200_000) expect.fail(`never rests: ${JSON.stringify({ body, dx, dy })}\n${rows.join('\n')}`);
      }
    });
  });
});

describe('forgiving', () => {
  const door = (thickness, width) =>
    drawWalls(100, 64, (x, y) => x > 40 && x < 40 + thickness && (y < 24 || y > 24 + width));

  test.each([1, 20])('a 16 px body passes a 16 px door in a wall %s px thick, from up to 4 px aside', (thickness) => {
    inEveryView(door(thickness, 16), (view) => {
      for (const shape of wide) {
        for (const offset of [0, 0.001, -1.3, 4, -4]) {
          for (const [dx, dy] of [
            [0.25, 0],
            [4.27, 0],
            [100, 0],
            [3, -0.01 * offset],
          ]) {
            const body = view.body({ x: 20, y: 32 + offset, ...shape });
            for (let tick = 0; tick < 85 / dx; tick++) view.push(body, dx, dy);
            const goal = view.point({ x: 92, y: 32 });
            expect(Math.hypot(body.x - goal.x, body.y - goal.y), JSON.stringify({ shape, offset, dx })).toBeLessThan(1);
          }
        }
      }
    });
  });

  test('sliding along the wall with two keys held, it turns into the door', () => {
    inEveryView(door(6, 16), (view) => {
      for (const shape of wide) {
        for (const speed of [1, 4]) {
          const body = view.body({ x: 30, y: 10.3, ...shape });
          for (let tick = 0; tick < 200 / speed; tick++) view.push(body, speed, speed);
          expect(body).toMatchObject(view.point({ x: 92, y: 56 }));
        }
      }
    });
  });

  test('it does not pass a 15 px door', () => {
    for (const shape of wide) {
      const body = { x: 20, y: 31.5, ...shape };
      for (let tick = 0; tick < 50; tick++) move(asciiMask(door(1, 15)), body, 3, 0);
      expect(body.x).toBeLessThan(40);
    }
  });

  test('`nudge` sets how far, and `slide: false` turns it off', () => {
    const passes = (offset, options?) => {
      const body = { x: 20, y: 32 + offset, width: 16, height: 16 };
      move(asciiMask(door(4, 16)), body, 60, 0, options);
      return body.x > 50;
    };
    expect([passes(4.5), passes(7, { nudge: 7 }), passes(1, { nudge: 0 }), passes(1, { slide: false })]).toEqual([
      false,
      true,
      false,
      false,
    ]);
  });

  test('a flat wall causes no drift', () => {
    const mask = asciiMask(drawWalls(64, 128, (x) => x > 40));
    for (const shape of shapes) {
      for (let y = 10; y < 118; y += 1.5) {
        const body = { x: 20, y, ...shape };
        for (let tick = 0; tick < 12; tick++) move(mask, body, 4.27, 0);
        expect(body.y).toBe(y);
      }
    }
  });
});
