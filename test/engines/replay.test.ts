import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { PINNED_HASH } from '../collision/replay.js';

const folder = mkdtempSync(join(tmpdir(), 'maskmap-engines-'));
const script = join(folder, 'replay.js');

beforeAll(() =>
  build({
    stdin: {
      contents: "import { replay } from './replay.js'; (globalThis.print ?? console.log)(replay().hash);",
      resolveDir: fileURLToPath(new URL('../motion', import.meta.url)),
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
