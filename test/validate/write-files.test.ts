import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../../src/validate/write-files.js';
import { root } from '../cli/command.js';
import { scratch } from './scratch.js';

const contents = (folder) => readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));

/** Writes many files in another process, which signals itself once the first is waiting. */
function interrupt(folder, signal) {
  const script = `
    import { watch } from 'node:fs';
    import { writeFiles } from './src/validate/write-files.ts';
    const [folder, signal] = process.argv.slice(1);
    const watcher = watch(folder, () => {
      watcher.close();
      process.kill(process.pid, signal);
    });
    await writeFiles(Array.from({ length: 200 }, (_, i) => ({ path: folder + '/' + i, data: 'new' })));`;
  return spawnSync(process.execPath, ['--import=tsx', '--input-type=module', '-e', script, folder, signal], {
    cwd: root,
  });
}

test('nothing is written when a file was saved after it was read', async () => {
  const folder = scratch({ a: 'old', b: 'saved' });
  const files = ['a', 'b'].map((name) => ({ path: join(folder, name), data: 'new', replaces: Buffer.from('old') }));
  await expect(writeFiles(files)).rejects.toMatchObject({ code: 'file-edited' });
  expect(contents(folder)).toEqual(['old', 'saved']);
});

test.skipIf(process.platform === 'win32')('Ctrl+C leaves the old files and no others', () => {
  const folder = scratch({ 0: 'old' });
  expect(interrupt(folder, 'SIGINT').signal).toBe('SIGINT');
  expect(contents(folder)).toEqual(['old']);
});

test("the next run clears away what a killed one left, but not a running one's", async () => {
  const running = `.maskmap-${process.ppid}-0123abcd.tmp`;
  const folder = scratch({ 0: 'old', [running]: '' });
  interrupt(folder, 'SIGKILL');
  expect(readdirSync(folder).length).toBeGreaterThan(2);
  await writeFiles([{ path: join(folder, 'other'), data: 'new' }]);
  expect(readdirSync(folder).sort()).toEqual([running, '0', 'other']);
});
