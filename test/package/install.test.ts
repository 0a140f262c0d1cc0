import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { scratch } from './project.js';
import { attempt, manifest, run, tool, writeFiles } from './support.js';

const tarball = join(scratch, `maskmap/maskmap-${manifest.version}.tgz`);
// The plugin's types need Vite's, so its own tests cover it.
const entryPoints = Object.keys(manifest.exports)
  .filter((path) => !path.endsWith('.json') && path !== './vite')
  .map((path) => path.replace('.', 'maskmap'));

const program = `
${entryPoints.map((name, i) => `import * as entry${i} from '${name}';`).join('\n')}
import { loadMask, move } from 'maskmap';
import { validate } from 'maskmap/validate';

const mask = await loadMask('masks/village.mask.png');
const hero = { x: 400, y: 300, radius: 8 };
const contact = move(mask, hero, 0, -100, { slide: false });
const { findings } = await validate('masks/world.json');
const exports = [${entryPoints.map((_, i) => `entry${i}`)}].map((entry) => Object.keys(entry).length);
console.log(JSON.stringify({ stoppedBy: contact?.surface.name, findings, exports }));

// @ts-expect-error Surface names come from the palette, so the types are really there.
export const misspelt = () => mask.paint(hero, 'obstacel');
`;

test('publint finds nothing wrong with the tarball', () => {
  expect(run(scratch, tool('publint'), 'run', tarball, '--strict')).not.toMatch(/Errors|Warnings/);
});

describe.each(['tarball', 'git'])('installed from %s as the README says', (name) => {
  const game = join(scratch, name);
  const command = join(game, 'node_modules/.bin/maskmap');

  test('it holds the build, the schema and the licence, and no sources', () => {
    const files = readdirSync(join(game, 'node_modules/maskmap'));
    expect(files).toEqual(expect.arrayContaining(['dist', 'world.schema.json', 'LICENSE']));
    expect(files.filter((file) => ['src', 'test', 'bench', 'examples'].includes(file))).toEqual([]);
  });

  test.each([
    ['nodenext', 'nodenext'],
    ['esnext', 'bundler'],
  ])('every entry point compiles, types and all, and runs with module %s', (module, moduleResolution) => {
    const compilerOptions = { module, moduleResolution, target: 'es2022', strict: true, types: [], outDir: module };
    writeFiles(game, { 'game.ts': program, 'tsconfig.json': { compilerOptions, files: ['game.ts'] } });
    run(game, tool('tsc'));
    const { stoppedBy, findings, exports } = JSON.parse(run(game, process.execPath, join(module, 'game.js')));
    expect({ stoppedBy, findings }).toEqual({ stoppedBy: 'obstacle', findings: [] });
    expect(exports.filter((count) => count > 0)).toHaveLength(entryPoints.length);
  });

  test('the command validates', () => {
    expect(run(game, command, '--version').trim()).toBe(manifest.version);
    const report = run(game, command, 'validate', 'masks/world.json', '--format', 'json');
    expect(JSON.parse(report)).toMatchObject({ version: 1, findings: [] });
    expect(attempt(game, command, 'validate', 'masks/village.png').status).toBe(1);
  });

  test('the command serves its page with no build step', async () => {
    const server = spawn(command, ['play', 'masks/world.json', '--port', '0'], { cwd: game });
    onTestFinished(() => void server.kill());
    const [output] = await once(server.stdout, 'data');
    const [url] = String(output).match(/http:\/\/\S+\//);
    const [, script] = (await (await fetch(url)).text()).match(/<script[^>]* src="([^"]+)"/);
    expect((await fetch(new URL(script, url))).headers.get('content-type')).toContain('javascript');
  });
});
