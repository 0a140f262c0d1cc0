import { expect, test } from 'vitest';
import { createMask } from '../../src/classify/create-mask.js';
import { guessPalette } from '../../src/cli/init/guess.js';
import { loadPixels } from '../../src/load/image.js';
import { coverageOf } from '../../src/mask/coverage.js';
import { corpusPath } from '../support/corpus.js';

/** The colours that each game treats as walls, those that become regions, and those that init is unsure of. */
const games = {
  'ags-tumbleweed': ['#000000', '', ''],
  chatchat: ['#00ff00', '', '#00ff00 #ffffff'],
  'f1tenth-monza': ['#000000', '', ''],
  'gameoff-2023': ['#ff0000', '', ''],
  'hedgewars-basketball': ['#ff0000', '', ''],
  'hedgewars-ctf-blizzard': ['#ffffff #ff0000', '', '#ffffff #ff0000'],
  'hedgewars-trophyrace': ['#ff0000', '', ''],
  'openlierox-ctf-poo': ['#000000', '', ''],
  'openlierox-sub': ['#000000', '', '#808080'],
  petrrun: ['#ff0000', '', '#ff0000 #edff00'],
  'platformer-cave': ['#000000', '', ''],
  'zelda-ish': ['#000000', '#00ff00', ''],
};

test.each(Object.keys(games))('init reads %s as its game does', async (game) => {
  const pixels = await loadPixels(corpusPath('masks', game, 'mask.png'));
  const { palette, doubts } = await guessPalette(game, pixels, { said: new Map() });
  const surfaces = coverageOf(createMask(pixels, { palette })).map(({ surface }) => surface);
  const colorsOf = (kinds) => surfaces.filter(({ kind }) => kinds.includes(kind)).map(({ color }) => color);
  const found = [
    colorsOf(['obstacle']),
    colorsOf(['teleport', 'trap', 'trigger']),
    doubts.map((doubt) => /#\w+/.exec(doubt)[0]),
  ];
  expect(found.map((colors) => colors.join(' '))).toEqual(games[game]);
});
