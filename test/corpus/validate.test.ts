import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { runFix } from '../../src/cli/fix/run.js';
import { runInit } from '../../src/cli/init/run.js';
import { validate } from '../../src/validate/index.js';
import { corpusPath } from '../support/corpus.js';
import { only, scratch } from '../validate/scratch.js';

/** Colours alone cannot say that these maps' black is floor, or their yellow is slow ground. */
const palettes = {
  chatchat: { obstacle: '#00ff00', walkable: 'other' },
  petrrun: { obstacle: '#ff0000', walkable: ['#37ff00', '#edff00', '#ff6a00'] },
};

test.each(readdirSync(corpusPath('masks')))('%s goes through init, validate and fix', async (name) => {
  vi.spyOn(console, 'log').mockImplementation(() => {});
  const folder = scratch();
  const [mask, world] = [join(folder, `${name}.mask.png`), join(folder, 'world.json')];
  copyFileSync(corpusPath('masks', name, 'mask.png'), mask);
  await runInit([mask], { out: world, palette: palettes[name] && JSON.stringify(palettes[name]) });

  const check = async () => (await validate(world)).findings;
  const alarms = (findings) =>
    findings
      .filter(({ severity }) => severity !== 'info')
      .map(({ severity, rule, x, y }) => `${severity} ${rule}${x === undefined ? '' : ` at ${x}, ${y}`}\n`);
  const before = alarms(await check());
  await expect(before.join('') || 'none\n').toMatchFileSnapshot(`validate-expected/${name}.txt`);

  await runFix([world], { write: true });
  const fixed = readFileSync(mask);
  const after = await check();
  expect(alarms(after)).toEqual(before);
  expect([...only('soft-edge', after), ...only('stray-pixel', after)]).toEqual([]);
  await runFix([world], { write: true });
  expect(readFileSync(mask).equals(fixed)).toBe(true);
});
