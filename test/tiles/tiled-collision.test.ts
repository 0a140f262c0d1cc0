import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createWorld } from '../../src/world/index.js';
import { drawWalls } from '../support/ascii.js';
import {
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  load,
  maskRows,
  objectLayer,
  pictureRows,
  properties,
  tiledJson,
  tileLayer,
  tileset,
} from './maps.js';

const withTiles = (tiles, extra = {}) => ({ tilesets: [tileset({ tiles, ...extra })] });
const shaped = (id, ...objects) => ({ id, objectgroup: { objects } });
const cells = async (layers, extra, options) => maskRows(await load(tiledJson(layers, extra), options), 4);
const box = (x, y, width, height, extra = {}) => ({ x, y, width, height, ...extra });

test('a true collides or solid property, or a class, gives a tile its surface', async () => {
  const tiles = [
    { id: 0, ...properties({ collides: false }) },
    { id: 1, ...properties({ Solid: true }) },
    { id: 2, ...properties({ collides: 'true' }) },
    { id: 3, class: 'Trap' },
  ];
  expect(await cells([tileLayer([[1, 2, 3, 4, 0]])], withTiles(tiles))).toEqual(['.##X.']);
});

test.each([
  [{ name: 'COLLISIONS', visible: false }, '#.'],
  [properties({ solid: true }), '#.'],
  [{ class: 'air-barrier' }, 'A.'],
  [properties({ solid: false }), '..'],
  [{ name: 'no collision here' }, '..'],
])('a layer, or a group round it, passes on its collision: %j', async (labels, row) => {
  const group = { type: 'group', width: 2, height: 1, layers: [tileLayer([[1, 0]])], ...labels };
  expect([await cells([tileLayer([[1, 0]], labels)]), await cells([group])]).toEqual([[row], [row]]);
});

test("a tile's shapes win over its being solid, and follow its picture through every flip", async () => {
  const flips = [0, FLIP_X].flatMap((x) => [0, FLIP_Y].flatMap((y) => [0, FLIP_DIAGONAL].map((d) => 4 + x + y + d)));
  const objects = flips.map((gid, i) => box(i * 12 + 2, 14, 8, 8, { gid, rotation: i % 2 ? 0 : 90 }));
  const layers = [tileLayer([flips.flatMap((gid) => [0, gid, 0])], { name: 'collision' }), objectLayer(objects)];
  const tiles = withTiles([shaped(3, box(0, 0, 2, 1), { point: true })], { tileoffset: { x: 1, y: 0 } });
  const map = await load(tiledJson(layers, { ...tiles, height: 6 }));
  expect(maskRows(map)).toEqual(pictureRows(map).map((row) => row.replace(/[^X]/g, '.').replaceAll('X', '#')));
  expect(maskRows(map)[0].slice(0, 24)).toBe('.....##..........#......');
  expect(maskRows(map).join('').match(/#/g)).toHaveLength(8 * 2 + 8 * 8);
});

test("a tile's shapes may come from templates, beside the tileset", async () => {
  const files = {
    'sets/a.tsj': tileset({ image: '../strip.png', tiles: [shaped(0, { template: 'half.tj', x: 2 })] }),
    'sets/half.tj': { type: 'template', object: { width: 2, height: 4, type: 'trap' } },
  };
  const map = await load(tiledJson([tileLayer([[1]])], { tilesets: [{ firstgid: 1, source: 'sets/a.tsj' }] }), {
    files,
  });
  expect(maskRows(map)[0]).toBe('..XX');
});

test('rectangles, ellipses, capsules and polygons turn clockwise about their position', async () => {
  const side = fc.integer({ min: 4, max: 24 });
  const property = fc.asyncProperty(
    side,
    side,
    fc.integer({ min: -400, max: 400 }),
    async (width, height, rotation) => {
      const radius = Math.min(width, height) / 2;
      const beyond = (offset, size) => Math.max(0, Math.abs(offset - size / 2) - size / 2 + radius);
      const polygon = [
        { x: 0, y: 0 },
        { x: width, y: 0 },
        { x: 0, y: height },
      ];
      // How far inside each shape a place is.
      const kinds = [
        [{}, (u, v) => Math.min(u, v, width - u, height - v)],
        [{ ellipse: true }, (u, v) => (1 - Math.hypot((2 * u) / width - 1, (2 * v) / height - 1)) * radius],
        [{ capsule: true }, (u, v) => radius - Math.hypot(beyond(u, width), beyond(v, height))],
        [{ polygon }, (u, v) => Math.min(u, v, 1 - u / width - v / height)],
      ];
      const [cos, sin] = [Math.cos, Math.sin].map((part) => part((rotation * Math.PI) / 180));
      for (const [kind, depthAt] of kinds) {
        const layer = objectLayer([box(36.25, 35.5, width, height, { rotation, ...kind })], { name: 'Collision' });
        const { mask } = await load(tiledJson([layer], { width: 18, height: 18, tilesets: [] }));
        const wrong = drawWalls(72, 72, (x, y) => {
          const depth = depthAt((x - 36.25) * cos + (y - 35.5) * sin, (y - 35.5) * cos - (x - 36.25) * sin);
          return Math.abs(depth) > 0.03 && depth > 0 !== (mask.pickColor(x, y).name === 'obstacle');
        });
        expect(wrong.join('')).not.toContain('#');
      }
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 25 });
});

test('a polyline stays open, and a sliver leaves no hole', async () => {
  const polyline = [
    { x: 0, y: 0 },
    { x: 6, y: 0 },
    { x: 6, y: 6 },
  ];
  const layer = objectLayer([{ x: 0, y: 2, polyline }, box(10.6, 0, 0.2, 8)], { name: 'collision' });
  const rows = maskRows(await load(tiledJson([layer])));
  expect([rows[2], rows[6]]).toEqual(['#######...##....', '.....##...##....']);
});

test.each([
  { orientation: 'isometric' },
  { orientation: 'staggered', staggeraxis: 'x', staggerindex: 'even' },
  { orientation: 'hexagonal', staggeraxis: 'y', hexsidelength: 4 },
  { orientation: 'hexagonal', staggeraxis: 'x', hexsidelength: 6 },
])('solid cells neither overlap nor leave cracks: %j', async (layout) => {
  const count = async (isSolid) => {
    const rows = [0, 1, 2, 3].map((row) => [0, 1, 2, 3].map((column) => +isSolid(column, row)));
    const map = await load(
      tiledJson([tileLayer(rows, { name: 'collision' })], { ...layout, tilewidth: 14, tileheight: 10 }),
    );
    return maskRows(map).join('').match(/#/g).length;
  };
  const area = (140 + (layout.hexsidelength ?? 0) * (layout.staggeraxis === 'x' ? 10 : 14)) / 2;
  expect([await count((column, row) => column === 1 && row === 2), await count(() => true)]).toEqual([area, 16 * area]);
});

test('isometric objects and tile shapes are measured along the grid, in tile heights', async () => {
  const isometric = { orientation: 'isometric', tilewidth: 16, tileheight: 8, width: 2, height: 2 };
  const oneCell = [
    [0, 1],
    [0, 0],
  ];
  const grid = { orientation: 'isometric', width: 16, height: 8 };
  const tiles = withTiles([shaped(0, box(0, 0, 8, 8))], { grid, tilewidth: 16 });
  const solid = await load(tiledJson([tileLayer(oneCell, { name: 'collision' })], isometric));
  const drawn = await load(
    tiledJson([objectLayer([box(8, 0, 8, 8, { type: 'obstacle' }), { name: 'a', x: 12, y: 4 }])], isometric),
  );
  const shapes = await load(tiledJson([tileLayer(oneCell)], { ...isometric, ...tiles }));
  expect([maskRows(drawn), maskRows(shapes)]).toEqual([maskRows(solid), maskRows(solid)]);
  expect(drawn.spawns).toEqual({ a: [24, 8] });
});

test('doors and bridges cut through walls, and traps do not', async () => {
  const objects = ['teleport', 'walkable', 'trap', 'air-barrier'].map((type, i) => box(i * 4, 0, 4, 8, { type }));
  const wall = tileLayer(
    [
      [1, 1, 1, 1],
      [0, 0, 0, 0],
    ],
    { name: 'collision' },
  );
  expect(await cells([wall, objectLayer(objects)])).toEqual(['T.##', 'T.XA']);
});

test('options cover other conventions', async () => {
  const layers = [
    tileLayer([[1, 2, 3, 1, 0]]),
    tileLayer([[0, 0, 0, 1, 0]], { name: 'Birds' }),
    tileLayer([[1, 0, 0, 0, 0]], { name: 'collision' }),
  ];
  const tiles = withTiles([
    { id: 1, type: 'wall' },
    { id: 2, ...properties({ hurts: true }) },
  ]);
  const surfaces = { Wall: 'obstacle', hurts: 'trap', birds: 'air-barrier' };
  expect(await cells(layers, tiles, { surfaces, ignore: ['Collision'], empty: 'obstacle' })).toEqual(['.#XA#']);
  const { warnings } = await load(tiledJson(layers, tiles), { surfaces, ignore: ['roofs'] });
  expect(warnings).toEqual([expect.stringContaining('no layer, object, class or property "roofs"')]);
  await expect(cells(layers, tiles, { surfaces: { wall: 'obstacel' } })).rejects.toThrow(/Did you mean "obstacle"/);
});

test('a map says what it leaves out', async () => {
  const objects = [
    { name: 'sign', text: { text: 'Hi' } },
    { type: 'trap', point: true },
    box(90, 0, 4, 4, { type: 'npc' }),
  ];
  const { warnings, spawns } = await load(tiledJson([objectLayer(objects, { mode: 'multiply' })]));
  const expected = [/no collision/, /blend mode/, /"sign" is text/, /object 2 has no size/, /object 3 is off the map/];
  expect(warnings).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  expect(spawns).toEqual({});
});

test('spawns and regions make a world, with what objects inherit from templates and tiles', async () => {
  const toWell = [{ name: 'to', type: 'object', value: 1 }];
  const objects = [
    { name: 'well', point: true, x: 1, y: 1 },
    { name: 'well', point: true, x: 2, y: 1 },
    box(0, 4, 4, 4, { name: 'left', class: 'teleport', properties: toWell }),
    box(4, 4, 4, 4, { name: 'right', type: 'teleport', ...properties({ to: 'hall/well-2', when: 'hasKey', toll: 3 }) }),
    { template: 'spikes.tj', x: 8, y: 12, ...properties({ damage: 9 }) },
  ];
  const object = { gid: 2, ...properties({ damage: 5, repeat: 1 }) };
  const files = {
    'spikes.tj': { tileset: { firstgid: 1, source: 'traps.tsj' }, object },
    'traps.tsj': tileset({ tiles: [{ id: 1, type: 'trap', ...properties({ damage: 1, sound: 'ow' }) }] }),
  };
  const group = { type: 'group', offsetx: 1, layers: [objectLayer(objects, { offsetx: 2 })] };
  const { mask, spawns, regions } = await load(tiledJson([group]), { files });
  expect(spawns).toEqual({ well: [4, 1], 'well-2': [5, 1] });
  const { hall } = createWorld(
    { maps: { hall: { mask, spawns, regions } } },
    { conditions: { hasKey: () => true } },
  ).maps;
  expect(hall.regionAt(6, 5)).toMatchObject({ name: 'left', to: { spawn: 'well' } });
  expect(hall.regionAt(7, 5)).toMatchObject({ name: 'right', when: 'hasKey', data: { toll: 3 } });
  expect(hall.regionAt(12, 9)).toMatchObject({ name: 'trap-5', repeat: 1, data: { damage: 9, sound: 'ow' } });
});

test('typed XML properties arrive as values, and every name is a plain name', async () => {
  const { spawns, regions } = await load(`<map width="2" height="2" tilewidth="4" tileheight="4"><objectgroup>
    <object name="__proto__" x="1" y="2"><point/></object>
    <object name="constructor" type="npc" width="4" height="4"><properties>
      <property name="__proto__" type="class"><properties><property name="hp" type="int" value="3"/></properties></property>
      <property name="says">two &amp;\nlines</property>
      <property name="loot" type="list"><item type="bool" value="true"/><item value="key"/></property>
    </properties></object></objectgroup></map>`);
  expect(JSON.stringify([spawns, regions])).toBe(
    '[{"__proto__":[1,2]},{"constructor":{"at":[2,2],"data":{"__proto__":{"hp":3},"says":"two &\\nlines","loot":[true,"key"]}}}]',
  );
});

test("surfaces matches objects' names, after their classes", async () => {
  const objects = [{ name: 'Fence' }, { name: 'fence', type: 'trap' }, { name: 'trap' }, { gid: 1, y: 4 }];
  const layer = objectLayer(objects.map((object, i) => box(i * 4, 0, 4, 4, object)));
  const json = tiledJson([layer], { height: 1, ...withTiles([shaped(0, box(0, 0, 4, 4, { name: 'gate' }))]) });
  const map = await load(json, { surfaces: { fence: 'obstacle', gate: 'teleport' } });
  expect([maskRows(map, 4), map.warnings]).toEqual([['#X.T'], []]);
});
