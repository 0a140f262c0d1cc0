import { readFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const pathOf = (file: string): string => fileURLToPath(new URL(`../${file}`, import.meta.url));

/** Bundles the client, and serves it and the level from memory. */
export async function servePages(): Promise<RequestListener> {
  const { outputFiles } = await build({
    entryPoints: [pathOf('client/main.ts')],
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  const files = new Map<string, [type: string, body: Uint8Array]>([
    ['/', ['text/html; charset=utf-8', readFileSync(pathOf('client/index.html'))]],
    ['/main.js', ['text/javascript', outputFiles[0].contents]],
    ['/level/world.json', ['application/json', readFileSync(pathOf('level/world.json'))]],
    ['/level/arena.mask.png', ['image/png', readFileSync(pathOf('level/arena.mask.png'))]],
  ]);
  return ({ url = '' }, response) => {
    const [type, body] = files.get(url.split('?')[0]) ?? ['text/plain'];
    response.writeHead(body ? 200 : 404, { 'content-type': type }).end(body ?? 'Not found.');
  };
}
