import { expect, test } from 'vitest';
import { classifyMask } from '../../src/classify/create-mask.js';
import { MaskmapError } from '../../src/core/errors.js';
import { asciiPixels } from '../support/ascii.js';
import { seeded } from '../support/random.js';

const RUNS = Number(process.env.FUZZ_RUNS ?? 2000);
const KEYS =
  'color kind blocks affects speed tolerance data repeat outside walkable obstacle __proto__ constructor 0'.split(' ');
const VALUES = [
  ...[
    null,
    undefined,
    true,
    0,
    -1,
    0.5,
    300,
    1e308,
    Number.NaN,
    Infinity,
    [],
    [[]],
    [null],
    ['air'],
    ['other', 'red'],
    {},
  ],
  ...[
    '',
    'other',
    'transparent',
    '#000',
    '#0008',
    '#12',
    'rgb(',
    'rgb(1,2,3)',
    'toString',
    'trap',
    'obstacle',
    '\u001b[2J',
  ],
];

test('a mutated palette gives a mask or a MaskmapError', () => {
  const random = seeded(1);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const pixels = asciiPixels('#g..c. #g.X.. #ggggg', { colors: { g: 0x808080, c: 0x00ffff } });
  let accepted = 0;
  for (let run = 0; run < RUNS; run++) {
    const parts = [{ color: ['#fff'] }, { color: 'black', tolerance: 9 }, { color: 'red', kind: 'trap' }];
    const palette = { walkable: parts[0], obstacle: parts[1], lava: parts[2] };
    for (let edits = pick([1, 1, 2, 3]); edits > 0; edits--) {
      Object.defineProperty(pick([palette, ...parts]), pick(KEYS), {
        value: pick(VALUES),
        enumerable: true,
        configurable: true,
      });
    }
    try {
      expect(classifyMask(pixels, { palette }).mask.pickColor(1, 1).name).not.toBe('outside');
      accepted++;
    } catch (error) {
      if (!(error instanceof MaskmapError) || error.message.includes('\u001b'))
        throw new Error(`Run ${run}`, { cause: error });
    }
  }
  expect(accepted).toBeGreaterThan(RUNS / 50);
});
