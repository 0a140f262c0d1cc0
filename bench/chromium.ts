import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { launchBrowser, openPage } from '../test/support/browser.js';
import type { Row } from './harness.js';

/** The jobs that need nothing from Node. `load` opens Chromium by itself. */
export const PORTABLE_JOBS = ['move', 'paint', 'paths', 'pick', 'platformer', 'raycast', 'world'];

export async function chromiumVersion(): Promise<string> {
  const browser = await launchBrowser();
  await browser.close();
  return browser.version();
}

/** Runs a job on the generated masks, in a browser of its own. */
export async function runInChromium(
  name: string,
  seed: number,
  sizes: number[][],
  report: (row: Row) => void,
): Promise<void> {
  const contents = `
    import { run } from './jobs/${name}.js';
    import { paintScenes } from './masks.js';
    export const start = (seed, sizes) => run({ seed, report, scenes: () => paintScenes(seed, sizes) });`;
  const folder = mkdtempSync(join(tmpdir(), 'maskmap-bench-'));
  await build({
    stdin: { contents, resolveDir: fileURLToPath(new URL('.', import.meta.url)) },
    bundle: true,
    format: 'esm',
    outfile: join(folder, 'job.js'),
  });
  const { page, close } = await openPage(folder);
  try {
    await page.exposeFunction('report', report);
    await page.evaluate(`import('./job.js').then(({ start }) => start(${seed}, ${JSON.stringify(sizes)}))`);
  } finally {
    await close();
    rmSync(folder, { recursive: true });
  }
}
