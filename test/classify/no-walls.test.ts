import { describe, expect, test } from 'vitest';
import { createMask } from '../../src/classify/create-mask.js';
import { loadMask } from '../../src/load/load-mask.js';
import { loadWorld } from '../../src/load/load-world.js';
import { defaultPalette } from '../../src/palette/palette.js';
import { render, toPixels } from '../support/soft-masks.js';

const rect = (x, y, width, height, fill) =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}"/>`;
const band = (fill) => rect(40, 0, 30, 200, fill);
const outline = (stroke) => `<path d="M50 20H180V180H50Z" fill="none" stroke="${stroke}" stroke-width="2"/>`;
const door = rect(100, 100, 10, 10, '#ff0');
const errorOf = (loading) => loading.then(undefined, (error) => error);
const paletteIn = ({ message }) => JSON.parse(/\{.*\}/.exec(message)[0]);

describe.each([
  ['red walls', band('red'), '#fff'],
  ['soft red walls', '<circle cx="50" cy="60" r="60" fill="red"/>', 'none'],
  ['one red boulder', rect(20, 80, 60, 60, 'red'), '#fff'],
  ['thin red outlines', outline('red'), '#fff'],
  ['red walls and a black dot', band('red') + rect(150, 20, 5, 5, '#000'), '#fff'],
  ['Paint’s red', band('#ed1c24') + rect(150, 20, 9, 9, '#22b14c'), '#fff'],
  ['white walls on transparent', band('#fff'), 'none'],
  ['thin white outlines on transparent', outline('#fff'), 'none'],
  ['white land beside red rock', band('#fff') + rect(0, 0, 20, 200, 'red'), 'none'],
  ['green walls', rect(0, 0, 70, 200, '#0f0'), '#fff'],
])('%s', async (_, shapes, floor) => {
  const png = await render(shapes + door, 200, { floor });

  test('throw no-walls, with a palette that blocks there and keeps the door', async () => {
    const error = await errorOf(loadMask(png));
    expect(error.code).toBe('no-walls');
    const mask = createMask(await toPixels(png), { palette: paletteIn(error) });
    const names = [50, 90, 105].map((x) => mask.pickColor(x, 105).name);
    expect(names).toEqual(['obstacle', 'walkable', 'teleport']);
  });

  test('do so in a world too', async () => {
    const load = (palette) => loadWorld({ maps: { cave: { mask: 'cave.png', palette } } }, { resolve: () => png });
    const error = await errorOf(load());
    expect(error).toMatchObject({ code: 'no-walls', message: expect.stringContaining('give this map "palette"') });
    expect((await load(paletteIn(error))).maps.cave.mask.pickColor(50, 105).name).toBe('obstacle');
  });
});

test('walls in a colour of their own are unknown, and get the palette as well', async () => {
  const png = await render(band('#ff6a00'), 200);
  const error = await errorOf(loadMask(png));
  expect(error.code).toBe('unknown-color');
  expect((await loadMask(png, { palette: paletteIn(error) })).pickColor(50, 5).name).toBe('obstacle');
});

test.each([
  ['a blank mask', '', '#fff'],
  ['a transparent mask', '', 'none'],
  ['a few traps', [10, 80, 150].map((x) => rect(x, x, 30, 30, 'red')).join(''), 'none'],
  ['a tripwire', rect(40, 0, 2, 200, 'red'), '#fff'],
  ['a pit across the floor', rect(50, 0, 10, 200, 'red'), '#fff'],
  ['an exit along one side', rect(0, 0, 20, 200, '#ff0'), '#fff'],
  ['lava beside a thin black wall', band('red') + rect(0, 199, 200, 1, '#000'), '#fff'],
  ['black walls on two floors', band('#fff') + rect(0, 0, 30, 30, '#000'), 'none'],
])('%s loads', async (_, shapes, floor) => {
  expect((await loadMask(await render(shapes, 200, { floor }))).pickColor(120, 60).name).toBe('walkable');
});

test('a palette that is given is taken at its word', async () => {
  const mask = await loadMask(await render(band('red'), 200), { palette: defaultPalette });
  expect(mask.pickColor(50, 5).name).toBe('trap');
});
