import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

test('a typo in a surface name or in an actor’s data does not compile', () => {
  const compiler = ['node_modules/typescript/bin/tsc', '--project', 'test/world/tsconfig.types.json'];
  expect(spawnSync(process.execPath, compiler, { encoding: 'utf8' })).toMatchObject({ stdout: '', status: 0 });
});
