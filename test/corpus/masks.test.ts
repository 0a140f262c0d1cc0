import { expect, test } from 'vitest';
import { loadPixels } from '../../src/load/image.js';
import { loadMask } from '../../src/load/load-mask.js';
import { colorDistance, parseColor } from '../../src/palette/color.js';
import { corpusPath } from '../support/corpus.js';
import { leaks } from '../support/soft-masks.js';

const ground = (color, speed) => ({ color, kind: 'walkable', speed });
const land = { obstacle: ['red', 'white'], walkable: 'transparent' };

/** Each mask's palette, and the colours that its own game treats as walls. */
const games = {
  'ags-tumbleweed': [{ obstacle: 'black', walkable: '#0000a8' }, ['black']],
  chatchat: [{ obstacle: '#00ff00', walkable: 'other' }, ['#00ff00']],
  'f1tenth-monza': [undefined, ['black']],
  'gameoff-2023': [land, ['red']],
  'hedgewars-basketball': [land, ['red']],
  'hedgewars-ctf-blizzard': [land, ['red', 'white']],
  'hedgewars-trophyrace': [land, ['red']],
  'openlierox-ctf-poo': [{ obstacle: 'black', walkable: 'white', trap: '#ff8d8d' }, ['black']],
  'openlierox-sub': [{ obstacle: 'black', walkable: 'other' }, ['black']],
  petrrun: [
    { obstacle: 'red', fast: ground('#37ff00', 1.5), slow: ground('#edff00', 0.7), mud: ground('#ff6a00', 0.3) },
    ['red'],
  ],
  'platformer-cave': [undefined, ['black']],
  'zelda-ish': [undefined, ['black']],
};
const maskFile = (game) => corpusPath('masks', game, 'mask.png');

async function expectWalls(game, palette) {
  const walls = games[game][1];
  const mask = await loadMask(maskFile(game), { palette });
  const { data, width } = await loadPixels(maskFile(game));
  const wallColors = walls.map(parseColor);
  const colors = new Int32Array(new Uint8Array(data).buffer);
  let [lost, gained, total] = [0, 0, 0];
  for (let i = 0; i < colors.length; i += 3) {
    const isWall = mask.pickColor(i % width, Math.floor(i / width)).name === 'obstacle';
    if (wallColors.includes(colors[i])) {
      total++;
      if (!isWall) lost++;
    } else if (isWall && wallColors.every((wall) => colorDistance(wall, colors[i]) > 280)) gained++;
  }
  expect(lost).toBe(0);
  expect(gained).toBeLessThan(total / 1000);
}

test.each(Object.keys(games))('%s has the walls that its game sees', (game) => expectWalls(game, games[game][0]));

test.each([undefined, { obstacle: 'black', walkable: 'other' }])(
  'the race track’s outlines hold with palette %j',
  async (palette) => {
    expect(leaks(await loadMask(maskFile('f1tenth-monza'), { palette }), 'obstacle', [900, 400])).toBe(false);
  },
);

test('paint that is not quite the documented colour is listed with its count', async () => {
  await expect(loadMask(maskFile('petrrun'))).rejects.toThrow(/#37ff00 is not in the palette: 270013 px.*"npc"/);
});

test.each(Object.keys(games).filter((game) => games[game][0] === land))(
  '%s has no walls by default, and its game’s with the palette that the error gives',
  async (game) => {
    const { code, message } = await loadMask(maskFile(game)).catch((error) => error);
    expect(code).toBe('no-walls');
    await expectWalls(game, JSON.parse(/\{.*\}/.exec(message)[0]));
  },
);
