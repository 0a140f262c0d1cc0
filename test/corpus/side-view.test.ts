import { expect, test } from 'vitest';
import { createMask } from '../../src/classify/create-mask.js';
import { guessPalette } from '../../src/cli/init/guess.js';
import { loadPixels } from '../../src/load/image.js';
import { coverageOf } from '../../src/mask/coverage.js';
import { playAtRandom } from '../platformer/random-play.js';
import { RATES, SHAPES } from '../platformer/support.js';
import { corpusPath } from '../support/corpus.js';
import { seeded } from '../support/random.js';

/** The colours that each side-view game treats as ground. */
const games = {
  'gameoff-2023': '#ff0000',
  'hedgewars-basketball': '#ff0000',
  'hedgewars-ctf-blizzard': '#ffffff #ff0000',
  'hedgewars-trophyrace': '#ff0000',
  'openlierox-ctf-poo': '#000000',
  'openlierox-sub': '#000000',
  'platformer-cave': '#000000',
};

test.each(Object.keys(games))('on %s, a hero always fits, never sticks and comes to rest', async (game) => {
  const pixels = await loadPixels(corpusPath('masks', game, 'mask.png'));
  const { palette } = await guessPalette(game, pixels, { said: new Map(), isSideView: true });
  for (const scale of [1, 3]) {
    const mask = createMask(pixels, { palette, scale });
    const ground = coverageOf(mask).filter(({ surface }) => surface.kind === 'obstacle');
    expect(ground.map(({ surface }) => surface.color).join(' ')).toBe(games[game]);
    for (const [i, shape] of SHAPES.entries()) {
      for (const rate of RATES) {
        expect(playAtRandom(mask, shape, rate, seeded(rate + i), 60), JSON.stringify({ scale, shape, rate })).toEqual(
          [],
        );
      }
    }
  }
});
