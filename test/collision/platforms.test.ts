import { expect, test } from 'vitest';
import { fits } from '../../src/collision/fits.js';
import { move } from '../../src/collision/move.js';
import { raycast } from '../../src/collision/raycast.js';
import { asciiMask } from '../support/ascii.js';
import { forSeeds, pick } from '../support/oracle.js';

const palette = { walkable: '#fff', ledge: { color: '#00f', kind: 'platform' } };
const shapes = [{}, { radius: 6 }, { width: 12, height: 20 }, { radius: 5, axis: { x: 0, y: 5 } }];

function level(...lines) {
  const mask = asciiMask('.', { zoom: 240, palette });
  for (const [from, to, width] of lines) mask.paint({ from, to, width }, 'ledge');
  return mask;
}

test('a platform of any slope and thickness lets a body up through it, and catches it on the way down', () => {
  forSeeds(300, (random) => {
    const slope = pick(random, [0, 1, -1, 4 * random() - 2, random() - 0.5]);
    const yAt = (x) => 120.5 + (x - 120) * slope;
    const mask = level([{ x: 70, y: yAt(70) }, { x: 170, y: yAt(170) }, pick(random, [1, 1, 2, 6])]);
    const body = { x: 110 + 20 * random(), y: 200, ...pick(random, shapes) };
    const step = pick(random, [0.7, 4, 180]);
    for (let y = 0; y < 170; y += step) expect(move(mask, body, 0, -step)).toBeNull();
    let contact = null;
    for (let y = 0; y < 250; y += step) contact = move(mask, body, 0, step, { slide: false });
    expect(contact.surface.name).toBe('ledge');
    expect(body.y).toBeLessThan(yAt(body.x) + 0.5);
  });
});

test.each(shapes)('%j is caught neither by a platform’s side, nor when it is part way through', (shape) => {
  const mask = level([{ x: 70, y: 120.5 }, { x: 170, y: 120.5 }, 1]);
  const body = { x: 30, y: 120.7, ...shape };
  for (let tick = 0; tick < 90; tick++) expect(move(mask, body, 2, 0)).toBeNull();
  for (let x = 90; x < 135; x += 0.9) {
    const sunk = { x, y: 120.3 - (shape.radius ?? 0) - (shape.axis?.y ?? 0) - (shape.height ?? 0) / 2, ...shape };
    for (let tick = 0; tick < 20; tick++) expect(move(mask, sunk, 0.5, 1)).toBeNull();
  }
});

test('a platform hides nothing, and a body fits in it', () => {
  const mask = level([{ x: 70, y: 120 }, { x: 170, y: 120 }, 8]);
  expect(raycast(mask, { x: 120, y: 50 }, { x: 120, y: 200 })).toBeNull();
  expect(fits(mask, { x: 120, y: 120, radius: 3 })).toBe(true);
  expect(move(mask, { x: 120, y: 50, radius: 3, channel: 'air' }, 0, 100)).toBeNull();
});
