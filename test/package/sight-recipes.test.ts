import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { codeBlocks } from '../support/markdown.js';
import { attempt, root, scratchFolder, writeFiles } from './support.js';

/** Runs a page's last recipe, and gives the value of an expression after it. */
function after(page, expression) {
  const scratch = scratchFolder('recipe');
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  cpSync(join(root, 'masks'), scratch, { recursive: true });
  mkdirSync(join(scratch, 'node_modules'));
  symlinkSync(root, join(scratch, 'node_modules/maskmap'));
  symlinkSync(join(root, 'node_modules/@dimforge'), join(scratch, 'node_modules/@dimforge'));
  const { code } = codeBlocks(readFileSync(join(root, page), 'utf8')).at(-1);
  const source = `import { fits } from 'maskmap';\n${code}\nconsole.log(JSON.stringify(${expression}));`;
  writeFiles(scratch, { 'recipe.mjs': transformSync(source, { loader: 'ts' }).code });
  const { status, stdout, stderr } = attempt(scratch, process.execPath, 'recipe.mjs');
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout.trim().split('\n').at(-1));
}

test('Rapier’s balls come to rest on the walls, neither in them nor above them', () => {
  const states = `balls.map((ball) => {
    const [x, y] = [ball.translation().x * PIXELS_PER_METRE, ball.translation().y * PIXELS_PER_METRE];
    return [ball.isSleeping(), fits(mask, { x, y, radius: 4.7 }), fits(mask, { x, y, radius: 7.3 })];
  })`;
  expect(after('docs/physics.md', states)).toEqual(Array(3).fill([true, true, false]));
}, 60_000);

test('fog lifts where the hero has looked, and never inside rock', () => {
  const counts = `Array.from({ length: width * height }, (_, i) => [(i % width) + 0.5, Math.floor(i / width) + 0.5])
    .map(([x, y]) => ({ x: x * scale, y: y * scale, channel: 'sight' }))
    .filter(({ x, y }) => fog.pickColor(x, y).name === 'seen')
    .reduce(([open, rock], place) => (fits(mask, place) ? [open + 1, rock] : [open, rock + 1]), [0, 0])`;
  const [open, rock] = after('docs/sight.md', counts);
  expect(open).toBeGreaterThan(1000);
  expect(rock).toBe(0);
}, 60_000);
