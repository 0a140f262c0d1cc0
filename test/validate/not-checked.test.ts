import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { toEdition } from '../../src/cli/play/edition.js';
import { checkAll } from '../../src/validate/outcome.js';
import { formatGithub } from '../../src/validate/reporters/github.js';
import { formatJson } from '../../src/validate/reporters/json.js';
import { formatReport } from '../../src/validate/reporters/report.js';
import { formatText } from '../../src/validate/reporters/text.js';
import { drawWalls } from '../support/ascii.js';
import { brief, checkMask, checkWorld, drawn, only, painted, rect, scratch, worldFiles } from './scratch.js';

const spawns = { home: [40, 60] };
const pad = rect(20, 10, 30, 20, '#ff0');
const doorTo = (to) => ({ door: { at: [30, 20], to } });
const rooms = (door, extra = '') => painted(250, 120, rect(120, 0, 10, 50) + rect(120, 50 + door, 10, 70) + extra);
const narrow = async (to) => ({ mask: await rooms(12, pad), spawns, regions: doorTo(to) });
const gapsOn = (findings) => only('narrow-gap', findings).map(({ map }) => map);

test('an unknown colour hides no narrow door, on its own map or another', async () => {
  const a = { ...(await narrow('b/home')), mask: await rooms(12, pad + rect(70, 80, 20, 20, '#8b4513')) };
  expect(gapsOn(await checkWorld({ a, b: await narrow('a/home') }))).toEqual(['a', 'b']);
});

test.each(['a', 'lost'])('maps before and beyond an unreadable one are checked, from %s', async (start) => {
  const lost = { mask: 'not an image', spawns, regions: doorTo('b/home') };
  const maps = { a: await narrow('lost/home'), lost, b: await narrow('a/home') };
  const findings = await checkWorld(maps, { start: `${start}/home` });
  expect(gapsOn(findings).sort()).toEqual(['a', 'b']);
  expect(only('not-checked', findings)).toMatchObject([{ severity: 'warning', map: 'lost' }]);
  expect([...only('dead-end', findings), ...only('unreachable-map', findings)]).toEqual([]);
});

test('a mistyped start hides no narrow door', async () => {
  const findings = await checkWorld({ a: await narrow('home') }, { start: 'a/hom' });
  expect(gapsOn(findings)).toEqual(['a']);
  expect(only('not-checked', findings)).toHaveLength(1);
});

test('a map that no teleport leads to is checked from its own spawns', async () => {
  const b = { mask: await rooms(12), spawns, ignore: [{ rule: 'unreachable-map' }] };
  const findings = await checkWorld({ a: { mask: await rooms(30), spawns }, b });
  expect(brief(findings)).toEqual(['warning narrow-gap', 'warning unreachable-area']);
  expect(findings[1].message).toContain("from the map's spawns");
});

test('a body too large for the search of gaps is named', async () => {
  const findings = await checkMask(await painted(1200, 500, rect(590, 0, 20, 300)), { radius: 140 });
  expect(brief(findings)).toEqual(['warning not-checked', 'warning unreachable-area']);
});

test('a thousand pinholes hide no hairline gap', async () => {
  const isPinhole = (x, y) => y < 90 && x % 4 > 1 && x % 4 < 2 && y % 4 > 1 && y % 4 < 2;
  const rows = drawWalls(240, 200, (x, y) => (y < 100 ? !isPinhole(x, y) : y > 150 && y < 153 && (x < 99 || x > 100)));
  const findings = brief(await checkMask(drawn(rows, { zoom: 1 }), { radius: 8 }));
  expect(findings).toEqual(expect.arrayContaining(['warning wall-crack', 'info not-checked']));
});

test.each([
  ['a mistyped key', { strat: 'a/home' }, {}],
  ['an unreadable mask', {}, { lost: { mask: 'not an image' } }],
  ['a body that fits nowhere', { bodies: { hero: { radius: 8 }, giant: { radius: 90 } } }, {}],
])('every format tells of what %s leaves unchecked', async (_, extra, maps) => {
  const files = worldFiles({ a: { mask: await rooms(30), spawns }, ...maps }, extra);
  const file = join(scratch(files), 'world.json');
  const outcome = await checkAll([file], {}, () => {});
  const outputs = [formatText, formatJson, formatGithub, formatReport].map((format) => format(outcome));
  for (const output of [...(await Promise.all(outputs)), JSON.stringify((await toEdition(file, outcome)).update)]) {
    expect(output).toContain('not-checked');
    expect(output).not.toMatch(/Nothing to mend|No problems/);
  }
});

test('a clean file beside a missing one is no all-clear', async () => {
  const folder = scratch({ 'a.png': await rooms(30) });
  const outcome = await checkAll([join(folder, 'a.png'), join(folder, 'gone.png')], {}, () => {});
  for (const output of [formatText(outcome), await formatReport(outcome)]) {
    expect(output).toContain('Not everything could be checked.');
  }
});

test('annotations are relative to the workspace', async () => {
  const folder = scratch({ 'game/a.png': await rooms(12) });
  vi.stubEnv('GITHUB_WORKSPACE', folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  const outcome = await checkAll([join(folder, 'game/a.png')], { radius: 8 }, () => {});
  expect(formatGithub(outcome)).toMatch(/^::warning file=game\/a\.png,/);
});
