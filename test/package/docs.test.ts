import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { anchors, codeBlocks, linkTargets } from '../support/markdown.js';
import { attempt, projectFiles, root, scratchFolder, tool, writeFiles } from './support.js';

const read = (path) => readFileSync(join(root, path), 'utf8');
const pages = projectFiles().filter((path) => path.endsWith('.md'));

describe('snippets', () => {
  const snippets = pages.flatMap((page) =>
    codeBlocks(read(page))
      .filter(({ info }) => /^(ts|typescript)\b/.test(info))
      .map(({ info, code, line }) => ({
        name: `${page}:${line}`,
        folder: `${page.replaceAll('/', '-')}-${line}`,
        // Padded, so that errors carry the page's own line numbers.
        code: '\n'.repeat(line) + code,
        needsBrowser: info.endsWith(' browser'),
      })),
  );
  const misspelt = { folder: 'misspelt', code: "import { loadMusk } from 'maskmap';" };
  const scratch = scratchFolder('docs');
  let typeErrors = [];
  const errorsIn = (folder) => typeErrors.filter((error) => error.startsWith(`${folder}/`));

  beforeAll(() => {
    mkdirSync(join(scratch, 'node_modules'));
    symlinkSync(root, join(scratch, 'node_modules/maskmap'));
    for (const name of ['@dimforge', '@types', 'phaser', 'pixi.js', 'vite']) {
      symlinkSync(join(root, 'node_modules', name), join(scratch, 'node_modules', name));
    }
    for (const { folder, code } of [...snippets, misspelt]) {
      cpSync(join(root, 'masks'), join(scratch, folder), { recursive: true });
      writeFiles(scratch, { [`${folder}/snippet.ts`]: code });
    }
    const types = ['node', 'vite/client'];
    const compilerOptions = { module: 'nodenext', target: 'es2023', strict: true, skipLibCheck: true, types };
    writeFiles(scratch, { 'package.json': { type: 'module' }, 'tsconfig.json': { compilerOptions } });
    typeErrors = attempt(scratch, tool('tsc'), '--pretty', 'false').stdout.split('\n');
  });
  afterAll(() => rmSync(scratch, { recursive: true }));

  test('a mistake is caught', () => {
    expect(errorsIn(misspelt.folder)).toHaveLength(1);
  });

  test.each(snippets)('$name compiles', ({ folder }) => {
    expect(errorsIn(folder)).toEqual([]);
  });

  test.each(snippets.filter(({ needsBrowser }) => !needsBrowser))('$name runs', ({ folder }) => {
    const { status, stderr } = attempt(join(scratch, folder), process.execPath, 'snippet.js');
    expect(status, stderr).toBe(0);
  });
});

describe('links', () => {
  const brokenLinks = (page, markdown) =>
    linkTargets(markdown).filter((target) => {
      if (/^[a-z]+:/.test(target)) return false;
      const [file, fragment] = target.split('#').map(decodeURIComponent);
      const path = file ? join(dirname(page), file) : page;
      if (!existsSync(join(root, path))) return true;
      return fragment !== undefined && path.endsWith('.md') && !anchors(read(path)).includes(fragment);
    });

  test.each(pages)('all in %s lead somewhere', (page) => {
    expect(brokenLinks(page, read(page))).toEqual([]);
  });

  test('a missing file or heading is caught', () => {
    const markdown = '[a](gone.md) ![b](../LICENSE) [c](sprites.md#limits) [d](#gone) `[e](code)`';
    expect(brokenLinks('docs/sprites.md', markdown)).toEqual(['gone.md', '#gone']);
  });
});
