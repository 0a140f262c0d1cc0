import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { transformSync } from 'esbuild';
import { describe, expect, test } from 'vitest';

const PURE = ['core', 'geometry', 'palette', 'mask', 'classify', 'collision', 'nav', 'world', 'platformer'];
/** Top to bottom. The main entry point stands where it can reach only what it exports. */
const LAYERS = [...PURE, 'load', 'index', 'tiles', 'sprites', 'canvas', 'validate', 'vite', 'cli'];
/** The members of Math whose every bit the language fixes. */
const EXACT_MATH = 'abs ceil clz32 floor fround imul max min round sign sqrt trunc E LN2 LN10 PI SQRT1_2 SQRT2'.split(
  ' ',
);

const layerOf = (path) => path.split('/')[1].replace(/\.[jt]s$/, '');

/** What a file imports, types included. */
function specifiersOf(source) {
  return [...source.matchAll(/\b(?:from |import |import\()'([^']+)'/g)].map(([, specifier]) => specifier);
}

/** A ring for each import that closes one. `files` maps paths to sources. */
function findRings(files) {
  const rings = [];
  const done = new Set();
  const visit = (path, trail) => {
    if (trail.includes(path)) rings.push([...trail.slice(trail.indexOf(path)), path].join(' > '));
    if (trail.includes(path) || done.has(path) || !files.has(path)) return;
    for (const specifier of new Set(specifiersOf(files.get(path)))) {
      visit(posix.join(posix.dirname(path), specifier).replace(/\.js$/, '.ts'), [...trail, path]);
    }
    done.add(path);
  };
  for (const path of files.keys()) visit(path, []);
  return rings;
}

/** The imports of a file that break the order of the layers. */
function wrongImports(path, source) {
  const layer = layerOf(path);
  return specifiersOf(source).filter((specifier) => {
    if (isBuiltin(specifier)) return PURE.includes(layer);
    if (specifier === '#platform') return layer !== 'load';
    if (!specifier.startsWith('.')) return specifier.split('/')[0] === 'maskmap';
    const target = posix.join(posix.dirname(path), specifier);
    return target.startsWith('src/') && LAYERS.indexOf(layerOf(target)) > LAYERS.indexOf(layer);
  });
}

/** The uses of Math that may differ between engines. Compiling drops comments and turns `**` into `Math.pow`. */
function inexactMath(source) {
  const { code } = transformSync(source, {
    loader: 'ts',
    minifyWhitespace: true,
    supported: { 'exponent-operator': false },
  });
  return [...code.matchAll(/\bMath\b(?:\.(\w+))?/g)]
    .filter(([, name]) => !EXACT_MATH.includes(name))
    .map(([use]) => use);
}

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), 'utf8');
const sources = readdirSync(new URL('../src', import.meta.url), { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => `src/${file.replaceAll('\\', '/')}`);
const faults = (paths, find) => paths.flatMap((path) => find(path).map((fault) => `${path}: ${fault}`));

describe('layers', () => {
  test('every folder has its place in the order', () => {
    expect([...new Set(sources.map(layerOf))].filter((layer) => !LAYERS.includes(layer))).toEqual([]);
  });

  test('a folder imports only from those above it', () => {
    expect(faults(sources, (path) => wrongImports(path, read(path)))).toEqual([]);
  });

  test.each([
    ['src/mask/a.ts', "import { move } from '../collision/move.js';"],
    ['src/nav/mesh/a.ts', "import type {\n  World,\n} from '../../world/world.js';"],
    ['src/core/a.ts', "export * from '../palette/color.js';"],
    ['src/load/a.ts', "const { validate } = await import('../validate/index.js');"],
    ['src/tiles/a.ts', "import '../canvas/keys.js';"],
    ['src/world/a.ts', "import { move } from '../index.js';"],
    ['src/world/a.ts', "import { move } from 'maskmap';"],
    ['src/nav/a.ts', "import { readFile } from 'node:fs/promises';"],
    ['src/sprites/a.ts', "import { decode } from '#platform';"],
    ['src/index.ts', "export * from './validate/index.js';"],
  ])('%s is caught with %j', (path, source) => {
    expect(wrongImports(path, source)).toHaveLength(1);
  });
});

describe('rings', () => {
  test('no files import each other in a ring', () => {
    expect(findRings(new Map(sources.map((path) => [path, read(path)])))).toEqual([]);
  });

  test('a ring through a type import is caught, and a diamond is not', () => {
    const files = new Map([
      ['a.ts', "import { b } from './x/b.js';\nimport { c } from './c.js';"],
      ['x/b.ts', "export * from '../c.js';"],
      ['c.ts', ''],
    ]);
    expect(findRings(files)).toEqual([]);
    files.set('c.ts', "import type { A } from './a.js';");
    expect(findRings(files)).toEqual(['a.ts > x/b.ts > c.ts > a.ts']);
  });
});

describe('arithmetic', () => {
  test('the pure folders and the replay use only what is the same on every engine', () => {
    const paths = [...sources.filter((path) => PURE.includes(layerOf(path))), 'test/collision/replay.ts'];
    expect(faults([...paths, 'test/support/random.ts'], (path) => inexactMath(read(path)))).toEqual([]);
  });

  test.each([
    ...'sin cos tan atan2 hypot pow exp log log2 cbrt random'.split(' ').map((name) => `f(Math.${name}(x));`),
    'f(x ** 2);',
    'f(2 ** 0.5);',
    'x **= 2;',
    'const { sin } = Math;',
    "f(Math['sin']);",
  ])('%s is caught', (source) => {
    expect(inexactMath(source)).toHaveLength(1);
  });

  test('comments and exact functions pass', () => {
    expect(inexactMath('/** Not Math.hypot. */\nclass A {\n  // x ** 2\n  a = Math.sqrt(Math.PI);\n}')).toEqual([]);
  });
});
