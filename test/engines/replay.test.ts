import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { PINNED_HASH } from '../collision/replay.js';
import { launchFirefox, openPage } from '../support/browser.js';

const folder = mkdtempSync(join(tmpdir(), 'maskmap-engines-'));
const script = join(folder, 'replay.js');

beforeAll(() =>
  build({
    stdin: {
      contents: "import { replay } from './replay.js'; (globalThis.print ?? console.log)(replay().hash);",
      resolveDir: fileURLToPath(new URL('../collision', import.meta.url)),
    },
    bundle: true,
    outfile: script,
  }),
);
afterAll(() => rmSync(folder, { recursive: true }));

test.each([
  ['JavaScriptCore', 'jsc'],
  ['V8', process.execPath],
])('%s gives the pinned hash', (_, command) => {
  expect(execFileSync(command, [script], { encoding: 'utf8' }).trim()).toBe(PINNED_HASH);
});

test('SpiderMonkey, in Firefox, gives the pinned hash', async () => {
  const { page, close } = await openPage(folder, '', launchFirefox);
  onTestFinished(close);
  const code = `new Promise((done) => { globalThis.print = done; ${readFileSync(script, 'utf8')} })`;
  expect(await page.evaluate(code)).toBe(PINNED_HASH);
});
