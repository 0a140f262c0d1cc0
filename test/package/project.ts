import { cpSync, mkdtempSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { inject, onTestFinished } from 'vitest';
import { serveFolder } from '../support/browser.js';
import { root, writeFiles } from './support.js';

export const scratch = inject('scratch');

/** Where each major version of Vite is installed. */
export const VITES = [
  [7, join(scratch, 'bundlers/node_modules/vite')],
  [8, join(root, 'node_modules/vite')],
];

/** A project with the sample masks and these files. It finds the package in the tarball's installation, above it. */
export function createProject(files, links = {}) {
  const folder = mkdtempSync(join(scratch, 'tarball/game-'));
  cpSync(join(root, 'masks'), join(folder, 'masks'), { recursive: true });
  writeFiles(folder, {
    'package.json': { type: 'module' },
    'index.html': '<!doctype html><link rel="icon" href="data:,"><script type="module" src="./main.js"></script>',
    'node_modules/.keep': '',
    ...files,
  });
  for (const [name, path] of Object.entries(links)) symlinkSync(path, join(folder, 'node_modules', name));
  return folder;
}

/** The text of every file in a folder whose name ends so. */
export function filesIn(folder, ending) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(ending));
  return names.map((name) => readFileSync(join(folder, name), 'utf8'));
}

/** Serves a folder until the test ends, and opens it. */
export async function visit(browser, folder, path = '') {
  const [server, page] = await Promise.all([serveFolder(folder), browser.newPage()]);
  onTestFinished(() => Promise.all([page.close(), server.close()]));
  await page.goto(server.url + path);
  return page;
}

/** A page's script that runs `code` itself and starts `worker.js`, and puts what each gives as `answer` in `result`. */
export function withWorker(code) {
  return {
    'worker.js': `${code}\nPromise.resolve(answer).then((value) => postMessage(value), (error) => postMessage(String(error)));`,
    'main.js': `${code}
      const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
      const fromWorker = new Promise((done) => (worker.onmessage = worker.onerror = (event) => done(event.data)));
      globalThis.result = Promise.all([answer, fromWorker]);`,
  };
}
