import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import maskmap from 'maskmap/vite';
import { build, type Rolldown } from 'vite';
import { check, type Job } from '../harness.js';

const ROOT = join(import.meta.dirname, '../..');
const ENTRY = join(ROOT, 'masks/game.js');

/** A game's code, and its budget in KB. */
const GAMES: [input: string, code: string, budget: number][] = [
  ['move on a ?mask', "import { move } from 'maskmap'; import it from './village.mask.png?mask'; use(move, it);", 15],
  ['a ?world', "import { createWorld } from 'maskmap'; import it from './world.json?world'; use(createWorld, it);", 55],
  ['loadMask and move', "import { loadMask, move } from 'maskmap'; use(loadMask, move);", 60],
  ['loadWorld', "import { loadWorld } from 'maskmap'; use(loadWorld);", 120],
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

export const run: Job = async ({ report }) => {
  for (const [input, code, budget] of GAMES) {
    const chunk = await bundle(code);
    check(chunk.code.includes('MaskmapError'), 'the bundle lacks maskmap');
    // Encoded masks are the only long runs of base64.
    const ours = gzipSync(chunk.code.replace(/[\w+/]{200,}/g, ''), { level: 9 }).length / 1024;
    report({
      job: 'Vite build, gzipped, masks aside',
      input,
      ours,
      peer: 'budget',
      theirs: budget,
      unit: 'KB',
      target: 1,
      note: sharesOf(chunk),
    });
  }
};
