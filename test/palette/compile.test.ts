import { describe, expect, test } from 'vitest';
import { formatColor, parseColor } from '../../src/palette/color.js';
import { compilePalette } from '../../src/palette/compile.js';
import { defaultPalette } from '../../src/palette/palette.js';

const surface = (palette, name) => compilePalette(palette).surfaces.find((each) => each.name === name);

describe('colours', () => {
  test.each([
    '#F80',
    '#ff8800',
    '#FF8800',
    ' ff8800 ',
    '0xff8800',
    '#ff8800ff',
    'rgb(255, 136, 0)',
    'RGB(255 136 0)',
    'rgba(255,136,0,1)',
    'rgb(100% 53.3% 0% / 100%)',
  ])('%s is #ff8800', (text) => expect(formatColor(parseColor(text))).toBe('#ff8800'));

  test('names and transparency', () => {
    const typed = ['RebeccaPurple', 'green', 'Transparent', '#ff000000', '#f008'];
    expect(typed.map((text) => formatColor(parseColor(text)))).toEqual([
      '#663399',
      '#008000',
      'transparent',
      'transparent',
      '#ff000088',
    ]);
  });

  test.each(['', '#12', '#12345', '#ggg', 'rgb(256,0,0)', 'rgb(1,2)', 'rgb(a,b,c)', 'constructor', 'blak'])(
    '%j is no colour',
    (text) => expect(parseColor(text)).toBeUndefined(),
  );
});

describe('surfaces', () => {
  test('the default palette', () => {
    const { surfaces } = compilePalette();
    expect(surfaces.map(({ name, kind, color, blocks }) => [name, kind, color, blocks.join()])).toEqual([
      ['outside', 'obstacle', null, 'ground,air,sight'],
      ['walkable', 'walkable', '#ffffff', ''],
      ['obstacle', 'obstacle', '#000000', 'ground,sight'],
      ['teleport', 'teleport', '#ffff00', ''],
      ['trap', 'trap', '#ff0000', ''],
      ['npc', 'trigger', '#00ff00', ''],
      ['air-barrier', 'obstacle', '#0000ff', 'air'],
      ['full-barrier', 'obstacle', '#800080', 'ground,air,sight'],
    ]);
    expect(surfaces.every((each) => Object.isFrozen(each) && Object.isFrozen(each.blocks))).toBe(true);
  });

  test('a new channel is stopped by the outside, and meets teleports but not traps', () => {
    const palette = { ...defaultPalette, land: { color: 'tan', kind: 'obstacle', blocks: ['boat'] } };
    expect([...compilePalette(palette).blockers('boat')]).toEqual([1, 0, 0, 0, 0, 0, 0, 0, 1]);
    expect(surface(palette, 'teleport').affects).toContain('boat');
    expect(surface(palette, 'trap').affects).toEqual(['ground']);
  });

  test.each([
    [{ blocks: [] }, []],
    [{ blocks: ['ground'] }, ['ground']],
    [{ kind: 'walkable' }, []],
  ])('outside as %j', (outside, blocks) => {
    expect(compilePalette({ 7: { color: 'red', kind: 'trap' }, outside }).surfaces[0]).toMatchObject({
      name: 'outside',
      blocks,
    });
  });

  test('a definition keeps its fields', () => {
    const fields = { kind: 'trap', speed: 0.5, affects: ['air'], data: { damage: 3 }, repeat: 2 };
    expect(surface({ lava: { color: 'orange', ...fields } }, 'lava')).toMatchObject(fields);
  });

  test('names that objects inherit are plain names', () => {
    const palette = JSON.parse(
      '{"__proto__":{"color":"red","kind":"trap"},"constructor":{"color":"blue","kind":"obstacle"}}',
    );
    expect(compilePalette(palette).indexOf('__proto__')).toBe(1);
    expect(() => compilePalette(palette).blockers('toString')).toThrow(/no channel "toString"/);
  });

  test('a mistyped name gets a suggestion', () => {
    expect(() => compilePalette().indexOf('trapp')).toThrow(/Did you mean "trap"/);
    expect(() => compilePalette().blockers('Air')).toThrow(/Did you mean "air"/);
  });
});

test.each([
  [null, /^palette is null/],
  [['#000'], /^palette is an array/],
  [{}, /at least one surface/],
  [{ obstacel: '#000' }, /palette\.obstacel\.kind .*Did you mean "obstacle"/],
  [{ obstacle: { colour: '#000' } }, /palette\.obstacle\.colour .*Did you mean "color"/],
  [{ obstacle: 0 }, /palette\.obstacle is 0\. It must be a colour/],
  [{ obstacle: ['#000', null] }, /palette\.obstacle\[1\] is null/],
  [{ obstacle: '#00' }, /palette\.obstacle is "#00"/],
  [{ obstacle: '#000', trap: 'black' }, /palette\.trap is "black"\. So is "obstacle"/],
  [{ obstacle: 'other', trap: 'other' }, /So is "obstacle"/],
  [{ mud: { color: 'tan', kind: 'walkabel' } }, /Did you mean "walkable"/],
  [{ trap: { color: 'red', speed: Number.NaN } }, /palette\.trap\.speed is NaN/],
  [{ trap: { color: 'red', tolerance: -1 } }, /tolerance is -1/],
  [{ trap: { color: 'red', repeat: 0 } }, /repeat is 0/],
  [{ trap: { color: 'red', blocks: 'air' } }, /blocks is "air"\. It must be an array/],
  [{ trap: { color: 'red', data: [] } }, /data is an array/],
  [{ trap: 'red', outside: 'blue' }, /takes no colour/],
  [Object.fromEntries(Array.from({ length: 256 }, (_, i) => [`s${i}`, { kind: 'trap' }])), /at most 255/],
])('refuses bad palette %#', (palette, message) => {
  expect(() => compilePalette(palette)).toThrow(
    expect.objectContaining({ code: 'invalid-palette', message: expect.stringMatching(message) }),
  );
});
