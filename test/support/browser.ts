import { existsSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, extname, join, normalize } from 'node:path';
import { chromium } from 'playwright-core';

const CONTENT_TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.png': 'image/png',
  '.wasm': 'application/wasm',
};

function findOnPath(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const path = folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  if (!path) throw new Error(`Put ${names[0]} on PATH.`);
  return path;
}

/** Launches the Chromium that is on PATH. Close it when done. */
export function launchBrowser(args = []) {
  return chromium.launch({ executablePath: findOnPath('chromium', 'chromium-browser', 'google-chrome'), args });
}

/** Launches the Firefox that is on PATH, with its background networking off. Playwright drives only its own build. */
export async function launchFirefox() {
  const { launch } = await import('puppeteer-core');
  return launch({
    browser: 'firefox',
    executablePath: findOnPath('firefox-esr', 'firefox'),
    // Without this, a release build ignores the setting that stops it from fetching remote settings.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
    extraPrefsFirefox: {
      'services.settings.server': 'data:,#remote-settings-dummy/v1',
      'network.dns.disabled': true,
      'network.captive-portal-service.enabled': false,
      'network.connectivity-service.enabled': false,
      'dom.push.connection.enabled': false,
      'media.gmp-manager.updateEnabled': false,
    },
  });
}

/** Serves a folder on loopback. `url` ends in a slash, and gives an empty page when there is no index.html. */
export async function serveFolder(folder) {
  const server = createServer((request, response) => {
    const path = normalize(decodeURIComponent(new URL(request.url, 'http://localhost').pathname));
    const file = join(folder, path.endsWith('/') ? `${path}index.html` : path);
    const isFile = statSync(file, { throwIfNoEntry: false })?.isFile();
    response.writeHead(isFile || path === '/' ? 200 : 404, {
      'content-type': CONTENT_TYPES[extname(file)] ?? 'application/octet-stream',
    });
    response.end(isFile ? readFileSync(file) : '<!doctype html>');
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () =>
    new Promise((resolve) => {
      server.close(resolve);
      server.closeAllConnections();
    });
  return { url: `http://127.0.0.1:${server.address().port}/`, close };
}

/** A page on a served folder. `errors` collects its uncaught exceptions. */
export async function openPage(folder, path = '', launch = launchBrowser) {
  const browser = await launch();
  const server = await serveFolder(folder);
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(server.url + path);
  return { page, errors, url: server.url, close: () => Promise.all([browser.close(), server.close()]) };
}

/** Code for a page, which makes `Math.random` give the same numbers every time. */
export const seedMathRandom = `{
  let seed = 1;
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}`;
