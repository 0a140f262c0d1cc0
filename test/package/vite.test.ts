import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { asciiPixels } from '../support/ascii.js';
import { launchBrowser } from '../support/browser.js';
import { toSharp } from '../support/images.js';
import { createProject, filesIn, VITES, visit, withWorker } from './project.js';
import { attempt, root, run, tool, writeFiles } from './support.js';

const browser = await launchBrowser();
afterAll(() => browser.close());

const config = `
  import maskmap from 'maskmap/vite';
  const palette = { walkable: 'white', rock: { color: 'black', kind: 'obstacle' }, trap: 'red' };
  export default { plugins: [maskmap({ palette })] };`;

/** Prints its address. /rendered gives what main.js exports when it runs on the server. */
const devServer = `
  import { createServer } from 'vite';
  const render = async (response) => response.end(JSON.stringify((await server.ssrLoadModule('/main.js')).default));
  const server = await createServer({
    logLevel: 'silent',
    server: { host: '127.0.0.1', port: 0 },
    plugins: [{
      name: 'render',
      configureServer: ({ middlewares }) => void middlewares.use('/rendered', (_, response, next) => render(response).catch(next)),
    }],
  });
  await server.listen();
  console.log(server.resolvedUrls.local[0]);`;

const program = `
  import { createWorld, move } from 'maskmap';
  import level from './masks/world.json?world';
  import mask from './masks/a room.png?mask';

  const world = createWorld(level);
  const hero = world.spawn('hero');
  hero.walkTo('cave/portal');
  for (let frame = 0; frame < 3600; frame++) world.update(1 / 60);
  const refusal = (act) => { try { act(); } catch (error) { return error.message; } };
  const answer = {
    stoppedBy: move(mask, { x: 12, y: 12, radius: 2 }, 100, 0).surface.name,
    walkedTo: hero.map,
    image: level.maps.village.image,
    refusals: [
      refusal(() => createWorld({ maps: { main: { mask, spawn: {} } } })),
      refusal(() => world.restore({ ...world.snapshot(), actors: 7 })),
    ],
  };`;
const ANSWER = {
  stoppedBy: 'rock',
  walkedTo: 'cave',
  image: expect.stringMatching(/\/village.*\.png$/),
  refusals: [expect.stringContaining('Did you mean "spawns"?'), expect.stringContaining('actors is 7')],
};

const ROOM = 'masks/a room.png';
const draw = (game, path, drawing) => toSharp(asciiPixels(drawing, { zoom: 8 })).toFile(join(game, path));

/** Points a door of the sample world at a spawn that it lacks, and returns what mends it. */
function breakWorld(game) {
  const path = join(game, 'masks/world.json');
  const text = readFileSync(path, 'utf8');
  writeFileSync(path, text.replace('"cave/entrance"', '"cave/entrence"'));
  return () => writeFileSync(path, text);
}

describe.each(VITES)('Vite %i', (_, vite) => {
  const bin = join(vite, 'bin/vite.js');

  async function createGame(files = withWorker(program)) {
    const game = createProject({ 'vite.config.js': config, ...files }, { vite });
    await draw(game, ROOM, '....# ....# ....#');
    return game;
  }

  async function serve(game) {
    writeFiles(game, { 'serve.js': devServer });
    const server = spawn(process.execPath, ['serve.js'], { cwd: game, stdio: ['pipe', 'pipe', 'inherit'] });
    const page = await browser.newPage();
    onTestFinished(() => page.close().finally(() => server.kill()));
    const url = String(await once(server.stdout, 'data')).trim();
    await page.goto(url);
    // Nothing is given while the page reloads.
    const eventually = (code) => expect.poll(() => page.evaluate(code).catch(() => undefined), { timeout: 30_000 });
    return { url, page, eventually };
  }

  test('a build runs on a page and in a worker, with no decoder, classifier or schema library', async () => {
    const game = await createGame();
    run(game, process.execPath, bin, 'build', '--sourcemap');
    const dist = join(game, 'dist');
    const page = await visit(browser, dist);
    const answers = await page.evaluate('result');
    expect(answers).toEqual([ANSWER, ANSWER]);
    expect(await (await page.request.get(new URL(answers[0].image, page.url()).href)).body()).toEqual(
      readFileSync(join(game, 'masks/village.png')),
    );
    const sources = filesIn(dist, '.map').flatMap((map) => JSON.parse(map).sources);
    expect(sources).toContainEqual(expect.stringContaining('dist/collision/move.js'));
    expect(sources.filter((path) => /dist\/(?:load|classify|palette\/compile)|pngjs|color-name/.test(path))).toEqual(
      [],
    );
  });

  test('a build for a server runs in Node', async () => {
    const game = await createGame({ 'server.js': `${program} console.log(JSON.stringify(answer));` });
    run(game, process.execPath, bin, 'build', '--ssr', 'server.js');
    rmSync(join(game, 'masks'), { recursive: true });
    expect(JSON.parse(run(game, process.execPath, 'dist/server.js'))).toEqual(ANSWER);
  });

  test("a world keeps its palette, scale, doors and odd names, and its art follows Vite's base", async () => {
    const palette = { walkable: 'white', obstacle: 'black', gate: { color: 'red', kind: 'door' } };
    const map = {
      mask: 'gates.png',
      image: 'art.png',
      regions: { west: { at: [24, 8], open: true }, east: { at: [56, 8] } },
    };
    const game = await createGame({
      'masks/gates.json': `// Comments are allowed.\n${JSON.stringify({ palette, scale: 2, maps: { ['__proto__']: map } })}`,
      'server.js': `
        import { createWorld } from 'maskmap';
        import level from './masks/gates.json?world';
        const world = createWorld(level);
        const [map] = Object.values(world.maps);
        const hero = world.spawn({ x: 8, y: 8, radius: 2 });
        hero.move(100, 0);
        console.log(JSON.stringify([map.name, map.mask.width, map.isOpen('west'), hero.x, map.image]));`,
    });
    await draw(game, 'masks/gates.png', '.X.X.#');
    await draw(game, 'masks/art.png', '............ ............');
    run(game, process.execPath, bin, 'build', '--ssr', 'server.js', '--base', '/play/', '--assetsInlineLimit', '0');
    const art = expect.stringMatching(/^\/play\/assets\/art-/);
    expect(JSON.parse(run(game, process.execPath, 'dist/server.js'))).toEqual(['__proto__', 96, true, 46, art]);
  });

  test.each([
    ['a wrong world', breakWorld, /destination-missing.*world\.json.*Did you mean "cave\/entrance"/],
    ['an unknown colour', (game) => draw(game, ROOM, 'TT..# TT..# ....#'), /unknown-color.*a room\.png.*#ffff00/],
    ['a missing mask', (game) => rmSync(join(game, ROOM)), /a room\.png was not found/],
    ['art as a world', (game) => writeFiles(game, { 'main.js': "import './masks/cave.png?world';" }), /with \?mask/],
  ])('%s fails the build with its finding', async (_, spoil, finding) => {
    const game = await createGame();
    await spoil(game);
    const { status, stderr } = attempt(game, process.execPath, bin, 'build');
    expect(stderr).toMatch(finding);
    expect(status).toBe(1);
  });

  test('in development a saved mask reloads the page, and an error shows until it is mended', async () => {
    const game = await createGame();
    const mend = breakWorld(game);
    const { page, eventually } = await serve(game);
    const overlay = `document.querySelector('vite-error-overlay')?.shadowRoot.textContent ?? 'none'`;
    await eventually(overlay).toContain('Did you mean "cave/entrance"?');
    await page.screenshot({ path: join(root, 'out/screenshots/vite-overlay.png') });
    mend();
    await eventually('result').toEqual([ANSWER, ANSWER]);
    await eventually(overlay).toBe('none');

    await draw(game, ROOM, '#.... #.... #....');
    await eventually('result').toMatchObject([{ stoppedBy: 'outside' }, { stoppedBy: 'outside' }]);

    rmSync(join(game, 'masks/cave.mask.png'));
    await eventually(overlay).toContain('cave.mask.png was not found');
    cpSync(join(root, 'masks/cave.mask.png'), join(game, 'masks/cave.mask.png'));
    await eventually('result').toMatchObject([{ walkedTo: 'cave' }, { walkedTo: 'cave' }]);
  });

  test('in development a server imports levels too, and sees a saved mask', async () => {
    const game = await createGame({ 'main.js': `${program} export default answer;` });
    const { url } = await serve(game);
    const load = async () => (await fetch(`${url}rendered`)).json();
    expect(await load()).toEqual(ANSWER);
    await draw(game, ROOM, '#.... #.... #....');
    await expect.poll(load, { timeout: 30_000 }).toMatchObject({ stoppedBy: 'outside' });
  });

  test('the development server reads no level that only a request names', async () => {
    const { url } = await serve(await createGame({ 'main.js': '' }));
    const outside = join(await createGame({}), 'masks/world.json');
    for (const path of ['masks/world.json', `@fs${outside}`, `@id/${outside}`]) {
      for (const query of ['?world', '?import&world']) {
        expect(await (await fetch(url + path + query)).text()).not.toContain('unpackMask');
      }
    }
  });

  test('the plugin and its imports are typed with no setting', () => {
    const compilerOptions = {
      module: 'esnext',
      moduleResolution: 'bundler',
      target: 'es2022',
      strict: true,
      noEmit: true,
      skipLibCheck: true,
      types: ['vite/client'],
    };
    const game = createProject(
      {
        'tsconfig.json': { compilerOptions },
        'vite.config.ts': `import type { UserConfig } from 'vite'; ${config.replace(/;$/, ' satisfies UserConfig;')}`,
        'main.ts': `
          import { createWorld } from 'maskmap';
          import level from './masks/world.json?world';
          import mask from './masks/cave.mask.png?mask';
          createWorld<{ damage: number }>(level).on('trap', ({ region }) => region.data.damage?.toFixed(mask.width));
          // @ts-expect-error
          mask.pickColour(0, 0);
          // @ts-expect-error
          level.maps.cave.mask.pickColour(0, 0);`,
      },
      { vite },
    );
    expect(attempt(game, tool('tsc'))).toMatchObject({ status: 0, stdout: '' });
  });
});
