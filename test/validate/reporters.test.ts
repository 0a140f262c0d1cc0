import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { validate } from '../../src/validate/index.js';
import { checkAll } from '../../src/validate/outcome.js';
import { formatGithub } from '../../src/validate/reporters/github.js';
import { formatJson } from '../../src/validate/reporters/json.js';
import { formatReport } from '../../src/validate/reporters/report.js';
import { MAP_WIDTHS } from '../../src/validate/reporters/report-style.js';
import { formatText } from '../../src/validate/reporters/text.js';
import { drawWalls } from '../support/ascii.js';
import { flawedWorld } from './flawed-world.js';
import { drawn, painted, rect, scratch, worldFiles } from './scratch.js';

async function outcomeOf(files) {
  const folder = scratch(files);
  const outcome = await checkAll([join(folder, 'world.json')], {}, () => {});
  return { outcome, tidy: (text) => `${text.replace(/file=[^,]*\//g, 'file=').replaceAll(join(folder, '/'), '')}\n` };
}

test('a flawed world gives the stored reports', async () => {
  const { outcome, tidy } = await outcomeOf(await flawedWorld());
  await expect(tidy(formatText(outcome))).toMatchFileSnapshot('expected/flawed.txt');
  await expect(tidy(formatGithub(outcome))).toMatchFileSnapshot('expected/flawed.github.txt');
  const page = await formatReport(outcome);
  const placed = outcome.findings.filter(({ x }) => x !== undefined);
  expect(page.match(/<article/g)).toHaveLength(outcome.findings.length);
  expect(page.match(/<img [^>]*src="data:image\/png/g)).toHaveLength(placed.length);
  expect(page.match(/<image /g)).toHaveLength(3 * MAP_WIDTHS.length);
  expect(page).toContain('class="graph"');
  expect(page).not.toMatch(/(src|href)="(?!data:|#)/);
});

test('text shows the first 20 findings and counts the rest', async () => {
  const pads = drawWalls(200, 200, (x, y) => x % 40 > 20 && x % 40 < 30 && y % 40 > 20 && y % 40 < 30);
  const mask = drawn(['#'.repeat(200), ...pads.map((row) => row.replaceAll('#', 'T'))], { zoom: 1 });
  const text = formatText((await outcomeOf(worldFiles({ map: { mask } }))).outcome);
  expect(text.match(/^\d+\. +error/gm)).toHaveLength(20);
  expect(text).toContain('…and 5 more: 5 teleport-unlinked.');
});

describe.each(['__proto__', '<script>alert(1)</script>"\'', '\x1b[2J\x9b\u202e\r\n::error::100%,##[error]'])(
  'the name %j',
  (name) => {
    test('stays text in every output', async () => {
      const mask = drawn('....... ..TT.XX ..TT.XX ......# .......');
      const map = { mask, spawns: { [name]: [65, 35] }, regions: { [name]: { at: [30, 20], to: name } } };
      const files = worldFiles({ [name]: map, other: { mask } }, { bodies: { [name]: { radius: 4 } } });
      const { outcome } = await outcomeOf(files);
      const [text, github, json] = [formatText, formatGithub, formatJson].map((format) => format(outcome));
      const page = await formatReport(outcome);
      for (const output of [text, github, json, page])
        expect(output.replaceAll('\n', '')).not.toMatch(/\p{Cc}|\u202e|##\[/u);
      expect(text).not.toMatch(/^\s*::/m);
      expect(github.match(/^::/gm)).toHaveLength(outcome.findings.length);
      expect(JSON.parse(json).findings[0].map).toBe(name);
      expect(page).not.toContain('<script');
      const folder = scratch(files);
      await validate(folder, { overlay: join(folder, 'out.png') });
      expect(PNG.sync.read(readFileSync(join(folder, 'out.png'))).width).toBeGreaterThan(140);
    });
  },
);

test('the overlay shows the art, tints reachable floor alone, and marks the finding', async () => {
  const mask = await painted(300, 120, rect(180, 0, 10, 120));
  const files = worldFiles({ hall: { mask, image: 'art.png', spawns: { home: [40, 40] } } });
  const folder = scratch({ ...files, 'art.png': await painted(300, 120, rect(0, 0, 300, 120, '#c86432')) });
  const { findings } = await validate(folder, { overlay: join(folder, 'out.png') });
  const { width, height, data } = PNG.sync.read(readFileSync(join(folder, 'out.png')));
  const colorAt = (x, y) => [...data.subarray((y * width + x) * 4).slice(0, 3)];
  expect([width, height]).toEqual([300, 120]);
  expect(colorAt(210, 100)).toEqual([200, 100, 50]);
  expect(colorAt(178, 100)[2]).toBeGreaterThan(100);
  expect(colorAt(185, 100)[0]).toBeLessThan(100);
  expect(colorAt(findings[0].x + 12, findings[0].y)).toEqual([0xc9, 0x6a, 0]);
});

test('a picture shows each door open or shut as the level starts it', async () => {
  const mask = await painted(
    200,
    100,
    rect(0, 0, 200, 9) + rect(40, 40, 32, 32, '#804000') + rect(120, 40, 32, 32, '#804000'),
  );
  const palette = { walkable: '#fff', obstacle: '#000', wood: { kind: 'door', color: '#804000' } };
  const regions = { shut: { at: [50, 50] }, open: { at: [130, 50], open: true } };
  const folder = scratch(worldFiles({ hall: { mask, regions, spawns: { a: [20, 80] } } }, { palette }));
  await validate(folder, { overlay: join(folder, 'out.png') });
  const { width, data } = PNG.sync.read(readFileSync(join(folder, 'out.png')));
  const isInked = (x) => data[(56 * width + x) * 4 + 2] === 0;
  const inkFrom = (left) => Array.from({ length: 24 }, (_, i) => left + 4 + i).filter(isInked).length;
  expect([inkFrom(40), inkFrom(120)]).toEqual([3, 0]);
});

test('no output may replace an input', async () => {
  const png = drawn('#... #...');
  const path = join(scratch({ 'a.png': png }), 'a.png');
  await expect(validate(path, { overlay: path })).rejects.toMatchObject({ code: 'write-failed' });
  expect(readFileSync(path)).toEqual(png);
});
