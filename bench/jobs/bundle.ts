import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import maskmap from 'maskmap/vite';
import { build, type Rolldown } from 'vite';
import { check, type Job } from '../harness.js';

const ROOT = join(import.meta.dirname, '../..');
const ENTRY = join(ROOT, 'masks/game.js');

/** What a game uses, the loader and the import that can give it a level, and its budget in KB. */
const GAMES: [name: string, loader: string, level: string, budget: number][] = [
  ['move', 'loadMask', './village.mask.png?mask', 15],
  ['createWorld', 'loadWorld', './world.json?world', 55],
];

async function bundle(code: string): Promise<Rolldown.OutputChunk> {
  const game = {
    name: 'game',
    resolveId: (id: string) => (id === ENTRY ? id : null),
    load: (id: string) => (id === ENTRY ? code : null),
  };
  const { output } = (await build({
    root: ROOT,
    configFile: false,
    logLevel: 'error',
    plugins: [game, maskmap()],
    build: { write: false, rolldownOptions: { input: ENTRY } },
  })) as Rolldown.RolldownOutput;
  return output[0];
}

/** Each folder's or package's share of the code before it is minified, largest first. */
function sharesOf({ modules }: Rolldown.OutputChunk): string {
  const sizes = new Map<string, number>();
  for (const [id, { code }] of Object.entries(modules)) {
    const [, part] = /.*node_modules\/([^/]+)/.exec(id) ?? /dist\/([^/]+)\//.exec(id) ?? [];
    if (part && code) sizes.set(part, (sizes.get(part) ?? 0) + code.replace(/\/\*.*?\*\/|\s/gs, '').length);
  }
  const total = [...sizes.values()].reduce((sum, size) => sum + size);
  const shares = [...sizes].sort(([, a], [, b]) => b - a).slice(0, 5);
  return shares.map(([part, size]) => `${part} ${Math.round((100 * size) / total)}%`).join(', ');
}

function kilobytesOf({ code }: Rolldown.OutputChunk): number {
  check(code.includes('MaskmapError'), 'the bundle lacks maskmap');
  // Encoded masks are the only long runs of base64.
  return gzipSync(code.replace(/[\w+/]{200,}/g, ''), { level: 9 }).length / 1024;
}

export const run: Job = async ({ report }) => {
  for (const [name, loader, level, budget] of GAMES) {
    const built = await bundle(`import { ${name} } from 'maskmap'; import it from '${level}'; use(${name}, it);`);
    const loaded = await bundle(`import { ${name}, ${loader} } from 'maskmap'; use(${name}, ${loader});`);
    const row = {
      job: 'Vite build, gzipped, masks aside',
      input: name,
      ours: kilobytesOf(built),
      unit: 'KB',
      target: 1,
    };
    report({ ...row, peer: 'budget', theirs: budget, note: sharesOf(built) });
    report({ ...row, peer: `${loader}, with no plugin`, theirs: kilobytesOf(loaded) });
  }
};
