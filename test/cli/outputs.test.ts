import { linkSync, lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { drawn, scratch } from '../validate/scratch.js';
import { useCommand } from './command.js';

const { run } = useCommand();
const [left, right] = [drawn('#... #...'), drawn('...# ...#')];
const WRITERS = ['validate a.mask.png --report', 'validate a.mask.png --overlay', 'fix a.mask.png --out'];

function project(files = {}) {
  const folder = scratch({ 'a.mask.png': left, 'b.mask.png': right, ...files });
  const path = (name) => join(folder, name);
  const read = (name) => readFileSync(path(name));
  const command = (line) => run(folder, line.split(' '));
  return {
    path,
    read,
    command,
    write: (name, data) => writeFileSync(path(name), data),
    expectRefusal(line, advice) {
      const contents = () => readdirSync(folder).map((name) => [name, read(name)]);
      const before = contents();
      expect(command(line)).toMatchObject({ status: 2, stderr: expect.stringContaining(advice) });
      expect(contents()).toEqual(before);
    },
  };
}

test.each(WRITERS)('%s replaces a file of another only with --force, and an input never', (writer) => {
  const { path, read, command, expectRefusal } = project();
  symlinkSync('b.mask.png', path('link'));
  linkSync(path('a.mask.png'), path('twin'));
  expectRefusal(`${writer} link`, '--force');
  expectRefusal(`${writer} twin --force`, 'twin');
  expect(command(`${writer} b.mask.png --force`).status).toBe(0);
  expect(read('b.mask.png')).not.toEqual(right);
});

test.each(WRITERS)('%s replaces its own output until somebody edits it', (writer) => {
  const { read, write, command, expectRefusal } = project({ out: '' });
  expect(command(`${writer} out`).status).toBe(0);
  const first = read('out');
  write('a.mask.png', right);
  expect(command(`${writer} out`).status).toBe(0);
  const second = read('out');
  expect(second).not.toEqual(first);
  // The stamp stays, as in a paint program that keeps a PNG's text.
  second[second.length >> 1] ^= 1;
  write('out', second);
  write('a.mask.png', left);
  expectRefusal(`${writer} out`, '--force');
});

test('one kind of output does not replace another, nor a mask that was fixed in place', () => {
  const { command, expectRefusal } = project();
  expect([command('fix a.mask.png --out c.png').status, command('fix b.mask.png --write').status]).toEqual([0, 0]);
  expectRefusal('validate a.mask.png --overlay c.png', '--force');
  expectRefusal('fix a.mask.png --out b.mask.png', '--force');
});

test("not even --force replaces a world's art, or one output with the other", () => {
  const world = { maps: { a: { mask: 'a.mask.png', image: 'b.mask.png' } } };
  const { expectRefusal } = project({ 'world.json': world });
  expectRefusal('fix world.json --out b.mask.png --force', 'in use');
  expectRefusal('validate world.json --overlay new --report NEW --force', 'in use');
});

test('an output among the inputs of the same command, run again, is no mask', () => {
  const { command } = project();
  const lines = [
    'validate . --overlay seen.mask.png',
    'validate . --overlay seen.mask.png',
    'validate a.mask.png seen.mask.png --overlay seen.mask.png',
    'fix a.mask.png --out c.png',
    'fix a.mask.png c.png --out c.png',
  ];
  expect(lines.map((line) => command(line).status)).toEqual([0, 0, 0, 0, 0]);
});

test('a link to a file that is yet to be written stays a link', () => {
  const { path, read, command } = project();
  mkdirSync(path('site'));
  symlinkSync('site/index.html', path('report.html'));
  expect(command('validate a.mask.png --report report.html').status).toBe(0);
  expect(lstatSync(path('report.html')).isSymbolicLink()).toBe(true);
  expect(String(read('site/index.html'))).toContain('maskmap report');
});

test('outputs without a stamp, or with other line endings, are known where they can be', async () => {
  const indexed = await sharp(left).png({ palette: true }).toBuffer();
  const { read, write, command } = project({ 'c.png': indexed });
  const validate = 'validate a.mask.png --report r.html --overlay o.png';
  command(validate);
  const [page, overlay] = [String(read('r.html')), read('o.png')];
  write('r.html', page.replaceAll('\n', '\r\n'));
  write('o.png', Buffer.concat([overlay.subarray(0, overlay.lastIndexOf('tEXt') - 4), overlay.subarray(-12)]));
  expect(command(validate).status).toBe(0);
  write('r.html', page.replace(/<!--.*\n/, ''));
  expect(command('validate b.mask.png --report r.html').status).toBe(0);
  expect(command('fix a.mask.png --out c.png').stdout).toContain('up to date');
  expect(read('c.png')).toEqual(indexed);
});

test("bake leaves alone a file that stands in its record's place", () => {
  const { path, expectRefusal } = project({ 'hall.json': { tiles: [[1]], tileWidth: 10, mask: 'a.mask.png' } });
  symlinkSync('b.mask.png', path('.maskmap-bake.json'));
  expectRefusal('bake hall.json --out .', '.maskmap-bake.json');
});
